//! The words of `go`.

use morris_api::Failure;

/// Limits that change nothing, since the work for a move is fixed and short. Each has a number after it.
const IDLE_LIMITS: [&str; 8] = ["movetime", "depth", "mate", "wtime", "btime", "winc", "binc", "movestogo"];

/// What `go` asks for.
#[derive(Debug, Default)]
pub(super) struct Go {
    /// Whether the answer is to wait for `stop` or `ponderhit`.
    pub(super) waits: bool,
    /// Whether the answer is a whole turn, as JSON.
    pub(super) is_logical: bool,
    /// The number of actions to list.
    pub(super) top: usize,
    /// The most probes to make in looking ahead.
    pub(super) nodes: Option<usize>,
}

impl Go {
    /// Reads the words after `go`, and says what is wrong with any that it had to pass over.
    pub(super) fn read(words: &str) -> (Self, Vec<Failure>) {
        let (mut go, mut faults) = (Self::default(), Vec::new());
        let mut words = words.split_whitespace().peekable();
        while let Some(word) = words.next() {
            // A clock that has run out may be negative.
            let number = words.next_if(|next| next.parse::<i128>().is_ok()).map(str::parse::<usize>);
            match (word, number) {
                ("infinite" | "ponder", None) => go.waits = true,
                ("logical", None) => go.is_logical = true,
                ("topn", Some(Ok(count))) => go.top = count,
                ("nodes", Some(Ok(count))) => go.nodes = (count > 0).then_some(count),
                (limit, Some(_)) if IDLE_LIMITS.contains(&limit) => {}
                _ => faults.push(Failure::input(format!(
                    "{word:?} is passed over: go takes infinite, ponder and logical, and with a number topn, nodes, {}",
                    IDLE_LIMITS.join(", ")
                ))),
            }
        }
        (go, faults)
    }
}
