"""Scores an OpenSpiel agent's moves against perfect play: python score_agent.py [--db DIR] [--games N].

The agent here moves at random, and plays itself. Put your own in the place of `random_agent`.
"""

import argparse
import random
from collections import Counter
from collections.abc import Callable

import pyspiel

import morris
from morris import openspiel

Agent = Callable[[openspiel.State], int]


def random_agent(seed: int) -> Agent:
    """An agent that takes any legal action."""
    rng = random.Random(seed)
    return lambda state: rng.choice(state.legal_actions())


def score(db: morris.Database, agent: Agent, games: int) -> None:
    """Prints for each phase how often the agent kept the result, where some action would have thrown it away."""
    choices: Counter[str] = Counter()
    kept: Counter[str] = Counter()
    unsolved = 0
    for _ in range(games):
        state = pyspiel.load_game(openspiel.NAME).new_initial_state()
        while not state.is_terminal():
            action = agent(state)
            try:
                results = openspiel.action_results(db, state)
            except morris.MissingError:
                unsolved += 1
            else:
                if min(results.values()) < max(results.values()):
                    phase = openspiel.position_of(state).phase
                    choices[phase] += 1
                    kept[phase] += results[action] == max(results.values())
            state.apply_action(action)

    for name, count in choices.items():
        print(f"{name}: kept the result in {kept[name]} of {count} choices that mattered ({kept[name] / count:.0%})")
    if unsolved:
        print(f"{unsolved} actions were not scored, as their tables are not solved in {db.path}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Scores a random agent's moves against perfect play.")
    parser.add_argument("--db", help="the directory of tables (default: the command's)")
    parser.add_argument("--games", type=int, default=20)
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    score(morris.Database(arguments.db), random_agent(arguments.seed), arguments.games)
