//! Running the jobs: large ones one at a time on all threads, and small ones side by side.

use std::collections::BTreeMap;
use std::sync::Mutex;

use morris_db::Metric;
use morris_game::Rules;
use rayon::prelude::*;

use super::files;
use super::jobs::Job;
use super::plan::Plan;
use super::report::{Progress, Report, Stopwatch};
use super::writer::{Writer, lock};
use crate::Error;
use crate::kernel::cell::{Cell, Planes, Score};
use crate::kernel::classes::Classes;
use crate::kernel::geometry::Geometry;
use crate::layer::Layer;
use crate::layer::buffer::{Buffer, LARGE, Pool};
use crate::layer::grid::Grid;
use crate::layer::solve::{Phase, Site, Solvable, grids_at_once, solve, working_bytes};

/// The bytes of a job's largest grid, with one byte for plies.
fn grid_bytes(rules: Rules, job: &Job) -> usize {
    let bytes = if job.metric == Metric::Plies { Grid::<u8>::bytes } else { Grid::<Planes>::bytes };
    job.touches(rules).map(|layer| bytes(rules, layer.stones)).max().unwrap_or(0)
}

fn largest_grid(plan: &Plan) -> usize {
    plan.jobs.iter().map(|job| grid_bytes(plan.request.rules, job)).max().unwrap_or(0)
}

/// Runs of jobs that can be done side by side: small ones, none of which reads another.
fn batches(rules: Rules, mut jobs: &[Job]) -> impl Iterator<Item = &[Job]> {
    std::iter::from_fn(move || {
        let fits = |i: usize| {
            let earlier = |layer: Layer| jobs[..i].iter().flat_map(|job| &job.sides).any(|side| side.layer == layer);
            grid_bytes(rules, &jobs[i]) < LARGE && !jobs[i].reads(rules).any(earlier)
        };
        jobs.split_off(..(0..jobs.len()).take_while(|&i| fits(i)).count().max(1))
    })
}

/// The bytes that a plan needs at its peak, if its plies are `wide` or not.
pub(super) fn memory(plan: &Plan, wide: bool) -> u64 {
    /// The program, the lists of rows, and each thread's scratch rows and blocks.
    const BASE: usize = 32 << 20;
    const THREAD: usize = 32 << 20;
    let (rules, largest) = (plan.request.rules, largest_grid(plan));
    let grids = |job: &Job| {
        let count = job.sides.iter().map(|side| grids_at_once(rules, side.layer)).max().unwrap_or(0);
        let bytes = grid_bytes(rules, job);
        let wide = if wide && job.metric == Metric::Plies { 2 * bytes } else { 0 };
        count * wide.max(if bytes < LARGE { bytes } else { largest })
    };
    let rest = |job: &Job| {
        let working = job.sides.iter().map(|&side| working_bytes(rules, side, job.metric == Metric::Plies));
        let files: u64 = job.files.iter().map(|&(table, metric)| plan.file_bytes(table, metric)).sum();
        // The files that it reads are mapped, and its own wait in memory for the disk.
        working.sum::<usize>() + 2 * files as usize
    };
    let peak = |need: &dyn Fn(&Job) -> usize| {
        batches(rules, &plan.jobs).map(|batch| batch.iter().map(need).sum()).max().unwrap_or(0)
    };
    let (grids, rest): (usize, usize) = (peak(&grids), peak(&rest));
    let threads = rayon::current_num_threads() * THREAD.min(8 * largest);
    (BASE + if plan.jobs.is_empty() { 0 } else { Classes::bytes(rules) + threads + grids + rest }) as u64
}

pub(super) fn run(plan: &Plan, progress: &(dyn Fn(Progress<'_>) + Sync)) -> Result<Report, Error> {
    let rules = plan.request.rules;
    let Some(most) = plan.jobs.iter().flat_map(|job| job.touches(rules)).map(|layer| layer.stones).max() else {
        return Ok(Report::default());
    };
    let mut longest = BTreeMap::new();
    plan.survey.sound.iter().for_each(|(&(table, _), found)| raise(&mut longest, Layer::of(table), found.longest));
    Writer::with(&plan.directory, |writer| {
        let run = Run {
            plan,
            geometry: Geometry::new(rules, plan.isa, most)?,
            pool: Pool::new(largest_grid(plan)),
            writer,
            stopwatch: Stopwatch::default(),
            kept: Mutex::default(),
            longest: Mutex::new(longest),
        };
        let mut batches = batches(rules, &plan.jobs).peekable();
        while let Some(batch) = batches.next() {
            let reads = |batch: &[Job]| batch.iter().flat_map(|job| job.reads(rules)).collect::<Vec<Layer>>();
            let (now, next) = (reads(batch), batches.peek().map_or_else(Vec::new, |batch| reads(batch)));
            lock(&run.kept).retain(|(layer, _), _| now.contains(layer));
            batch.par_iter().with_max_len(1).try_for_each(|job| {
                progress(Progress::Begun(&job.sides[0].layer.to_string()));
                run.job(job, &next).map(|()| progress(Progress::Done(job.work(rules))))
            })?;
        }
        Ok(run.stopwatch.report())
    })
}

fn raise(longest: &mut BTreeMap<Layer, u16>, layer: Layer, plies: u16) {
    let known = longest.entry(layer).or_default();
    *known = plies.max(*known);
}

/// What the jobs of a run share.
struct Run<'a> {
    plan: &'a Plan,
    geometry: Geometry,
    pool: Pool,
    writer: &'a Writer<'a>,
    stopwatch: Stopwatch,
    /// Solved layers that a job is about to read, with the bits of their cells.
    kept: Mutex<BTreeMap<(Layer, usize), Buffer>>,
    /// The most plies in each solved layer.
    longest: Mutex<BTreeMap<Layer, u16>>,
}

impl Run<'_> {
    /// Solves a job in the narrowest cells that hold its values. The layers `next` are worth keeping in memory.
    fn job(&self, job: &Job, next: &[Layer]) -> Result<(), Error> {
        let (rules, narrow) = (self.geometry.rules, self.plan.request.longest_narrow);
        let site = |longest: u16, pool| JobSite { run: self, job, next, longest, pool };
        if job.metric == Metric::Results {
            return site(0, &self.pool).solve::<Planes>().map(drop);
        }
        let fits = job.reads(rules).all(|layer| lock(&self.longest).get(&layer).is_none_or(|&plies| plies < narrow));
        if fits && site(narrow, &self.pool).solve::<u8>()? {
            return Ok(());
        }
        self.plan.allow_memory(memory(self.plan, true))?;
        // At twice the size, the memory that a pool keeps idle is too dear.
        let done = site(<u16 as Score>::LONGEST, &Pool::new(0)).solve::<u16>()?;
        assert!(done, "no game of morris lasts 65,000 plies");
        Ok(())
    }
}

struct JobSite<'a> {
    run: &'a Run<'a>,
    job: &'a Job,
    next: &'a [Layer],
    longest: u16,
    pool: &'a Pool,
}

impl JobSite<'_> {
    /// Solves and stores the job, unless its games are too long for these cells.
    fn solve<C: Solvable>(&self) -> Result<bool, Error> {
        let run = self.run;
        lock(&run.kept).retain(|&(_, bits), _| bits == C::BITS);
        if C::BITS == 16 {
            run.pool.release();
        }
        let Some(grids) = solve::<C>(self, &self.job.sides)? else { return Ok(false) };
        // Large files must not pile up in memory behind a slow disk.
        run.writer.wait(|_| grid_bytes(run.geometry.rules, self.job) >= LARGE)?;
        for (&wanted, mut grid) in self.job.sides.iter().zip(grids) {
            let files =
                run.stopwatch.timed(Phase::Compress, || files::compress(&run.geometry, &grid, wanted, &self.job.files));
            for header in files.iter().map(|file| &file.header) {
                raise(&mut lock(&run.longest), wanted.layer, header.summary.histogram.len().saturating_sub(1) as u16);
            }
            run.writer.write(wanted.layer, files);

            if self.next.contains(&wanted.layer) {
                let finished = files::finished_games::<C>(wanted.layer);
                // The best code has every bit set.
                grid.each_row(|_, _, row| row.iter_mut().zip(&finished).for_each(|(lane, finished)| *lane |= finished));
                self.put_back(wanted.layer, grid);
            }
        }
        Ok(true)
    }
}

impl<C: Solvable> Site<C> for JobSite<'_> {
    fn geometry(&self) -> &Geometry {
        &self.run.geometry
    }

    fn pool(&self) -> &Pool {
        self.pool
    }

    fn longest(&self) -> u16 {
        self.longest
    }

    fn fetch(&self, layer: Layer) -> Result<Grid<C>, Error> {
        let Run { plan, geometry, writer, stopwatch, kept, .. } = self.run;
        if let Some(buffer) = lock(kept).remove(&(layer, C::BITS)) {
            return Ok(Grid::from_buffer(geometry.rules, layer.stones, buffer));
        }
        writer.wait(|pending| pending == layer)?;
        stopwatch.timed(Phase::Load, || files::load(geometry, self.pool, &plan.directory, plan.layers.wanted(layer)))
    }

    fn put_back(&self, layer: Layer, grid: Grid<C>) {
        if self.next.contains(&layer) {
            lock(&self.run.kept).insert((layer, <C as Cell>::BITS), grid.buffer);
        }
    }

    fn timed<R>(&self, phase: Phase, work: impl FnOnce() -> R) -> R {
        self.run.stopwatch.timed(phase, work)
    }
}
