//! Files that end as a table's do, and that no game in the directory has a use for.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use morris_db::storage::{Directory, Family};
use morris_db::{Error, Metrics};
use morris_game::Rules;

use super::fault::{Fault, Problem};
use crate::inventory::{names_in, parse_file_name, split_file_name};

/// The stray files in the folders of `rules`, in a directory that also holds the `others`.
pub(super) fn find(directory: &Directory, rules: Rules, others: &[Rules]) -> Result<Vec<Fault>, Error> {
    let mut needed: BTreeSet<PathBuf> = BTreeSet::new();
    for &game in others.iter().chain([&rules]) {
        for &table in game.tables() {
            needed.extend(Metrics::ALL.files(game, table).map(|metric| directory.path(game, table, metric)));
        }
    }
    let families: BTreeSet<Family> = rules.tables().iter().map(|&table| Family::of(rules, table)).collect();
    let mut found = BTreeSet::new();
    for folder in families.iter().map(|family| directory.root().join(family.to_string())) {
        found.extend(names_in(&folder).map_err(Error::io("read", &folder))?.iter().map(|name| folder.join(name)));
    }
    let stray = |path: &PathBuf| Some(Fault::new(path, Problem::Stray, why_stray(directory, rules, path)?));
    Ok(found.difference(&needed).filter_map(stray).collect())
}

/// A sound table is never stray: it may be part of a game that was copied here.
fn why_stray(directory: &Directory, rules: Rules, path: &Path) -> Option<String> {
    let name = path.file_name()?.to_string_lossy();
    split_file_name(&name)?;
    let Some((table, metric)) = parse_file_name(&name) else { return Some("no table has its name".into()) };
    if directory.path(rules, table, metric) != path {
        // These rules would look elsewhere for such a table, so the file is not theirs to judge.
        return None;
    }
    let fault = Fault::of(path, directory.open(rules, table, metric).err()?);
    matches!(fault.problem, Problem::Damaged | Problem::Foreign).then_some(fault.reason)
}
