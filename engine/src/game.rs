//! A game in progress, with the draw rules that players add to those of the tables.

use std::num::NonZeroUsize;
use std::ops::Range;

use morris_game::notation::{self, Record};
use morris_game::{Move, MoveError, Point, Position, Rules, Side};

pub use crate::ending::{Ending, Reason};

/// The limit on the [clock](Game::clock) that most players use, in plies: the fifty-move rule.
pub const CUSTOMARY_LIMIT: usize = 100;

/// A start and the legal moves that have been played from it.
///
/// ```
/// use morris_engine::game::Game;
/// use morris_game::{Position, Rules};
///
/// let mut game = Game::new(Position::start(Rules::default()));
/// for text in ["a1", "b2", "a4", "b4", "a7", "xb2"] {
///     game.play(game.position().parse_move(text)?)?;
/// }
/// assert_eq!(game.moves()[4].to_string(), "a7xb2");
/// # Ok::<(), morris_game::MoveError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    record: Record,
    /// The clock before the first move.
    first_clock: usize,
}

impl Game {
    /// A game without moves.
    pub fn new(start: Position) -> Self {
        Self { record: Record::new(start), first_clock: start.clock().into() }
    }

    /// The game that a record or a position spells in any notation, and notes on how it was read. No text is the start.
    ///
    /// # Errors
    ///
    /// If the text cannot be read, or breaks the rules.
    pub fn read(rules: Rules, text: &str) -> Result<(Self, Vec<String>), notation::Error> {
        if text.trim().is_empty() {
            return Ok((Self::new(Position::start(rules)), Vec::new()));
        }
        notation::read_record(rules, text).map(|(record, notes)| (Self::from(&record), notes))
    }

    /// This game with its [clock](Self::clock) at `plies` before the first move, as a FEN gives it.
    ///
    /// Under rules with a limit the start has a clock of its own, and that one holds.
    #[must_use]
    pub fn with_clock(self, plies: usize) -> Self {
        match self.start().rules().no_capture_limit() {
            Some(_) => self,
            None => Self { first_clock: plies, ..self },
        }
    }

    /// The start and the moves, without tags.
    pub fn record(&self) -> &Record {
        &self.record
    }

    /// The position that the game began in.
    pub fn start(&self) -> Position {
        self.record.start()
    }

    /// The position now.
    pub fn position(&self) -> Position {
        self.record.end()
    }

    /// The moves so far, one a turn. The last lacks any captures that are still pending.
    pub fn moves(&self) -> &[Move] {
        self.record.moves()
    }

    /// The side to move.
    pub fn to_move(&self) -> Side {
        self.position().to_move()
    }

    /// The points of a side's stones, in alphabetical order.
    pub fn stones(&self, side: Side) -> Vec<Point> {
        let position = self.position();
        let mut points: Vec<Point> = position.rules().board().points_in(position.stones(side)).collect();
        points.sort_unstable();
        points
    }

    /// The stones in a side's hand.
    pub fn hand(&self, side: Side) -> u8 {
        self.position().hand(side)
    }

    /// The moves that may be played next, in alphabetical order. There are none once the game is over, by repetition too.
    pub fn legal_moves(&self) -> Vec<Move> {
        if self.reason().is_some() { Vec::new() } else { self.position().moves() }
    }

    /// Why the game is over, by the rules or by a third repetition, if it is.
    pub fn reason(&self) -> Option<Reason> {
        self.ending(None).map(|_| self.position().end().map_or(Reason::Repetition, Reason::from))
    }

    /// The side that has won, if one has.
    pub fn winner(&self) -> Option<Side> {
        self.ending(None)?.winner()
    }

    /// Plays a turn or a part of one. A capture on its own joins the move that earned it.
    ///
    /// # Errors
    ///
    /// If the move is not legal. The game then stays as it was.
    pub fn play(&mut self, mv: Move) -> Result<(), MoveError> {
        self.record.push(mv)
    }

    /// Takes back the last move, if there is one, and returns it.
    pub fn undo(&mut self) -> Option<Move> {
        let (&last, earlier) = self.moves().split_last()?;
        self.record = Record::from_moves(self.start(), earlier.iter().copied()).expect("they have been played before");
        Some(last)
    }

    /// How often the game has been in `position`, counting its start and the present. The clock makes no difference.
    pub fn occurrences(&self, position: &Position) -> usize {
        self.record.positions().iter().filter(|earlier| is_repetition(earlier, position)).count()
    }

    /// The [occurrences](Self::occurrences) of `position` but for the start, and any just after a placement or a
    /// capture. Sanmill's referee counts repetitions in this way.
    pub fn quiet_occurrences(&self, position: &Position) -> usize {
        let arrivals = self.moves().iter().zip(&self.record.positions()[1..]);
        arrivals.filter(|(mv, reached)| !mv.resets_clock() && is_repetition(reached, position)).count()
    }

    /// The plies since the last capture or placement.
    ///
    /// This is the [clock of the rules](Position::clock), kept up even where they set no limit.
    pub fn clock(&self) -> usize {
        if self.position().pending() > 0 {
            return 0;
        }
        let quiet = self.moves().iter().rev().take_while(|mv| !mv.resets_clock()).count();
        if quiet == self.moves().len() { quiet.saturating_add(self.first_clock) } else { quiet }
    }

    /// How the game has ended, if it has: by the rules, at a third repetition, or with the [clock](Self::clock) at a
    /// `no_capture_limit` that the players have agreed on. A win comes before either draw, and no game ends in the
    /// middle of a turn.
    pub fn ending(&self, no_capture_limit: Option<NonZeroUsize>) -> Option<Ending> {
        let position = self.position();
        if let Some(ending) = Ending::by_the_rules(&position) {
            Some(ending)
        } else if position.pending() == 0 && self.occurrences(&position) >= 3 {
            Some(Ending::Repetition)
        } else if no_capture_limit.is_some_and(|limit| self.clock() >= limit.get()) {
            Some(Ending::NoCapture(self.clock()))
        } else {
            None
        }
    }
}

/// The places in `moves` of each stretch without a capture or a placement. Some may be empty.
pub(crate) fn quiet_runs(moves: &[Move]) -> impl Iterator<Item = Range<usize>> {
    let mut start = 0;
    moves.split(|mv| mv.resets_clock()).map(move |run| {
        let places = start..start + run.len();
        start = places.end + 1;
        places
    })
}

/// Whether two positions differ in nothing but their clocks and the limit on them.
fn is_repetition(a: &Position, b: &Position) -> bool {
    a.setup() == b.setup() && a.without_clock().memory() == b.without_clock().memory()
}

impl From<&Record> for Game {
    /// The game of a record, to be played on. The tags are left behind, as they may tell of another ending.
    fn from(record: &Record) -> Self {
        let moves = record.moves().iter().copied();
        let record = Record::from_moves(record.start(), moves).expect("a record holds legal moves");
        Self { first_clock: record.start().clock().into(), record }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn game(rules: &str, moves: &str) -> Game {
        let mut game = Game::new(Position::start(rules.parse().unwrap()));
        for text in moves.split_whitespace() {
            game.play(game.position().parse_move(text).unwrap()).unwrap();
        }
        game
    }

    #[test]
    fn a_turn_is_the_same_whole_or_in_parts() {
        let opening = "a4 b2 a7 b4 d1 f2 g1 f6";
        let whole = game("tournament", &format!("{opening} a1xb2xf6"));
        for parts in ["a1 xf6 xb2", "a1xb2 xf6", "a1 xf6xb2"] {
            assert_eq!(game("tournament", &format!("{opening} {parts}")), whole);
        }
        let mut undone = whole.clone();
        assert_eq!(undone.undo().unwrap().to_string(), "a1xb2xf6");
        assert_eq!(undone, game("tournament", opening));
    }

    #[test]
    fn an_illegal_capture_leaves_the_turn_as_it_was() {
        let before = game("nine", "a1 b2 a4 b4 a7");
        let mut after = before.clone();
        let own = before.position().rules().board().point("a1").unwrap();
        assert_eq!(after.play(Move::capture(own)), Err(MoveError::OwnStone(own, Side::White)));
        assert_eq!(after, before);
    }

    #[test]
    fn the_third_repetition_ends_a_game() {
        let (opening, round) = ("a1 g7 b2 f6 c3 e5", "a1-a4 g7-g4 a4-a1 g4-g7");
        let mut game = game("nine,stones=3", &format!("{opening} {round} {round}"));
        assert_eq!(game.ending(None), Some(Ending::Repetition));
        game.undo();
        assert_eq!(game.ending(None), None);
    }

    const PLACED: &str = "a1 g7 b2 f6 c3 e5";
    const ROUND: &str = "a1-a4 g7-g4 a4-a1 g4-g7";

    #[test]
    fn a_referee_may_leave_out_the_position_after_a_placement() {
        let game = game("nine,stones=3", &format!("{PLACED} {ROUND} {ROUND}"));
        assert_eq!([game.occurrences(&game.position()), game.quiet_occurrences(&game.position())], [3, 2]);
    }

    #[test]
    fn the_clock_is_the_same_in_the_rules_and_by_agreement() {
        let moves = format!("{PLACED} {ROUND} a1-a4");
        let (free, limited) = (game("nine,stones=3", &moves), game("nine,stones=3,no-capture-limit=5", &moves));
        assert_eq!([free.clock(), limited.clock(), limited.position().clock().into()], [5; 3]);
        assert_eq!([free.ending(NonZeroUsize::new(5)), limited.ending(None)], [Some(Ending::NoCapture(5)); 2]);
        assert_eq!(free.ending(NonZeroUsize::new(6)), None);
        assert_eq!(game("nine", "a1 b2 a4 b4").ending(NonZeroUsize::new(1)), None);
    }

    #[test]
    fn a_position_repeats_whatever_its_clock() {
        let game = game("nine,stones=3,no-capture-limit=30", &format!("{PLACED} {ROUND} {ROUND}"));
        assert_eq!(game.ending(None), Some(Ending::Repetition));
    }

    #[test]
    fn an_earlier_count_goes_on_until_a_mill() {
        let mut game = Game::new(game("nine,stones=3", "a1 g7 a4 f6 c3 e5").position()).with_clock(7);
        for (text, clock) in [("c3-c4", 8), ("e5-e4", 9), ("c4-a7", 0), ("xe4", 0)] {
            game.play(game.position().parse_move(text).unwrap()).unwrap();
            assert_eq!(game.clock(), clock, "{text}");
        }
    }
}
