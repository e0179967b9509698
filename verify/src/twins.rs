//! The tests of whole tables against their plain twin.
//!
//! The successors' values are noise. In a real table many moves are worth the same, which would hide a lost move.
//! The tables under test hold what the plain test expects, so they must pass, and must fail once a fault is planted.

use std::convert::Infallible;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;

use morris_game::Rules;

use crate::claim::BLOCK;
use crate::game::Game;
use crate::index::Index;
use crate::plain::Plain;
use crate::position::{Position, Side};
use crate::ranks::{choose, unrank};
use crate::set::unpack;
use crate::source::Values;
use crate::state::Memories;
use crate::subject::Subject;
use crate::{Block, Claim, Error, Measure, State, StateRow, Table, Value, Verifier};

const MEASURES: [Measure; 3] = [Measure::Results, Measure::Plies, Measure::Distances];

#[derive(Clone, Copy, PartialEq)]
enum Fault {
    None,
    /// Another result in this position and its images.
    Result(Position),
    /// A greater length in this position and its images.
    Length(Position),
    /// Another result in this position, and not in its images.
    Copy(Position),
    /// Another result in the usual file, for this position and its images.
    Usual(Position),
    /// Every state has the value of an empty memory.
    Forgetful,
}

struct Example {
    rules: Rules,
    game: Game,
    index: Index,
    measure: Measure,
    /// None of these may lead to another.
    tested: Vec<Table>,
    fault: Fault,
}

fn hash(seed: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    seed.hash(&mut hasher);
    hasher.finish()
}

fn forget(position: Position) -> Position {
    Position::new(position.table(), position.mover.stones, position.waiter.stones)
}

fn other_result(value: Value) -> Value {
    if value == Value::Draw { Value::LOST } else { Value::Draw }
}

pub(crate) fn block_of(values: impl ExactSizeIterator<Item = Value>, measure: Measure) -> Block {
    let plane = vec![0; values.len().div_ceil(64)];
    let mut block = Block { wins: plane.clone(), losses: plane, ..Block::default() };
    for (nth, value) in values.enumerate() {
        let (plane, lengths) = match value {
            Value::Win(_) => (&mut block.wins, &mut block.win_lengths),
            Value::Loss(_) => (&mut block.losses, &mut block.loss_lengths),
            Value::Draw => continue,
        };
        plane[nth / 64] |= 1 << (nth % 64);
        lengths.extend(value.plies().map(|length| length as u16 >> u8::from(measure == Measure::Plies)));
    }
    block
}

impl Example {
    fn new(rules: &str, tested: &[[u8; 4]], measure: Measure) -> Self {
        let rules = rules.parse().unwrap();
        let game = Game::new(rules).unwrap();
        let table =
            |&[mover, waiter, mover_hand, waiter_hand]: &[u8; 4]| Table { mover, waiter, mover_hand, waiter_hand };
        let (index, tested) = (Index::new(Arc::clone(&game.board)), tested.iter().map(table).collect());
        Self { rules, game, index, measure, tested, fault: Fault::None }
    }

    fn subject(&self) -> Subject<'_> {
        Subject { game: &self.game, index: &self.index, measure: self.measure }
    }

    fn least_image(&self, position: Position) -> Position {
        self.game.board.symmetries.iter().map(|symmetry| position.image(symmetry)).min().unwrap()
    }

    /// A value at random, but the same for the images of a position. Most are wins, so that most moves lose.
    fn noise(&self, position: Position) -> Value {
        let of_stones = hash(self.least_image(forget(position)));
        let random = if of_stones >> 63 == 0 { of_stones } else { hash(self.least_image(position)) };
        let length = (random / 8 % self.game.limit.map_or(400, |limit| u64::from(limit) + 1)) as u32;
        let [loss, win] = if self.measure == Measure::Plies { [2 * length, 2 * length + 1] } else { [length; 2] };
        let value = match random % 8 {
            0 => Value::Loss(Some(loss)),
            1 => Value::Draw,
            _ => Value::Win(Some(win)),
        };
        self.game.ending(position.table()).unwrap_or(value)
    }

    fn claimed(&self, position: Position) -> Value {
        if !self.tested.contains(&position.table()) {
            return self.subject().stored(position.table()).of(self.noise(position));
        }
        let remembered = if self.fault == Fault::Forgetful { forget(position) } else { position };
        let value = Plain { subject: self.subject(), values: self }.expected(remembered).unwrap();
        let is_image = |other: Position| self.least_image(position) == self.least_image(other);
        match self.fault {
            Fault::Result(wrong) if is_image(wrong) => other_result(value),
            Fault::Copy(wrong) if wrong == position => other_result(value),
            Fault::Length(wrong) if is_image(wrong) => value.with_length(value.plies().map(|length| length + 2)),
            _ => value,
        }
    }

    /// The position in this row and column of states, and the memories of its mover and its waiter.
    fn column(&self, table: Table, row: u64, column: u64) -> (Position, [Memories; 2]) {
        let waiter = self.index.rows(table.waiter.into())[row as usize];
        let mover = unpack(unrank(column as usize, table.mover.into()), self.game.board.all() & !waiter);
        let position = Position::new(table, mover, waiter);
        (position, [position.mover, position.waiter].map(|side| Memories::of(side, &self.game)))
    }

    fn position_of(&self, table: Table, state: State) -> Position {
        let (Position { mover, waiter }, [movers, waiters]) = self.column(table, state.row, state.column);
        let number = state.memory as usize;
        Position {
            mover: Side { memory: movers.get(number / waiters.count()), ..mover },
            waiter: Side { memory: waiters.get(number % waiters.count()), ..waiter },
        }
    }

    /// The positions of the first table under test, from the last.
    fn positions(&self) -> impl Iterator<Item = Position> {
        (0..self.index.size(self.tested[0])).rev().map(|number| self.index.position(self.tested[0], number))
    }

    fn prove(&mut self, fault: Fault) -> Result<(), Error<Infallible>> {
        self.fault = fault;
        Verifier::new(self.rules).unwrap().prove(self, &self.tested, |_, _| ()).map(drop)
    }

    fn sample(&mut self, fault: Fault) -> Result<(), Error<Infallible>> {
        self.fault = fault;
        Verifier::new(self.rules).unwrap().sample(self, &self.tested, u64::MAX, 0, |_, _| ()).map(drop)
    }

    /// The position that a proof with this fault has found to be wrong must be an image of `wrong`.
    #[track_caller]
    fn assert_finds(&mut self, fault: Fault, wrong: Position) {
        let Err(Error::Mismatch(mismatch)) = self.prove(fault) else { panic!("no mismatch in {}", self.rules) };
        let found = match mismatch.state {
            Some(state) => self.position_of(mismatch.table, state),
            None => self.index.position(mismatch.table, mismatch.number as usize),
        };
        assert_eq!(self.least_image(found), self.least_image(wrong), "{}", self.rules);
    }
}

impl Values for Example {
    type Error = Infallible;

    fn usual(&self, table: Table, number: usize) -> Result<Value, Error<Infallible>> {
        let position = self.index.position(table, number);
        Ok(match self.fault {
            Fault::Usual(wrong) if self.least_image(wrong) == self.least_image(position) => {
                other_result(self.claimed(position))
            }
            _ => self.claimed(position),
        })
    }

    fn state(&self, table: Table, state: State) -> Result<Value, Error<Infallible>> {
        Ok(self.claimed(self.position_of(table, state)))
    }
}

impl Claim for Example {
    type Error = Infallible;

    fn measure(&self) -> Measure {
        self.measure
    }

    fn size(&self, table: Table) -> Result<u64, Infallible> {
        Ok(self.index.size(table) as u64)
    }

    fn block(&self, table: Table, block: u64) -> Result<Block, Infallible> {
        let numbers = (block as usize * BLOCK..self.index.size(table)).take(BLOCK);
        Ok(block_of(numbers.map(|number| self.usual(table, number).unwrap()), self.measure))
    }

    fn value(&self, table: Table, number: u64) -> Result<Value, Infallible> {
        Ok(self.usual(table, number as usize).unwrap())
    }

    fn state_row(&self, table: Table, row: u64) -> Result<StateRow, Infallible> {
        let mut states = StateRow::default();
        let free = self.game.board.names.len() - usize::from(table.waiter);
        for column in 0..choose(free, table.mover.into()) as u64 {
            let count: usize = self.column(table, row, column).1.map(Memories::count).iter().product();
            let value = |memory: u64| self.state(table, State { row, column, memory }).unwrap();
            let mut values: Vec<Value> = (0..count as u64).map(value).collect();
            if values.iter().all(|&value| value == values[0]) {
                values.truncate(1);
            }
            states.counts.push(values.len() as u32);
            states.values.extend(values);
        }
        Ok(states)
    }

    fn state_value(&self, table: Table, state: State) -> Result<Option<Value>, Infallible> {
        Ok(self.state(table, state).ok())
    }
}

/// In every measure that the rules allow, the tables pass, and fail with a wrong result or length.
fn twins_agree(cases: &[(&str, &[[u8; 4]])]) {
    for (&(rules, tested), measure) in cases.iter().flat_map(|case| MEASURES.map(|measure| (case, measure))) {
        let mut example = Example::new(rules, tested, measure);
        if example.game.limit.is_some() && measure != Measure::Distances {
            assert!(matches!(example.prove(Fault::None), Err(Error::NeedsDistances)));
            continue;
        }
        example.prove(Fault::None).unwrap_or_else(|error| panic!("{rules}, {measure:?}: {error}"));

        let with_length = example.positions().find(|&position| example.claimed(position).plies().is_some());
        let mut wrong = with_length.unwrap_or_else(|| example.positions().next().unwrap());
        if example.game.has_states(wrong.table()) {
            // A fault in state 0 would be found sooner, as a difference from the usual file.
            for side in [&mut wrong.mover, &mut wrong.waiter] {
                let memories = Memories::of(*side, &example.game);
                side.memory = memories.get(memories.count() - 1);
            }
        }
        let has_length = example.claimed(wrong).plies().is_some();
        example.assert_finds(if has_length { Fault::Length(wrong) } else { Fault::Result(wrong) }, wrong);
    }
}

#[test]
fn placements_and_captures() {
    twins_agree(&[
        ("nine", &[[0, 0, 9, 9]]),
        ("nine", &[[2, 2, 7, 7]]),
        ("six,stones=8:9,double-mill=2,from-mills=always", &[[5, 1, 1, 2]]),
        ("three,stones=7,double-mill=2,from-mills=never", &[[4, 4, 1, 1]]),
        ("three,stones=7,double-mill=2", &[[4, 3, 1, 1], [3, 4, 1, 1]]),
        ("three,stones=7,full-board=loss", &[[4, 5, 1, 0]]),
    ]);
}

#[test]
fn nearly_full_boards() {
    twins_agree(&[("six,stones=12,double-mill=2,early-moves=yes", &[[11, 3, 1, 2]])]);
}

#[test]
fn slides_and_flights() {
    twins_agree(&[
        ("nine,early-moves=yes,diagonals=yes", &[[2, 1, 1, 2]]),
        ("five,stones=4", &[[3, 4, 0, 0]]),
        ("three,stones=5,flying=yes,from-mills=never", &[[3, 5, 0, 0]]),
        ("three,stones=5,flying=yes,early-moves=yes,double-mill=2", &[[2, 4, 1, 0], [3, 3, 1, 0]]),
        ("three,stones=5,double-mill=2", &[[5, 3, 0, 0]]),
    ]);
}

#[test]
fn blocked_sides() {
    twins_agree(&[
        ("three,stones=5,diagonals=no", &[[3, 5, 0, 0]]),
        ("three,stones=5,diagonals=no,blocked=draw", &[[3, 5, 0, 0]]),
        ("three,stones=5,diagonals=no,blocked=pass", &[[3, 5, 0, 0]]),
        ("three,stones=4:7,diagonals=no,blocked=pass", &[[3, 4, 0, 1]]),
    ]);
}

#[test]
fn limits() {
    twins_agree(&[
        ("three,stones=4,no-capture-limit=1", &[[4, 3, 0, 0]]),
        ("three,stones=4:7,no-capture-limit=1", &[[3, 4, 0, 1]]),
        ("three,stones=4:7,no-capture-limit=2", &[[3, 4, 0, 1]]),
        ("three,stones=5,no-capture-limit=4,blocked=pass", &[[3, 5, 0, 0]]),
        ("three,stones=5,no-capture-limit=7,from-mills=never", &[[4, 3, 0, 0]]),
        ("three,stones=5,no-capture-limit=5,early-moves=yes", &[[3, 3, 1, 2]]),
        ("five,stones=4,no-capture-limit=30", &[[4, 3, 0, 0]]),
    ]);
}

#[test]
fn resting_stones() {
    twins_agree(&[
        ("three,stones=4,same-stone=no", &[[4, 3, 0, 0]]),
        ("three,stones=4,same-stone=no,diagonals=no,blocked=pass,no-capture-limit=3", &[[3, 4, 0, 0]]),
        ("three,stones=4:7,same-stone=no,blocked=draw,no-capture-limit=1", &[[3, 4, 0, 1]]),
        ("three,stones=5,same-stone=no,early-moves=yes,flying=yes", &[[2, 2, 1, 2]]),
    ]);
}

#[test]
fn marks() {
    twins_agree(&[
        ("three,stones=4,reclosing=two-moved,diagonals=no,from-mills=never", &[[4, 3, 0, 0]]),
        ("three,stones=7:4,reclosing=two-moved,diagonals=no,double-mill=2", &[[4, 3, 1, 0]]),
    ]);
}

#[test]
fn marks_and_resting_stones() {
    let rules = "three,stones=4,reclosing=two-moved,same-stone=no,diagonals=no,early-moves=yes,blocked=pass";
    twins_agree(&[(rules, &[[3, 2, 0, 1]])]);
}

#[test]
fn states_must_agree_with_their_copies_and_the_usual_file() {
    let mut example = Example::new("three,stones=4,same-stone=no", &[[3, 4, 0, 0]], Measure::Results);
    example.sample(Fault::None).unwrap();
    assert!(matches!(example.prove(Fault::Forgetful), Err(Error::Mismatch(_))));
    assert!(matches!(example.sample(Fault::Forgetful), Err(Error::Mismatch(_))));

    // The waiter has the four corners, which every symmetry keeps.
    let mut position = Position::new(example.tested[0], 0b0010_1010, 0b0101_0101);
    assert!(matches!(example.prove(Fault::Usual(position)), Err(Error::UnequalFiles { .. })));
    assert!(matches!(example.sample(Fault::Usual(position)), Err(Error::UnequalFiles { .. })));
    position.waiter.memory.resting = 1;
    assert!(matches!(example.prove(Fault::Copy(position)), Err(Error::UnequalStates { .. })));
}
