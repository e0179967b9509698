//! `morris play`: a game against the opponent, typed at a terminal or piped in.

mod contest;
mod request;
mod saving;

use std::io::{self, IsTerminal, Write};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use morris_api::{Failure, Kind};
use morris_db::shown;
use morris_engine::advice::Advice;
use morris_engine::game::{CUSTOMARY_LIMIT, Game};
use morris_engine::level::Level;
use morris_engine::practice::won_position;
use morris_game::notation::{self, Lines};
use morris_game::{Rules, Side, Table};
use serde_json::json;

use self::contest::{Contest, Terms};
use self::request::{HELP, Request};
use self::saving::Files;
use crate::context::Context;
use crate::{drawing, first_run};

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    /// Moves from the start, `WHITE BLACK [HANDS] SIDE`, a FEN or a game record to go on with [default: the start]
    #[arg(value_name = "POSITION")]
    position: Vec<String>,
    /// Practise an ending: begin in a random position of this table, such as 6-4, that the side to move wins
    #[arg(long, value_name = "TABLE", conflicts_with = "position")]
    ending: Option<Table>,
    /// Your colour [default: the side to move]
    #[arg(long, value_name = "COLOUR", ignore_case = true, aliases = ["colour", "color"])]
    side: Option<Colour>,
    /// Fix the opponent's choices among equal moves, so that a game repeats [default: a new one]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// The opponent's strength, from 1, a beginner, to 10, which is perfect
    #[arg(long, value_name = "N", default_value_t)]
    level: Level,
    /// Draw the game after so many plies without a capture or a placement; 0 for never [default: the limit of the
    /// rules, or 100]
    #[arg(long, value_name = "PLIES")]
    no_capture_limit: Option<usize>,
    /// Keep the game's record in this new file, up to date after every move
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum Colour {
    White,
    Black,
}

pub(crate) fn run(args: Args, context: &Context) -> Result<(), Failure> {
    let (level, seed) = (args.level, args.seed.unwrap_or_else(|| fastrand::u32(..).into()));
    let db = context.database()?;
    let game = match args.ending {
        Some(table) => {
            first_run::offer_a_solve(&[table], context)?;
            Game::new(won_position(&db, context.rules, table, seed)?)
        }
        None => opening(&args.position, context)?,
    };
    if level.needs_tables() {
        first_run::offer_a_solve(&[game.position().table()], context)?;
    }
    let player = match args.side {
        Some(Colour::White) => Side::White,
        Some(Colour::Black) => Side::Black,
        None => game.position().to_move(),
    };
    let no_capture_limit = agreed_limit(args.no_capture_limit, context.rules)?;
    let contest = Contest::new(&db, game, Terms { player, level, seed, no_capture_limit })?;
    if let Some(advice) = Advice::of(&db, &contest.position())? {
        context.note(advice);
    }
    let mut dialogue = Dialogue {
        contest,
        // With `--json`, standard output is for the one value at the end.
        out: if context.json { Box::new(io::stderr()) } else { Box::new(io::stdout()) },
        files: Files::default(),
        kept_in: args.save,
    };
    dialogue.keep()?;
    writeln!(dialogue.out, "You play {player} against level {level}, with seed {seed}. Type a move, or help.")?;
    let played = dialogue.converse();

    // However the game broke off, its record is not lost.
    let (kept, record) = (dialogue.keep(), dialogue.contest.record());
    if context.json && played.is_ok() && kept.is_ok() {
        let json = json!({
            "rules": context.rules.to_string(),
            "seed": seed,
            "level": level.number(),
            "position": record.start().to_string(),
            "moves": record.moves().iter().map(ToString::to_string).collect::<Vec<_>>(),
            "score": record.tag("Result"),
            "record": record.to_string(),
        });
        return context.answer(&json, "");
    }
    let shown = writeln!(dialogue.out, "\n{record}");
    kept.and(played).and(shown.map_err(Failure::from))
}

/// The limit that the flag adds to the rules. There is one clock, so it cannot have two limits.
fn agreed_limit(flag: Option<usize>, rules: Rules) -> Result<Option<NonZeroUsize>, Failure> {
    match (flag, rules.no_capture_limit()) {
        (_, None) => Ok(NonZeroUsize::new(flag.unwrap_or(CUSTOMARY_LIMIT))),
        (Some(flag), Some(limit)) if flag != usize::from(limit) => Err(Failure::input(format!(
            "--no-capture-limit {flag} and the rules' no-capture-limit={limit} set the same limit: give one of them"
        ))),
        (_, Some(_)) => Ok(None),
    }
}

/// The game so far: moves that lead to the position stay part of it.
fn opening(words: &[String], context: &Context) -> Result<Game, Failure> {
    let position = context.position(words)?;
    let record = notation::read_record(context.rules, words.join(" ").trim());
    Ok(record.map_or_else(|_| Game::new(position), |(record, _)| Game::from(&record)))
}

/// The talk with the player.
struct Dialogue<'a> {
    contest: Contest<'a>,
    out: Box<dyn Write>,
    files: Files,
    /// The file that `--save` named.
    kept_in: Option<PathBuf>,
}

impl Dialogue<'_> {
    /// Goes on until `quit` or the end of the input, so that a finished game can still be saved or taken back.
    fn converse(&mut self) -> Result<(), Failure> {
        let mut lines = Lines::new(io::stdin());
        self.advance()?;
        loop {
            write!(self.out, "{}> ", self.contest.prompt())?;
            self.out.flush()?;
            let Some(line) = lines.next() else { return Ok(writeln!(self.out)?) };
            let line = match line?.text {
                Ok(line) => line,
                Err(error) => {
                    complain(&Failure::input(error.message()))?;
                    continue;
                }
            };
            if !io::stdin().is_terminal() {
                writeln!(self.out, "{}", notation::printable(&line))?;
            }
            match Request::read(line.trim()) {
                Request::Quit => return Ok(()),
                request => match self.obey(request) {
                    Err(failure) if failure.kind == Kind::Input => complain(&failure)?,
                    done => done?,
                },
            }
        }
    }

    fn obey(&mut self, request: Request) -> Result<(), Failure> {
        match request {
            Request::Move(text) => self.contest.play(text).and_then(|()| self.advance())?,
            Request::Resign => self.contest.resign().and_then(|()| self.advance())?,
            Request::Undo => {
                let undone = self.contest.undo()?;
                writeln!(self.out, "Taken back: {undone}")?;
                self.advance()?;
            }
            Request::Hint => match self.contest.hint() {
                // The lower levels play without the tables that a hint needs.
                Err(failure) if failure.kind == Kind::Missing => complain(&failure)?,
                hint => writeln!(self.out, "{}", hint?)?,
            },
            Request::Moves => writeln!(self.out, "{}", self.contest.legal_moves()?)?,
            Request::Board => self.show()?,
            Request::Save(path) => self.save(path)?,
            Request::Help => writeln!(self.out, "{HELP}")?,
            Request::Quit | Request::Nothing => {}
        }
        Ok(())
    }

    /// After any change to the game: lets the opponent answer, keeps the record, and shows how things stand.
    fn advance(&mut self) -> Result<(), Failure> {
        let side = self.contest.position().to_move();
        let answer = self.contest.answer()?;
        self.keep().or_else(|failure| complain(&failure))?;
        if let Some(mv) = answer {
            writeln!(self.out, "{side} plays {mv}")?;
        }
        self.show()
    }

    fn show(&mut self) -> Result<(), Failure> {
        writeln!(self.out, "\n{}\n", drawing::board(&self.contest.position()))?;
        if let Some(end) = self.contest.end() {
            writeln!(self.out, "{end}. You can still undo, save FILE or quit.")?;
        } else if self.contest.must_pass() {
            writeln!(self.out, "You cannot move: type pass.")?;
        }
        Ok(())
    }

    /// A file that cannot be written does not end the game: the player can name another.
    fn save(&mut self, path: Option<&Path>) -> Result<(), Failure> {
        let path = path.or(self.kept_in.as_deref()).ok_or_else(|| Failure::input("name a file: save FILE"))?;
        match self.files.save(path, &self.contest.record().to_pgn(&[])) {
            Ok(()) => Ok(writeln!(self.out, "Saved to {}", shown(path))?),
            Err(failure) => complain(&failure),
        }
    }

    fn keep(&mut self) -> Result<(), Failure> {
        self.kept_in.as_ref().map_or(Ok(()), |path| self.files.save(path, &self.contest.record().to_pgn(&[])))
    }
}

fn complain(failure: &Failure) -> Result<(), Failure> {
    Ok(writeln!(io::stderr(), "error: {failure}")?)
}
