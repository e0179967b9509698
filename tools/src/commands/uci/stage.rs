//! `position`: the game that the engine is asked about, as Sanmill's referee sees it.

use morris_engine::game::{Ending, Game};
use morris_game::notation::read_position;
use morris_game::{Move, MoveError, Position, Rules};

use super::options::Options;
use super::refusal::Refusal;

#[derive(Clone)]
pub(super) struct Stage {
    /// The rules with the agreed limit.
    pub(super) rules: Rules,
    /// The game, under those rules without their limit. A caller may play on past it.
    pub(super) game: Game,
    pub(super) is_set_up: bool,
    /// The number of actions that the caller has sent.
    pub(super) actions: usize,
    has_silent_passes: bool,
    threefold_repetition: bool,
    counts_origin: bool,
}

impl Stage {
    /// Reads `startpos` or `fen FEN`, and then `moves` if there are any. Returns the reader's notes too.
    pub(super) fn read(options: &Options, words: &str) -> Result<(Self, Vec<String>), Refusal> {
        let rules = options.rules()?;
        let words: Vec<&str> = words.split_whitespace().collect();
        let (origin, moves) = match words.iter().position(|&word| word == "moves") {
            Some(at) => (&words[..at], &words[at + 1..]),
            None => (&words[..], &[][..]),
        };
        let (start, notes) = match origin {
            ["startpos"] => (Position::start(rules), Vec::new()),
            ["fen", fields @ ..] if !fields.is_empty() => {
                read_position(rules, &fields.join(" ")).map_err(|error| Refusal::new("invalid_fen", error))?
            }
            _ => {
                let usage = "write position startpos [moves ...] or position fen FEN [moves ...]";
                return Err(Refusal::new("invalid_position_command", usage));
            }
        };
        let mut stage = Self {
            rules,
            game: Game::new(under(rules.with_no_capture_limit(None), &start, 0)).with_clock(start.clock().into()),
            is_set_up: origin != ["startpos"],
            actions: moves.len(),
            has_silent_passes: options.has_silent_passes,
            threefold_repetition: options.threefold_repetition,
            counts_origin: options.counts_origin,
        };
        for (index, token) in moves.iter().enumerate() {
            let played = stage.game.position().parse_move(token).and_then(|mv| stage.play(mv));
            played.map_err(|error| Refusal::of_action(index, token, stage.reason(&error)))?;
        }
        if stage.has_silent_passes {
            stage.pass_while_blocked();
        }
        Ok((stage, notes))
    }

    /// The stage after a legal turn.
    pub(super) fn after(&self, turn: Move) -> Self {
        let mut after = self.clone();
        after.play(turn).expect("the turn is legal");
        if after.has_silent_passes {
            after.pass_while_blocked();
        }
        after
    }

    /// Plays an action or a whole turn. Passes before it may be left out.
    fn play(&mut self, mv: Move) -> Result<(), MoveError> {
        if !mv.is_pass() {
            self.pass_while_blocked();
        }
        self.game.play(mv)
    }

    /// A pass is refused, and changes nothing, unless it is the only legal move. Both sides may have to pass.
    fn pass_while_blocked(&mut self) {
        let _ = self.game.play(Move::pass()).and_then(|()| self.game.play(Move::pass()));
    }

    fn reason(&self, error: &MoveError) -> String {
        match (error, self.game.position().end()) {
            (MoveError::GameOver, Some(end)) => format!("{error} because {end}"),
            _ => error.to_string(),
        }
    }

    /// The position under the rules with their limit, and so with its clock.
    pub(super) fn position(&self) -> Position {
        let limit = self.rules.no_capture_limit().unwrap_or(0);
        under(self.rules, &self.game.position(), self.clock().try_into().unwrap_or(limit).min(limit))
    }

    /// The plies since a capture or placement. A pass that nobody plays is none.
    pub(super) fn clock(&self) -> usize {
        let quiet = self.game.moves().iter().rev().take_while(|mv| !mv.resets_clock());
        let silent = quiet.filter(|mv| self.has_silent_passes && mv.is_pass()).count();
        self.game.clock().saturating_sub(silent)
    }

    /// How often the position has stood. The referee leaves out any just after a placement or a capture.
    pub(super) fn occurrences(&self) -> usize {
        let position = self.game.position();
        let at_origin = self.counts_origin && self.is_set_up && position == self.game.start();
        self.game.quiet_occurrences(&position) + usize::from(at_origin)
    }

    /// How the game has ended, if it has. An engine must not call a draw before its referee does.
    pub(super) fn ending(&self) -> Option<Ending> {
        let is_repeated = self.threefold_repetition && self.occurrences() >= 3;
        match Game::new(self.position()).ending(None) {
            None | Some(Ending::NoCapture(_)) if is_repeated => Some(Ending::Repetition),
            ending => ending,
        }
    }
}

/// `position` under `rules`, which differ from its own only in their limit, and with a `clock` that is within theirs.
fn under(rules: Rules, position: &Position, clock: u16) -> Position {
    let bare = Position::new(rules, position.setup());
    let whole = bare.and_then(|bare| bare.with_memory(position.memory().with_clock(clock)));
    whole.expect("a limit changes nothing but the clock")
}

/// The protocol sends a turn one action at a time: the stone's own move or the pass, and then each capture.
pub(super) fn actions(turn: Move) -> impl Iterator<Item = Move> {
    let step = match (turn.from(), turn.to()) {
        (Some(from), Some(to)) => Some(Move::shift(from, to)),
        (None, Some(to)) => Some(Move::place(to)),
        (_, None) => turn.is_pass().then_some(turn),
    };
    step.into_iter().chain(turn.captures().map(Move::capture))
}

/// The actions that `turn` can begin with. There are two where two captures may be made in either order.
pub(super) fn first_actions(position: &Position, turn: Move) -> impl Iterator<Item = Move> {
    actions(turn).filter(|&action| position.play_partial(action).is_ok())
}
