//! The layer in which all stones are placed. It claims every position that we do not lose.
//!
//! A strategy wanders through most of these positions, so there is little to gain from following one.

use std::io::Write;

use morris_db::storage::{Bmi, Directory, Rows, subsets};
use morris_game::{PointSet, Rules, Side, Table};
use rayon::prelude::*;

use crate::error::Error;
use crate::format::{POINTS, Row, Turn, Writer};
use crate::safety::{Locator, Safety};

/// A side with fewer stones has lost.
const FEWEST: u8 = 3;
/// The sets of our stones whose rows each thread makes before any are written.
const BATCH: usize = 64;

/// The two tables in which the sides have given numbers of stones.
struct Pairing {
    their_stones: u8,
    our_turn: Safety,
    their_turn: Safety,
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
            Ok(Pairing { their_stones, our_turn, their_turn })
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
    let mut places = Vec::new();
    for pairing in pairings {
        // Each look-up misses the cache twice. In loops of their own, many such misses are on their way at once.
        places.clear();
        places.extend(subsets(free_points, pairing.their_stones).map(|number| {
            let theirs = bmi.scatter(number.bits().into(), (!ours.bits()).into());
            (number.bits() as usize, locator.place(ours, PointSet::from_bits(theirs as u32)))
        }));
        for &(number, place) in &places {
            our_turn.claim_if(number, pairing.our_turn.is_safe(place));
            their_turn.claim_if(number, pairing.their_turn.is_safe(place));
        }
    }
    [our_turn, their_turn]
}
