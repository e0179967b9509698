//! `morris uci`: the opponent as an engine, in Sanmill's dialect of UCI.

mod go;
mod options;
mod refusal;
mod search;
mod stage;
mod state;

use std::io::{self, Write};

use morris_api::{Failure, Kind};
use morris_db::Database;
use morris_engine::advice::Advice;
use morris_engine::opponent::Opponent;
use morris_game::notation::{Lines, Setting};

use self::go::Go;
use self::options::Options;
use self::refusal::Refusal;
use self::search::Search;
use self::stage::Stage;
use crate::context::Context;
use crate::drawing;

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    /// Fix the engine's choices among equal moves, so that a game repeats [default: a new seed for each game]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

pub(crate) fn run(args: Args, context: &Context) -> Result<(), Failure> {
    let mut engine = Engine {
        db: context.database()?,
        options: Options::new(context.rules, args.seed),
        position: Some(START.into()),
        withheld: None,
        out: io::stdout().lock(),
    };
    for line in Lines::new(io::stdin()) {
        let line = match line?.text {
            Ok(line) => line,
            Err(error) => {
                // It may have been a position, and no move must be given for the one before.
                engine.position = None;
                writeln!(engine.out, "info string error: {}", error.message())?;
                continue;
            }
        };
        let (command, rest) = line.trim().split_once(char::is_whitespace).unwrap_or((line.trim(), ""));
        if command == "quit" {
            break;
        }
        if let Err(failure) = engine.obey(command, rest) {
            writeln!(engine.out, "info string error: {failure}")?;
            // Without its tables the engine has no true answer, and a caller would wait for one for ever.
            if failure.kind != Kind::Input {
                return Err(failure);
            }
        }
    }
    engine.release()
}

const START: &str = "startpos";

struct Engine<W> {
    db: Database,
    options: Options,
    /// The words of the last `position`. They are read anew for each question, as options may have changed the rules.
    position: Option<String>,
    /// The answer to `go infinite` or `go ponder`, until it is called for.
    withheld: Option<String>,
    out: W,
}

impl<W: Write> Engine<W> {
    fn obey(&mut self, command: &str, rest: &str) -> Result<(), Failure> {
        match command {
            "" => {}
            "uci" => self.introduce()?,
            "isready" => writeln!(self.out, "readyok")?,
            "setoption" => {
                let setting = Setting::find(&format!("{command} {rest}"));
                let setting = setting.ok_or_else(|| Failure::input("write setoption name NAME value VALUE"))?;
                self.options.set(&setting).map_err(Failure::input)?;
            }
            "ucinewgame" => {
                self.options.new_game();
                self.position = Some(START.into());
            }
            "position" => self.set_position(rest)?,
            "go" => self.go(rest)?,
            "stop" | "ponderhit" => self.release()?,
            "statejson" => {
                let state = self.stage().map_or_else(|why| why.as_state(), |stage| state::snapshot(&stage));
                writeln!(self.out, "info string sanmill_state {state}")?;
            }
            "eval" => {
                let score = Search::new(&self.db, &self.stage()?, &self.options)?.score()?;
                writeln!(self.out, "info eval score {score}")?;
            }
            "d" => {
                let position = self.stage()?.position();
                writeln!(self.out, "{}\n{position}", drawing::board(&position))?;
            }
            _ => return Err(Failure::input(format!("{command:?} is not a command"))),
        }
        Ok(())
    }

    fn introduce(&mut self) -> Result<(), Failure> {
        writeln!(self.out, "id name morris {}\nid author the morris developers", env!("CARGO_PKG_VERSION"))?;
        writeln!(self.out, "{}", self.options.declarations())?;
        if let Ok((start, _)) = Stage::read(&self.options, START) {
            // Only a warning: the caller may mean to change the rules, or to set up endings whose tables are there.
            let start = Search::new(&self.db, &start, &self.options)?.position();
            if let Err(error) = Opponent::new(&self.db, &start, 0) {
                writeln!(self.out, "info string warning: {}", Failure::from(error))?;
            } else if let Some(advice) = Advice::of(&self.db, &start)? {
                writeln!(self.out, "info string note: {advice}")?;
            }
        }
        Ok(writeln!(self.out, "uciok")?)
    }

    fn set_position(&mut self, words: &str) -> io::Result<()> {
        self.position = Some(words.into());
        match Stage::read(&self.options, words) {
            Ok((_, notes)) => notes.iter().try_for_each(|note| writeln!(self.out, "info string note: {note}")),
            Err(refusal) if self.options.is_strict => writeln!(self.out, "{}", refusal.as_json("position")),
            Err(refusal) => writeln!(self.out, "info string error: {}", Failure::from(refusal)),
        }
    }

    /// The game that the caller has set up. No move is ever given for another, or under other rules.
    fn stage(&self) -> Result<Stage, Refusal> {
        let words = self.position.as_ref().ok_or_else(Refusal::after_unreadable_line)?;
        Stage::read(&self.options, words).map(|(stage, _)| stage).map_err(Refusal::of_earlier_position)
    }

    /// Every `go` gets one answer, even a malformed one, since the caller is waiting for it.
    fn go(&mut self, words: &str) -> Result<(), Failure> {
        self.release()?;
        let (go, faults) = Go::read(words);
        faults.iter().try_for_each(|fault| writeln!(self.out, "info string error: {fault}"))?;
        self.withheld = Some(match self.stage() {
            Ok(stage) if go.is_logical => Search::new(&self.db, &stage, &self.options)?.whole_turn(&go)?,
            Ok(stage) => Search::new(&self.db, &stage, &self.options)?.next_action(&go)?,
            Err(refusal) if go.is_logical => refusal.as_json("go logical"),
            Err(refusal) if self.options.is_strict => refusal.as_json("go"),
            Err(refusal) => format!("info string error: {}\n{}", Failure::from(refusal), search::NO_MOVE),
        });
        if go.waits { Ok(()) } else { self.release() }
    }

    fn release(&mut self) -> Result<(), Failure> {
        Ok(self.withheld.take().map_or(Ok(()), |answer| writeln!(self.out, "{answer}"))?)
    }
}
