//! Plays each level of the opponent against the one below, and level 1 against a beginner and against chance.
//!
//! ```text
//! cargo run --release -p morris-engine --example levels -- DIRECTORY RULES GAMES [PLAYER...]
//! ```
//!
//! Each pair plays GAMES games, changing colour every game, with draws at the third repetition and after 100 plies
//! without a capture. The games are seeded, so the counts repeat. Naming players, such as `beginner 1 7`, plays only
//! the matches in which they should be the stronger. The run fails if one of them does not win its match.

use std::error::Error;
use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::process::ExitCode;

use fastrand::Rng;
use morris_db::Database;
use morris_engine::game::{CUSTOMARY_LIMIT, Game};
use morris_engine::level::Level;
use morris_engine::opponent::Opponent;
use morris_game::{Move, Position, Side};

/// How often the beginner notices that the other side is about to close a mill.
const ATTENTION: f64 = 0.5;

type Fallible<T> = Result<T, Box<dyn Error>>;

#[derive(Clone, Copy)]
enum Player {
    /// Any legal move.
    Chance,
    /// Closes a mill when it can, stops the other side's when it notices, and otherwise plays any move.
    Beginner,
    Level(Level),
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
    let [directory, rules, games, named @ ..] = args.as_slice() else {
        return Err("usage: levels DIRECTORY RULES GAMES [PLAYER...]".into());
    };
    let (db, start) = (Database::open(directory)?, Position::start(rules.parse()?));
    let games: u64 = games.parse().ok().filter(|&n| n > 0).ok_or(format!("{games:?} is not a number of games"))?;

    let first = Player::Level(Level::BEGINNER);
    let mut pairs = vec![(first, Player::Chance), (Player::Beginner, first)];
    for number in 2..=Level::PERFECT.number() {
        pairs.push((Player::Level(Level::new(number)?), Player::Level(Level::new(number - 1)?)));
    }
    if let Some(unknown) = named.iter().find(|&name| pairs.iter().all(|(stronger, _)| stronger.name() != *name)) {
        return Err(format!("{unknown:?} is not a player: they are beginner, and 1 to 10").into());
    }
    pairs.retain(|(stronger, _)| named.is_empty() || named.contains(&stronger.name()));

    let mut out = io::stdout();
    let mut all_won = true;
    writeln!(out, "player    against    won  drawn   lost")?;
    for (stronger, weaker) in pairs {
        let [won, drawn, lost] = play_match(&db, start, stronger, weaker, games)?;
        writeln!(out, "{:9} {:7} {won:6} {drawn:6} {lost:6}", stronger.name(), weaker.name())?;
        all_won &= won > lost;
    }
    if all_won { Ok(()) } else { Err("a player did not beat the one below it".into()) }
}

/// The wins, draws and losses of `player`. A game's number is its seed.
fn play_match(db: &Database, start: Position, player: Player, other: Player, games: u64) -> Fallible<[u32; 3]> {
    let [mut won, mut drawn, mut lost] = [0; 3];
    for number in 0..games {
        let side = if number.is_multiple_of(2) { Side::White } else { Side::Black };
        let (opponent, mut rng) = (Opponent::new(db, &start, number)?, Rng::with_seed(number));
        let mut game = Game::new(start);
        let ending = loop {
            if let Some(ending) = game.ending(NonZeroUsize::new(CUSTOMARY_LIMIT)) {
                break ending;
            }
            let position = game.position();
            let mv = match if position.to_move() == side { player } else { other } {
                Player::Chance => rng.choice(position.moves()),
                Player::Beginner => beginners_move(&position, &mut rng),
                Player::Level(level) => opponent.with_level(level).choose(&game)?.map(|choice| choice.mv),
            };
            game.play(mv.ok_or("no move in a game that has not ended")?)?;
        };
        match ending.winner() {
            None => drawn += 1,
            Some(winner) if winner == side => won += 1,
            Some(_) => lost += 1,
        }
    }
    Ok([won, drawn, lost])
}

fn beginners_move(position: &Position, rng: &mut Rng) -> Option<Move> {
    let is_attentive = rng.f64() < ATTENTION;
    let mut successors = position.successors();
    rng.shuffle(&mut successors);
    let is_safe = |next: &Position| next.moves().iter().all(|reply| !reply.is_capture());
    let best = successors.into_iter().max_by_key(|(mv, next)| (mv.is_capture(), is_attentive && is_safe(next)));
    best.map(|(mv, _)| mv)
}

impl Player {
    fn name(self) -> String {
        match self {
            Self::Chance => "chance".into(),
            Self::Beginner => "beginner".into(),
            Self::Level(level) => level.to_string(),
        }
    }
}
