//! The conditions on the stones alone, for whole rows.
//!
//! All positions of a row have the same points occupied. So whether a side owns a point is a [`Plane`] over the row's
//! columns, the same in every row, and a mill or a slide is a few operations on such planes.

use std::cmp::Ordering;

use morris_db::Index;
use morris_game::{Board, Point, PointSet, Symmetry};
use morris_sets::{Bmi, Rows, subsets};

use super::condition::{Comparison, Condition, Feature, Party, Test};
use super::mask;
use super::plane::{Counts, Plane};
use super::stones::side;

/// Finds the positions of one table that meet some conditions.
pub(crate) struct RowFilter<'a> {
    index: Index,
    conditions: &'a [Condition],
    /// By their ranks. Bit `i` of a column says that the row's `i`-th point is the waiter's.
    columns: Vec<u32>,
    /// For each run of [`Plane::COLUMNS`] columns, a plane for each of those bits.
    runs: Vec<Vec<Plane>>,
    /// For each party, the most moves with which it can have closed its mills.
    most_closings: [Option<u8>; 2],
    /// For each party, the mills that its captures need.
    fewest_mills: [u8; 2],
}

impl<'a> RowFilter<'a> {
    pub(crate) fn new(index: Index, conditions: &'a [Condition]) -> Self {
        let table = index.table();
        let columns: Vec<u32> = subsets(table.on_board(), table.waiter).map(PointSet::bits).collect();
        let planes_of = |run: &[u32]| {
            let mut planes = vec![Plane::NONE; table.on_board().into()];
            for (place, &column) in run.iter().enumerate() {
                PointSet::from_bits(column).indices().for_each(|bit| planes[bit].0[place / 64] |= 1 << (place % 64));
            }
            planes
        };
        let runs = columns.chunks(Plane::COLUMNS).map(planes_of).collect();
        // These depend on the table alone, so any of its positions tells them.
        let (first, parties) = (index.position(0), [Party::Mover, Party::Waiter]);
        let most_closings = parties.map(|party| first.and_then(|first| first.most_closings(side(&first, party))));
        let fewest_mills = parties.map(|party| first.map_or(0, |first| first.fewest_mills(side(&first, party))));
        Self { index, conditions, columns, runs, most_closings, fewest_mills }
    }

    /// A bit for each position of a block: whether it meets the conditions, and is the first copy of its class.
    pub(crate) fn block(&self, block: u64) -> Vec<u64> {
        let (numbers, width) = (self.index.numbers(block), self.index.columns());
        let (rules, board) = (self.index.rules(), self.index.rules().board());
        let mut found = vec![0; (numbers.end - numbers.start).div_ceil(64) as usize];
        for row in numbers.start / width..numbers.end.div_ceil(width) {
            let occupied = Rows::of(rules, self.index.table().on_board()).sets()[row as usize];
            let fixing: Vec<&Symmetry> =
                board.symmetries()[1..].iter().filter(|g| g.apply(occupied) == occupied).collect();
            let mut number = numbers.start.max(row * width);
            while number < numbers.end.min((row + 1) * width) {
                let column = (number - row * width) as usize;
                let (run, first) = (column / Plane::COLUMNS, column % Plane::COLUMNS);
                let columns = self.columns.chunks(Plane::COLUMNS).nth(run).expect("a row has all its columns");
                let count = (columns.len() - first).min((numbers.end - number) as usize);
                let plane = self.matches(&Run { board, occupied, columns, waiter: &self.runs[run] }, &fixing);
                mask::copy(&plane.0, first, &mut found, (number - numbers.start) as usize, count);
                number += count as u64;
            }
        }
        found
    }

    /// `fixing` are the symmetries that take the run's row to itself, and so make copies within it.
    fn matches(&self, run: &Run<'_>, fixing: &[&Symmetry]) -> Plane {
        let mut found = run.with_the_points(self.conditions);
        for condition in self.conditions {
            if let Test::Stones(party, feature, wanted) = condition.0 {
                found = found & run.counts(party, feature, self.reaches_anywhere(party)).meeting(wanted);
            } else if condition.0 == Test::MillsForCaptures {
                for party in [Party::Mover, Party::Waiter] {
                    let enough = Comparison::at_least(self.fewest_mills[party as usize].into());
                    found = found & run.counts(party, Feature::Mills, false).meeting(enough);
                }
            }
        }
        // What follows looks at single columns, and so comes last.
        for condition in self.conditions {
            let possible = || {
                [Party::Mover, Party::Waiter].into_iter().fold(found, |among, party| {
                    self.most_closings[party as usize].map_or(among, |moves| run.closed_in(party, moves, among))
                })
            };
            found = match condition.0 {
                Test::Possible(Some(true)) | Test::Held => possible(),
                Test::Possible(Some(false)) => found & !possible(),
                _ => found,
            };
        }
        if !fixing.is_empty() {
            run.retain(&mut found, Party::Waiter, |stones| fixing.iter().all(|g| g.apply(stones) >= stones));
        }
        found
    }

    /// Whether a party can bring a stone to any empty point.
    fn reaches_anywhere(&self, party: Party) -> bool {
        let table = if party == Party::Mover { self.index.table() } else { self.index.table().mirror() };
        table.mover_hand > 0 || self.index.rules().flies(table.mover, table.mover_hand)
    }
}

/// Some columns of one row.
struct Run<'a> {
    board: &'a Board,
    occupied: PointSet,
    columns: &'a [u32],
    /// For each occupied point in order, the columns in which it is the waiter's.
    waiter: &'a [Plane],
}

impl Run<'_> {
    /// The columns in which a party owns an occupied point.
    #[inline]
    fn owns(&self, party: Party, point: Point) -> Plane {
        let points_before = self.occupied.bits() & ((1 << point.index()) - 1);
        let waiter = self.waiter[points_before.count_ones() as usize];
        if party == Party::Waiter { waiter } else { !waiter }
    }

    /// For each of those `sets` whose points are all occupied, the columns in which a party owns them all.
    fn owns_each(&self, party: Party, sets: impl Iterator<Item = PointSet>) -> impl Iterator<Item = Plane> {
        let occupied_sets = sets.filter(|&set| self.occupied.contains(set));
        occupied_sets.map(move |set| Plane::all_of(self.board.points_in(set).map(|point| self.owns(party, point))))
    }

    /// The columns of which some image meets all the conditions on points.
    fn with_the_points(&self, conditions: &[Condition]) -> Plane {
        let on_points = || {
            conditions.iter().filter_map(|condition| match condition.0 {
                Test::Point(point, wanted) => Some((point, wanted)),
                _ => None,
            })
        };
        if on_points().next().is_none() {
            return Plane::ALL;
        }
        let meets = |points: PointSet, wanted: Comparison<Option<Party>>| {
            let holding = match wanted.value {
                Some(party) => Plane::any_of(self.owns_each(party, [points].into_iter())),
                None if self.occupied.contains(points) => Plane::NONE,
                None => Plane::ALL,
            };
            if wanted.holds_for(wanted.value) { holding } else { !holding }
        };
        let in_image =
            |g: &Symmetry| Plane::all_of(on_points().map(|(point, wanted)| meets(g.apply(point.into()), wanted)));
        Plane::any_of(self.board.symmetries().iter().map(in_image))
    }

    fn counts(&self, party: Party, feature: Feature, reaches_anywhere: bool) -> Counts {
        let board = self.board;
        let empty_points = board.points_in(board.all() - self.occupied);
        let slides_to = |to: Point| board.points_in(board.neighbours(to) & self.occupied);
        let slides = empty_points.clone().flat_map(|to| slides_to(to).map(move |from| (from, to)));
        // The stones that close a mill by a slide: the one that moves, and two that are on a line that it is not on.
        let closing = |from: Point, to: Point| {
            let lines = board.lines_through(to).iter().filter(move |line| !line.contains(from));
            lines.map(move |&line| (line - to) | from)
        };
        let mut counts = Counts::ZERO;
        match feature {
            Feature::Mills => self.owns_each(party, board.lines().iter().copied()).for_each(|mill| counts.add(mill)),
            Feature::Slides => slides.for_each(|(from, _)| counts.add(self.owns(party, from))),
            Feature::Threats if reaches_anywhere => empty_points.for_each(|to| {
                counts.add(Plane::any_of(self.owns_each(party, board.lines_through(to).iter().map(|&line| line - to))));
            }),
            Feature::Threats => empty_points.for_each(|to| {
                counts.add(Plane::any_of(self.owns_each(party, slides_to(to).flat_map(|from| closing(from, to)))));
            }),
            Feature::DoubleMills => slides.for_each(|(from, to)| {
                let leaving = board.lines_through(from).iter();
                let needed = leaving.flat_map(|&left| closing(from, to).map(move |closed| closed | left));
                self.owns_each(party, needed).reduce(|a, b| a | b).into_iter().for_each(|slide| counts.add(slide));
            }),
        }
        counts
    }

    /// Those columns `among` some in which so many `moves` can have closed all of a party's mills.
    fn closed_in(&self, party: Party, moves: u8, among: Plane) -> Plane {
        let at_most = Comparison { orders: &[Ordering::Less, Ordering::Equal], value: moves.into() };
        let with_a_move_each = among & self.counts(party, Feature::Mills, false).meeting(at_most);
        let mut with_shared_moves = if moves == 0 { Plane::NONE } else { among & !with_a_move_each };
        self.retain(&mut with_shared_moves, party, |stones| self.board.can_close(self.board.mills(stones), moves));
        with_a_move_each | with_shared_moves
    }

    /// Keeps those columns of a plane in which a party's stones pass a `test`.
    fn retain(&self, plane: &mut Plane, party: Party, test: impl Fn(PointSet) -> bool) {
        let (bmi, occupied) = (Bmi::detect(), self.occupied);
        let passes = |&column: &u32| {
            let waiter = PointSet::from_bits(bmi.scatter(column.into(), occupied.bits().into()) as u32);
            test(if party == Party::Waiter { waiter } else { occupied - waiter })
        };
        let words = &mut plane.0[..self.columns.len().div_ceil(64)];
        mask::retain(words, |place| self.columns.get(place).is_some_and(passes));
    }
}

#[cfg(test)]
mod tests {
    use morris_game::Rules;

    use super::super::stones::matching_image;
    use super::*;

    fn random_condition(rules: Rules, rng: &mut fastrand::Rng) -> String {
        let mut pick = |words: &[&'static str]| words[rng.usize(..words.len())];
        let (party, sign) = (pick(&["mover", "waiter"]), pick(&["=", "!=", "<", "<=", ">", ">="]));
        let (feature, equality) = (pick(&["mills", "slides", "threats", "double-mills"]), pick(&["=", "!="]));
        let (owner, answer) = (pick(&["mover", "waiter", "empty"]), pick(&["yes", "no"]));
        match rng.u8(..8) {
            0 => format!("possible={answer}"),
            1..=3 => format!("{}{equality}{owner}", rng.choice(rules.board().points()).unwrap()),
            _ if feature == "slides" => {
                format!("{party}.slides{sign}{}", [rng.u8(..12), 70][usize::from(rng.u8(..9) == 0)])
            }
            _ => format!("{party}.{feature}{sign}{}", rng.u8(..3)),
        }
    }

    #[test]
    fn rows_agree_with_single_positions() {
        let (mut rng, mut matches) = (fastrand::Rng::with_seed(1), 0);
        for rules in
            ["nine", "twelve", "lasker", "six,from-mills=never", "five,stones=5:3,flying=yes", "three,stones=5"]
        {
            let rules: Rules = rules.parse().unwrap();
            for _ in 0..60 {
                let index = Index::new(rules, *rng.choice(rules.tables()).unwrap());
                let texts: Vec<String> = (0..rng.u8(..4)).map(|_| random_condition(rules, &mut rng)).collect();
                let mut conditions: Vec<Condition> =
                    texts.iter().map(|text| Condition::parse(rules, text).unwrap()).collect();
                conditions.extend(rng.bool().then_some(Condition(Test::MillsForCaptures)));
                let block = [0, rng.u64(..index.blocks()), index.blocks() - 1][rng.usize(..3)];
                let found = RowFilter::new(index, &conditions).block(block);
                let numbers = index.numbers(block);
                assert!(mask::places(&found).all(|place| (place as u64) < numbers.end - numbers.start));
                for (place, number) in numbers.clone().enumerate().step_by(1 + numbers.count() / 1500) {
                    let position = index.position(number).unwrap();
                    let plain =
                        index.number(&position) == Some(number) && matching_image(&position, &conditions).is_some();
                    assert_eq!(mask::contains(&found, place), plain, "{position:?} {texts:?}");
                    matches += usize::from(plain);
                }
            }
        }
        assert!(matches > 10_000);
    }
}
