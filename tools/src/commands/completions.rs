//! `morris completions`: a script that teaches a shell the commands and their options.

use clap::CommandFactory;
use clap_complete::Shell;

use morris_api::Failure;

use crate::cli::Cli;
use crate::context::Context;

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    /// The shell that is to load the script
    shell: Shell,
}

pub(crate) fn run(Args { shell }: Args, context: &Context) -> Result<(), Failure> {
    // The generator panics if a write fails, so it gets a buffer and not the standard output.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "morris", &mut script);
    let script = String::from_utf8_lossy(&script);
    context.answer(&serde_json::json!({ "shell": shell.to_string(), "script": script }), script.trim_end())
}
