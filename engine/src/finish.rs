//! Finishing a won game from results alone.
//!
//! Results say which moves keep a win, but not which bring it nearer. So this looks for a proof: a way to end the game
//! against every defence. It grows a graph of positions best first, as proof-number search does, and the tables prune
//! it to the moves that keep the win. Each position has a *cost*, a guess at how much of its proof is still to find.
//! If the budget ends before a proof does, the move with the least cost is played, or with few stones the one that
//! leaves the most [`leeway`].

mod estimate;
mod leeway;

use std::cmp::Reverse;
use std::collections::HashMap;

use morris_db::{Database, Error};
use morris_game::{Move, Outcome, Position};

use self::estimate::{ends_at_once, estimate, is_short_of_stones};
use crate::deadline::Deadline;
use crate::game::Game;

type Cost = u32;
const PROVEN: Cost = 0;
const HOPELESS: Cost = Cost::MAX / 2;
/// What a move of the winner adds to a cost.
const MOVE: Cost = 1;
/// What each unproven defence but the hardest adds. A sum of their costs would count shared positions many times over.
const DEFENCE: Cost = 2;
/// The defences that are counted at most, since a side that flies has fifty that are much alike.
const MOST_DEFENCES: usize = 8;
/// What each earlier visit of the game adds to a position, so that play does not go round in circles.
const VISIT: Cost = 8;
/// The steps in the graph that are allowed for each probe of the budget. They bound time and memory where probes are
/// few.
const STEPS_A_PROBE: usize = 15;

/// The move that a search has settled on, and the probes that it made.
pub(crate) struct Found {
    pub(crate) mv: Option<Move>,
    pub(crate) probes: usize,
}

/// The most promising of the `winning` moves in the last position of `game`, each given with the position after it.
pub(crate) fn search(
    db: &Database,
    game: &Game,
    winning: Vec<(Move, Position)>,
    budget: usize,
    deadline: Deadline,
) -> Result<Found, Error> {
    let mut graph = Graph::new(db, game, &winning);
    let most_steps = budget.saturating_mul(STEPS_A_PROBE);
    let may_go_on = |graph: &Graph<'_>| graph.probes < budget && graph.steps < most_steps && !deadline.has_passed();
    while winning.len() > 1 && is_open(graph.nodes[ROOT].cost) && may_go_on(&graph) {
        graph.grow()?;
    }
    let choices: Vec<&Node> = graph.nodes[ROOT].children.iter().map(|&child| &graph.nodes[child]).collect();
    let mut probes = graph.probes;
    let mut promises: Vec<i64> = choices.iter().map(|node| -i64::from(node.cost)).collect();

    let position = game.position();
    let is_unproven = choices.len() > 1 && graph.nodes[ROOT].cost != PROVEN;
    if is_unproven && is_short_of_stones(&position, position.to_move()) {
        let more_probes: usize = choices.iter().map(|node| leeway::probes(&node.position)).sum();
        if more_probes <= budget && !deadline.has_passed() {
            probes += more_probes;
            for (promise, node) in promises.iter_mut().zip(&choices) {
                *promise = leeway::leeway(db, &node.position)?.into();
            }
        }
    }

    let rank = |&choice: &usize| {
        let Node { position, cost, .. } = choices[choice];
        // A third visit would draw the game, and only a proof is a reason for a second.
        let draws = (game.occurrences(position) >= 2, *cost >= HOPELESS);
        let visits = visits_within_a_ply(game, position);
        (draws, *cost != PROVEN, visits, position.ended().is_none(), Reverse(promises[choice]))
    };
    let best = (0..choices.len()).min_by_key(rank);
    Ok(Found { mv: best.map(|choice| winning[choice].0), probes })
}

/// The most times that the game has been in `position`, or in one that a move from there leads to.
fn visits_within_a_ply(game: &Game, position: &Position) -> usize {
    let successors = position.successors();
    successors.iter().map(|(_, next)| game.occurrences(next)).fold(game.occurrences(position), usize::max)
}

const ROOT: usize = 0;

struct Node {
    position: Position,
    winner_moves: bool,
    cost: Cost,
    /// Empty until the node is expanded.
    children: Vec<usize>,
}

struct Graph<'a> {
    db: &'a Database,
    nodes: Vec<Node>,
    places: HashMap<Position, usize, foldhash::fast::FixedState>,
    /// How often the game has been in a position.
    visits: HashMap<Position, Cost, foldhash::fast::FixedState>,
    probes: usize,
    steps: usize,
}

fn is_open(cost: Cost) -> bool {
    cost != PROVEN && cost < HOPELESS
}

impl<'a> Graph<'a> {
    fn new(db: &'a Database, game: &Game, winning: &[(Move, Position)]) -> Self {
        let mut graph =
            Self { db, nodes: Vec::new(), places: HashMap::default(), visits: HashMap::default(), probes: 0, steps: 0 };
        for &position in game.record().positions() {
            *graph.visits.entry(position).or_default() += 1;
        }
        graph.place_of(game.position(), true, |_| MOVE);
        graph.nodes[ROOT].children = winning.iter().map(|&(_, next)| graph.after_winners_move(next)).collect();
        graph.update(ROOT);
        graph
    }

    /// Follows the winner's cheapest moves and the loser's hardest defences to a leaf, expands it, and updates the
    /// costs on the way back. A path that runs into itself expands nothing, and its costs rise until it is left.
    fn grow(&mut self) -> Result<(), Error> {
        let mut path = vec![ROOT];
        while let Some(child) = self.critical_child(path[path.len() - 1]) {
            if path.contains(&child) || !is_open(self.nodes[child].cost) {
                break;
            }
            path.push(child);
        }
        self.steps += 1 + path.len() / 4;
        let last = path[path.len() - 1];
        if self.nodes[last].children.is_empty() {
            self.expand(last)?;
        }
        path.into_iter().rev().for_each(|place| self.update(place));
        Ok(())
    }

    /// The child that decides a node's cost.
    fn critical_child(&self, place: usize) -> Option<usize> {
        let node = &self.nodes[place];
        let children = node.children.iter().copied();
        let cost = |&child: &usize| self.nodes[child].cost;
        if node.winner_moves { children.min_by_key(cost) } else { children.max_by_key(cost) }
    }

    fn update(&mut self, place: usize) {
        let Some(child) = self.critical_child(place) else { return };
        let node = &self.nodes[place];
        let added = if node.winner_moves {
            MOVE
        } else {
            cost_of_defences(node.children.iter().filter(|&&other| self.nodes[other].cost != PROVEN).count())
        };
        self.nodes[place].cost = match self.nodes[child].cost {
            PROVEN => PROVEN,
            cost => (cost + added).min(HOPELESS),
        };
    }

    fn expand(&mut self, place: usize) -> Result<(), Error> {
        let Node { position, winner_moves, cost, .. } = self.nodes[place];
        // A move is looked up only now that it is the most promising, and most never are.
        if !winner_moves && !self.is_lost(&position)? {
            self.nodes[place].cost = HOPELESS;
            return Ok(());
        }
        let successors = position.successors();
        self.steps += successors.len();
        let inherited = cost.saturating_sub(cost_of_defences(successors.len())).max(MOVE);
        let mut children = Vec::new();
        // A move after which the other side ends the game at once is no use to either.
        for (_, next) in successors.into_iter().filter(|(_, next)| !ends_at_once(next)) {
            children.push(match winner_moves {
                true => self.after_winners_move(next),
                false => self.place_of(next, true, |_| inherited),
            });
        }
        if children.is_empty() {
            self.nodes[place].cost = if winner_moves { HOPELESS } else { PROVEN };
        }
        self.nodes[place].children = children;
        Ok(())
    }

    fn after_winners_move(&mut self, position: Position) -> usize {
        self.place_of(position, false, |graph| match position.ended() {
            Some(Outcome::Loss) => PROVEN,
            Some(_) => HOPELESS,
            None => estimate(&position) + VISIT * graph.visits(&position),
        })
    }

    /// The node of a position, which is made with `first_cost` if there is none.
    fn place_of(&mut self, position: Position, winner_moves: bool, first_cost: impl FnOnce(&Self) -> Cost) -> usize {
        if let Some(&place) = self.places.get(&position) {
            return place;
        }
        // No proof may go through a position whose third visit would draw the game.
        let draws = !self.nodes.is_empty() && self.visits(&position) >= 2;
        let cost = if draws { HOPELESS } else { first_cost(self) };
        self.nodes.push(Node { position, winner_moves, cost, children: Vec::new() });
        self.places.insert(position, self.nodes.len() - 1);
        self.nodes.len() - 1
    }

    fn visits(&self, position: &Position) -> Cost {
        self.visits.get(position).copied().unwrap_or(0)
    }

    fn is_lost(&mut self, position: &Position) -> Result<bool, Error> {
        self.probes += 1;
        Ok(self.db.outcome(position)? == Outcome::Loss)
    }
}

/// What so many unproven defences add to the cost of the hardest.
fn cost_of_defences(count: usize) -> Cost {
    DEFENCE * count.saturating_sub(1).min(MOST_DEFENCES) as Cost
}

#[cfg(test)]
mod tests {
    use morris_game::Rules;
    use morris_game::notation::read_position;

    use super::*;

    #[test]
    fn a_position_is_hopeless_once_the_game_has_been_in_it_twice() {
        let (start, _) = read_position(Rules::default(), "a1,b2,c3,d7 e5,f6,g7,g1 w").unwrap();
        let mut game = Game::new(start);
        let db = Database::empty();
        let mut hopeless_moves = Vec::new();
        for _ in 0..3 {
            let moves = game.position().successors();
            let graph = Graph::new(&db, &game, &moves);
            let choices = moves.iter().zip(&graph.nodes[ROOT].children);
            let hopeless = choices.filter(|&(_, &child)| graph.nodes[child].cost == HOPELESS);
            hopeless_moves.push(hopeless.map(|((mv, _), _)| mv.to_string()).collect::<String>());
            for name in ["a1-a4", "g1-g4", "a4-a1", "g4-g1"] {
                let mv = game.position().moves().into_iter().find(|mv| mv.to_string() == name).unwrap();
                game.play(mv).unwrap();
            }
        }
        assert_eq!(hopeless_moves, ["", "", "a1-a4"]);
    }
}
