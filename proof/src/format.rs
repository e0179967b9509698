//! The bytes of a certificate, as `docs/certificate.md` specifies them.

use std::hash::Hasher;
use std::io::{self, Write};

use fnv::FnvHasher;
use morris_game::PointSet;
use morris_sets::Bmi;

const MAGIC: &[u8] = b"DRAW1";
const END_OF_LAYER: [u8; 4] = [b'E', 0, 0, 0];
/// The points of the board.
pub(crate) const POINTS: u8 = 24;

/// Whose turn it is: that of the side which the certificate shows cannot lose, or the other's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Turn {
    Ours,
    Theirs,
}

/// The claims that share the turn and our stones.
pub(crate) struct Row {
    turn: Turn,
    ours: PointSet,
    bits: Vec<u8>,
}

impl Row {
    /// A row without claims.
    pub(crate) fn new(turn: Turn, ours: PointSet) -> Self {
        Self { turn, ours, bits: vec![0; (1 << (POINTS - ours.len())) / 8] }
    }

    /// Claims the position with these stones of theirs.
    pub(crate) fn claim(&mut self, theirs: PointSet) {
        let number = Bmi::detect().gather(theirs.bits().into(), (!self.ours.bits()).into());
        self.claim_if(number as usize, true);
    }

    /// Claims the position with this `number` if it is `safe`. It takes no branch, since results are hard to predict.
    #[inline]
    pub(crate) fn claim_if(&mut self, number: usize, safe: bool) {
        self.bits[number / 8] |= u8::from(safe) << (number % 8);
    }
}

/// Writes a certificate from its start to its end.
pub(crate) struct Writer<W> {
    out: W,
    hash: FnvHasher,
    bytes: u64,
}

impl<W: Write> Writer<W> {
    /// Begins the certificate of the game with so many `stones` a side.
    pub(crate) fn new(out: W, stones: u8) -> io::Result<Self> {
        let mut writer = Self { out, hash: FnvHasher::default(), bytes: 0 };
        writer.write(MAGIC)?;
        writer.write(&[stones])?;
        Ok(writer)
    }

    /// Adds a row to the present layer, unless it has no claims.
    pub(crate) fn row(&mut self, row: &Row) -> io::Result<()> {
        if row.bits.iter().all(|&byte| byte == 0) {
            return Ok(());
        }
        let letter = if row.turn == Turn::Ours { b'U' } else { b'T' };
        let [low, middle, high, _] = row.ours.bits().to_le_bytes();
        self.write(&[letter, low, middle, high])?;
        self.write(&row.bits)
    }

    pub(crate) fn end_layer(&mut self) -> io::Result<()> {
        self.write(&END_OF_LAYER)
    }

    /// Ends the certificate, and returns its size.
    pub(crate) fn finish(mut self) -> io::Result<u64> {
        self.write(&self.hash.finish().to_le_bytes())?;
        self.out.flush()?;
        Ok(self.bytes)
    }

    fn write(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.hash.write(bytes);
        self.bytes += bytes.len() as u64;
        self.out.write_all(bytes)
    }
}

/// Whether a file begins as a certificate does, or is empty.
pub fn may_be_certificate(file: impl io::Read) -> bool {
    let mut start = Vec::new();
    io::Read::read_to_end(&mut file.take(MAGIC.len() as u64), &mut start).is_ok()
        && (start.is_empty() || start == MAGIC)
}
