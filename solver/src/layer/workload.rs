//! Fixed work for the benchmarks of the kernels.

use morris_game::Rules;
use morris_sets::Rows;
use rayon::prelude::*;

use super::scratch::{ThreadScratch, no_turns};
use crate::error::Error;
use crate::kernel::encoding::Encoding;
use crate::kernel::geometry::Geometry;
use crate::kernel::grid::Grid;
use crate::kernel::guard::Mills;
use crate::kernel::hop::Motion;
use crate::kernel::planes::Planes;
use crate::kernel::pool::Pool;
use crate::simd::isa::{Isa, Kernel};

/// One motion into a layer of the standard game, applied to one row after another.
pub struct Workload(Box<dyn FnMut() -> u64>);

impl Workload {
    /// `motion` is `place`, `take` or else a slide; the rows that it is applied to have `stones` stones.
    ///
    /// # Errors
    ///
    /// If this processor cannot run the kernel, or the system refuses the memory for a layer.
    pub fn new(kernel: Kernel, plies: bool, motion: &str, stones: u8) -> Result<Self, Error> {
        let isa = Isa::new(kernel).ok_or(Error::Unsupported(kernel))?;
        let geometry = Geometry::new(Rules::default(), isa, stones + 1)?;
        let (motion, reached) = match motion {
            "place" => (Motion::Place, stones + 1),
            "take" => (Motion::Take, stones - 1),
            _ => (Motion::Slide, stones),
        };
        if plies {
            Self::of::<u8>(geometry, motion, stones, reached)
        } else {
            Self::of::<Planes>(geometry, motion, stones, reached)
        }
    }

    fn of<E: Encoding>(geometry: Geometry, motion: Motion, stones: u8, reached: u8) -> Result<Self, Error> {
        let mut grid = Grid::<E>::new(geometry.rules, reached, &Pool::without_reuse())?;
        grid.rows_mut().for_each(|row| row.values.fill_with_draws());
        let mut rows = Rows::of(geometry.rules, stones).sets().iter().copied().cycle();
        let mut buffers = ThreadScratch::default();
        Ok(Self(Box::new(move || {
            let best = no_turns::<E>(&mut buffers.best, stones);
            buffers.hop_list.list(&geometry, rows.next().unwrap_or_default(), motion);
            buffers.hop_list.offer(&geometry, grid.source(), Mills::None, best);
            std::hint::black_box(best);
            buffers.hop_list.hops.len() as u64
        })))
    }

    /// Works on the next row, and returns the number of its hops.
    pub fn step(&mut self) -> u64 {
        self.0()
    }
}
