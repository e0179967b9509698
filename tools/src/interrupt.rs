//! What Ctrl-C does in the commands that write files.

use std::io::{self, Write};

use morris_api::{Failure, Kind};
use morris_upkeep::scratch;

/// From now on Ctrl-C removes any scratch directory, prints `farewell`, and exits with 130.
///
/// Tables appear only when they are whole, and a lock goes with its process, so there is nothing else to finish. What a
/// kill has left of an earlier scratch directory is swept up here. Of several calls, the first holds.
pub(crate) fn catch(farewell: &'static str) -> Result<(), Failure> {
    scratch::sweep();
    let exit = move || {
        let _ = writeln!(io::stderr(), "\n{farewell}");
        std::process::exit(130);
    };
    match ctrlc::set_handler(move || scratch::remove_all_and(exit)) {
        Ok(()) | Err(ctrlc::Error::MultipleHandlers) => Ok(()),
        Err(error) => Err(Failure::new(Kind::Io, format!("cannot catch Ctrl-C: {error}"))),
    }
}
