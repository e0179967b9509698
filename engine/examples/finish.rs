//! Measures how many wins the opponent finishes from results alone, against the longest defence.
//!
//! ```text
//! cargo run --release -p morris-engine --example finish -- RESULTS PLIES RULES GAMES
//! ```
//!
//! The opponent has the directory RESULTS, which must hold nothing more. The defence has the directory PLIES. Games
//! begin in random wins of 15 to 61 plies, each such position of the tables in PLIES being equally likely. They are
//! seeded, so the counts repeat. The run fails if a win is given up, or if over 5 in 100 last beyond 200 plies.

use std::error::Error;
use std::io::{self, Write};
use std::ops::RangeInclusive;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use fastrand::Rng;
use morris_db::{Database, Metric};
use morris_engine::game::Game;
use morris_engine::opponent::Opponent;
use morris_game::{Outcome, Position, Rules, Setup, Table};

const SHORTEST_WINS: RangeInclusive<u16> = 15..=61;
const MOST_PLIES: usize = 200;
/// The random positions that are tried for one game before the tables are taken to hold no such win.
const MOST_TRIES: usize = 1_000_000;

type Fallible<T> = Result<T, Box<dyn Error>>;

#[derive(Default)]
struct Tally {
    finished: u32,
    /// The plies of the finished games, as they were played and at their shortest.
    played: usize,
    shortest: usize,
    moves: u32,
    probes: usize,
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
    let [results, plies, rules, games] = args.as_slice() else {
        return Err("usage: finish RESULTS PLIES RULES GAMES".into());
    };
    let (results, plies, rules) = (Database::open(results)?, Database::open(plies)?, rules.parse()?);
    let games: u32 = games.parse().ok().filter(|&n| n > 0).ok_or(format!("{games:?} is not a number of games"))?;

    let mut rng = Rng::with_seed(0);
    let tables = tables_with_plies(&plies, rules)?;
    let (mut out, mut tally) = (io::stdout(), Tally::default());
    for _ in 0..games {
        let (start, shortest) = random_win(&plies, rules, &tables, &mut rng)?;
        let game = play(&results, &plies, start, &mut tally)?;
        let end = game.position();
        if end.ended().is_some() {
            tally.finished += 1;
            tally.played += game.moves().len();
            tally.shortest += usize::from(shortest);
        } else {
            writeln!(out, "unfinished: {start}, a win in {shortest}, became {end}, a {}", plies.value(&end)?)?;
        }
    }

    let Tally { finished, played, shortest, moves, probes, thinking, slowest } = tally;
    let [played, shortest] = [played, shortest].map(|sum| sum as f64 / f64::from(finished));
    writeln!(out, "finished {finished} of {games}, in a mean of {played:.1} plies where {shortest:.1} would do")?;
    let (probes, mean) = (probes / moves as usize, thinking / moves);
    writeln!(out, "a move took {probes} probes and {mean:.1?} on average, and {slowest:.1?} at most")?;
    if u64::from(finished) * 100 < u64::from(games) * 95 {
        return Err("fewer than 95 in 100 were finished".into());
    }
    Ok(())
}

fn play(results: &Database, plies: &Database, start: Position, tally: &mut Tally) -> Fallible<Game> {
    let opponent = Opponent::new(results, &start, 0)?;
    let mut game = Game::new(start);
    while game.ending(None).is_none() && game.moves().len() < MOST_PLIES {
        if game.position().to_move() != start.to_move() {
            let (longest, value) = plies.exact_moves(&game.position())?[0];
            if value.outcome() != Outcome::Loss {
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
        tally.probes += choice.probes;
        if choice.value.plies().is_some() && results.metrics(&start)?.contains(Metric::Plies) {
            return Err("RESULTS holds plies as well".into());
        }
        game.play(choice.mv)?;
    }
    Ok(game)
}

/// The tables that have plies, each with its number of positions.
fn tables_with_plies(db: &Database, rules: Rules) -> Fallible<Vec<(Table, f64)>> {
    let ways = |of: u8, chosen: u8| (0..chosen).map(|i| f64::from(of - i) / f64::from(i + 1)).product::<f64>();
    let points = rules.board().all().len();
    let mut tables = Vec::new();
    for &table in rules.tables() {
        let any = random_position(rules, table, &mut Rng::with_seed(0))?;
        if db.metrics(&any)?.contains(Metric::Plies) {
            tables.push((table, ways(points, table.mover) * ways(points - table.mover, table.waiter)));
        }
    }
    Ok(tables)
}

fn random_win(db: &Database, rules: Rules, tables: &[(Table, f64)], rng: &mut Rng) -> Fallible<(Position, u16)> {
    let total: f64 = tables.iter().map(|&(_, positions)| positions).sum();
    for _ in 0..MOST_TRIES {
        let mut rest = rng.f64() * total;
        let found = tables.iter().find(|&&(_, positions)| {
            rest -= positions;
            rest <= 0.0
        });
        let &(table, _) = found.or(tables.last()).ok_or("PLIES holds no plies of this game")?;
        let position = random_position(rules, table, rng)?;
        if db.outcome(&position)? == Outcome::Win
            && let Some(plies) = db.exact_value(&position)?.plies().filter(|plies| SHORTEST_WINS.contains(plies))
        {
            return Ok((position, plies));
        }
    }
    Err("these tables have next to no wins of 15 to 61 plies".into())
}

/// A position of `table`. Tables know no colours, so White may always be the side to move.
fn random_position(rules: Rules, table: Table, rng: &mut Rng) -> Fallible<Position> {
    let mut points = rules.board().points().to_vec();
    rng.shuffle(&mut points);
    let (mover, waiter) = points[..table.on_board().into()].split_at(table.mover.into());
    let stones = [mover, waiter].map(|points| points.iter().copied().collect());
    Ok(Position::new(rules, Setup { stones, hands: [table.mover_hand, table.waiter_hand], ..Setup::default() })?)
}
