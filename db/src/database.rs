//! Probing: the values of positions and moves.

use std::cmp::Reverse;
use std::fmt;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use morris_game::{Move, Outcome, Position, Rules, Table, Value};

use crate::answer::Answer;
use crate::directory::Directory;
use crate::error::Error;
use crate::format::family::Family;
use crate::format::header::Form;
use crate::metric::{Metric, Metrics};
use crate::probe::finishing::{self, QuickestWin};
use crate::probe::many::Many;
use crate::probe::search::Search;
use crate::probe::store::{Measured, Store};
use crate::scope::as_stored;
use crate::source::Backend;
use crate::source::memory::Memory;

/// Solved tables, for any number of rule sets and threads.
///
/// Files are opened when a probe first needs them and are never written, so the directory may be read-only, partial,
/// or in the middle of a solve. If a file is replaced, cut short or repaired, probes give the right value or an error,
/// and the right value again once the file is whole.
///
/// Every value is for the side to move in the position asked about. Under a limit on moves without a capture it
/// allows for the position's clock: a win or a loss holds while the clock and its distance add up to no more than the
/// limit. There are no plies then.
///
/// # Errors
///
/// Every probe fails if a table that it needs [is missing](Error::is_missing), damaged, foreign, too new or unreadable.
/// Under `reclosing=two-moved` it also fails for a position that [no game reaches](Error::Impossible).
pub struct Database {
    store: Arc<Store>,
    stop: Option<Arc<AtomicBool>>,
}

// A panic in one probe leaves the caches as they were.
impl std::panic::UnwindSafe for Database {}
impl std::panic::RefUnwindSafe for Database {}

impl Database {
    /// The bytes of decoded blocks that [`open`](Self::open) keeps at most: 32 MiB.
    pub const DEFAULT_CACHE: usize = 32 << 20;

    /// Opens a directory. One that does not exist is like an empty one.
    ///
    /// # Errors
    ///
    /// If the path names something other than a directory.
    pub fn open(directory: impl Into<PathBuf>) -> Result<Self, Error> {
        Self::with_cache(directory, Self::DEFAULT_CACHE)
    }

    /// Opens a directory, with a bound on the bytes of decoded blocks that all probes share.
    ///
    /// # Errors
    ///
    /// If the path names something other than a directory.
    pub fn with_cache(directory: impl Into<PathBuf>, bytes: usize) -> Result<Self, Error> {
        let root = directory.into();
        if root.metadata().is_ok_and(|found| !found.is_dir()) {
            return Err(Error::io("open", &root)(ErrorKind::NotADirectory.into()));
        }
        Ok(Self::over(Directory::new(root), bytes))
    }

    /// Takes its tables from any [back end](Backend), with a bound on the bytes of decoded blocks.
    pub fn over(backend: impl Backend + 'static, cache_bytes: usize) -> Self {
        Self { store: Arc::new(Store::new(Box::new(backend), cache_bytes)), stop: None }
    }

    /// A database without tables, for the levels of the opponent that need none.
    pub fn empty() -> Self {
        Self::over(Memory::default(), 0)
    }

    /// A handle on the same tables and the same cache, whose probes fail with [`Error::Stopped`] once `stop` is set.
    ///
    /// That ends any long piece of work that is built on probes, such as a review whose reader has left.
    pub fn stoppable(&self, stop: Arc<AtomicBool>) -> Self {
        Self { store: Arc::clone(&self.store), stop: Some(stop) }
    }

    /// The directory.
    pub fn path(&self) -> &Path {
        self.backend().root()
    }

    /// Where its files come from.
    pub fn backend(&self) -> &dyn Backend {
        self.store.backend()
    }

    /// Win, draw or loss. This is the fastest probe, as it never reads plies.
    ///
    /// # Errors
    ///
    /// As for [every probe](Self#errors).
    pub fn outcome(&self, position: &Position) -> Result<Outcome, Error> {
        Ok(self.search(position.rules(), Metric::Results)?.value(position)?.outcome)
    }

    /// The result, with the plies if they are stored.
    ///
    /// # Errors
    ///
    /// As for [every probe](Self#errors).
    pub fn value(&self, position: &Position) -> Result<Value, Error> {
        match if_stored(Metric::Plies, self.exact_value(position))? {
            Some(value) => Ok(value),
            None => self.outcome(position).map(Value::from),
        }
    }

    /// The result and the plies.
    ///
    /// # Errors
    ///
    /// As for [every probe](Self#errors), and if the plies are not stored.
    pub fn exact_value(&self, position: &Position) -> Result<Value, Error> {
        self.search(position.rules(), Metric::Plies)?.value(position).map(with_plies)
    }

    /// The result, with the plies and the distance if they are stored.
    ///
    /// ```no_run
    /// # let db = morris_db::Database::open("tables")?;
    /// # let position = morris_game::Position::start(Default::default());
    /// let answer = db.answer(&position)?;
    /// if let Some(distance) = answer.distance {
    ///     println!("a {}, with progress within {distance} plies", answer.value.outcome());
    /// }
    /// # Ok::<(), morris_db::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [every probe](Self#errors).
    pub fn answer(&self, position: &Position) -> Result<Answer, Error> {
        let value = self.value(position)?;
        if value.outcome() == Outcome::Draw || !self.has_distances(Metric::Distances, position)? {
            return Ok(value.into());
        }
        let measured = self.search(position.rules(), Metric::Distances)?.value(position);
        Ok(Answer::new(value, if_stored(Metric::Distances, measured)?.map(|measured| measured.length)))
    }

    /// Every legal move with its result, best first, and alphabetically among equals.
    ///
    /// # Errors
    ///
    /// As for [every probe](Self#errors).
    pub fn move_outcomes(&self, position: &Position) -> Result<Vec<(Move, Outcome)>, Error> {
        self.ranked_moves(position, Metric::Results, |measured| measured.outcome)
    }

    /// Every legal move with its value, best first. The moves have plies if those of all of them are stored.
    ///
    /// # Errors
    ///
    /// As for [every probe](Self#errors).
    pub fn moves(&self, position: &Position) -> Result<Vec<(Move, Value)>, Error> {
        match if_stored(Metric::Plies, self.exact_moves(position))? {
            Some(moves) => Ok(moves),
            None => self.ranked_moves(position, Metric::Results, |measured| measured.outcome.into()),
        }
    }

    /// Every legal move with its result and plies, best first.
    ///
    /// # Errors
    ///
    /// As for [every probe](Self#errors), and if the plies are not stored.
    pub fn exact_moves(&self, position: &Position) -> Result<Vec<(Move, Value)>, Error> {
        self.ranked_moves(position, Metric::Plies, with_plies)
    }

    /// Every legal move with its value and its distance, which includes the move.
    ///
    /// The best come first: by their plies where those are stored, and else by their distances. Equal moves are in
    /// alphabetical order.
    ///
    /// # Errors
    ///
    /// As for [every probe](Self#errors).
    pub fn answers(&self, position: &Position) -> Result<Vec<(Move, Answer)>, Error> {
        let mut answers: Vec<(Move, Answer)> =
            self.moves(position)?.into_iter().map(|(mv, value)| (mv, value.into())).collect();
        if !self.has_distances(Metric::Distances, position)? {
            return Ok(answers);
        }
        let is_decided =
            |mv: Move| answers.iter().any(|found| found.0 == mv && found.1.value.outcome() != Outcome::Draw);
        let mut decided = position.successors();
        decided.retain(|&(mv, _)| !mv.resets_clock() && is_decided(mv));
        let measured = self.search(position.rules(), Metric::Distances)?.moves(position, &decided);
        let Some(measured) = if_stored(Metric::Distances, measured)? else { return Ok(answers) };

        for (mv, answer) in answers.iter_mut().filter(|(_, answer)| answer.value.outcome() != Outcome::Draw) {
            let quiet = decided.iter().position(|(other, _)| other == mv);
            answer.distance = Some(quiet.map_or(1, |place| measured[place].length));
        }
        answers.sort_by_key(|(_, answer)| (Reverse(answer.value), delay(answer)));
        Ok(answers)
    }

    /// Of the `winning` moves of a position, one that forces a capture, a placement or the end in the fewest moves.
    ///
    /// It goes by the [finishing distances](Metric::Finishing), and gives `None` if they are not stored, or if
    /// `time_is_up` before it has an answer. Whoever always plays this move finishes every win.
    ///
    /// # Errors
    ///
    /// As for [every probe](Self#errors).
    pub fn quickest_win(
        &self,
        position: &Position,
        winning: &[Move],
        time_is_up: &dyn Fn() -> bool,
    ) -> Result<Option<QuickestWin>, Error> {
        self.go_on()?;
        if !Metric::Finishing.exists_under(position.rules()) {
            return Ok(None);
        }
        match self.has_distances(Metric::Finishing, position) {
            Ok(false) => return Ok(None),
            Ok(true) => {}
            // Going on lets a source fetch this header together with the successors', which saves a round trip.
            Err(error) if error.is_pending() => {}
            Err(error) => return Err(error),
        }
        match (winning, winning.iter().find(|mv| mv.resets_clock())) {
            ([], _) => Ok(None),
            (&[mv], _) | (_, Some(&mv)) => Ok(Some(QuickestWin { mv, probes: 0 })),
            _ => match finishing::quickest(&self.store, position, winning, time_is_up) {
                Err(Error::Stopped) => Ok(None),
                found => if_stored(Metric::Finishing, found),
            },
        }
    }

    /// The [result](Self::outcome) of each of many positions. See [`values`](Self::values).
    pub fn outcomes(&self, positions: &[Position]) -> Vec<Result<Outcome, Error>> {
        let answers = self.measure_all(positions, Metric::Results).into_iter();
        answers.map(|answer| Ok(answer?.value.outcome())).collect()
    }

    /// The [value](Self::value) of each of many positions, or its own error.
    ///
    /// The positions are looked up in the order of the files, on the threads of the current rayon pool, and each block
    /// is decoded once. So the more are asked for at once, the less each costs.
    ///
    /// ```no_run
    /// # let db = morris_db::Database::open("tables")?;
    /// let start = morris_game::Position::start(Default::default());
    /// let positions: Vec<_> = start.successors().into_iter().map(|(_, next)| next).collect();
    /// for (position, value) in positions.iter().zip(db.values(&positions)) {
    ///     println!("{position}: {}", value?);
    /// }
    /// # Ok::<(), morris_db::Error>(())
    /// ```
    pub fn values(&self, positions: &[Position]) -> Vec<Result<Value, Error>> {
        self.values_among(positions, positions.len())
    }

    /// The [values](Self::values) of some `positions` of a look-up that has this `total` of them.
    pub(crate) fn values_among(&self, positions: &[Position], total: usize) -> Vec<Result<Value, Error>> {
        let metrics = if have_clocks(positions) {
            &[Metric::Plies, Metric::Distances, Metric::Results][..]
        } else {
            &[Metric::Plies, Metric::Results]
        };
        let many = Many { store: &self.store, metrics, total, is_stopped: &|| self.go_on().is_err() };
        many.answer(positions, |measured, metric| to_answer(measured, metric).value, |position| self.value(position))
    }

    /// The result of each of many positions with its length in `metric` and no other, or its own error.
    ///
    /// It is an error if that metric is not stored. Otherwise this is like [`values`](Self::values).
    pub fn measure_all(&self, positions: &[Position], metric: Metric) -> Vec<Result<Answer, Error>> {
        let needs_distances = metric == Metric::Results && have_clocks(positions);
        let metrics = if needs_distances { &[Metric::Distances, Metric::Results][..] } else { &[metric] };
        let many = Many { store: &self.store, metrics, total: positions.len(), is_stopped: &|| self.go_on().is_err() };
        let probe =
            |position: &Position| Ok(to_answer(self.search(position.rules(), metric)?.value(position)?, metric));
        many.answer(positions, |measured, _| to_answer(measured, metric), probe)
    }

    /// Tests whether work should go on. Work that reads whole tables, and so makes no probes, calls this now and then.
    ///
    /// # Errors
    ///
    /// [`Error::Stopped`], once the flag of a [stoppable](Self::stoppable) handle is set.
    pub fn go_on(&self) -> Result<(), Error> {
        let is_stopped = self.stop.as_ref().is_some_and(|stop| stop.load(Ordering::Relaxed));
        if is_stopped { Err(Error::Stopped) } else { Ok(()) }
    }

    /// The metrics that are stored for every table that play from `position` can reach.
    ///
    /// It looks for each of their files, and opens none.
    ///
    /// # Errors
    ///
    /// If the system cannot tell whether a file is there.
    pub fn metrics(&self, position: &Position) -> Result<Metrics, Error> {
        let rules = as_stored(self.backend(), position.rules());
        let tables = rules.closure(first_tables(position));
        let mut stored = Metrics::NONE;
        for metric in Metrics::ALL.iter() {
            let readable = metric == Metric::Results || stored.contains(Metric::Results);
            if metric.exists_under(rules) && readable && self.has_files(rules, &tables, metric)? {
                stored = stored.with(metric);
            }
        }
        Ok(stored)
    }

    /// The form in which the results of a position's table are stored. A game that is over counts as fast.
    ///
    /// # Errors
    ///
    /// As for [every probe](Self#errors).
    pub fn form(&self, position: &Position) -> Result<Form, Error> {
        let Some(&table) = first_tables(position).first() else { return Ok(Form::Fast) };
        self.store.inspect(position.rules(), table, Metric::Results, |stored| stored.file().header().form)
    }

    fn search(&self, rules: Rules, metric: Metric) -> Result<Search<'_>, Error> {
        self.go_on()?;
        if metric == Metric::Plies && rules.no_capture_limit().is_some() {
            return Err(Error::NoPlies(rules));
        }
        Ok(Search { store: &self.store, metric })
    }

    fn ranked_moves<T: Ord + Copy>(
        &self,
        position: &Position,
        metric: Metric,
        worth: impl Fn(Measured) -> T,
    ) -> Result<Vec<(Move, T)>, Error> {
        let successors = position.successors();
        let measured = self.search(position.rules(), metric)?.moves(position, &successors)?;
        let mut moves: Vec<(Move, T)> =
            successors.iter().map(|&(mv, _)| mv).zip(measured.into_iter().map(worth)).collect();
        moves.sort_unstable_by_key(|&(mv, worth)| (Reverse(worth), mv));
        Ok(moves)
    }

    fn has_files(&self, rules: Rules, tables: &[Table], metric: Metric) -> Result<bool, Error> {
        // Tables are solved in their order, so the last is the likeliest to be absent.
        for &table in tables.iter().rev().filter(|&&table| metric.has_file(rules, table)) {
            let name = Family::of(rules, table).file_name(table, metric);
            if !self.backend().contains(&name).map_err(Error::io("open", &self.backend().path(&name)))? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Whether a position's part of the game has been solved with `metric`, which is a kind of distance.
    ///
    /// A table without a file of it has it if the first table after it that should have one does.
    fn has_distances(&self, metric: Metric, position: &Position) -> Result<bool, Error> {
        let rules = position.rules();
        let Some(table) = first_tables(position).into_iter().find_map(|table| first_with_distances(rules, table))
        else {
            return Ok(true);
        };
        match self.store.inspect(rules, table, metric, |_| ()) {
            Err(error) if error.is_missing() => Ok(false),
            opened => opened.map(|()| true),
        }
    }
}

impl fmt::Debug for Database {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Database").field("path", &self.path()).finish_non_exhaustive()
    }
}

/// What a probe has found, or `None` if it failed only for want of `metric`.
fn if_stored<T>(metric: Metric, probed: Result<T, Error>) -> Result<Option<T>, Error> {
    match probed {
        Err(error) if error.missing_metric() == Some(metric) => Ok(None),
        probed => probed.map(Some),
    }
}

fn with_plies(measured: Measured) -> Value {
    if measured.outcome == Outcome::Draw { Outcome::Draw.into() } else { Value::in_plies(measured.length) }
}

fn to_answer(measured: Measured, metric: Metric) -> Answer {
    match metric {
        Metric::Results | Metric::Finishing => Value::from(measured.outcome).into(),
        Metric::Plies => with_plies(measured).into(),
        Metric::Distances => {
            Answer::new(measured.outcome.into(), (measured.outcome != Outcome::Draw).then_some(measured.length))
        }
    }
}

/// Whether any clock is running. Then it takes the distance to tell whether a stored result still holds.
fn have_clocks(positions: &[Position]) -> bool {
    positions.iter().any(|position| position.clock() > 0)
}

/// Among moves of one value, less is better: the winner hurries, and the loser delays. Plies leave nothing to choose.
fn delay(answer: &Answer) -> i32 {
    let distance = answer.distance.filter(|_| answer.value.plies().is_none()).map_or(0, i32::from);
    if answer.value.outcome() == Outcome::Win { distance } else { -distance }
}

/// A position's table, or those after its turn if it is in the middle of one. A game that is lost has none.
fn first_tables(position: &Position) -> Vec<Table> {
    let mut tables = match position.pending() {
        0 => vec![position.table()],
        _ => position.successors().iter().map(|(_, next)| next.table()).collect(),
    };
    tables.retain(|table| !table.is_lost());
    tables.dedup();
    tables
}

/// The first table from `table` on that has a file of distances, with as few captures on the way as may be.
fn first_with_distances(rules: Rules, table: Table) -> Option<Table> {
    if Metric::Distances.has_file(rules, table) {
        return Some(table);
    }
    let is_full = usize::from(table.on_board()) == rules.board().points().len();
    if is_full { None } else { table.successors(rules).find_map(|next| first_with_distances(rules, next)) }
}
