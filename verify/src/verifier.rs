//! The verifier of one game: a proof of whole tables, or a test of a sample.

use std::collections::BTreeSet;
use std::sync::Arc;

use morris_game::Rules;
use rayon::prelude::*;

use crate::claim::Claim;
use crate::error::Error;
use crate::game::Game;
use crate::index::Index;
use crate::measure::Measure;
use crate::plain::Plain;
use crate::source::{Bulk, Probes, Values};
use crate::subject::Subject;
use crate::table::Table;
use crate::value::Value;
use crate::{closure, sample, states, sweep};

/// Tests claims about one game, on rayon's threads.
///
/// Where it takes `progress`, it calls that from any thread with a table and a number of its positions just tested.
///
/// ```
/// use morris_verify::Verifier;
///
/// let verifier = Verifier::new("nine".parse()?).expect("it knows these rules");
/// assert_eq!(verifier.tables().len(), 498);
/// // A proof of the start's table takes the replies' table on trust.
/// assert_eq!(verifier.reads(&[verifier.start()]).len(), 2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Verifier {
    game: Game,
    index: Index,
    tables: Vec<Table>,
    /// The bytes of states that a proof may hold at once.
    pub(crate) room: u64,
}

impl Verifier {
    /// The most bytes of states that a proof holds at once. Where a table leads to more, it reads them several times.
    pub const ROOM_FOR_STATES: u64 = 12 << 30;

    /// `None` if the rules have a board or an option that this crate does not know.
    pub fn new(rules: Rules) -> Option<Self> {
        Game::new(rules).map(Self::of)
    }

    pub(crate) fn of(game: Game) -> Self {
        let (index, tables) = (Index::new(Arc::clone(&game.board)), game.tables().into_iter().collect());
        Self { game, index, tables, room: Self::ROOM_FOR_STATES }
    }

    /// All of the game's tables, sorted.
    pub fn tables(&self) -> &[Table] {
        &self.tables
    }

    /// The table whose one position, number 0, is the start.
    pub fn start(&self) -> Table {
        self.game.start
    }

    /// The numbers in these tables together. Tables that are not the game's have none.
    pub fn size(&self, tables: &[Table]) -> u64 {
        tables.par_iter().filter(|table| self.has(table)).map(|&table| self.index.size(table) as u64).sum()
    }

    /// The tables that a test of the results or plies of `tables` reads: themselves, and those that a turn leads to.
    pub fn reads(&self, tables: &[Table]) -> Vec<Table> {
        self.reads_for(tables, Measure::Results)
    }

    /// The tables that a test of `tables` reads in any measure. A win's distance may have to be worked out from its
    /// turns, so a test of distances also reads the tables that the mirror of a table leads to.
    pub fn reads_for(&self, tables: &[Table], measure: Measure) -> Vec<Table> {
        let subject = Subject { game: &self.game, index: &self.index, measure };
        subject.reads(tables.iter().copied().filter(|table| self.has(table))).into_iter().collect()
    }

    /// Whether a claim of [distances](Measure::Distances) has them in this table, which is so if play can cycle there.
    pub fn has_distances(&self, table: Table) -> bool {
        self.has(&table) && self.game.can_cycle(table)
    }

    /// Whether this table has a value for every memory of each position, beside its usual ones.
    pub fn has_states(&self, table: Table) -> bool {
        self.has(&table) && self.game.has_states(table)
    }

    /// Tests every position and state of `tables`, and that no turn of theirs leaves the bound, if there is one. Gives the
    /// value of the start, if that is in one of them.
    ///
    /// # Errors
    ///
    /// The first fault that it finds in the claim, or a table that the game does not have.
    pub fn prove<C: Claim>(
        &self,
        claim: &C,
        tables: &[Table],
        progress: impl Fn(Table, u64) + Sync,
    ) -> Result<Option<Value>, Error<C::Error>> {
        let source = Bulk { subject: self.subject(claim, tables)?, claim };
        let (with_states, without): (BTreeSet<Table>, _) = tables.iter().partition(|&&table| self.has_states(table));
        closure::prove(source.subject, tables)?;
        states::prove(&source, &with_states, self.room, &progress)?;
        sweep::prove(&source, &without, &progress)?;
        tables.contains(&self.start()).then(|| source.usual(self.start(), 0)).transpose()
    }

    /// Tests `count` positions of `tables`, but at least one of each and none twice. Gives the number tested.
    /// Under a bound it takes only positions that are kept, and so may find fewer.
    ///
    /// # Errors
    ///
    /// As for [`prove`](Self::prove).
    pub fn sample<C: Claim>(
        &self,
        claim: &C,
        tables: &[Table],
        count: u64,
        seed: u64,
        progress: impl Fn(Table, u64) + Sync,
    ) -> Result<u64, Error<C::Error>> {
        let subject = self.subject(claim, tables)?;
        sample::test(&Plain { subject, values: &Probes { subject, claim } }, tables, count, seed, progress)
    }

    fn has(&self, table: &Table) -> bool {
        self.tables.binary_search(table).is_ok()
    }

    /// Makes sure that the claim can be tested. It asks for the size of every table that will be read, so that a
    /// missing one is found before the long work.
    fn subject<C: Claim>(&self, claim: &C, tables: &[Table]) -> Result<Subject<'_>, Error<C::Error>> {
        if let Some(&table) = tables.iter().find(|table| !self.has(table)) {
            return Err(Error::NoSuchTable(table));
        }
        let measure = claim.measure();
        if self.game.limit.is_some() && measure != Measure::Distances {
            return Err(Error::NeedsDistances);
        }
        for table in self.reads_for(tables, measure) {
            let claimed = claim.size(table).map_err(Error::Unreadable)?;
            let size = self.index.size(table) as u64;
            if claimed != size {
                return Err(Error::Malformed { table, reason: format!("it has {claimed} numbers, not {size}") });
            }
        }
        Ok(Subject { game: &self.game, index: &self.index, measure })
    }
}
