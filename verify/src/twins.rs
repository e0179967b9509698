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
use crate::row::Codec;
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
    /// The bytes of states that a proof may hold.
    room: u64,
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

fn two_bits(value: Value) -> u8 {
    u8::from(value >= Value::Draw) + u8::from(value > Value::Draw)
}

/// A stream of entries, of which `None` says that a column is mixed.
fn stream(entries: &[Option<Value>], codec: Codec) -> Vec<u8> {
    let score = |entry: &Option<Value>| match *entry {
        None => i16::MIN,
        Some(Value::Draw) => 0,
        Some(Value::Win(length)) => i16::MAX - length.unwrap() as i16,
        Some(Value::Loss(length)) => length.unwrap() as i16 - i16::MAX,
    };
    let byte = |four: &[Option<Value>]| four.iter().rev().fold(0, |byte, entry| byte << 2 | entry.map_or(3, two_bits));
    match codec {
        Codec::Lengths => entries.iter().map(score).flat_map(i16::to_le_bytes).collect(),
        _ => entries.chunks(4).map(byte).collect(),
    }
}

/// The standing of the results under each of the mover's memories, of which all but one must be the same.
fn standing(results: &[Value]) -> u8 {
    let others = |memory: usize| [&results[..memory], &results[memory + 1..]].concat();
    let memory = (0..results.len()).find(|&memory| others(memory).windows(2).all(|pair| pair[0] == pair[1])).unwrap();
    two_bits(*others(memory).first().unwrap_or(&results[0])) << 6 | two_bits(results[memory]) << 4 | memory as u8
}

impl Example {
    fn new(rules: &str, tested: &[[u8; 4]], measure: Measure) -> Self {
        let rules = rules.parse().unwrap();
        let game = Game::new(rules).unwrap();
        let table =
            |&[mover, waiter, mover_hand, waiter_hand]: &[u8; 4]| Table { mover, waiter, mover_hand, waiter_hand };
        let (index, tested) = (Index::new(Arc::clone(&game.board)), tested.iter().map(table).collect());
        Self { rules, game, index, measure, tested, fault: Fault::None, room: Verifier::ROOM_FOR_STATES }
    }

    fn subject(&self) -> Subject<'_> {
        Subject { game: &self.game, index: &self.index, measure: self.measure }
    }

    fn least_image(&self, position: Position) -> Position {
        self.game.board.symmetries.iter().map(|symmetry| position.image(symmetry)).min().unwrap()
    }

    fn has_standings(&self, table: Table) -> bool {
        self.game.has_states(table) && Codec::of(self.subject(), table) == Codec::Standings
    }

    /// What a fault touches. Standings cannot hold a second exception, so there it is all of the mover's memories.
    fn site(&self, position: Position) -> Position {
        if self.has_standings(position.table()) {
            Position { mover: forget(position).mover, ..position }
        } else {
            position
        }
    }

    /// Where standings are stored, puts one stand-in in place of all of the mover's memories but one. That one is taken at
    /// random from those that no symmetry can mistake for another.
    fn storable(&self, position: Position) -> Position {
        let with = |memory| Position { mover: Side { memory, ..position.mover }, ..position };
        if !self.has_standings(position.table()) {
            return position;
        }
        let memories = Memories::of(&self.game, position.table(), position.mover.stones);
        let hashes = Vec::from_iter(memories.all().map(|memory| hash(self.least_image(with(memory)))));
        let unique = hashes.iter().filter(|&own| hashes.iter().filter(|&other| other == own).count() == 1);
        let is_exception = unique.min() == Some(&hash(self.least_image(position)));
        if is_exception { position } else { Position { mover: Side::new(position.mover.stones, u8::MAX), ..position } }
    }

    /// A value at random, but the same for the images of a position. Most are wins, so that most moves lose.
    fn noise(&self, position: Position) -> Value {
        let of_stones = hash(self.least_image(forget(position)));
        let random = if of_stones >> 63 == 0 { of_stones } else { hash(self.least_image(self.storable(position))) };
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
        if self.game.has_states(position.table()) && !self.game.keeps(position) {
            return Value::Draw;
        }
        if !self.tested.contains(&position.table()) {
            return self.subject().stored(position.table()).of(self.noise(position));
        }
        let remembered = if self.fault == Fault::Forgetful { forget(position) } else { position };
        let value = Plain { subject: self.subject(), values: self }.expected(remembered).unwrap();
        let is_image = |other: Position| self.least_image(self.site(position)) == self.least_image(self.site(other));
        match self.fault {
            Fault::Result(wrong) if is_image(wrong) => other_result(value),
            Fault::Copy(wrong) if self.site(wrong) == self.site(position) => other_result(value),
            Fault::Length(wrong) if is_image(wrong) => value.with_length(value.plies().map(|length| length + 2)),
            _ => value,
        }
    }

    /// The position in this row and column of states, and the memories of its mover and its waiter.
    fn column(&self, table: Table, row: u64, column: u64) -> (Position, [Memories; 2]) {
        let waiter = self.index.rows(table.waiter.into())[row as usize];
        let mover = unpack(unrank(column as usize, table.mover.into()), self.game.board.all() & !waiter);
        let position = Position::new(table, mover, waiter);
        (position, Memories::of_both(&self.game, position))
    }

    fn position_of(&self, table: Table, state: State) -> Position {
        let (Position { mover, waiter }, [movers, waiters]) = self.column(table, state.row, state.column);
        let number = state.memory as usize;
        Position {
            mover: Side { memory: movers.get(number / waiters.count()), ..mover },
            waiter: Side { memory: waiters.get(number % waiters.count()), ..waiter },
        }
    }

    /// The kept positions of the first table under test, from the last.
    fn positions(&self) -> impl Iterator<Item = Position> {
        let numbers = (0..self.index.size(self.tested[0])).rev();
        numbers.map(|number| self.index.position(self.tested[0], number)).filter(|&position| self.game.keeps(position))
    }

    fn verifier(&self) -> Verifier {
        let mut verifier = Verifier::of(Game { bound: self.game.bound, ..Game::new(self.rules).unwrap() });
        verifier.room = self.room;
        verifier
    }

    fn prove(&mut self, fault: Fault) -> Result<(), Error<Infallible>> {
        self.fault = fault;
        self.verifier().prove(self, &self.tested, |_, _| ()).map(drop)
    }

    fn sample(&mut self, fault: Fault) -> Result<(), Error<Infallible>> {
        self.fault = fault;
        self.verifier().sample(self, &self.tested, u64::MAX, 0, |_, _| ()).map(drop)
    }

    /// The position that a proof with this fault has found to be wrong must be an image of `wrong`.
    #[track_caller]
    fn assert_finds(&mut self, fault: Fault, wrong: Position) {
        let Err(Error::Mismatch(mismatch)) = self.prove(fault) else { panic!("no mismatch in {}", self.rules) };
        let found = match mismatch.state {
            Some(state) => self.position_of(mismatch.table, state),
            None => self.index.position(mismatch.table, mismatch.number as usize),
        };
        assert_eq!(self.least_image(self.site(found)), self.least_image(self.site(wrong)), "{}", self.rules);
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
        assert!(self.game.keeps(self.index.position(table, number as usize)), "a probe would refuse this");
        Ok(self.usual(table, number as usize).unwrap())
    }

    fn state_row(&self, table: Table, row: u64) -> Result<StateRow, Infallible> {
        let (codec, mut entries, mut lists) = (Codec::of(self.subject(), table), Vec::new(), Vec::new());
        let free = self.game.board.names.len() - usize::from(table.waiter);
        for column in 0..choose(free, table.mover.into()) as u64 {
            let [movers, waiters] = self.column(table, row, column).1.map(|memories| memories.count());
            let value = |memory: usize| self.state(table, State { row, column, memory: memory as u64 }).unwrap();
            let values: Vec<Value> = (0..movers * waiters).map(value).collect();
            if values.iter().all(|&value| value == values[0]) {
                entries.push(Some(values.first().copied().unwrap_or(Value::Draw)));
                continue;
            }
            entries.push(None);
            if codec == Codec::Standings {
                let of_waiter = |waiter: usize| Vec::from_iter(values.iter().copied().skip(waiter).step_by(waiters));
                lists.extend((0..waiters).map(|waiter| standing(&of_waiter(waiter))));
            } else {
                lists.extend(stream(&Vec::from_iter(values.into_iter().map(Some)), codec));
            }
        }
        Ok(StateRow { columns: stream(&entries, codec), lists })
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
            let [movers, waiters] = Memories::of_both(&example.game, wrong);
            wrong.waiter.memory = waiters.get(waiters.count() - 1);
            wrong.mover.memory = movers.get(movers.count() - 1);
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
fn marks_within_a_bound() {
    twins_agree(&[
        ("three,stones=4,reclosing=two-moved", &[[4, 3, 0, 0]]),
        ("three,stones=5,reclosing=two-moved,flying=yes,from-mills=always", &[[3, 4, 0, 0]]),
        ("three,stones=5,reclosing=two-moved,double-mill=2,blocked=pass", &[[3, 5, 0, 0]]),
        ("three,stones=4,reclosing=two-moved,same-stone=no,diagonals=no,no-capture-limit=3", &[[3, 4, 0, 0]]),
        ("three,stones=4,reclosing=two-moved", &[[3, 4, 1, 0]]),
    ]);
}

#[test]
fn wrong_states_are_found_in_any_lane_with_or_without_a_bound_and_in_any_room() {
    let mut random = fastrand::Rng::with_seed(1);
    for (bound, room) in [(Some(5), Verifier::ROOM_FOR_STATES), (Some(5), 8000), (None, Verifier::ROOM_FOR_STATES)] {
        let rules = "three,stones=5,reclosing=two-moved,diagonals=no";
        let mut example = Example::new(rules, &[[3, 5, 0, 0]], Measure::Results);
        (example.game.bound, example.room) = (bound, room);
        example.prove(Fault::None).unwrap();
        example.sample(Fault::None).unwrap();
        assert!(matches!(example.sample(Fault::Forgetful), Err(Error::Mismatch(_))));
        for mut wrong in random.choose_multiple(example.positions(), 3) {
            let [movers, waiters] = Memories::of_both(&example.game, wrong);
            wrong.mover.memory = movers.get(random.usize(..movers.count()));
            wrong.waiter.memory = waiters.get(waiters.count() - 1 - random.usize(..waiters.count().div_ceil(2)));
            example.assert_finds(Fault::Result(wrong), wrong);
        }
    }
}

#[test]
fn both_forms_refuse_an_allowance_that_is_one_too_small() {
    for tested in [[2, 2, 2, 2], [3, 4, 0, 0]] {
        let mut example = Example::new("three,stones=4,reclosing=two-moved", &[tested], Measure::Results);
        example.sample(Fault::None).unwrap();
        // The table holds noise, as the plain test can expect nothing of it.
        let tested = std::mem::take(&mut example.tested);
        example.game.bound = Some(3);
        assert!(matches!(example.verifier().prove(&example, &tested, |_, _| ()), Err(Error::Breach { .. })));
        let plain = Plain { subject: example.subject(), values: &example };
        let positions = (0..example.index.size(tested[0])).map(|number| example.index.position(tested[0], number));
        let mut kept = positions.filter(|&position| example.game.keeps(position));
        assert!(kept.any(|position| matches!(plain.expected(position), Err(Error::Breach { .. }))));
    }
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
