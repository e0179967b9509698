//! Which games a directory holds, whole or in part.

use std::collections::BTreeSet;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use morris_db::storage::{Directory, Family};
use morris_db::{Error, Metric, Metrics};
use morris_game::{Rules, Scope, Side, Table};

/// The games of a directory.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Inventory {
    /// The games that were solved there, the presets that it holds whole, and a game for any other tables.
    pub games: Vec<Rules>,
    /// The folders, and the list of games, that could not be read.
    pub unreadable: Vec<PathBuf>,
}

impl Inventory {
    /// Looks at the names of the files, and opens only those that no known game accounts for.
    ///
    /// # Errors
    ///
    /// If the directory itself is there and cannot be read.
    pub fn new(directory: &Directory) -> Result<Self, Error> {
        let mut inventory = Self::default();
        let stored = inventory.stored_tables(directory.root())?;
        match directory.games() {
            Ok(games) => games.into_iter().for_each(|rules| inventory.add(rules)),
            Err(Error::Io { path, .. }) => inventory.unreadable.push(path),
            Err(error) => return Err(error),
        }
        for (_, rules) in Rules::presets() {
            if rules.tables().iter().all(|&table| stored.contains(&(table, Family::of(rules, table).to_string()))) {
                inventory.add(rules);
            }
        }
        // The tables nearest the start say most about their game, and account for the others.
        for (table, folder) in stored.iter().rev() {
            if !inventory.games.iter().any(|&rules| keeps_in(rules, *table, folder)) {
                let opens = |&rules: &Rules| matches!(directory.open(rules, *table, Metric::Results), Ok(Some(_)));
                inventory.games.extend(likeliest_game(*table, folder).filter(opens));
            }
        }
        Ok(inventory)
    }

    fn add(&mut self, rules: Rules) {
        if !self.games.contains(&rules) {
            self.games.push(rules);
        }
    }

    /// Each table that has a file of results, with the name of its folder.
    fn stored_tables(&mut self, root: &Path) -> Result<BTreeSet<(Table, String)>, Error> {
        let mut stored = BTreeSet::new();
        let folders = names_in(root).map_err(Error::io("read", root))?;
        for folder in folders.into_iter().filter(|name| name.starts_with("board") && root.join(name).is_dir()) {
            let Ok(names) = names_in(&root.join(&folder)) else {
                self.unreadable.push(root.join(folder));
                continue;
            };
            let results =
                names.iter().filter_map(|name| parse_file_name(name)).filter(|file| file.1 == Metric::Results);
            stored.extend(results.map(|(table, _)| (table, folder.clone())));
        }
        Ok(stored)
    }
}

/// The tables of `rules` whose file of `metric` is there only for the sake of another game in the directory.
///
/// Two games may share a table and not all that it leads to. A file of lengths is then whole for the game that it was solved
/// for, and is no sign that the other lacks any.
///
/// # Errors
///
/// If the directory cannot be read.
pub fn borrowed(directory: &Directory, rules: Rules, metric: Metric) -> Result<Vec<Table>, Error> {
    let having = |game: Rules| -> BTreeSet<Table> {
        let has = |&table: &Table| !metric.has_file(game, table) || directory.path(game, table, metric).exists();
        game.tables().iter().copied().filter(has).collect()
    };
    let is_whole = |game: Rules, having: &BTreeSet<Table>, table: Table| {
        game.closure([table]).iter().all(|needed| having.contains(needed))
    };
    let own = having(rules);
    if Metrics::needed(rules).contains(metric) || own.len() == rules.tables().len() {
        return Ok(Vec::new());
    }
    let mut doubtful: Vec<Table> = own.iter().copied().filter(|&table| metric.has_file(rules, table)).collect();
    doubtful.retain(|&table| !is_whole(rules, &own, table));
    let mut borrowed = Vec::new();
    for other in Inventory::new(directory)?.games {
        let theirs = having(other);
        let path = |game: Rules, table: Table| directory.path(game, table, metric);
        let is_shared = |table: Table| other.has_table(table) && path(other, table) == path(rules, table);
        borrowed.extend(doubtful.extract_if(.., |&mut table| is_shared(table) && is_whole(other, &theirs, table)));
    }
    Ok(borrowed)
}

/// The fewest tables to name in a solve so that it covers all of `tables`, or none if that is the whole game.
pub fn roots(rules: Rules, tables: &[Table]) -> Vec<Table> {
    let mut sorted = tables.to_vec();
    sorted.sort_unstable_by_key(|table| std::cmp::Reverse((table.mover_hand + table.waiter_hand, table.on_board())));
    let (mut roots, mut covered) = (Vec::new(), Vec::new());
    for table in sorted {
        if covered.binary_search(&table).is_err() {
            roots.push(table);
            covered = rules.closure(roots.iter().copied());
        }
    }
    if covered == rules.tables() { Vec::new() } else { roots }
}

/// The names in a folder, and none if there is no such folder.
pub(crate) fn names_in(folder: &Path) -> io::Result<Vec<String>> {
    match folder.read_dir() {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(Vec::new()),
        entries => entries?.map(|entry| Ok(entry?.file_name().to_string_lossy().into())).collect(),
    }
}

/// The metric that a file's name ends in, and what stands before that.
pub(crate) fn split_file_name(name: &str) -> Option<(&str, Metric)> {
    let (stem, ending) = name.rsplit_once('.')?;
    Some((stem, Metrics::ALL.iter().find(|metric| metric.to_string() == ending)?))
}

/// What a file holds by its name, such as `4-3.results`.
pub(crate) fn parse_file_name(name: &str) -> Option<(Table, Metric)> {
    let (stem, metric) = split_file_name(name)?;
    Some((stem.parse().ok().filter(|table: &Table| table.to_string() == stem)?, metric))
}

fn keeps_in(rules: Rules, table: Table, folder: &str) -> bool {
    let is_its_folder = |scope: Scope| Family::of(rules.with_scope(scope), table).to_string() == folder;
    rules.has_table(table) && (is_its_folder(Scope::WithinBound) || is_its_folder(Scope::All))
}

/// A game that keeps `table` in `folder`: a preset, one with a preset's hands, or else the least.
fn likeliest_game(table: Table, folder: &str) -> Option<Rules> {
    let presets = Rules::presets().map(|(_, rules)| rules);
    let same_board =
        presets.clone().filter(|rules| folder.starts_with(&format!("board{}", rules.board().points().len())));
    let usual_hands = same_board.map(|rules| [Side::White, Side::Black].map(|side| rules.stones(side)));
    let least = [table.mover + table.mover_hand, table.waiter + table.waiter_hand];
    let equal_hands = (least[0].max(least[1])..=12).map(|stones| [stones; 2]);
    let any_hands = (3..=12).flat_map(|white| (3..=12).map(move |black| [white, black]));
    let others = usual_hands.chain(equal_hands).chain(any_hands).filter_map(|hands| Family::rules_of(folder, hands));
    presets.chain(others).find(|&rules| keeps_in(rules, table, folder))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_table_and_its_folder_suggest_a_game() {
        for (table, folder, game) in [
            ("4-3", "board24", Some("nine")),
            ("0-0+5-5", "board24", Some("nine,stones=5")),
            ("0-0+5-3", "board16-noflying", Some("six,stones=5:3")),
            ("4-4+1-1", "board24-double", Some("tournament")),
            ("4-4", "board24-never-pass-limit30", Some("nine,from-mills=never,blocked=pass,no-capture-limit=30")),
            ("4-4", "board24-double", None),
            ("4-4", "board25", None),
        ] {
            assert_eq!(likeliest_game(table.parse().unwrap(), folder), game.map(|game| game.parse().unwrap()));
        }
    }

    #[test]
    fn the_roots_of_some_tables_cover_them() {
        let rules = Rules::default();
        let named = ["5-4", "7-3"].map(|table| table.parse().unwrap());
        let found = roots(rules, &rules.closure(named));
        assert_eq!((found.len(), rules.closure(found)), (2, rules.closure(named)));
        assert_eq!(roots(rules, rules.tables()), []);
    }
}
