//! What a file says of itself: which values it holds, in which form, and their counts.

use std::fmt;
use std::ops::Range;

use morris_game::{Outcome, PointSet, Rules, Table};
use morris_sets::is_odd;

use super::family::Family;
use super::rounding::Rounding;
use super::summary::Summary;
use crate::index::{BLOCK, Index};
use crate::metric::Metric;
use crate::states::index::StateIndex;

/// How tables are stored. Every form gives the same values.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Form {
    /// Every table has its values, lightly compressed.
    #[default]
    Fast,
    /// Most positions have no stored value, and a probe searches a few plies ahead to those that do.
    Small,
    /// Fewer still have a stored value. Those are coded with a learned predictor, which also orders the search.
    Tiny,
}

impl fmt::Display for Form {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Fast => "fast",
            Self::Small => "small",
            Self::Tiny => "tiny",
        })
    }
}

/// The positions whose values a file stores. Those of the others are *derived*: a search finds them.
///
/// More is greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Coverage {
    /// None: the file is only a header.
    Nothing,
    /// Those in rows that are not [odd](is_odd). The others are stored as draws.
    EvenRows,
    /// All.
    All,
}

impl Coverage {
    /// Whether it includes the positions with these occupied points.
    pub fn includes(self, occupied: PointSet) -> bool {
        match self {
            Self::Nothing => false,
            Self::EvenRows => !is_odd(occupied),
            Self::All => true,
        }
    }
}

/// A hash of decoded values, which no change of compression moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Digest(pub [u8; 16]);

impl fmt::Display for Digest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|byte| write!(f, "{byte:02x}"))
    }
}

/// The header of a table's file.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Header {
    /// The rules that the values depend on.
    pub family: Family,
    /// The table.
    pub table: Table,
    /// The kind of value.
    pub metric: Metric,
    /// The form that the file was written for.
    pub form: Form,
    /// The positions whose values it stores.
    pub coverage: Coverage,
    /// Whether it is a file of distances without the wins' entries. A probe finds a win's distance one ply ahead.
    ///
    /// Exact distances can be so only in the fast form, and only if their table [can spare them](Self::can_spare_wins).
    /// Finishing distances can be so in any file that covers all positions.
    pub losses_only: bool,
    /// How its entries are rounded. A file of finishing distances has this, and no other.
    pub rounding: Option<Rounding>,
    /// The digest of all the table's values, wins included, if the file [states it](Self::states_its_digest).
    pub digest: Option<Digest>,
    /// The numbers in the table's index.
    pub positions: u64,
    /// A *piece*, the run of positions that is compressed and checked as one, has 2 to this power: from 9 to 16.
    pub piece_bits: u8,
    /// The rows of [states](crate::storage::states), under rules with memory. Each is a piece after the positions'.
    pub state_rows: u32,
    /// The counts of all the table's values.
    pub summary: Summary,
}

impl Header {
    /// The header of a file in the fast form, with nothing counted yet. It leaves out the wins' entries if it can.
    pub fn new(rules: Rules, table: Table, metric: Metric) -> Self {
        // A probe decodes one piece. Plies take several times the bytes of the others, so theirs are shorter.
        let piece_bits = if metric == Metric::Plies { 14 } else { 16 };
        let mut header = Self {
            family: Family::of(rules, table),
            table,
            metric,
            form: Form::Fast,
            coverage: Coverage::All,
            losses_only: false,
            rounding: None,
            digest: None,
            positions: Index::new(rules, table).size(),
            piece_bits,
            state_rows: StateIndex::new(rules, table).map_or(0, |states| states.rows().len() as u32),
            summary: Summary::default(),
        };
        header.losses_only = header.can_spare_wins();
        header
    }

    /// Whether the file has entries for its wins. All files of lengths do, unless they are [`losses_only`].
    ///
    /// [`losses_only`]: Self::losses_only
    pub fn has_win_entries(&self) -> bool {
        self.metric != Metric::Results && !self.losses_only
    }

    /// Whether a position with this result has an entry in the file.
    pub(crate) fn has_entry(&self, outcome: Outcome) -> bool {
        match outcome {
            Outcome::Win => self.has_win_entries(),
            Outcome::Draw => false,
            Outcome::Loss => self.metric != Metric::Results,
        }
    }

    /// Whether the header has the digest. It has if the file leaves out some positions, unless its values are rounded.
    pub fn states_its_digest(&self) -> bool {
        self.coverage != Coverage::All && self.metric != Metric::Finishing
    }

    /// Whether it is a file of distances whose wins follow from the losses, one ply ahead.
    ///
    /// That is not so under a limit, where the distance tells whether a win still holds, nor in a table with states.
    pub fn can_spare_wins(&self) -> bool {
        self.metric == Metric::Distances && self.family.limit == 0 && self.state_rows == 0
    }

    /// The number of pieces that hold positions.
    pub fn pieces(&self) -> u64 {
        if self.coverage == Coverage::Nothing { 0 } else { self.positions.div_ceil(1 << self.piece_bits) }
    }

    /// The number of pieces in the file: those of the positions, and then those of any states.
    pub fn all_pieces(&self) -> u64 {
        self.pieces() + u64::from(self.state_rows)
    }

    /// The numbers of the positions in a piece.
    pub fn numbers(&self, piece: u64) -> Range<u64> {
        self.positions.min(piece << self.piece_bits)..self.positions.min((piece + 1) << self.piece_bits)
    }

    /// The pieces that make up a block.
    pub fn pieces_of(&self, block: u64) -> Range<u64> {
        let in_a_block = BLOCK as u64 >> self.piece_bits;
        block * in_a_block..self.pieces().min((block + 1) * in_a_block)
    }
}
