//! How much of each game a directory holds.

use morris_db::storage::Directory;
use morris_db::{Error, Form, Index, Metric, Metrics};
use morris_game::{Rules, Table};
use serde::Serialize;

use crate::inventory::Inventory;

/// A directory and the games in it.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct List {
    /// Its path.
    pub directory: String,
    /// Its [games](Inventory::games).
    pub games: Vec<Game>,
    /// The folders, and the list of games, that could not be read.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub unreadable: Vec<String>,
}

/// How much of one game a directory holds. Files that games share count for each of them.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Game {
    /// Its rules.
    pub rules: String,
    /// Whether every table is solved.
    pub complete: bool,
    /// Whether every table has its plies too.
    pub plies: bool,
    /// Whether it is complete, and every table in which play can cycle has its distances.
    pub distances: bool,
    /// Whether it is complete, and every such table has its distances or its finishing distances.
    pub finishing: bool,
    /// The tables that the game has.
    pub tables: usize,
    /// Those that have their results, and under a limit their distances.
    pub tables_solved: usize,
    /// Those that have plies.
    pub tables_with_plies: usize,
    /// Those that have a file of distances.
    pub tables_with_distances: usize,
    /// The files that are there and cannot be used: damaged, foreign, too new or unreadable.
    pub bad_files: usize,
    /// The size of the whole game, up to symmetry.
    pub positions: u64,
    /// The size of its files.
    pub bytes: u64,
    /// The name of their form, or `mixed`, unless there are no files.
    pub compression: Option<String>,
}

impl List {
    /// Reads the headers of all files.
    ///
    /// # Errors
    ///
    /// If the directory itself cannot be read. A bad file is only counted.
    pub fn new(directory: &Directory) -> Result<Self, Error> {
        let Inventory { games, unreadable } = Inventory::new(directory)?;
        Ok(Self {
            directory: directory.root().display().to_string(),
            games: games.into_iter().map(|rules| Game::new(directory, rules)).collect(),
            unreadable: unreadable.iter().map(|path| path.display().to_string()).collect(),
        })
    }
}

impl Game {
    fn new(directory: &Directory, rules: Rules) -> Self {
        let tables = rules.tables();
        let mut game = Self { rules: rules.to_string(), tables: tables.len(), ..Self::default() };
        let mut forms = Vec::new();
        let mut finishing_tables = 0;
        for &table in tables {
            let usable = game.count_files(directory, rules, table, &mut forms);
            let has = |metric: Metric| usable.contains(Metric::Results) && usable.contains(metric);
            game.positions += Index::classes(rules, table);
            game.tables_solved += usize::from(Metrics::needed(rules).files(rules, table).all(has));
            game.tables_with_plies += usize::from(has(Metric::Plies));
            game.tables_with_distances += usize::from(has(Metric::Distances));
            finishing_tables += usize::from(has(Metric::Distances) || has(Metric::Finishing));
        }
        let cycling = tables.iter().filter(|&&table| Metric::Distances.has_file(rules, table)).count();
        game.complete = game.tables_solved == game.tables;
        game.plies = game.tables_with_plies == game.tables;
        game.distances = game.complete && game.tables_with_distances == cycling;
        game.finishing = game.complete && finishing_tables == cycling;
        forms.dedup();
        game.compression = if forms.len() > 1 { Some("mixed".into()) } else { forms.first().map(Form::to_string) };
        game
    }

    /// Adds a table's files to the size or to the bad ones, and gives the metrics of those that open.
    fn count_files(&mut self, directory: &Directory, rules: Rules, table: Table, forms: &mut Vec<Form>) -> Metrics {
        let mut usable = Metrics::NONE;
        for metric in Metrics::ALL.files(rules, table) {
            match directory.open(rules, table, metric) {
                Ok(None) => {}
                Ok(Some(file)) => {
                    self.bytes += file.bytes();
                    forms.push(file.header().form);
                    usable = usable.with(metric);
                }
                Err(_) => self.bad_files += 1,
            }
        }
        usable
    }
}
