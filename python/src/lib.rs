//! `morris._native`, the native part of the Python package.
//!
//! It only converts arguments and answers. Users meet `Position` and `Game` as they are here, and everything else
//! through the Python code in `package/`, which turns NumPy arrays into buffers and back.

#![cfg(feature = "extension")]

mod batch;
mod choosing;
mod errors;
mod game;
mod layout;
mod names;
mod position;
mod solve;
mod tables;
mod workers;

#[pyo3::pymodule(name = "_native", gil_used = true)]
mod native {
    #[pymodule_export]
    use crate::batch::Batch;
    #[pymodule_export]
    use crate::choosing::Scan;
    #[pymodule_export]
    use crate::game::PyGame;
    #[pymodule_export]
    use crate::layout::Layout;
    #[pymodule_export]
    use crate::position::PyPosition;
    #[pymodule_export]
    use crate::solve::solve;
    #[pymodule_export]
    use crate::tables::{Tables, needs_tables};
    #[pymodule_export]
    use crate::workers::{after_fork_in_child, after_fork_in_parent, before_fork, set_threads};

    #[pymodule_export]
    #[expect(non_upper_case_globals, reason = "Python's name for it")]
    const __version__: &str = env!("CARGO_PKG_VERSION");
    #[pymodule_export]
    const DEFAULT_CACHE: usize = morris_db::Database::DEFAULT_CACHE;
    #[pymodule_export]
    const DEFAULT_NOISE: f64 = morris_dataset::Population::DEFAULT_NOISE;
}
