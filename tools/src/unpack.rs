//! Running work that may solve tables again in a scratch directory.

use std::sync::{PoisonError, RwLock};

use morris_api::Failure;
use morris_db::Metrics;
use morris_game::Table;
use morris_upkeep::unpack::Unpacked;
use morris_upkeep::work::{Event, Work};

use crate::context::Context;
use crate::interrupt;
use crate::progress::Progress;

/// A directory in which these tables store all their values.
pub(crate) fn unpack(context: &Context, tables: &[Table], metrics: impl Into<Metrics>) -> Result<Unpacked, Failure> {
    with_progress(context, |work| Unpacked::new(&context.directory(), context.rules, tables, metrics, work))
}

/// Runs `job` with a progress bar for each of its stages, within the free memory.
pub(crate) fn with_progress<T, E: Into<Failure>>(
    context: &Context,
    job: impl FnOnce(Work<'_>) -> Result<T, E>,
) -> Result<T, Failure> {
    interrupt::catch("interrupted")?;
    let bar: RwLock<Option<Progress>> = RwLock::default();
    let show = |step: Event<'_>| {
        if let Event::Stage(doing, total) = step {
            let mut bar = bar.write().unwrap_or_else(PoisonError::into_inner);
            // The old bar must be cleared before the new one is drawn.
            *bar = None;
            *bar = Some(context.progress(doing, total));
        }
        match (step, &*bar.read().unwrap_or_else(PoisonError::into_inner)) {
            (Event::At(part), Some(bar)) => bar.at(part),
            (Event::Done(work), Some(bar)) => bar.advance(work),
            _ => {}
        }
    };
    job(Work { memory: morris_solver::free_memory(), progress: &show }).map_err(E::into)
}
