"""Plays a whole game between two levels that need no tables."""

import morris

# Levels above 5 need a morris.Database in place of None.
players = {"white": morris.Opponent(None, level=5, seed=7), "black": morris.Opponent(None, level=2, seed=7)}
game = morris.Game(rules="nine")
while game.reason is None and (move := players[game.to_move].choose(game)):
    print(f"{move} of {len(game.legal_moves)} moves")
    game.play(move)

sides: tuple[morris.records.Side, ...] = ("white", "black")
for side in sides:
    verdict = ", and wins" if game.winner == side else ""
    print(f"{side} has {','.join(game.stones(side))} and {game.hand(side)} in hand{verdict}")
print(f"the reason: {game.reason}")
