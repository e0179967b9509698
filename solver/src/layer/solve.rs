//! Solving a layer, or a pair that slides lead back and forth between.

use super::cycle;
use super::distances::Distances;
use super::environment::Environment;
use super::exits::exits;
use super::pack::Packed;
use super::wanted::Wanted;
use crate::error::Error;
use crate::kernel::encoding::Encoding;
use crate::kernel::grid::Grid;
use crate::kernel::planes::Planes;
use crate::kernel::ply_codes::PlyCode;

/// The encodings that a layer can be solved in.
pub(crate) trait Solvable: Packed {
    /// Solves layers that cycle. `None` if a game is too long for this encoding.
    fn solve_cycle(env: &impl Environment<Self>, layers: &[Wanted]) -> Result<Option<Vec<Grid<Self>>>, Error>;
}

impl Solvable for Planes {
    fn solve_cycle(env: &impl Environment<Self>, layers: &[Wanted]) -> Result<Option<Vec<Grid<Self>>>, Error> {
        if env.geometry().rules.no_capture_limit().is_some() {
            // Only its distance tells whether a result is reached in time.
            let solved = solve_with_distances(env, layers)?;
            return Ok(Some(solved.into_iter().map(|(results, _)| results).collect()));
        }
        cycle::results::settle(env, layers, all_exits(env, layers)?).map(Some)
    }
}

impl<S: PlyCode> Solvable for S {
    fn solve_cycle(env: &impl Environment<Self>, layers: &[Wanted]) -> Result<Option<Vec<Grid<Self>>>, Error> {
        assert!(env.geometry().rules.no_capture_limit().is_none(), "there are no plies under a limit");
        cycle::plies::settle(env, layers, all_exits(env, layers)?)
    }
}

/// The grid of each of `layers`: one layer, or a pair. `None` if a game is too long for this encoding.
///
/// Under a limit the results are those with the clock at 0.
pub(crate) fn solve<E: Solvable>(env: &impl Environment<E>, layers: &[Wanted]) -> Result<Option<Vec<Grid<E>>>, Error> {
    let cycles = layers[0].layer.cycles(env.geometry().rules);
    if cycles { E::solve_cycle(env, layers) } else { all_exits(env, layers).map(Some) }
}

/// The results and the distances of each of `layers`, which must cycle. It reads only the results of other layers.
pub(crate) fn solve_with_distances(
    env: &impl Environment<Planes>,
    layers: &[Wanted],
) -> Result<Vec<(Grid<Planes>, Distances)>, Error> {
    assert!(layers[0].layer.cycles(env.geometry().rules), "only a layer that cycles has distances");
    cycle::distances::settle(env, layers, all_exits(env, layers)?)
}

fn all_exits<E: Encoding>(env: &impl Environment<E>, layers: &[Wanted]) -> Result<Vec<Grid<E>>, Error> {
    layers.iter().map(|&wanted| exits(env, wanted)).collect()
}
