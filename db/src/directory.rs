//! A directory of tables on this machine, and how files get there whole.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use morris_game::{Rules, Table};

use crate::error::Error;
use crate::format::family::Family;
use crate::format::file::TableFile;
#[cfg(feature = "write")]
use crate::format::new_file::NewFile;
use crate::metric::{Metric, Metrics};
use crate::scope::as_stored;
#[cfg(feature = "mmap")]
use crate::source::mapped::MappedFile;
use crate::source::plain::PlainFile;
use crate::source::{Backend, Source};

/// What a file's name ends in until it is whole.
const TEMPORARY_SUFFIX: &str = ".partial";
/// The rule sets that have been solved here, one a line. Tables do not record the hands that a game starts with.
const GAMES: &str = "games.txt";

/// A directory of tables: a folder for each [`Family`], and in it a file for each metric of each table.
#[derive(Clone, Debug)]
pub struct Directory {
    root: PathBuf,
    access: Access,
    /// Whether a new file must outlast a loss of power.
    #[cfg_attr(not(feature = "write"), expect(dead_code, reason = "only a write asks"))]
    is_durable: bool,
}

#[derive(Clone, Copy, Debug)]
enum Access {
    Plain,
    #[cfg(feature = "mmap")]
    Mapped,
}

impl Directory {
    /// The directory at `root`, which need not exist.
    ///
    /// Its files are read with plain system calls, and are not kept open. Whatever happens to them, a read gives the
    /// right bytes or an error.
    pub fn new(root: impl Into<PathBuf>) -> Self {
        Self { root: root.into(), access: Access::Plain, is_durable: true }
    }

    /// The same for a scratch directory. A write does not wait for its file to reach the disk.
    pub fn throwaway(root: impl Into<PathBuf>) -> Self {
        Self { is_durable: false, ..Self::new(root) }
    }

    /// The directory at `root`, whose files are mapped into memory. That is a little faster for reading whole tables.
    ///
    /// A solve may be at work in it. But if any other program shortens or overwrites a file while it is mapped, the
    /// system may end this process. So use [`new`](Self::new) in one that runs for long.
    #[cfg(feature = "mmap")]
    pub fn mapped(root: impl Into<PathBuf>) -> Self {
        Self { access: Access::Mapped, ..Self::new(root) }
    }

    /// Where the directory is.
    pub fn root(&self) -> &Path {
        &self.root
    }

    /// Where a table's file belongs.
    pub fn path(&self, rules: Rules, table: Table, metric: Metric) -> PathBuf {
        Backend::path(self, &Family::of(as_stored(self, rules), table).file_name(table, metric))
    }

    /// Opens a table's file, if it is there.
    ///
    /// # Errors
    ///
    /// As for [`TableFile::open`].
    pub fn open(&self, rules: Rules, table: Table, metric: Metric) -> Result<Option<TableFile>, Error> {
        TableFile::open(self, rules, table, metric)
    }

    /// Opens a table's file, which must be there.
    ///
    /// # Errors
    ///
    /// As for [`TableFile::require`].
    pub fn require(&self, rules: Rules, table: Table, metric: Metric) -> Result<TableFile, Error> {
        TableFile::require(self, rules, table, metric)
    }

    /// Stores a table's file. It appears under its name only when all of it is on the disk.
    ///
    /// # Errors
    ///
    /// If the directory is not there, or the system refuses a write. Whatever had the file's name is then still there.
    #[cfg(feature = "write")]
    pub fn store(&self, file: &NewFile) -> Result<(), Error> {
        let header = &file.header;
        let path = Backend::path(self, &header.family.file_name(header.table, header.metric));
        write_whole(&path, file, self.is_durable).map_err(Error::io("write", &path))
    }

    /// Removes a table's file, if it is there.
    ///
    /// # Errors
    ///
    /// If the system refuses.
    pub fn remove(&self, rules: Rules, table: Table, metric: Metric) -> Result<(), Error> {
        let path = self.path(rules, table, metric);
        unless_absent(fs::remove_file(&path)).map(drop).map_err(Error::io("remove", &path))
    }

    /// Removes what killed writers have left. No other process may be [storing](Self::store) files meanwhile.
    ///
    /// # Errors
    ///
    /// If the directory cannot be read, or a file cannot be removed.
    pub fn remove_unfinished_files(&self) -> Result<(), Error> {
        sweep_up(&self.root).map_err(Error::io("tidy", &self.root))
    }

    /// The rule sets that a solve has been started for.
    ///
    /// # Errors
    ///
    /// If their list is there and cannot be read.
    pub fn games(&self) -> Result<Vec<Rules>, Error> {
        Ok(parse_games(&self.read_games()?))
    }

    /// Adds `rules` to the [games](Self::games).
    ///
    /// # Errors
    ///
    /// If their list cannot be read or written.
    pub fn add_game(&self, rules: Rules) -> Result<(), Error> {
        let text = self.read_games()?;
        if parse_games(&text).contains(&rules) {
            return Ok(());
        }
        // An editor may have saved the list without its last line break.
        let line_break = if text.is_empty() || text.ends_with('\n') { "" } else { "\n" };
        let path = self.root.join(GAMES);
        let mut file = File::options().create(true).append(true).open(&path).map_err(Error::io("write", &path))?;
        file.write_all(format!("{line_break}{rules}\n").as_bytes()).map_err(Error::io("write", &path))
    }

    fn read_games(&self) -> Result<String, Error> {
        let path = self.root.join(GAMES);
        let bytes = unless_absent(fs::read(&path)).map_err(Error::io("read", &path))?;
        Ok(String::from_utf8_lossy(&bytes.unwrap_or_default()).into())
    }
}

impl Backend for Directory {
    fn root(&self) -> &Path {
        &self.root
    }

    fn source(&self, name: &str) -> io::Result<Option<Box<dyn Source>>> {
        let path = Backend::path(self, name);
        unless_absent(match self.access {
            Access::Plain => PlainFile::open(path).map(|file| Box::new(file) as _),
            #[cfg(feature = "mmap")]
            Access::Mapped => MappedFile::open(&path).map(|file| Box::new(file) as _),
        })
    }

    fn contains(&self, name: &str) -> io::Result<bool> {
        Backend::path(self, name).try_exists()
    }
}

fn unless_absent<T>(found: io::Result<T>) -> io::Result<Option<T>> {
    match found {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        found => found.map(Some),
    }
}

/// Removes half-written tables, and nothing that is not plainly one of ours.
fn sweep_up(directory: &Path) -> io::Result<()> {
    for folder in fs::read_dir(directory)? {
        let folder = folder?;
        if !folder.file_name().to_string_lossy().starts_with("board") || !folder.path().is_dir() {
            continue;
        }
        for file in fs::read_dir(folder.path())? {
            let file = file?;
            if is_half_written(&file.file_name().to_string_lossy()) {
                fs::remove_file(file.path())?;
            }
        }
    }
    Ok(())
}

/// Whether a name is like `4-3.results.Xq3bT0c9Lk.partial`.
fn is_half_written(name: &str) -> bool {
    let ending = name.split('.').nth(1);
    name.ends_with(TEMPORARY_SUFFIX) && Metrics::ALL.iter().any(|metric| ending == Some(&metric.to_string()))
}

/// A line that names no rules of this release is a later release's, and none of its business.
fn parse_games(text: &str) -> Vec<Rules> {
    let mut games = Vec::new();
    for rules in text.trim_start_matches('\u{feff}').lines().flat_map(|line| line.trim().parse()) {
        // Jobs that start at the same moment may each add their game.
        if !games.contains(&rules) {
            games.push(rules);
        }
    }
    games
}

/// Writes `file` under a name that no other process uses, even on another machine, and then renames it.
#[cfg(feature = "write")]
fn write_whole(path: &Path, file: &NewFile, is_durable: bool) -> io::Result<()> {
    let folder = path.parent().unwrap_or(path);
    // The directory itself must be there: if it has been removed, nothing is to bring it back.
    match fs::create_dir(folder) {
        Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
        created => created?,
    }
    let mut prefix = path.file_name().unwrap_or_default().to_owned();
    prefix.push(".");
    let mut names = tempfile::Builder::new();
    names.prefix(&prefix).rand_bytes(10).suffix(TEMPORARY_SUFFIX);
    // Made by hand, the file has the usual permissions, where a temporary one would be private.
    let temporary = names.make_in(folder, |path| File::create_new(path))?;

    let mut out = io::BufWriter::with_capacity(1 << 18, temporary.as_file());
    file.write_to(&mut out)?;
    let written = out.into_inner()?;
    if is_durable {
        written.sync_all()?;
    }
    // If another process has stored the same file, that stays, since a third may be reading it.
    if let Err(refused) = temporary.persist_noclobber(path)
        && hash(path).ok() != Some(hash(refused.file.path())?)
    {
        refused.file.persist(path)?;
    }
    // The new name must last too, before anything that relies on this file is written. Windows cannot do this.
    if is_durable && cfg!(unix) { File::open(folder)?.sync_all() } else { Ok(()) }
}

#[cfg(feature = "write")]
fn hash(path: &Path) -> io::Result<blake3::Hash> {
    Ok(blake3::Hasher::new().update_reader(File::open(path)?)?.finalize())
}
