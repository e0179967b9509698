//! What the player types.

use std::path::Path;

pub(super) const HELP: &str = "\
d6          place a stone
d6-d5       move a stone
d6-d5xa1    move and capture; or move first, and then name the stone to take
pass        miss a turn, if you cannot move and the rules allow it
hint        a best move, and the value of the position
moves       the legal moves
board       draw the board again
undo        take back your last move
save FILE   write the game so far
resign      give the game up
quit        leave";

pub(super) enum Request<'a> {
    Move(&'a str),
    Hint,
    Moves,
    Board,
    Undo,
    Save(Option<&'a Path>),
    Resign,
    Help,
    Quit,
    Nothing,
}

impl<'a> Request<'a> {
    /// Whatever is not a command is meant as a move.
    pub(super) fn read(line: &'a str) -> Self {
        let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        match (word.to_ascii_lowercase().as_str(), rest.trim()) {
            ("", _) => Self::Nothing,
            ("hint", "") => Self::Hint,
            ("moves", "") => Self::Moves,
            ("board", "") => Self::Board,
            ("undo", "") => Self::Undo,
            ("save", "") => Self::Save(None),
            ("save", file) => Self::Save(Some(Path::new(file))),
            ("resign", "") => Self::Resign,
            ("help" | "?", "") => Self::Help,
            ("quit" | "exit" | "q", "") => Self::Quit,
            _ => Self::Move(line),
        }
    }
}
