//! Small games, solved layer by layer in memory, and checked in every position against the rules' own moves.
//!
//! A value with plies or a distance is right if it is the best that its moves lead to, since no other set of values
//! can be so everywhere. Results alone are then compared with those.

use std::collections::{BTreeMap, BTreeSet};

use morris_db::Index;
use morris_db::storage::BLOCK;
use morris_game::{Outcome, Position, Rules, Table};

use super::distances::Stamp;
use super::environment::{Environment, Phase};
use super::key::Layer;
use super::pack::{self, Block, Columns, Packed};
use super::solve::{Solvable, solve, solve_with_distances};
use super::wanted::Wanted;
use crate::error::Error;
use crate::kernel::geometry::Geometry;
use crate::kernel::grid::Grid;
use crate::kernel::hop::Motion;
use crate::kernel::planes::Planes;
use crate::kernel::pool::Pool;
use crate::simd::isa::Isa;

/// A result, and the plies or the distance that go with it. A draw has 0.
type Measured = (Outcome, u16);

const DRAW: Measured = (Outcome::Draw, 0);

/// The tables of a game, as far as they are solved.
struct Game {
    geometry: Geometry,
    pool: Pool,
    blocks: BTreeMap<Table, Vec<Block>>,
    /// Plies or distances, for the tables that have them, in the order of the index.
    measured: BTreeMap<Table, Vec<Measured>>,
}

impl<E: Packed> Environment<E> for Game {
    fn geometry(&self) -> &Geometry {
        &self.geometry
    }

    fn pool(&self) -> &Pool {
        &self.pool
    }

    fn longest(&self) -> u16 {
        250
    }

    fn fetch(&self, layer: Layer) -> Result<Grid<E>, Error> {
        let read = |table: Table, number: u64| Ok(self.blocks[&table][number as usize].clone());
        pack::load(&self.geometry, &self.pool, self.wanted(layer), read)
    }

    fn put_back(&self, _: Layer, _: Grid<E>) {}

    fn timed<R>(&self, _: Phase, work: impl FnOnce() -> R) -> R {
        work()
    }
}

impl Game {
    fn new(rules: Rules, isa: Isa) -> Self {
        let most = rules.tables().iter().map(|table| table.on_board()).max().unwrap();
        let geometry = Geometry::new(rules, isa, most).unwrap();
        Self { geometry, pool: Pool::without_reuse(), blocks: BTreeMap::new(), measured: BTreeMap::new() }
    }

    fn rules(&self) -> Rules {
        self.geometry.rules
    }

    fn wanted(&self, layer: Layer) -> Wanted {
        Wanted::all(layer).filter(|table| self.rules().has_table(table))
    }

    /// Each layer or pair, after all that it leads to.
    fn units(&self) -> Vec<Vec<Wanted>> {
        let rules = self.rules();
        let with_mirror = |layer: Layer| {
            let mirror = layer.cycles(rules).then(|| layer.after(Motion::Slide));
            [layer].into_iter().chain(mirror).collect::<BTreeSet<Layer>>()
        };
        let units: BTreeSet<_> = rules.tables().iter().map(|&table| with_mirror(Layer::of(table))).collect();
        let mut units: Vec<Vec<Wanted>> =
            units.into_iter().map(|unit| unit.into_iter().map(|layer| self.wanted(layer)).collect()).collect();
        units.sort_by_key(|unit| {
            let layer = unit[0].layer;
            (layer.mover_hand + layer.waiter_hand, layer.waiter_hand, layer.stones)
        });
        units
    }

    fn store<E: Packed>(&mut self, wanted: Wanted, grid: &Grid<E>) {
        for table in wanted.tables() {
            let size = Index::new(self.rules(), table).size() as usize;
            self.blocks.insert(table, pack::blocks(&self.geometry, grid, &Columns::of(table), 0..size));
        }
    }

    fn solve_unit<E: Solvable>(&mut self, unit: &[Wanted]) {
        for (&wanted, grid) in unit.iter().zip(solve::<E>(self, unit).unwrap().unwrap()) {
            self.store(wanted, &grid);
        }
    }

    fn with_results(mut self) -> Self {
        self.units().iter().for_each(|unit| self.solve_unit::<Planes>(unit));
        self
    }

    fn with_plies<E: Solvable>(mut self) -> Self {
        self.units().iter().for_each(|unit| self.solve_unit::<E>(unit));
        for (&table, blocks) in &self.blocks {
            let values = blocks.iter().flat_map(|(results, lengths)| results.values(lengths.as_ref()));
            self.measured.insert(table, values.map(|value| (value.outcome(), value.plies().unwrap_or(0))).collect());
        }
        self
    }

    fn with_distances(mut self) -> Self {
        for unit in self.units() {
            if !unit[0].layer.cycles(self.rules()) {
                self.solve_unit::<Planes>(&unit);
                continue;
            }
            for (&wanted, (grid, distances)) in unit.iter().zip(solve_with_distances(&self, &unit).unwrap()) {
                self.store(wanted, &grid);
                for table in wanted.tables() {
                    let measured = self.measured.entry(table).or_default();
                    let size = Index::new(self.geometry.rules, table).size() as usize;
                    let results = || self.blocks[&table].iter().map(|(results, _)| results);
                    let digits = pack::digits(&self.geometry, &distances, &Columns::of(table), 0..size, results());
                    for (results, digits) in results().zip(digits) {
                        let lengths = digits.lengths(results);
                        let [mut wins, mut losses] = [lengths.wins, lengths.losses].map(Vec::into_iter);
                        measured.extend((0..results.size()).map(|at| match results.outcome(at) {
                            Outcome::Win => (Outcome::Win, wins.next().unwrap()),
                            Outcome::Loss => (Outcome::Loss, losses.next().unwrap()),
                            Outcome::Draw => DRAW,
                        }));
                    }
                }
            }
        }
        self
    }

    fn number(&self, position: &Position) -> usize {
        Index::new(self.rules(), position.table()).number(&position.without_clock()).unwrap() as usize
    }

    fn outcome(&self, position: &Position) -> Outcome {
        if position.table().is_lost() {
            return Outcome::Loss;
        }
        let number = self.number(position);
        self.blocks[&position.table()][number / BLOCK].0.outcome(number % BLOCK)
    }

    /// What is stored for a position, if its table has more than results.
    fn stored(&self, position: &Position) -> Option<Measured> {
        self.measured.get(&position.table()).map(|values| values[self.number(position)])
    }

    /// What a position's moves lead to. With `distances`, the count stops at a move that resets the clock.
    fn by_moves(&self, position: &Position, distances: bool) -> Measured {
        if let Some(outcome) = position.ended() {
            return (outcome, 0);
        }
        let limit = self.rules().no_capture_limit().unwrap_or(u16::MAX);
        let worth = position.successors().into_iter().map(|(mv, next)| {
            let after = if distances && mv.resets_clock() {
                (self.outcome(&next), 0)
            } else {
                self.stored(&next).unwrap_or_else(|| self.by_moves(&next.without_clock(), distances))
            };
            match after {
                (Outcome::Loss, plies) if plies < limit => (Outcome::Win, plies + 1),
                (Outcome::Win, plies) if plies < limit => (Outcome::Loss, plies + 1),
                _ => DRAW,
            }
        });
        let haste = |(outcome, plies): &Measured| if *outcome == Outcome::Win { u16::MAX - plies } else { *plies };
        worth.max_by_key(|value| (value.0, haste(value))).unwrap()
    }

    fn assert_follows_from_moves(&self, distances: bool) {
        for &table in self.rules().tables() {
            let index = Index::new(self.rules(), table);
            for number in 0..index.size() as usize {
                let position = index.position(number as u64).unwrap();
                let expected = self.by_moves(&position, distances);
                // By number, so that every copy in a symmetric row is checked.
                let outcome = self.blocks[&table][number / BLOCK].0.outcome(number % BLOCK);
                let found = self.measured.get(&table).map_or((outcome, expected.1), |values| values[number]);
                assert_eq!(found, expected, "{position:?}, with {}", if distances { "distances" } else { "plies" });
            }
        }
    }

    fn has_the_results_of(&self, other: &Self) -> bool {
        let results = |game: &Self| game.blocks.values().flatten().map(|block| block.0.clone()).collect::<Vec<_>>();
        results(self) == results(other)
    }
}

/// Solves each game in every way that it can be, and returns all the distances that occur. The kernels take turns.
fn assert_exact<S: AsRef<str>>(games: impl IntoIterator<Item = S>) -> BTreeSet<Measured> {
    let isas: Vec<Isa> = Isa::all().collect();
    let mut seen = BTreeSet::new();
    for (turn, rules) in games.into_iter().enumerate() {
        let rules: Rules = rules.as_ref().parse().unwrap();
        let game = || Game::new(rules, isas[turn % isas.len()]);
        let distances = game().with_distances();
        distances.assert_follows_from_moves(true);
        seen.extend(distances.measured.values().flatten());
        assert!(game().with_results().has_the_results_of(&distances), "{rules}");
        if rules.no_capture_limit().is_none() {
            let plies = if turn % 3 == 0 { game().with_plies::<u16>() } else { game().with_plies::<u8>() };
            plies.assert_follows_from_moves(false);
        }
    }
    seen
}

#[test]
fn random_options_are_exact_on_9_points() {
    let options: [(&str, &[&str]); 9] = [
        ("stones", &["3", "4", "4:3", "3:5", "5:4", "6:3"]),
        ("diagonals", &["no", "yes"]),
        ("double-mill", &["1", "2"]),
        ("early-moves", &["no", "no", "yes"]),
        ("flying", &["no", "yes"]),
        ("from-mills", &["if-no-other", "never", "always"]),
        ("full-board", &["draw", "loss"]),
        ("blocked", &["loss", "draw", "pass"]),
        ("no-capture-limit", &["0", "0", "0", "1", "2", "3", "4", "7"]),
    ];
    let mut rng = fastrand::Rng::with_seed(8);
    let mut game = || {
        let chosen = options.map(|(name, values)| format!("{name}={}", values[rng.usize(..values.len())]));
        format!("three,{}", chosen.join(","))
    };
    assert_exact((0..150).map(|_| game()));
}

#[test]
fn distances_of_either_parity_and_any_length_are_exact_on_16_points() {
    let seen = assert_exact(["five", "five,stones=4,no-capture-limit=9,flying=yes", "five,stones=4:3,blocked=pass"]);
    assert!(seen.contains(&(Outcome::Win, 2)) && seen.contains(&(Outcome::Loss, 3)));
    assert!(seen.iter().any(|&(_, distance)| distance > 0 && Stamp::of(distance).is_none()));
}

#[test]
#[ignore = "long"]
fn sweeps_in_place_are_exact_on_24_points() {
    assert_exact([
        "nine,stones=4:3,no-capture-limit=5",
        "nine,stones=3,flying=no,blocked=pass",
        "twelve,stones=3,flying=no",
    ]);
}
