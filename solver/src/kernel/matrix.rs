//! Memory that is cut into rows of one length.

use std::sync::atomic::AtomicU64;

use rayon::prelude::*;

use super::buffer::{Buffer, share_u64};
use super::cell::Row;
use super::pool::Pool;
use crate::error::Error;
use crate::simd::ops::Strip;

/// Rows of strips, whatever they mean.
pub(crate) struct Matrix {
    buffer: Buffer,
    /// The strips in a row.
    width: usize,
}

impl Matrix {
    /// A matrix with arbitrary contents.
    pub(crate) fn new(rows: usize, width: usize, pool: &Pool) -> Result<Self, Error> {
        Ok(Self::from_buffer(pool.take(rows * width * size_of::<Strip>())?, width))
    }

    pub(super) fn from_buffer(buffer: Buffer, width: usize) -> Self {
        Self { buffer, width }
    }

    pub(super) fn into_buffer(self) -> Buffer {
        self.buffer
    }

    pub(super) fn is_pooled(&self) -> bool {
        self.buffer.is_pooled()
    }

    pub(super) fn strips(&self) -> &[Strip] {
        &self.buffer
    }

    pub(super) fn strips_mut(&mut self) -> &mut [Strip] {
        &mut self.buffer
    }

    #[inline(always)]
    pub(crate) fn row(&self, row: Row) -> &[Strip] {
        &self.buffer[row.index() * self.width..][..self.width]
    }

    #[inline(always)]
    pub(crate) fn row_mut(&mut self, row: Row) -> &mut [Strip] {
        &mut self.buffer[row.index() * self.width..][..self.width]
    }

    /// Every row, in order, for threads to share out.
    pub(crate) fn rows_mut(&mut self) -> impl IndexedParallelIterator<Item = &mut [Strip]> {
        self.buffer.par_chunks_mut(self.width)
    }

    /// The whole matrix, for many threads to read and write at once.
    pub(crate) fn share(&mut self) -> SharedMatrix<'_> {
        let words_in_row = self.width * size_of::<Strip>() / size_of::<u64>();
        SharedMatrix { words: share_u64(&mut self.buffer), words_in_row }
    }
}

/// A [`Matrix`] as atomic words.
#[derive(Clone, Copy)]
pub(crate) struct SharedMatrix<'a> {
    words: &'a [AtomicU64],
    words_in_row: usize,
}

impl<'a> SharedMatrix<'a> {
    #[inline(always)]
    pub(crate) fn word(self, row: Row, word: usize) -> &'a AtomicU64 {
        debug_assert!(word < self.words_in_row);
        &self.words[row.index() * self.words_in_row + word]
    }
}
