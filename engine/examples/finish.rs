//! Measures how many wins the opponent finishes against the longest defence.
//!
//! ```text
//! cargo run --release -p morris-engine --example finish -- TABLES DEFENCE RULES GAMES
//! ```
//!
//! The opponent has the directory TABLES. The defence has the directory DEFENCE, which may be the same one, and delays
//! by plies if it has them, and else by distances. Games begin in random wins of any length. Every second one has six
//! stones against four or five, if the game has such tables, since those wins are the hardest to finish. The others
//! are from all tables whose plies or distances the defence has, each position being equally likely.
//!
//! The games are seeded, so the counts repeat. The run fails unless every win is finished.

use std::error::Error;
use std::io::{self, Write};
use std::process::ExitCode;
use std::time::{Duration, Instant};

use fastrand::Rng;
use morris_db::{Database, Metric};
use morris_engine::game::{Ending, Game};
use morris_engine::opponent::Opponent;
use morris_game::{Outcome, Position, Rules, Setup, Table};

/// The plies after which a game counts as unfinished. Results alone may wander for ever without a repetition.
const MOST_PLIES: usize = 1000;
/// The random positions that are tried for one game before the tables are taken to hold no win.
const MOST_TRIES: usize = 1_000_000;

type Fallible<T> = Result<T, Box<dyn Error>>;
/// Tables, each with its number of positions.
type Tables = Vec<(Table, f64)>;

#[derive(Default)]
struct Tally {
    /// The plies of each finished game.
    finished: Vec<usize>,
    moves: u32,
    thinking: Duration,
    slowest: Duration,
}

fn main() -> ExitCode {
    if let Err(error) = run() {
        eprintln!("error: {error}");
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}

fn run() -> Fallible<()> {
    let args: Vec<String> = std::env::args().skip(1).collect();
    let [tables, defence, rules, games] = args.as_slice() else {
        return Err("usage: finish TABLES DEFENCE RULES GAMES".into());
    };
    let (db, defence, rules) = (Database::open(tables)?, Database::open(defence)?, rules.parse()?);
    let games: usize = games.parse().ok().filter(|&n| n > 0).ok_or(format!("{games:?} is not a number of games"))?;

    let all = tables_with_lengths(&defence, rules)?;
    let hardest: Tables = all.iter().copied().filter(|&(table, _)| is_six_against_four_or_five(table)).collect();
    let mut rng = Rng::with_seed(0);
    let (mut out, mut tally) = (io::stdout(), Tally::default());
    for number in 0..games {
        let tables = if number % 2 == 1 && !hardest.is_empty() { &hardest } else { &all };
        let start = random_win(&defence, rules, tables, &mut rng)?;
        let game = play(&db, &defence, start, &mut tally)?;
        if game.ending(None) == Some(Ending::Won(start.to_move())) {
            tally.finished.push(game.moves().len());
        } else {
            writeln!(out, "unfinished: {start} became {} in {} plies", game.position(), game.moves().len())?;
        }
    }

    let Tally { finished, moves, thinking, slowest } = tally;
    let hard_games = if hardest.is_empty() { 0 } else { games / 2 };
    writeln!(
        out,
        "finished {} of {games} wins; {hard_games} began as six stones against four or five",
        finished.len()
    )?;
    if let Some(longest) = finished.iter().max() {
        let mean = finished.iter().sum::<usize>() as f64 / finished.len() as f64;
        writeln!(out, "they took {mean:.1} plies on average, and {longest} at most")?;
    }
    writeln!(out, "a move took {:.1?} on average, and {slowest:.1?} at most", thinking / moves.max(1))?;
    if finished.len() < games {
        return Err("not every win was finished".into());
    }
    Ok(())
}

fn play(db: &Database, defence: &Database, start: Position, tally: &mut Tally) -> Fallible<Game> {
    let opponent = Opponent::new(db, &start, 0)?;
    let mut game = Game::new(start);
    while game.ending(None).is_none() && game.moves().len() < MOST_PLIES {
        if game.position().to_move() != start.to_move() {
            let (longest, answer) = defence.answers(&game.position())?[0];
            if answer.value.outcome() != Outcome::Loss {
                return Err(format!("the win was given up:\n{}", game.record()).into());
            }
            game.play(longest)?;
            continue;
        }
        let began = Instant::now();
        let choice = opponent.choose(&game)?.ok_or("no move in a game that has not ended")?;
        tally.thinking += began.elapsed();
        tally.slowest = tally.slowest.max(began.elapsed());
        tally.moves += 1;
        game.play(choice.mv)?;
    }
    Ok(game)
}

fn is_six_against_four_or_five(table: Table) -> bool {
    matches!(table, Table { mover: 6, waiter: 4 | 5, mover_hand: 0, waiter_hand: 0 })
}

/// The tables from which on plies or distances are stored.
fn tables_with_lengths(db: &Database, rules: Rules) -> Fallible<Tables> {
    let ways = |of: u8, chosen: u8| (0..chosen).map(|i| f64::from(of - i) / f64::from(i + 1)).product::<f64>();
    let points = rules.board().all().len();
    let mut tables = Vec::new();
    for &table in rules.tables() {
        let stored = db.metrics(&random_position(rules, table, &mut Rng::with_seed(0))?)?;
        if stored.contains(Metric::Plies) || stored.contains(Metric::Distances) {
            tables.push((table, ways(points, table.mover) * ways(points - table.mover, table.waiter)));
        }
    }
    Ok(tables)
}

fn random_win(db: &Database, rules: Rules, tables: &Tables, rng: &mut Rng) -> Fallible<Position> {
    let total: f64 = tables.iter().map(|&(_, positions)| positions).sum();
    for _ in 0..MOST_TRIES {
        let mut rest = rng.f64() * total;
        let found = tables.iter().find(|&&(_, positions)| {
            rest -= positions;
            rest <= 0.0
        });
        let &(table, _) = found.or(tables.last()).ok_or("DEFENCE holds neither plies nor distances of this game")?;
        let position = random_position(rules, table, rng)?;
        if db.outcome(&position)? == Outcome::Win {
            return Ok(position);
        }
    }
    Err("these tables have next to no wins".into())
}

/// A position of `table`. Tables know no colours, so White may always be the side to move.
fn random_position(rules: Rules, table: Table, rng: &mut Rng) -> Fallible<Position> {
    let mut points = rules.board().points().to_vec();
    rng.shuffle(&mut points);
    let (mover, waiter) = points[..table.on_board().into()].split_at(table.mover.into());
    let stones = [mover, waiter].map(|points| points.iter().copied().collect());
    Ok(Position::new(rules, Setup { stones, hands: [table.mover_hand, table.waiter_hand], ..Setup::default() })?)
}
