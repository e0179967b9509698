//! Running the units of an agenda, batch by batch.

use std::sync::Arc;

use morris_db::Metric;
use morris_db::storage::Directory;
use rayon::prelude::*;

use super::agenda::Agenda;
use super::batches::{batches, largest_grid};
use super::environment::{Shared, UnitEnvironment};
use super::heap;
use super::kept::Readers;
use super::needs::{self, Width};
use super::report::{OnProgress, Progress, Report};
use super::request::Request;
use super::states;
use super::writer::Writer;
use crate::error::Error;
use crate::kernel::geometry::Geometry;
use crate::kernel::planes::Planes;
use crate::kernel::ply_codes::PlyCode;
use crate::kernel::pool::Pool;
use crate::simd::isa::Isa;

/// Solves every unit, and returns when all their files are on the disk.
pub(super) fn run_units(
    request: &Request,
    agenda: &Agenda,
    directory: &Directory,
    isa: Isa,
    progress: &OnProgress<'_>,
) -> Result<Report, Error> {
    let rules = request.rules;
    agenda.state_units.iter().try_for_each(|unit| states::run(unit, request, directory, isa, progress))?;
    let touched = agenda.units.iter().flat_map(|unit| unit.touches(rules));
    let Some(most_stones) = touched.map(|layer| layer.stones).max() else { return Ok(Report::default()) };
    if !agenda.state_units.is_empty() {
        heap::release_free_pages();
    }
    Writer::with(directory, |writer| {
        let shared = Shared {
            request,
            agenda,
            directory,
            writer,
            geometry: Geometry::new(rules, isa, most_stones)?,
            stopwatch: Default::default(),
            kept: Default::default(),
            longest_games: Default::default(),
        };
        agenda.survey.sound.values().for_each(|header| shared.longest_games.note(header));
        for file in agenda.state_units.iter().flat_map(|unit| &unit.files) {
            shared.longest_games.note(directory.require(rules, file.table, file.metric)?.header());
        }
        run_batches(&shared, progress)?;
        Ok(shared.stopwatch.report())
    })
}

fn run_batches(shared: &Shared<'_>, progress: &OnProgress<'_>) -> Result<(), Error> {
    let (rules, units) = (shared.request.rules, &shared.agenda.units);
    let kept = Arc::clone(&shared.kept);
    let limit = needs::pool_limit(rules, units, shared.request.memory, rayon::current_num_threads());
    let pool = Pool::new(largest_grid(rules, units), limit, Box::new(move || kept.evict()));
    let batches = batches(rules, units);
    let readers = Readers::new(rules, &batches);
    for (number, batch) in batches.iter().enumerate() {
        shared.kept.drop_before(number);
        batch.par_iter().with_max_len(1).try_for_each(|unit| {
            shared.request.go_on()?;
            progress(Progress::Begun(&unit.layers[0].layer.to_string()));
            let env = UnitEnvironment { shared, unit, batch: number, readers: &readers, pool: &pool, longest: 0 };
            match unit.metric {
                Metric::Plies => solve_plies(env)?,
                Metric::Distances => env.solve_distances()?,
                _ => drop(env.solve::<Planes>()?),
            }
            progress(Progress::Done(unit.work(rules)));
            Ok::<(), Error>(())
        })?;
    }
    Ok(())
}

/// Solves a work unit in one byte a position if its games are short enough, and else in two.
fn solve_plies(env: UnitEnvironment<'_>) -> Result<(), Error> {
    let Shared { request, agenda, kept, longest_games, .. } = env.shared;
    let (rules, narrow) = (request.rules, request.longest_narrow);
    let may_fit = env.unit.reads(rules).all(|layer| longest_games.of(layer) < narrow);
    if may_fit && (UnitEnvironment { longest: narrow, ..env }).solve::<u8>()? {
        return Ok(());
    }
    request.allow_memory(needs::memory(rules, &agenda.units, Width::Two, rayon::current_num_threads()))?;
    // At twice the size, the memory that a pool keeps idle is too dear.
    kept.keep_only_cells::<u16>();
    env.pool.release();
    let wide = UnitEnvironment { longest: <u16 as PlyCode>::LONGEST, pool: &Pool::without_reuse(), ..env };
    assert!(wide.solve::<u16>()?, "no game of morris lasts 65,000 plies");
    Ok(())
}
