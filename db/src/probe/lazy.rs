//! A piece of results that is decoded no further than its probes need.

use std::sync::OnceLock;

use morris_game::Outcome;

use crate::format::codec::{Bits, HalfDecoded, Piece};

/// Most probes end at the first stream, and none needs the two merged.
pub(super) struct LazyResults {
    half: HalfDecoded,
    second: OnceLock<Result<Bits, &'static str>>,
}

impl LazyResults {
    pub(super) fn new(piece: Piece<'_>) -> Result<Self, &'static str> {
        Ok(Self { half: HalfDecoded::new(piece)?, second: OnceLock::new() })
    }

    /// The bytes that it takes once both streams are decoded.
    pub(super) fn bytes(&self) -> usize {
        self.half.bytes()
    }

    pub(super) fn outcome(&self, at: usize) -> Result<Outcome, &'static str> {
        let [first, second, third] = self.half.order;
        if self.half.first.get(at) {
            return Ok(first);
        }
        Ok(if self.second()?.get(self.half.place_in_second(at)) { second } else { third })
    }

    /// How many of the values before `at` have this result.
    pub(super) fn count_before(&self, outcome: Outcome, at: usize) -> Result<usize, &'static str> {
        let others = self.half.place_in_second(at);
        if outcome == self.half.order[0] {
            return Ok(at - others);
        }
        let seconds = self.second()?.ones_before(others);
        Ok(if outcome == self.half.order[1] { seconds } else { others - seconds })
    }

    fn second(&self) -> Result<&Bits, &'static str> {
        self.second.get_or_init(|| self.half.decode_second()).as_ref().map_err(|&reason| reason)
    }
}
