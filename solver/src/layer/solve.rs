//! Solving a layer, or a pair that slides lead back and forth between.

use super::cycle;
use super::distances::Distances;
use super::exits::exits;
use super::pack::Packed;
use super::site::Site;
use super::wanted::Wanted;
use crate::error::Error;
use crate::kernel::encoding::Encoding;
use crate::kernel::grid::Grid;
use crate::kernel::planes::Planes;
use crate::kernel::scores::Score;

/// The encodings that a layer can be solved in.
pub(crate) trait Solvable: Packed {
    /// Solves layers that cycle. `None` if a game is too long for this encoding.
    fn solve_cycle(site: &impl Site<Self>, layers: &[Wanted]) -> Result<Option<Vec<Grid<Self>>>, Error>;
}

impl Solvable for Planes {
    fn solve_cycle(site: &impl Site<Self>, layers: &[Wanted]) -> Result<Option<Vec<Grid<Self>>>, Error> {
        if site.geometry().rules.no_capture_limit().is_some() {
            // Only its distance tells whether a result is reached in time.
            let solved = solve_with_distances(site, layers)?;
            return Ok(Some(solved.into_iter().map(|(results, _)| results).collect()));
        }
        cycle::results::settle(site, layers, all_exits(site, layers)?).map(Some)
    }
}

impl<S: Score> Solvable for S {
    fn solve_cycle(site: &impl Site<Self>, layers: &[Wanted]) -> Result<Option<Vec<Grid<Self>>>, Error> {
        assert!(site.geometry().rules.no_capture_limit().is_none(), "there are no plies under a limit");
        cycle::plies::settle(site, layers, all_exits(site, layers)?)
    }
}

/// The grid of each of `layers`: one layer, or a pair. `None` if a game is too long for this encoding.
///
/// Under a limit the results are those with the clock at 0.
pub(crate) fn solve<E: Solvable>(site: &impl Site<E>, layers: &[Wanted]) -> Result<Option<Vec<Grid<E>>>, Error> {
    let cycles = layers[0].layer.cycles(site.geometry().rules);
    if cycles { E::solve_cycle(site, layers) } else { all_exits(site, layers).map(Some) }
}

/// The results and the distances of each of `layers`, which must cycle. It reads only the results of other layers.
pub(crate) fn solve_with_distances(
    site: &impl Site<Planes>,
    layers: &[Wanted],
) -> Result<Vec<(Grid<Planes>, Distances)>, Error> {
    assert!(layers[0].layer.cycles(site.geometry().rules), "only a layer that cycles has distances");
    cycle::distances::settle(site, layers, all_exits(site, layers)?)
}

fn all_exits<E: Encoding>(site: &impl Site<E>, layers: &[Wanted]) -> Result<Vec<Grid<E>>, Error> {
    layers.iter().map(|&wanted| exits(site, wanted)).collect()
}
