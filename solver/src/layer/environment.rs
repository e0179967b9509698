//! What solving a layer needs from the run that it is part of.

use super::key::Layer;
use crate::error::Error;
use crate::kernel::encoding::Encoding;
use crate::kernel::geometry::Geometry;
use crate::kernel::grid::Grid;
use crate::kernel::pool::Pool;

/// A part of the work, for the account of where the time goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Phase {
    Load,
    Captures,
    Exits,
    Sweeps,
    Flights,
    Tail,
    Compress,
}

/// The surroundings of a layer that is solved in the encoding `E`.
pub(crate) trait Environment<E: Encoding>: Sync {
    fn geometry(&self) -> &Geometry;
    fn pool(&self) -> &Pool;
    /// The most plies that a grid may hold.
    fn longest(&self) -> u16;
    /// The values of a solved layer, with its [finished games](super::pack::add_finished_games).
    fn fetch(&self, layer: Layer) -> Result<Grid<E>, Error>;
    /// Offers a solved layer for a later [`fetch`](Self::fetch).
    fn put_back(&self, layer: Layer, grid: Grid<E>);
    fn timed<R>(&self, phase: Phase, work: impl FnOnce() -> R) -> R;
}
