//! `morris rules`: the presets, the options and the boards.

use morris_api::Failure;
use morris_db::Index;
use morris_game::{Rules, Side};
use serde::Serialize;

use crate::context::Context;
use crate::{columns, drawing, units};

#[derive(Debug, clap::Args)]
pub(crate) struct Args {}

#[derive(Serialize)]
struct Answer {
    #[serde(flatten)]
    chosen: Game,
    presets: Vec<Game>,
    options: &'static [Setting],
}

#[derive(Serialize)]
struct Game {
    rules: String,
    points: usize,
    stones: [u8; 2],
    tables: usize,
    positions: u64,
    description: &'static str,
}

#[derive(Serialize)]
struct Setting {
    name: &'static str,
    /// The default comes first.
    values: &'static [&'static str],
    meaning: &'static str,
}

const DESCRIPTIONS: [(&str, &str); 7] = [
    ("nine", "Nine Men's Morris, as Gasser solved it"),
    ("tournament", "double-mill=2, as the world federation and PlayOK play"),
    ("lasker", "early-moves=yes"),
    ("twelve", "diagonals=yes; also called morabaraba"),
    ("six", "flying=no; links between the rings are not mills"),
    ("five", "flying=no; five-penny morris"),
    ("three", "diagonals=yes, flying=no"),
];

const SETTINGS: [Setting; 11] = [
    Setting {
        name: "stones",
        values: &["N", "W:B"],
        meaning: "The hands at the start, from 3 to 12. White moves first.",
    },
    Setting {
        name: "flying",
        values: &["yes", "no"],
        meaning: "A side with exactly three stones, board and hand together, moves to any empty point.",
    },
    Setting {
        name: "from-mills",
        values: &["if-no-other", "never", "always"],
        meaning: "When a stone in a mill may be taken. If no stone may be, a mill takes nothing.",
    },
    Setting {
        name: "double-mill",
        values: &["1", "2"],
        meaning: "The stones taken by a move that closes two or more mills.",
    },
    Setting {
        name: "diagonals",
        values: &["no", "yes"],
        meaning: "Corners are joined, for moves and for mills. Not on 16 points.",
    },
    Setting {
        name: "early-moves",
        values: &["no", "yes"],
        meaning: "A side with stones in hand may move instead of placing.",
    },
    Setting {
        name: "full-board",
        values: &["draw", "loss"],
        meaning: "The result for the side to move when no point is empty.",
    },
    Setting {
        name: "blocked",
        values: &["loss", "draw", "pass"],
        meaning: "What becomes of a side that has no legal move.",
    },
    Setting {
        name: "no-capture-limit",
        values: &["0", "N"],
        meaning: "The game is drawn after N plies without a capture or a placement. The fifty-move rule is 100.",
    },
    Setting {
        name: "same-stone",
        values: &["yes", "no"],
        meaning: "A side may move the same stone on two turns running.",
    },
    Setting {
        name: "reclosing",
        values: &["free", "two-moved"],
        meaning: "With two-moved, a mill that is opened and closed takes nothing until two of its stones have moved.",
    },
];

const PLAY: &str = "\
The sides place their stones in turn, and then slide them along the links. Three in a line
are a mill, which takes one of the other side's stones. The side to move loses with fewer
than three stones, or with no legal move. Endless play is a draw.

Choose a game with --rules PRESET[,option=value...], as in nine,flying=no,from-mills=never.";

pub(crate) fn run(_: Args, context: &Context) -> Result<(), Failure> {
    let presets = Rules::presets().map(|(_, rules)| Game::new(rules)).collect();
    let answer = Answer { chosen: Game::new(context.rules), presets, options: &SETTINGS };

    let mut rows = vec![columns::row(&["Preset", "Points", "Stones", "Tables", "Positions"])];
    rows.extend(answer.presets.iter().map(|game| {
        let [points, stones, tables] = [game.points, game.stones[0].into(), game.tables].map(|n| n.to_string());
        vec![game.rules.clone(), points, stones, tables, units::count(game.positions), game.description.into()]
    }));
    let option =
        |Setting { name, values, meaning }: &Setting| format!("\n  {name}={}\n      {meaning}", values.join("|"));
    let Game { rules, tables, positions, .. } = &answer.chosen;
    let paragraphs = [
        PLAY.into(),
        columns::aligned("lrrrrl", &rows),
        format!("Options, the default first:{}", SETTINGS.iter().map(option).collect::<String>()),
        boards(context.rules),
        format!("Chosen: {rules}, with {tables} tables and {} positions up to symmetry.", units::count(*positions)),
    ];
    context.answer(&answer, paragraphs.join("\n\n"))
}

impl Game {
    fn new(rules: Rules) -> Self {
        let name = rules.to_string();
        Self {
            description: DESCRIPTIONS.iter().find(|(preset, _)| *preset == name).map_or("", |(_, words)| words),
            rules: name,
            points: rules.board().points().len(),
            stones: [Side::White, Side::Black].map(|side| rules.stones(side)),
            tables: rules.tables().len(),
            positions: rules.tables().iter().map(|&table| Index::classes(rules, table)).sum(),
        }
    }
}

/// Each board of the presets and of the `chosen` rules, under the names of its games.
fn boards(chosen: Rules) -> String {
    let presets = Rules::presets().map(|(_, rules)| rules);
    let mut boards: Vec<(String, String)> = Vec::new();
    for rules in presets.clone().chain(presets.clone().all(|preset| preset != chosen).then_some(chosen)) {
        let drawn = drawing::empty_board(rules.board());
        match boards.iter_mut().find(|(_, known)| *known == drawn) {
            Some((names, _)) => *names = format!("{names}; {rules}"),
            None => boards.push((rules.to_string(), drawn)),
        }
    }
    boards.iter().map(|(names, drawn)| format!("{names}:\n\n{drawn}")).collect::<Vec<String>>().join("\n\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_is_explained_is_what_is_accepted() {
        assert!(Rules::presets().map(|(name, _)| name).eq(DESCRIPTIONS.map(|(name, _)| name)));
        let mut names = SETTINGS.map(|setting| setting.name);
        names.sort_unstable();
        assert!("nine,x=1".parse::<Rules>().unwrap_err().to_string().ends_with(&format!("are {}", names.join(", "))));
        for Setting { name, values, .. } in &SETTINGS[1..] {
            for (i, value) in values.iter().enumerate() {
                let value = value.replace('N', "100");
                assert_eq!(format!("nine,{name}={value}").parse::<Rules>().unwrap() == Rules::default(), i == 0);
            }
        }
    }
}
