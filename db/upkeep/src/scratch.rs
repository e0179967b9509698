//! Temporary directories, which may hold many gigabytes, and must not outlive their process for long.
//!
//! One goes when it is dropped. A process that is interrupted [removes its own](remove_all_and), and what a killed one
//! has left is [swept up](sweep) by the next.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use morris_db::Error;
use morris_db::storage::Directory;

const PREFIX: &str = "morris-scratch-";
/// The file that the owner keeps locked, and the folder that it makes once it has the lock.
const OWNER: &str = "owner";
const TABLES: &str = "tables";

/// The scratch directories of this process.
fn in_use() -> MutexGuard<'static, Vec<PathBuf>> {
    static IN_USE: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());
    IN_USE.lock().unwrap_or_else(PoisonError::into_inner)
}

/// An empty directory that is removed on drop.
#[derive(Debug)]
pub struct Scratch {
    root: PathBuf,
    owner: Option<File>,
}

impl Scratch {
    /// Makes one in the system's temporary directory, after a [`sweep`].
    ///
    /// # Errors
    ///
    /// If the system's temporary directory cannot be written in.
    pub fn new() -> Result<Self, Error> {
        Self::within(&std::env::temp_dir())
    }

    /// Makes one in `parent`, and sweeps up there first.
    pub(crate) fn within(parent: &Path) -> Result<Self, Error> {
        sweep_in(parent);
        Self::create(parent).map_err(Error::io("write in", parent))
    }

    fn create(parent: &Path) -> io::Result<Self> {
        let mut scratch = {
            let mut in_use = in_use();
            let root = tempfile::TempDir::with_prefix_in(PREFIX, parent)?.keep();
            in_use.push(root.clone());
            Self { root, owner: None }
        };
        // Where the file system has no locks, no sweep gets this one either, and so none takes it for abandoned.
        let _ = scratch.owner.insert(File::create_new(scratch.root.join(OWNER))?).lock();
        fs::create_dir(scratch.path())?;
        Ok(scratch)
    }

    /// Where it is.
    pub fn path(&self) -> PathBuf {
        self.root.join(TABLES)
    }

    /// It as a directory of tables.
    pub fn directory(&self) -> Directory {
        Directory::throwaway(self.path())
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        let mut in_use = in_use();
        in_use.retain(|root| *root != self.root);
        // Windows removes no file that is open.
        self.owner = None;
        // What cannot be removed now is left to a later sweep.
        let _ = fs::remove_dir_all(&self.root);
    }
}

/// Removes the scratch directories whose processes have ended. It leaves any that it cannot remove.
pub fn sweep() {
    sweep_in(&std::env::temp_dir());
}

fn sweep_in(parent: &Path) {
    let entries = fs::read_dir(parent).into_iter().flatten().flatten();
    for entry in entries.filter(|entry| entry.file_name().to_string_lossy().starts_with(PREFIX)) {
        if is_abandoned(&entry.path()) {
            let _ = fs::remove_dir_all(entry.path());
        }
    }
}

fn is_abandoned(root: &Path) -> bool {
    let is_free = || File::options().write(true).open(root.join(OWNER)).is_ok_and(|owner| owner.try_lock().is_ok());
    root.join(TABLES).is_dir() && is_free()
}

/// Removes every scratch directory of this process while they are in use, and calls `end`, which should exit.
///
/// A thread that makes or drops a [`Scratch`] waits until then. So work that fails for the loss of its files does not
/// get to report that.
pub fn remove_all_and(end: impl FnOnce()) {
    let in_use = in_use();
    for root in in_use.iter() {
        // Once the folder has another name, no thread can add a file to it.
        let _ = fs::rename(root.join(TABLES), root.join("abandoned"));
        let _ = fs::remove_dir_all(root);
    }
    end();
}
