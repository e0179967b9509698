//! The test of distances without those of the wins, against its plain twin.
//!
//! A loss depends on the wins of the mirror table and those on the losses again, so noise will not do here. Small games
//! are solved by putting the plain test's expectation in place of each value until none changes. Then faults are planted.

use std::collections::{BTreeMap, BTreeSet};
use std::convert::Infallible;

use fastrand::Rng;

use crate::game::Game;
use crate::index::Index;
use crate::plain::Plain;
use crate::source::Values;
use crate::subject::Subject;
use crate::tables::stage;
use crate::twins::block_of;
use crate::{Block, Claim, Error, Measure, Table, Value, Verifier};

const GAMES: [&str; 8] = [
    "three",
    "three,stones=4,diagonals=no",
    "three,stones=4,diagonals=no,blocked=pass,flying=yes",
    "three,stones=4,blocked=draw,from-mills=always",
    "three,stones=5:4,double-mill=2,blocked=pass",
    "three,stones=4,flying=yes,from-mills=never",
    "three,stones=4:3,early-moves=yes,flying=yes,from-mills=never,double-mill=2",
    "three,stones=3:5,early-moves=yes,diagonals=no,blocked=pass",
];

struct Solved {
    verifier: Verifier,
    game: Game,
    index: Index,
    measure: Measure,
    /// With the distances of the wins too.
    values: BTreeMap<Table, Vec<Value>>,
    /// The tables whose claims have those distances.
    with_wins: BTreeSet<Table>,
}

impl Solved {
    fn new(rules: &str) -> Self {
        let verifier = Verifier::new(rules.parse().unwrap()).unwrap();
        let game = Game::new(rules.parse().unwrap()).unwrap();
        let index = Index::new(game.board.clone());
        let mut tables = verifier.tables().to_vec();
        let values = tables.iter().map(|&table| (table, vec![Value::Draw; index.size(table)])).collect();
        let mut solved = Self { verifier, game, index, measure: Measure::Distances, values, with_wins: [].into() };
        tables.sort_by_key(|&table| (stage(table), table.min(table.mirror())));
        for pair in tables.chunk_by(|&table, &next| next == table.mirror()) {
            while solved.improve(pair) {}
        }
        solved
    }

    fn subject(&self) -> Subject<'_> {
        Subject { game: &self.game, index: &self.index, measure: self.measure }
    }

    /// Puts what is expected in place of each value of `tables`, and tells whether that has changed any.
    fn improve(&mut self, tables: &[Table]) -> bool {
        let mut has_changed = false;
        for &table in tables {
            let plain = Plain { subject: self.subject(), values: self };
            let expected = |number| plain.expected(self.index.position(table, number)).unwrap();
            let better: Vec<Value> = (0..self.index.size(table)).map(expected).collect();
            has_changed |= better != self.values[&table];
            self.values.insert(table, better);
        }
        has_changed
    }

    /// The numbers of a position and its copies.
    fn copies(&self, table: Table, number: usize) -> BTreeSet<usize> {
        let position = self.index.position(table, number);
        let images = Vec::from_iter(self.game.board.symmetries.iter().map(|symmetry| position.image(symmetry)));
        (0..self.index.size(table)).filter(|&other| images.contains(&self.index.position(table, other))).collect()
    }

    fn places(&self, wanted: impl Fn(Value) -> bool) -> Vec<(Table, usize)> {
        let cycling = self.values.iter().filter(|&(&table, _)| self.game.can_cycle(table));
        let all = cycling.flat_map(|(&table, values)| (0..values.len()).map(move |number| (table, number)));
        all.filter(|(table, number)| wanted(self.values[table][*number])).collect()
    }

    fn set(&mut self, table: Table, numbers: &BTreeSet<usize>, value: Value) {
        numbers.iter().for_each(|&number| self.values.get_mut(&table).unwrap()[number] = value);
    }

    fn prove(&self, tables: &[Table]) -> Result<(), Error<Infallible>> {
        self.verifier.prove(self, tables, |_, _| ()).map(drop)
    }

    fn prove_plainly(&self, tables: &[Table]) -> Result<(), Error<Infallible>> {
        self.verifier.sample(self, tables, u64::MAX, 0, |_, _| ()).map(drop)
    }

    /// In each of some positions at random, both tests refuse the change.
    fn assert_refuses(&mut self, wanted: impl Fn(Value) -> bool, change: impl Fn(Value) -> Value) -> usize {
        let places = Rng::with_seed(1).choose_multiple(self.places(wanted), 12);
        for &(table, number) in &places {
            let (copies, right) = (self.copies(table, number), self.values[&table][number]);
            self.set(table, &copies, change(right));
            for refusal in [self.prove(&[table]), self.prove_plainly(&[table])] {
                assert!(matches!(refusal, Err(Error::Mismatch(_))), "number {number} of {table}: {refusal:?}");
            }
            self.set(table, &copies, right);
        }
        places.len()
    }
}

impl Values for Solved {
    type Error = Infallible;

    fn usual(&self, table: Table, number: usize) -> Result<Value, Error<Infallible>> {
        Ok(self.values[&table][number])
    }

    fn state(&self, _: Table, _: crate::State) -> Result<Value, Error<Infallible>> {
        unreachable!("these games have no states")
    }
}

impl Claim for Solved {
    type Error = Infallible;

    fn measure(&self) -> Measure {
        self.measure
    }

    fn has_distances_of_wins(&self, table: Table) -> bool {
        self.with_wins.contains(&table)
    }

    fn size(&self, table: Table) -> Result<u64, Infallible> {
        Ok(self.values[&table].len() as u64)
    }

    fn block(&self, table: Table, _: u64) -> Result<Block, Infallible> {
        let values = (0..self.values[&table].len()).map(|number| self.value(table, number as u64).unwrap());
        Ok(block_of(values, self.measure))
    }

    fn value(&self, table: Table, number: u64) -> Result<Value, Infallible> {
        Ok(match self.values[&table][number as usize] {
            Value::Win(_) if !self.has_distances_of_wins(table) => Value::Win(None),
            value => value,
        })
    }
}

fn is_loss(value: Value) -> bool {
    matches!(value, Value::Loss(_))
}

fn is_win(value: Value) -> bool {
    matches!(value, Value::Win(_))
}

fn longer(value: Value) -> Value {
    value.with_length(value.plies().map(|distance| distance + 1))
}

fn shorter(value: Value) -> Value {
    value.with_length(value.plies().map(|distance| distance - 1))
}

#[test]
fn right_values_pass_whichever_tables_have_their_wins() {
    for rules in GAMES {
        let mut solved = Solved::new(rules);
        let tables = solved.verifier.tables().to_vec();
        let kinds: [fn(&Table) -> bool; 3] = [|_| false, |&table| table < table.mirror(), |_| true];
        for has_wins in kinds {
            solved.with_wins = tables.iter().copied().filter(has_wins).collect();
            solved.prove(&tables).unwrap_or_else(|error| panic!("{rules}: {error}"));
            solved.prove_plainly(&tables).unwrap_or_else(|error| panic!("{rules}: {error}"));
            tables.iter().for_each(|&table| solved.prove(&[table]).unwrap_or_else(|error| panic!("{rules}: {error}")));
        }
    }
}

#[test]
fn a_loss_that_is_too_short_or_too_long_is_refused() {
    for rules in GAMES {
        let mut solved = Solved::new(rules);
        assert_ne!(solved.assert_refuses(is_loss, longer), 0, "{rules}");
        assert_ne!(solved.assert_refuses(|value| is_loss(value) && value != Value::LOST, shorter), 0, "{rules}");
        solved.assert_refuses(|value| value == Value::LOST, longer);
    }
}

#[test]
fn a_loss_is_refused_with_any_other_common_or_rare_distance() {
    for rules in GAMES {
        let mut solved = Solved::new(rules);
        for (was, planted) in [(2, 4), (4, 2), (4, 6), (6, 4), (6, 2), (0, 2), (1, 2), (3, 4)] {
            solved.assert_refuses(|value| value == Value::Loss(Some(was)), |_| Value::Loss(Some(planted)));
        }
    }
}

#[test]
fn every_wrong_value_of_a_side_that_flies_is_refused() {
    let mut solved = Solved::new(GAMES[5]);
    let table = Table { mover: 3, waiter: 4, mover_hand: 0, waiter_hand: 0 };
    for (number, right) in solved.values[&table].clone().into_iter().enumerate() {
        let copies = solved.copies(table, number);
        let mut wrong = vec![Value::Win(Some(1)), Value::Draw, Value::Loss(Some(2))];
        wrong.retain(|value| value.without_plies() != right.without_plies());
        wrong.extend(is_loss(right).then(|| longer(right)));
        for value in wrong {
            solved.set(table, &copies, value);
            assert!(matches!(solved.prove(&[table]), Err(Error::Mismatch(_))), "number {number} as {value:?}");
        }
        solved.set(table, &copies, right);
    }
}

#[test]
fn a_wrong_result_is_refused() {
    let mut solved = Solved::new(GAMES[1]);
    let [win, draw, loss] = [Value::Win(Some(3)), Value::Draw, Value::Loss(Some(2))];
    for (was, planted) in [(win, draw), (win, loss), (draw, win), (draw, loss), (loss, win), (loss, draw)] {
        assert_ne!(solved.assert_refuses(|value| value.without_plies() == was.without_plies(), |_| planted), 0);
    }
}

#[test]
fn a_wrong_win_is_refused_beside_a_mirror_without_wins() {
    for rules in [GAMES[1], GAMES[6]] {
        let mut solved = Solved::new(rules);
        let mut wins = solved.places(is_win);
        wins.retain(|&(table, _)| table != table.mirror());
        assert!(!wins.is_empty());
        for (table, number) in Rng::with_seed(2).choose_multiple(wins, 12) {
            let (copies, right) = (solved.copies(table, number), solved.values[&table][number]);
            solved.with_wins = [table].into();
            for wrong in [shorter(right), longer(right)] {
                solved.set(table, &copies, wrong);
                let Err(Error::Mismatch(found)) = solved.prove(&[table]) else { panic!("{rules}: it has passed") };
                assert_eq!((found.table, found.stored, found.expected), (table, wrong, right));
            }
            solved.set(table, &copies, right);
        }
    }
}

#[test]
fn one_copy_with_another_distance_is_refused() {
    let mut solved = Solved::new(GAMES[1]);
    let mut losses = solved.places(is_loss);
    losses.retain(|&(table, number)| solved.copies(table, number).len() > 1);
    assert!(!losses.is_empty());
    for (table, number) in losses {
        let right = solved.values[&table][number];
        for wrong in
            [2, 4, 7, 9].map(|distance| Value::Loss(Some(distance))).into_iter().filter(|&wrong| wrong != right)
        {
            solved.set(table, &[number].into(), wrong);
            let Err(Error::UnequalCopies { copies, .. }) = solved.prove(&[table]) else {
                panic!("the copies have passed")
            };
            assert!(copies.contains(&(number as u64, wrong)));
        }
        solved.set(table, &[number].into(), right);
    }
}

#[test]
fn wins_that_rest_on_each_other_in_a_circle_are_refused() {
    let mut solved = Solved::new(GAMES[1]);
    let truth = solved.values.clone();
    let winners = Table { mover: 4, waiter: 3, mover_hand: 0, waiter_hand: 0 };
    let pair = [winners, winners.mirror()];

    // Endless play is given to the side with four stones. The results settle, and the distances never do.
    for (table, claimed) in pair.into_iter().zip([Value::Win(Some(1)), Value::Loss(Some(2))]) {
        let draws = solved.values.get_mut(&table).unwrap().iter_mut().filter(|value| **value == Value::Draw);
        draws.for_each(|value| *value = claimed);
    }
    for _ in 0..40 {
        assert!(solved.improve(&pair));
    }
    assert!(truth[&winners].iter().zip(&solved.values[&winners]).any(|(&was, &is)| was == Value::Draw && is_win(is)));

    let Err(Error::Mismatch(found)) = solved.prove(&pair) else { panic!("the circle has passed") };
    assert!(is_loss(found.stored) && is_loss(found.expected), "{found}");
    assert!(matches!(solved.prove_plainly(&pair), Err(Error::Mismatch(_))));
    solved.measure = Measure::Results;
    solved.prove(&pair).unwrap();
}

#[test]
fn a_claim_must_have_the_wins_where_nothing_gives_them() {
    let solved = Solved::new("three,no-capture-limit=5");
    let table = Table { mover: 3, waiter: 3, mover_hand: 0, waiter_hand: 0 };
    assert!(matches!(solved.prove(&[table]), Err(Error::Malformed { .. })));
    assert!(matches!(solved.prove_plainly(&[table]), Err(Error::Malformed { .. })));
}
