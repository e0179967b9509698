//! The command line: from arguments to a subcommand, and from its result to an exit status.

use std::ffi::OsString;
use std::io::{self, Write};
use std::process::ExitCode;

use clap::error::ErrorKind;
use clap::{CommandFactory, Parser, Subcommand};

use morris_api::{Failure, Kind};

use crate::context::Context;
use crate::{commands, hyphens, units};

/// Solves Nine Men's Morris and its relatives, and answers for any position.
#[derive(Debug, Parser)]
#[command(name = "morris", bin_name = "morris", version, next_help_heading = "Options of every command")]
pub(crate) struct Cli {
    #[command(subcommand)]
    command: Command,
    /// The game: PRESET[,option=value...]; see `morris rules`
    #[arg(long, global = true, env = "MORRIS_RULES", hide_env_values = true)]
    #[arg(default_value = "nine", value_name = "TEXT")]
    // This and `db` are checked after parsing, so that a bad variable does no harm where an option overrides it.
    rules: String,
    /// Where tables live [default: `morris` in the platform's data directory]
    #[arg(long, global = true, env = "MORRIS_DB", hide_env_values = true, value_name = "DIR")]
    db: Option<OsString>,
    /// The number of threads [default: all cores]
    #[arg(long, global = true, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// The most memory that probes use for decoded blocks
    #[arg(long, global = true, default_value = "32MiB", value_name = "SIZE", value_parser = units::parse_size)]
    cache: u64,
    /// Print JSON, errors included
    #[arg(long, global = true)]
    json: bool,
    /// Show no progress
    #[arg(long, short, global = true)]
    quiet: bool,
}

#[derive(Debug, Subcommand)]
enum Command {
    /// Solve the game, or some of its tables, and store the values
    Solve(commands::solve::Args),
    /// Show a position's value and all its moves, best first
    Probe(commands::probe::Args),
    /// Play out the best game from a position
    Line(commands::line::Args),
    /// Show where games went wrong
    Review(commands::review::Args),
    /// Play against the opponent, from a beginner to perfect
    Play(commands::play::Args),
    /// Rank the lines from a position by how hard they are to answer
    Openings(commands::openings::Args),
    /// Make puzzles in which just one move wins, or holds the draw
    Puzzles(commands::puzzles::Args),
    /// Serve a board for the browser, and an HTTP API
    #[cfg(feature = "serve")]
    Serve(commands::serve::Args),
    /// Write the board for the browser as files for any static host
    #[cfg(feature = "serve")]
    Site(commands::site::Args),
    /// Act as an engine, in Sanmill's dialect of UCI
    Uci(commands::uci::Args),
    /// Show the size, the shares of the results and the longest games of tables
    Stats(commands::stats::Args),
    /// Count the positions of some kind, by their results
    Count(commands::count::Args),
    /// List or sample the positions of some kind
    Export(commands::export::Args),
    /// Show what is solved in the directory
    List(commands::list::Args),
    /// Prove the stored values from the rules
    Verify(commands::verify::Args),
    /// Test every checksum and digest
    Check(commands::check::Args),
    /// Write a certificate that the game is a draw, for a checker in one short file
    Certify(commands::certify::Args),
    /// Count the sequences of moves from a position
    Perft(commands::perft::Args),
    /// Time a fixed piece of work
    Bench(commands::bench::Args),
    /// Explain the presets and options, and draw the boards
    Rules(commands::rules::Args),
    /// Print a script that completes commands in a shell
    Completions(commands::completions::Args),
}

/// Runs the command with the process's arguments.
pub fn main() -> ExitCode {
    let args = hyphens::shield_positions(Cli::command, std::env::args_os().collect());
    // Read by hand, since it also applies to a command line that cannot be parsed.
    let json = args.iter().take_while(|&arg| arg != "--").any(|arg| arg == "--json");
    let Err(failure) = Cli::try_parse_from(args).map_or_else(|error| usage(&error, json), run) else {
        return ExitCode::SUCCESS;
    };
    if failure.is_to_be_reported() {
        // If not even this can be written, the exit status still tells.
        let _ = if json {
            writeln!(io::stdout(), "{}", failure.to_json())
        } else {
            writeln!(io::stderr(), "error: {failure}")
        };
    }
    ExitCode::from(failure.exit_status())
}

/// Prints the help or the version if that is what was asked for. Anything else that stops the parser is bad usage.
fn usage(error: &clap::Error, json: bool) -> Result<(), Failure> {
    let text = error.render().to_string();
    let text = text.strip_prefix("error: ").unwrap_or(&text).trim_end();
    match error.kind() {
        ErrorKind::DisplayHelp | ErrorKind::DisplayVersion => Ok(error.print()?),
        ErrorKind::DisplayHelpOnMissingArgumentOrSubcommand => Err(Failure::input(format!("name a command\n\n{text}"))),
        _ if json => Err(Failure::input(text.split("\n\n").next().unwrap_or(text))),
        _ => Err(Failure::input(text)),
    }
}

/// How many of the threads that were asked for are started.
///
/// Work is cut finer for more threads, and each idle one searches all the others for some. So threads far beyond the
/// cores only slow a computation down.
fn useful_threads(asked: usize, command: &Command) -> usize {
    const THREADS_A_CORE: usize = 2;
    match command {
        // A server's threads are how many requests it works on at once, whatever the cores.
        #[cfg(feature = "serve")]
        Command::Serve(_) => asked,
        _ => std::thread::available_parallelism().map_or(asked, |cores| asked.min(THREADS_A_CORE * cores.get())),
    }
}

fn run(cli: Cli) -> Result<(), Failure> {
    if let Some(threads) = cli.threads {
        let threads = useful_threads(threads.into(), &cli.command);
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads);
        pool.build_global()
            .map_err(|error| Failure::new(Kind::Io, format!("cannot start {threads} threads: {error}")))?;
    }
    let rules = cli.rules.parse().map_err(Failure::input)?;
    let db = match cli.db {
        Some(db) if db.is_empty() => return Err(Failure::input("--db or MORRIS_DB is empty: name a directory")),
        Some(db) => db.into(),
        None => morris_db::default_directory().map_err(Failure::input)?,
    };
    let cache = usize::try_from(cli.cache).unwrap_or(usize::MAX);
    let context = &Context { rules, db, cache, json: cli.json, quiet: cli.quiet };
    match cli.command {
        Command::Solve(args) => commands::solve::run(args, context),
        Command::Probe(args) => commands::probe::run(args, context),
        Command::Line(args) => commands::line::run(args, context),
        Command::Review(args) => commands::review::run(args, context),
        Command::Play(args) => commands::play::run(args, context),
        Command::Openings(args) => commands::openings::run(args, context),
        Command::Puzzles(args) => commands::puzzles::run(args, context),
        #[cfg(feature = "serve")]
        Command::Serve(args) => commands::serve::run(args, context),
        #[cfg(feature = "serve")]
        Command::Site(args) => commands::site::run(args, context),
        Command::Uci(args) => commands::uci::run(args, context),
        Command::Stats(args) => commands::stats::run(args, context),
        Command::Count(args) => commands::count::run(args, context),
        Command::Export(args) => commands::export::run(args, context),
        Command::List(args) => commands::list::run(args, context),
        Command::Verify(args) => commands::verify::run(args, context),
        Command::Certify(args) => commands::certify::run(args, context),
        Command::Check(args) => commands::check::run(args, context),
        Command::Perft(args) => commands::perft::run(args, context),
        Command::Bench(args) => commands::bench::run(args, context),
        Command::Rules(args) => commands::rules::run(args, context),
        Command::Completions(args) => commands::completions::run(args, context),
    }
}
