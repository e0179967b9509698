//! Each thread's scratch space.

use std::cell::RefCell;

use crate::kernel::buffer::Scratch;
use crate::kernel::encoding::Encoding;
use crate::kernel::hop_list::HopList;
use crate::kernel::values::{Mover, Values};

#[derive(Default)]
pub(super) struct ThreadScratch {
    pub(super) hop_list: HopList,
    /// For the mover's best turn so far, in each column of a row.
    pub(super) best: Scratch,
    /// For the same as the waiter sees it.
    pub(super) turned: Scratch,
}

/// Lends this thread's buffers to `work`, which must not itself wait for other tasks.
pub(super) fn with_scratch<R>(work: impl FnOnce(&mut ThreadScratch) -> R) -> R {
    thread_local!(static BUFFERS: RefCell<ThreadScratch> = RefCell::default());
    BUFFERS.with_borrow_mut(work)
}

/// A row with this many stones in which the mover has not been offered any turn yet.
pub(super) fn no_turns<E: Encoding>(scratch: &mut Scratch, stones: u8) -> &mut Values<E, Mover> {
    let best = Values::of_mut(scratch.strips(E::strips(stones)));
    best.clear();
    best
}
