//! Which games have a certificate, and the order of its parts.

use std::io::Write;

use morris_db::Database;
use morris_db::storage::Directory;
use morris_game::{Options, Outcome, Position, Rules, Side};

use crate::error::Error;
use crate::format::Writer;
use crate::safety::Locator;
use crate::{moving, placing};

/// The certificate of a game that the checker knows and whose start is a draw.
#[derive(Clone, Copy, Debug)]
pub struct Certificate {
    rules: Rules,
}

impl Certificate {
    /// Tests that `rules` can have a certificate. It reads only the value of the start.
    ///
    /// # Errors
    ///
    /// If the checker does not know the rules, or the start is not solved or is no draw.
    pub fn of(db: &Database, rules: Rules) -> Result<Self, Error> {
        let (stones, standard) = (rules.stones(Side::White), Rules::default());
        let known = Options { stones: [stones; 2], ..standard.options() };
        if rules.options() != known || stones > standard.stones(Side::White) {
            return Err(Error::UnknownRules(rules));
        }
        match db.outcome(&Position::start(rules))? {
            Outcome::Draw => Ok(Self { rules }),
            outcome => Err(Error::NoDraw(rules, outcome)),
        }
    }

    /// The sum of what [`write`](Self::write) reports as its progress.
    pub fn work(&self) -> u64 {
        moving::work(self.rules)
    }

    /// Writes the certificate to `out` from its start to its end, and returns its size in bytes.
    ///
    /// It runs on the current rayon pool. The same results give the same bytes, with any number of threads.
    ///
    /// # Errors
    ///
    /// If `directory` does not store every result of the game, as the fast form does, or if `out` fails.
    pub fn write(&self, directory: &Directory, out: impl Write, progress: &dyn Fn(u64)) -> Result<u64, Error> {
        let (rules, stones) = (self.rules, self.rules.stones(Side::White));
        let locator = Locator::new(rules, 2 * stones)?;
        let mut writer = Writer::new(out, stones)?;
        // The placing layers are the work of one thread, so they are found while the others make the moving layer.
        let mut placing = Ok(Vec::new());
        rayon::in_place_scope(|scope| {
            scope.spawn(|_| placing = placing::layers(directory, rules, &locator));
            moving::write(directory, rules, &locator, &mut writer, progress)
        })?;
        for layer in placing?.iter().rev() {
            layer.write(rules, &mut writer)?;
        }
        Ok(writer.finish()?)
    }
}
