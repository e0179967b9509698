//! The JSON of `list`.

use std::collections::BTreeSet;

use morris_db::storage::Directory;
use morris_db::{Error, Form, Index, Metric};
use morris_game::Rules;
use serde::Serialize;

use crate::failure::Failure;

/// A directory and the games in it.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct List {
    pub(crate) directory: String,
    pub(crate) games: Vec<Game>,
}

/// How much of one game a directory holds. Files that games share count for each of them.
#[derive(Clone, Debug, Default, Serialize)]
pub(crate) struct Game {
    pub(crate) rules: String,
    /// Whether every table has its results.
    pub(crate) complete: bool,
    /// Whether every table has its plies too.
    pub(crate) plies: bool,
    pub(crate) tables: usize,
    pub(crate) tables_solved: usize,
    pub(crate) tables_with_plies: usize,
    /// The files that are there and cannot be used: damaged, foreign or too new.
    pub(crate) bad_files: usize,
    /// The size of the whole game, up to symmetry.
    pub(crate) positions: u64,
    pub(crate) bytes: u64,
    /// `fast`, `small` or `mixed`, unless there are no files.
    pub(crate) compression: Option<String>,
}

impl List {
    /// The games that were solved in `directory`, and the presets that it holds whole although they were not.
    pub(crate) fn new(directory: &Directory) -> Result<Self, Failure> {
        let games = Self::rule_sets(directory)?.into_iter().map(|rules| Game::new(directory, rules));
        Ok(Self { directory: directory.root().display().to_string(), games: games.collect::<Result<_, _>>()? })
    }

    /// The rules of the list's games, for the price of few files.
    pub(crate) fn rule_sets(directory: &Directory) -> Result<Vec<Rules>, Failure> {
        let whole = |rules: &Rules| rules.tables().iter().all(|&t| directory.path(*rules, t, Metric::Results).exists());
        let mut games = directory.games()?;
        games.extend(Rules::presets().map(|(_, rules)| rules).filter(whole));
        let mut seen = BTreeSet::new();
        games.retain(|&rules| seen.insert(rules));
        Ok(games)
    }
}

impl Game {
    fn new(directory: &Directory, rules: Rules) -> Result<Self, Failure> {
        let mut game = Self { rules: rules.to_string(), tables: rules.tables().len(), ..Self::default() };
        let mut forms: Vec<Form> = Vec::new();
        for &table in rules.tables() {
            game.positions += Index::classes(rules, table);
            let mut usable = |metric: Metric| match directory.open(rules, table, metric) {
                Ok(None) => Ok(false),
                Ok(Some(file)) => {
                    game.bytes += file.bytes();
                    forms.push(file.header().form);
                    Ok(true)
                }
                Err(error @ Error::Io { .. }) => Err(error),
                Err(_) => {
                    game.bad_files += 1;
                    Ok(false)
                }
            };
            let (results, plies) = (usable(Metric::Results)?, usable(Metric::Plies)?);
            game.tables_solved += usize::from(results);
            game.tables_with_plies += usize::from(results && plies);
        }
        game.complete = game.tables_solved == game.tables;
        game.plies = game.tables_with_plies == game.tables;
        forms.dedup();
        game.compression = if forms.len() > 1 { Some("mixed".into()) } else { forms.first().map(Form::to_string) };
        Ok(game)
    }
}
