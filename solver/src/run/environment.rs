//! One unit at work: where its solved layers come from, and where its own go.

use std::sync::Arc;

use morris_db::storage::Directory;

use super::agenda::Agenda;
use super::batches::is_large;
use super::compress::compress;
use super::kept::{KeptGrids, LongestGames, Readers};
use super::load::load;
use super::report::Stopwatch;
use super::request::Request;
use super::units::WorkUnit;
use super::writer::Writer;
use crate::error::Error;
use crate::kernel::encoding::Encoding;
use crate::kernel::geometry::Geometry;
use crate::kernel::grid::Grid;
use crate::kernel::planes::Planes;
use crate::kernel::pool::Pool;
use crate::layer::distances::Distances;
use crate::layer::environment::{Environment, Phase};
use crate::layer::pack::add_finished_games;
use crate::layer::solve::{Solvable, solve, solve_with_distances};
use crate::layer::{Layer, Wanted};

/// What the units of a solve share.
pub(super) struct Shared<'a> {
    pub(super) request: &'a Request,
    pub(super) agenda: &'a Agenda,
    pub(super) directory: &'a Directory,
    pub(super) writer: &'a Writer<'a>,
    pub(super) geometry: Geometry,
    pub(super) stopwatch: Stopwatch,
    pub(super) kept: Arc<KeptGrids>,
    pub(super) longest_games: LongestGames,
}

/// The surroundings of one unit.
pub(super) struct UnitEnvironment<'a> {
    pub(super) shared: &'a Shared<'a>,
    pub(super) unit: &'a WorkUnit,
    /// The number of its batch.
    pub(super) batch: usize,
    pub(super) readers: &'a Readers,
    pub(super) pool: &'a Pool,
    /// The most plies that its cells may hold.
    pub(super) longest: u16,
}

impl UnitEnvironment<'_> {
    /// Solves and stores the unit. It gives `false`, and stores nothing, if its games are too long for these cells.
    pub(super) fn solve<C: Solvable>(&self) -> Result<bool, Error> {
        self.shared.kept.keep_only_cells::<C>();
        let Some(grids) = solve::<C>(self, &self.unit.layers)? else { return Ok(false) };
        self.wait_for_disk()?;
        for (&wanted, grid) in self.unit.layers.iter().zip(grids) {
            self.store(wanted, grid, None);
        }
        Ok(true)
    }

    /// Solves and stores a work unit whose layers cycle, with their distances.
    pub(super) fn solve_distances(&self) -> Result<(), Error> {
        self.shared.kept.keep_only_cells::<Planes>();
        let solved = solve_with_distances(self, &self.unit.layers)?;
        self.wait_for_disk()?;
        for (&wanted, (grid, distances)) in self.unit.layers.iter().zip(solved) {
            self.store(wanted, grid, Some(&distances));
        }
        Ok(())
    }

    /// Large files must not pile up in memory behind a slow disk.
    fn wait_for_disk(&self) -> Result<(), Error> {
        let is_large = is_large(self.shared.request.rules, self.unit);
        self.shared.writer.wait(|_| is_large)
    }

    /// Sends a solved layer's files on their way, and keeps its grid if that is worth it.
    fn store<C: Solvable>(&self, wanted: Wanted, mut grid: Grid<C>, distances: Option<&Distances>) {
        let Shared { geometry, directory, writer, stopwatch, kept, longest_games, .. } = self.shared;
        let files =
            stopwatch.timed(Phase::Compress, || compress(geometry, directory, self.unit, wanted, &grid, distances));
        files.iter().for_each(|file| longest_games.note(&file.header));
        writer.write(wanted.layer, files);

        if let Some(reader) = self.worth_keeping_for(wanted.layer, &grid) {
            add_finished_games(geometry.rules, wanted.layer, &mut grid);
            kept.put(wanted.layer, grid, reader);
        }
    }

    /// The batch that reads a layer next, if its grid can wait for that. Only the pool knows when memory gets short,
    /// so any other grid is kept for the very next batch alone.
    fn worth_keeping_for<C: Encoding>(&self, layer: Layer, grid: &Grid<C>) -> Option<usize> {
        self.readers.next(layer, self.batch).filter(|&reader| grid.is_pooled() || reader == self.batch + 1)
    }
}

impl<C: Solvable> Environment<C> for UnitEnvironment<'_> {
    fn geometry(&self) -> &Geometry {
        &self.shared.geometry
    }

    fn pool(&self) -> &Pool {
        self.pool
    }

    fn longest(&self) -> u16 {
        self.longest
    }

    fn fetch(&self, layer: Layer) -> Result<Grid<C>, Error> {
        let Shared { request, agenda, directory, writer, geometry, stopwatch, kept, .. } = self.shared;
        request.go_on()?;
        if let Some(grid) = kept.take(request.rules, layer) {
            return Ok(grid);
        }
        writer.wait(|pending| pending == layer)?;
        stopwatch.timed(Phase::Load, || load(geometry, self.pool, directory, agenda.layers.wanted(layer)))
    }

    fn put_back(&self, layer: Layer, grid: Grid<C>) {
        if let Some(reader) = self.worth_keeping_for(layer, &grid) {
            self.shared.kept.put(layer, grid, reader);
        }
    }

    fn timed<R>(&self, phase: Phase, work: impl FnOnce() -> R) -> R {
        self.shared.stopwatch.timed(phase, work)
    }
}
