//! What a caller wants solved.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use morris_db::{Content, Form, Metrics};
use morris_game::{Rules, Table};

use crate::error::Error;
use crate::kernel::ply_codes::PlyCode;
use crate::simd::isa::Kernel;

/// What to solve, and where to store it. Make one with [`new`](Self::new), then set its fields.
///
/// ```
/// use morris_db::{Content, Form};
/// use morris_solver::Request;
///
/// let mut request = Request::new("six".parse()?, "tables");
/// request.content = Content::Distances;
/// request.form = Some(Form::Small);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Request {
    /// The game.
    pub rules: Rules,
    /// Where tables live. It is made if it does not exist.
    pub directory: PathBuf,
    /// The tables wanted; all that they need is solved too. Empty, the default, means the whole game.
    pub tables: Vec<Table>,
    /// What to store. Nothing that is stored already is removed.
    pub content: Content,
    /// The form that all these tables are to have. By default stored tables stay as they are, and new ones are small
    /// if any of those is.
    pub form: Option<Form>,
    /// Whether to trust no stored value, and make every file of these tables again.
    pub afresh: bool,
    /// The name of the one [job](crate::Job) to do. By default all are done.
    ///
    /// A job takes no lock, reads only the files that it needs, and stores its tables whole, in the fast form.
    pub job: Option<String>,
    /// The instructions to use: by default the best that the processor has.
    pub kernel: Kernel,
    /// The bytes of memory that the solve may use. By default there is no limit.
    pub memory: Option<u64>,
    /// Set this flag to end the solve with [`Error::Stopped`], at the latest when the layer at hand is finished.
    pub stop: Option<Arc<AtomicBool>>,
    /// Whether the directory is a scratch one, whose files need not be waited for to reach the disk.
    pub is_throwaway: bool,
    /// Whether new files of distances have the wins' entries in the fast form too, to be compared with compact ones.
    pub keeps_wins: bool,
    /// The most plies that a layer is solved for in one byte a position. Tests lower it.
    pub(crate) longest_narrow: u16,
}

impl Request {
    /// A whole game, with all that it takes to finish every win: its results and its distances.
    ///
    /// Under rules with memory distances cost far more, and are left out.
    pub fn new(rules: Rules, directory: impl Into<PathBuf>) -> Self {
        Self {
            rules,
            directory: directory.into(),
            tables: Vec::new(),
            content: Content::Usual,
            form: None,
            afresh: false,
            job: None,
            kernel: Kernel::best(),
            memory: None,
            stop: None,
            is_throwaway: false,
            keeps_wins: false,
            longest_narrow: <u8 as PlyCode>::LONGEST,
        }
    }

    /// The metrics that it asks for, those that come unasked, and those that its rules cannot do without.
    ///
    /// If it names no form and the directory has a compact one, [the plan](crate::Plan::metrics) has those of that form.
    pub fn metrics(&self) -> Metrics {
        self.metrics_in(self.form.unwrap_or_default())
    }

    pub(super) fn metrics_in(&self, form: Form) -> Metrics {
        self.content.metrics(self.rules, form)
    }

    /// Fails if its content cannot go with its rules.
    pub(super) fn check_content(&self) -> Result<(), Error> {
        match self.content {
            _ if self.rules.no_capture_limit().is_none() => Ok(()),
            Content::Plies | Content::DistancesAndPlies => Err(morris_db::Error::NoPlies(self.rules).into()),
            Content::Results => Err(Error::ResultsOnlyUnderALimit(self.rules)),
            _ => Ok(()),
        }
    }

    /// The tables that it names and all that those need, or the whole game.
    pub(super) fn covered_tables(&self) -> Result<Vec<Table>, Error> {
        let rules = self.rules;
        if let Some(&table) = self.tables.iter().find(|&&table| !rules.has_table(table)) {
            return Err(Error::NoTable(rules, table));
        }
        Ok(if self.tables.is_empty() { rules.tables().to_vec() } else { rules.closure(self.tables.iter().copied()) })
    }

    pub(super) fn allow_memory(&self, needed: u64) -> Result<(), Error> {
        match self.memory {
            Some(allowed) if needed > allowed => Err(Error::Memory { needed, allowed }),
            _ => Ok(()),
        }
    }

    /// Fails if the caller has asked the solve to stop.
    pub(super) fn go_on(&self) -> Result<(), Error> {
        let stopped = self.stop.as_ref().is_some_and(|stop| stop.load(Ordering::Relaxed));
        if stopped { Err(Error::Stopped) } else { Ok(()) }
    }
}
