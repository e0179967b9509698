//! Progress on standard error: a bar on a terminal, and a line now and then in a log.

use std::io::{self, IsTerminal, Write};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::units;

const BETWEEN_LINES: Duration = Duration::from_secs(10);

/// Shows how much of some work is done, until it is dropped.
pub(crate) struct Progress {
    bar: ProgressBar,
    /// If lines are wanted, they are written until this is dropped.
    _log: Option<Sender<()>>,
}

impl Progress {
    pub(crate) fn new(doing: &str, total: u64, quiet: bool) -> Self {
        let terminal = io::stderr().is_terminal();
        let bar = if terminal && !quiet { ProgressBar::new(total) } else { ProgressBar::hidden() };
        let style = ProgressStyle::with_template("{prefix} {wide_bar} {percent:>3}%  {left} left  {msg:14}")
            .expect("the template is well formed")
            .with_key("left", |state: &indicatif::ProgressState, out: &mut dyn std::fmt::Write| {
                let _ = out.write_str(&time_left(state.elapsed(), state.pos(), state.len().unwrap_or(0)));
            });
        let bar = bar.with_style(style).with_prefix(doing.to_owned()).with_finish(ProgressFinish::AndClear);
        bar.set_length(total);
        if !bar.is_hidden() {
            bar.enable_steady_tick(Duration::from_millis(250));
        }
        Self { _log: (!terminal && !quiet).then(|| start_log(bar.clone())), bar }
    }

    /// Names the part that is being worked on.
    pub(crate) fn at(&self, part: impl ToString) {
        self.bar.set_message(part.to_string());
    }

    /// Counts more of the total as done. Any thread may call it.
    pub(crate) fn advance(&self, work: u64) {
        self.bar.inc(work);
    }
}

/// Writes lines by the clock, since one part of the work can take many minutes.
fn start_log(bar: ProgressBar) -> Sender<()> {
    let (sender, receiver) = mpsc::channel();
    // Progress is a courtesy: the work goes on without a thread for it, or with a log that cannot take it.
    let _ = thread::Builder::new().spawn(move || {
        while receiver.recv_timeout(BETWEEN_LINES) == Err(RecvTimeoutError::Timeout) {
            let total = bar.length().unwrap_or(0).max(1);
            let (percent, left) = (100 * bar.position() / total, time_left(bar.elapsed(), bar.position(), total));
            let _ = writeln!(io::stderr(), "{}: {percent}%, {left} left  {}", bar.prefix(), bar.message());
        }
    });
    sender
}

/// By the mean pace so far, since work is counted in large and uneven steps.
fn time_left(elapsed: Duration, done: u64, total: u64) -> String {
    if done == 0 { "?".into() } else { units::time(elapsed.mul_f64(total.saturating_sub(done) as f64 / done as f64)) }
}
