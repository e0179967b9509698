//! The rules of play.

use std::sync::Arc;

use morris_game::{Options, Outcome, Reclosing, Rules};

use crate::board::Board;
use crate::position::{Position, Side, Step, Turn};
use crate::set::{Set, members};
use crate::table::Table;
use crate::value::Value;

/// When a stone that stands in a mill may be taken.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum FromMills {
    Always,
    IfNoOther,
    Never,
}

/// What becomes of a side that can neither place nor move, on a board that is not full.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Blocked {
    /// The game is over, with this value for that side.
    Ends(Value),
    Passes,
}

/// A board and the options of play. Nothing else in this crate looks into [`Rules`].
pub(crate) struct Game {
    pub(crate) board: Arc<Board>,
    /// The table of the empty board.
    pub(crate) start: Table,
    /// The most stones that a turn takes.
    pub(crate) most_taken: usize,
    pub(crate) from_mills: FromMills,
    pub(crate) blocked: Blocked,
    pub(crate) early_moves: bool,
    /// The reading of the clock at which the game is drawn.
    pub(crate) limit: Option<u32>,
    /// Whether a stone that has moved must rest.
    pub(crate) rests: bool,
    /// Whether an opened mill is marked.
    pub(crate) marks: bool,
    /// `N` of the bound, if the tables have one.
    pub(crate) bound: Option<u8>,
    pub(crate) flying: bool,
    pub(crate) full_board: Value,
}

impl Game {
    /// `None` if the rules have a choice that this crate has not been taught.
    pub(crate) fn new(rules: Rules) -> Option<Self> {
        // Every field is named, so that this does not compile when there is a new option.
        let Options {
            shape,
            stones: [mover_hand, waiter_hand],
            flying,
            from_mills,
            double_mill,
            diagonals,
            early_moves,
            full_board,
            no_capture_limit,
            same_stone,
            reclosing,
            blocked,
        } = rules.options();
        let bound = rules.bound().is_some().then_some(mover_hand.max(waiter_hand));
        // The proof of a bound counts on a stone being taken wherever there is one.
        if bound.is_some() && from_mills == morris_game::FromMills::Never {
            return None;
        }
        Some(Self {
            board: Arc::new(Board::new(shape, diagonals)?),
            start: Table { mover: 0, waiter: 0, mover_hand, waiter_hand },
            most_taken: double_mill.into(),
            from_mills: match from_mills {
                morris_game::FromMills::Always => FromMills::Always,
                morris_game::FromMills::IfNoOther => FromMills::IfNoOther,
                morris_game::FromMills::Never => FromMills::Never,
                _ => return None,
            },
            blocked: match blocked {
                morris_game::Blocked::Loss => Blocked::Ends(Value::LOST),
                morris_game::Blocked::Draw => Blocked::Ends(Value::Draw),
                morris_game::Blocked::Pass => Blocked::Passes,
                _ => return None,
            },
            early_moves,
            limit: no_capture_limit.map(u32::from),
            rests: !same_stone,
            marks: match reclosing {
                Reclosing::Free => false,
                Reclosing::TwoMoved => true,
                _ => return None,
            },
            bound,
            flying,
            full_board: match full_board {
                Outcome::Draw => Value::Draw,
                Outcome::Loss => Value::LOST,
                Outcome::Win => return None,
            },
        })
    }

    /// The value of all of a table's positions, if the number of stones alone ends the game.
    pub(crate) fn ending(&self, table: Table) -> Option<Value> {
        if table.is_lost() {
            return Some(Value::LOST);
        }
        (table.on_board() == self.board.names.len()).then_some(self.full_board)
    }

    /// Whether a side with this hand may slide or fly.
    pub(crate) fn may_move(&self, hand: u8) -> bool {
        hand == 0 || self.early_moves
    }

    /// Whether a move of the table's mover may go to any empty point.
    pub(crate) fn flies(&self, table: Table) -> bool {
        self.flying && table.mover + table.mover_hand == 3
    }

    /// The placements and moves of the table's mover, who has `stones`, to the points `empty`. No stone rests here.
    pub(crate) fn steps(&self, table: Table, stones: Set, empty: Set) -> impl Iterator<Item = Step> {
        let placeable = if table.mover_hand > 0 { empty } else { 0 };
        let movable = if self.may_move(table.mover_hand) { stones } else { 0 };
        let moves_from = move |from: usize| {
            let reach = if self.flies(table) { empty } else { self.board.neighbours[from] & empty };
            members(reach).map(move |to| Step::Move { from, to })
        };
        members(placeable).map(|to| Step::Place { to }).chain(members(movable).flat_map(moves_from))
    }

    /// A side after its step, and the number of stones that it takes if so many may be taken.
    pub(crate) fn after_step(&self, side: Side, step: Step) -> (Side, usize) {
        let board = &self.board;
        let stones = side.stones & !step.origin() | step.target();
        let hand = if matches!(step, Step::Place { .. }) { side.hand - 1 } else { side.hand };

        let mut memory = side.memory.without(step.origin(), board);
        memory.resting = if self.rests && matches!(step, Step::Move { .. }) { step.target() } else { 0 };
        if self.marks {
            let is_marked = |line: Set| members(side.memory.marks).any(|spot| board.spots[spot].line == line);
            let opened = board.spots_at.of(step.origin()) & board.spots_between(side.stones);
            for spot in members(opened).filter(|&spot| !is_marked(board.spots[spot].line)) {
                memory.marks |= 1 << spot;
            }
        }

        // A line that has just been filled can only have its mark at the point that was empty.
        let filled = board.spots_at.of(step.target()) & board.spots_between(stones);
        let mills = (filled & !memory.marks).count_ones() as usize;
        (Side { stones, hand, memory }, mills.min(self.most_taken))
    }

    /// Which of a side's stones may be taken.
    pub(crate) fn takeable(&self, stones: Set) -> Set {
        let in_mills = self.board.mills(stones).fold(0, |all, line| all | line);
        match self.from_mills {
            FromMills::Always => stones,
            FromMills::IfNoOther if in_mills == stones => stones,
            FromMills::IfNoOther | FromMills::Never => stones & !in_mills,
        }
    }

    /// Every legal turn of a mover who has stones enough to play on, with the position that it leads to.
    pub(crate) fn turns(&self, position: Position) -> Vec<(Turn, Position)> {
        let Position { mover, waiter } = position;
        let empty = self.board.all() & !(mover.stones | waiter.stones);
        let steps = self.steps(position.table(), mover.stones, empty);
        let mut steps: Vec<Step> = steps.filter(|step| step.origin() & mover.memory.resting == 0).collect();
        if steps.is_empty() && empty != 0 && self.blocked == Blocked::Passes {
            steps.push(Step::Pass);
        }

        let mut turns = Vec::new();
        for step in steps {
            let (moved, count) = self.after_step(mover, step);
            for taken in self.captures(waiter.stones, count) {
                let left = waiter.without(taken.iter().map(|point| 1 << point).sum(), &self.board);
                turns.push((Turn { step, taken }, Position { mover: left, waiter: moved }));
            }
        }
        turns
    }

    /// Every order in which `count` of these stones can be taken, or fewer where no more may be.
    pub(crate) fn captures(&self, stones: Set, count: usize) -> Vec<Vec<usize>> {
        if count == 0 || self.takeable(stones) == 0 {
            return vec![Vec::new()];
        }
        let starting_with = |first: usize| {
            self.captures(stones & !(1 << first), count - 1).into_iter().map(move |rest| [vec![first], rest].concat())
        };
        members(self.takeable(stones)).flat_map(starting_with).collect()
    }
}
