//! Counting the classes that a selection accepts.

use morris_db::Error;
use morris_game::Outcome;
use rayon::prelude::*;

use super::Export;
use super::reader::{Reader, Survivors};
use crate::count::{Count, TableCount, Tally};
use crate::selection::probed;

/// The blocks that each thread gets between two reports of progress: many if they need no probes.
const QUICK_BLOCKS: usize = 256;
const PROBED_BLOCKS: usize = 1;

pub(super) fn count(export: &Export<'_>, progress: &mut dyn FnMut(f64)) -> Result<Count, Error> {
    let mut tables: Vec<TableCount> = export.tables.iter().map(|&table| TableCount::none(table)).collect();
    let (total, mut done) = (export.blocks(), 0);
    for candidate in &export.candidates {
        let reader = export.reader(candidate, true)?;
        let at_once =
            rayon::current_num_threads() * if reader.needs_no_probes() { QUICK_BLOCKS } else { PROBED_BLOCKS };
        let own = tables.iter_mut().find(|own| own.table == candidate.index.table()).expect("a candidate is chosen");
        for blocks in Vec::from_iter(0..candidate.index.blocks()).chunks(at_once) {
            let tally = |&block: &u64| {
                if reader.needs_no_probes() {
                    return tally_survivors(&reader, block);
                }
                let mut found = reader.matches(block, candidate.index.numbers(block))?;
                probed::retain(reader.db, &export.selection, &mut found)?;
                Ok(Tally::of(|outcome| found.iter().filter(|(_, value)| value.outcome() == outcome).count() as u64))
            };
            own.tally = blocks.par_iter().map(tally).try_reduce(Tally::default, |a, b| Ok(a + b))? + own.tally;
            done += blocks.len();
            progress(done as f64 / total as f64);
        }
    }
    Ok(Count::new(export.selection.rules, tables))
}

fn tally_survivors(reader: &Reader<'_>, block: u64) -> Result<Tally, Error> {
    let Some(Survivors { mask, values: Some((results, _)) }) = reader.survivors(block)? else {
        return Ok(Tally::default());
    };
    let among = |plane: &[u64]| mask.iter().zip(plane).map(|(a, b)| u64::from((a & b).count_ones())).sum::<u64>();
    let (all, wins, losses) = (among(&mask), among(results.wins()), among(results.losses()));
    Ok(Tally::of(|outcome| match outcome {
        Outcome::Win => wins,
        Outcome::Draw => all - wins - losses,
        Outcome::Loss => losses,
    }))
}
