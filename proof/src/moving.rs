//! The layer in which all stones are placed. It claims every position that we do not lose.
//!
//! A strategy wanders through most of these positions, so there is little to gain from following one.

use std::io::Write;

use morris_db::storage::Directory;
use morris_game::{PointSet, Rules, Side, Table};
use morris_sets::{Bmi, Rows, subsets};
use rayon::prelude::*;

use crate::error::Error;
use crate::format::{POINTS, Row, Turn, Writer};
use crate::safety::{EitherTurn, Locator, Safety};

/// A side with fewer stones has lost.
const FEWEST: u8 = 3;
/// The sets of our stones whose rows each thread makes before any are written.
const BATCH: usize = 64;
/// The positions that are taken through each step of a look-up together.
const LOOK_UPS: usize = 1024;

/// The two tables in which the sides have given numbers of stones.
struct Pairing {
    /// Each set of their stones, as a row numbers it.
    numbers: Vec<u32>,
    safety: EitherTurn,
}

/// The numbers of stones that a side can have without having lost.
fn counts(rules: Rules) -> impl Iterator<Item = u8> {
    FEWEST..=rules.stones(Side::White)
}

/// The work that [`write`] reports: the sets of our stones.
pub(crate) fn work(rules: Rules) -> u64 {
    counts(rules).map(|stones| Rows::of(rules, stones).sets().len() as u64).sum()
}

pub(crate) fn write(
    directory: &Directory,
    rules: Rules,
    locator: &Locator,
    writer: &mut Writer<impl Write>,
    progress: &dyn Fn(u64),
) -> Result<(), Error> {
    for our_stones in counts(rules) {
        let pairing = |their_stones| {
            let table = |mover, waiter| Table { mover, waiter, mover_hand: 0, waiter_hand: 0 };
            let our_turn = Safety::load(directory, rules, table(our_stones, their_stones), Turn::Ours)?;
            let their_turn = Safety::load(directory, rules, table(their_stones, our_stones), Turn::Theirs)?;
            let numbers = subsets(POINTS - our_stones, their_stones).map(PointSet::bits).collect();
            Ok(Pairing { numbers, safety: EitherTurn::new(&our_turn, &their_turn)? })
        };
        let pairings = counts(rules).map(pairing).collect::<Result<Vec<Pairing>, Error>>()?;
        for batch in Rows::of(rules, our_stones).sets().chunks(BATCH * rayon::current_num_threads()) {
            let rows: Vec<[Row; 2]> = batch.par_iter().map(|&ours| rows(locator, &pairings, ours)).collect();
            rows.iter().flatten().try_for_each(|row| writer.row(row))?;
            progress(batch.len() as u64);
        }
    }
    Ok(writer.end_layer()?)
}

/// The rows of one set of our stones, with our turn and with theirs.
fn rows(locator: &Locator, pairings: &[Pairing], ours: PointSet) -> [Row; 2] {
    let (bmi, free_points) = (Bmi::detect(), POINTS - ours.len());
    let mut our_turn = Row::new(Turn::Ours, ours);
    let mut their_turn = Row::new(Turn::Theirs, ours);
    for won in subsets(free_points, FEWEST - 1) {
        their_turn.claim_if(won.bits() as usize, true);
    }
    let theirs = |number: u32| PointSet::from_bits(bmi.scatter(number.into(), (!ours.bits()).into()) as u32);
    let (mut classes, mut places, mut safe) = (Vec::new(), Vec::new(), Vec::new());
    for pairing in pairings {
        // Each look-up misses the cache. In loops of their own, many such misses are on their way at once.
        for numbers in pairing.numbers.chunks(LOOK_UPS) {
            classes.clear();
            classes.extend(numbers.iter().map(|&number| locator.class(ours | theirs(number))));
            places.clear();
            places.extend(
                numbers.iter().zip(&classes).map(|(&number, &class)| locator.place(class, ours, theirs(number))),
            );
            safe.clear();
            safe.extend(places.iter().map(|&place| pairing.safety.is_safe(place)));
            for (&number, &[with_our_turn, with_theirs]) in numbers.iter().zip(&safe) {
                our_turn.claim_if(number as usize, with_our_turn);
                their_turn.claim_if(number as usize, with_theirs);
            }
        }
    }
    [our_turn, their_turn]
}
