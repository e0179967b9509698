//! The values of a new file, which are those of a stored table as another header has them.

use morris_game::Outcome;

use super::block::Block;
use super::halving::halve;
use super::header::{Coverage, Header};
use crate::error::Error;
use crate::table::StoredTable;

/// A file that is about to be written.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Draft<'a> {
    /// It stores all its values. Finishing distances are made from distances.
    pub(crate) source: &'a StoredTable,
    pub(crate) header: &'a Header,
}

impl Draft<'_> {
    /// The values of a block in all its rows. Wins that get no entries are draws in it.
    pub(crate) fn whole_block(&self, number: u64) -> Result<Block, Error> {
        let (results, mut lengths) = self.source.block(number)?;
        if let Some(lengths) = &mut lengths {
            if !self.header.has_entry(Outcome::Win) {
                lengths.wins.clear();
            }
            if let Some(rounding) = self.header.rounding {
                *lengths = rounding.entries(lengths);
            }
        }
        Ok((if self.header.losses_only { results.without_wins() } else { results }, lengths))
    }

    /// What the file stores of a [whole block](Self::whole_block), unless it stores nothing at all.
    pub(crate) fn covered(&self, number: u64, (results, lengths): Block) -> Option<Block> {
        match self.header.coverage {
            Coverage::Nothing => None,
            Coverage::EvenRows => Some(halve(self.source.index(), number, &results, lengths.as_ref())),
            Coverage::All => Some((results, lengths)),
        }
    }
}
