//! Files that end as a table's do, and that no game in the directory has a use for.

use std::collections::BTreeSet;
use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use morris_db::storage::{Directory, Family};
use morris_db::{Error, Metric};
use morris_game::{Rules, Table};

use super::examine::fault;
use crate::wire::check::{Fault, Problem};

/// The stray files in the folders of `rules`. The `needed` ones are those of the directory's games.
pub(super) fn find(directory: &Directory, rules: Rules, needed: &BTreeSet<PathBuf>) -> Result<Vec<Fault>, Error> {
    let families: BTreeSet<Family> = rules.tables().iter().map(|&table| Family::of(rules, table)).collect();
    let mut paths = BTreeSet::new();
    for folder in families.iter().map(|family| directory.root().join(family.to_string())) {
        match fs::read_dir(&folder).and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect()) {
            Err(error) if error.kind() == ErrorKind::NotFound => {}
            found => paths.append(&mut found.map_err(Error::io("read", &folder))?),
        }
    }
    let stray = |path: &PathBuf| Some(Fault::new(path, Problem::Stray, why_stray(directory, rules, path)?));
    Ok(paths.difference(needed).filter_map(stray).collect())
}

/// A sound table is never stray: it may be part of a game that was copied here.
fn why_stray(directory: &Directory, rules: Rules, path: &Path) -> Option<String> {
    let ending = path.extension()?.to_str()?;
    let metric = [Metric::Results, Metric::Plies].into_iter().find(|metric| metric.to_string() == ending)?;
    let name = path.file_stem()?.to_string_lossy();
    let Some(table) = name.parse().ok().filter(|table: &Table| table.to_string() == name) else {
        return Some("no table has its name".into());
    };
    // Where these rules would look elsewhere for such a table, the file is not theirs to judge.
    (directory.path(rules, table, metric) == path).then_some(())?;
    let fault = fault(path, directory.open(rules, table, metric).err()?);
    matches!(fault.problem, Problem::Damaged | Problem::Foreign).then_some(fault.reason)
}
