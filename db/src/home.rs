//! Where tables live if the user names no directory.

use std::path::PathBuf;

use etcetera::BaseStrategy;

/// Why there is no [default directory](default_directory).
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum NoDirectory {
    /// The variable is set, to nothing.
    #[error("MORRIS_DB is empty: name a directory")]
    EmptyVariable,
    /// The user has no data directory.
    #[error("there is no home directory: name one for the tables with --db or MORRIS_DB")]
    NoHome,
}

/// The command's own directory: what `MORRIS_DB` names, or else `morris` in the platform's data directory.
///
/// # Errors
///
/// If that variable is empty, or it is not set and the user has no home directory.
pub fn default_directory() -> Result<PathBuf, NoDirectory> {
    match std::env::var_os("MORRIS_DB") {
        Some(named) if named.is_empty() => Err(NoDirectory::EmptyVariable),
        Some(named) => Ok(named.into()),
        None => {
            let platform = etcetera::base_strategy::choose_native_strategy().map_err(|_| NoDirectory::NoHome)?;
            Ok(platform.data_dir().join("morris"))
        }
    }
}
