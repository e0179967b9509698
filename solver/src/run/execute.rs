//! Running the jobs of an agenda, batch by batch.

use std::sync::Arc;

use morris_db::Metric;
use morris_db::storage::Directory;
use rayon::prelude::*;

use super::agenda::Agenda;
use super::batches::{batches, largest_grid};
use super::kept::Readers;
use super::needs::{self, Width};
use super::report::{OnProgress, Progress, Report};
use super::request::Request;
use super::site::{JobSite, Shared};
use super::states::StateJob;
use super::writer::Writer;
use crate::error::Error;
use crate::kernel::geometry::Geometry;
use crate::kernel::planes::Planes;
use crate::kernel::pool::Pool;
use crate::kernel::scores::Score;
use crate::simd::isa::Isa;

/// Solves every job, and returns when all their files are on the disk.
pub(super) fn run_jobs(
    request: &Request,
    agenda: &Agenda,
    directory: &Directory,
    isa: Isa,
    progress: &OnProgress<'_>,
) -> Result<Report, Error> {
    let rules = request.rules;
    agenda.state_jobs.iter().try_for_each(|job| job.run(request, directory, isa, progress))?;
    let touched = agenda.jobs.iter().flat_map(|job| job.touches(rules));
    let Some(most_stones) = touched.map(|layer| layer.stones).max() else { return Ok(Report::default()) };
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
        for file in agenda.state_jobs.iter().flat_map(StateJob::files) {
            shared.longest_games.note(directory.require(rules, file.table, file.metric)?.header());
        }
        run_batches(&shared, progress)?;
        Ok(shared.stopwatch.report())
    })
}

fn run_batches(shared: &Shared<'_>, progress: &OnProgress<'_>) -> Result<(), Error> {
    let (rules, jobs) = (shared.request.rules, &shared.agenda.jobs);
    let kept = Arc::clone(&shared.kept);
    let limit = needs::pool_limit(rules, jobs, shared.request.memory, rayon::current_num_threads());
    let pool = Pool::new(largest_grid(rules, jobs), limit, Box::new(move || kept.evict()));
    let batches = batches(rules, jobs);
    let readers = Readers::new(rules, &batches);
    for (number, batch) in batches.iter().enumerate() {
        shared.kept.drop_before(number);
        batch.par_iter().with_max_len(1).try_for_each(|job| {
            shared.request.go_on()?;
            progress(Progress::Begun(&job.layers[0].layer.to_string()));
            let site = JobSite { shared, job, batch: number, readers: &readers, pool: &pool, longest: 0 };
            match job.metric {
                Metric::Plies => solve_plies(site)?,
                Metric::Distances => site.solve_distances()?,
                _ => drop(site.solve::<Planes>()?),
            }
            progress(Progress::Done(job.work(rules)));
            Ok::<(), Error>(())
        })?;
    }
    Ok(())
}

/// Solves a job in one byte a position if its games are short enough, and else in two.
fn solve_plies(site: JobSite<'_>) -> Result<(), Error> {
    let Shared { request, agenda, kept, longest_games, .. } = site.shared;
    let (rules, narrow) = (request.rules, request.longest_narrow);
    let may_fit = site.job.reads(rules).all(|layer| longest_games.of(layer) < narrow);
    if may_fit && (JobSite { longest: narrow, ..site }).solve::<u8>()? {
        return Ok(());
    }
    request.allow_memory(needs::memory(rules, &agenda.jobs, Width::Two, rayon::current_num_threads()))?;
    // At twice the size, the memory that a pool keeps idle is too dear.
    kept.keep_only_cells::<u16>();
    site.pool.release();
    let wide = JobSite { longest: <u16 as Score>::LONGEST, pool: &Pool::without_reuse(), ..site };
    assert!(wide.solve::<u16>()?, "no game of morris lasts 65,000 plies");
    Ok(())
}
