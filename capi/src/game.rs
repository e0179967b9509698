//! A game in progress. Only the opponent's higher levels need tables.

use std::ffi::c_char;
use std::time::Duration;

use morris_api::Failure;
use morris_db::{Answer, Database};
use morris_engine::game::Game;
use morris_engine::level::Level;
use morris_engine::opponent::Opponent;

use crate::MorrisDatabase;
use crate::arguments::{Subject, input, null, output, outputs, text};
use crate::state::MorrisState;
use crate::status::{MorrisStatus, guard};
use crate::values::MorrisMove;

/// In place of a number of milliseconds: the opponent thinks for as long as it would.
pub const MORRIS_NO_LIMIT: i32 = -1;

/// A start, and the moves that have been played from it. One thread at a time may change it.
pub struct MorrisGame(Game);

/// Begins a game, or goes on with one. `rules` and `position` are as for `morris_probe`. On failure `*game` is NULL.
///
/// # Safety
///
/// As for `morris_open`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn morris_game_new(
    rules: *const c_char,
    position: *const c_char,
    game: *mut *mut MorrisGame,
) -> MorrisStatus {
    guard(|notes| {
        // SAFETY: the caller's promise.
        let game = unsafe { output("game", game) }?.write(std::ptr::null_mut());
        // SAFETY: the caller's promise.
        let subject = unsafe { Subject::new(rules, position) }?;
        *game = Box::into_raw(Box::new(MorrisGame(subject.game(notes)?)));
        Ok(())
    })
}

/// Frees a game. NULL is allowed.
///
/// # Safety
///
/// `game` is from `morris_game_new`, and nothing uses it during this call or after it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn morris_game_free(game: *mut MorrisGame) {
    if !game.is_null() {
        // SAFETY: it was made from a box, and the caller gives it up.
        drop(unsafe { Box::from_raw(game) });
    }
}

/// Gives the stones, the hands, the side to move, and whether and why the game is over.
///
/// # Safety
///
/// As for `morris_open`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn morris_game_state(game: *const MorrisGame, state: *mut MorrisState) -> MorrisStatus {
    guard(|_| {
        // SAFETY: the caller's promise.
        let (game, state) = unsafe { (input("game", game)?, output("state", state)?) };
        state.write(MorrisState::from(&game.0));
        Ok(())
    })
}

/// Gives the legal moves in alphabetical order, without values. There are none once the game is over, by repetition too.
///
/// # Safety
///
/// As for `morris_moves`, which has the same `moves`, `capacity` and `count`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn morris_game_moves(
    game: *const MorrisGame,
    moves: *mut MorrisMove,
    capacity: usize,
    count: *mut usize,
) -> MorrisStatus {
    guard(|_| {
        // SAFETY: the caller's promise.
        let (game, moves, count) =
            unsafe { (input("game", game)?, outputs("moves", moves, capacity)?, output("count", count)?) };
        let legal = game.0.legal_moves();
        count.write(legal.len());
        for (slot, mv) in moves.iter_mut().zip(legal) {
            slot.write(MorrisMove::new(mv, None));
        }
        Ok(())
    })
}

/// Plays a move. A capture that it leaves out stays pending. After an illegal move the game is as it was.
///
/// # Safety
///
/// As for `morris_open`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn morris_game_play(game: *mut MorrisGame, move_text: *const c_char) -> MorrisStatus {
    guard(|_| {
        // SAFETY: the caller's promise.
        let (game, text) = unsafe { (game.as_mut().ok_or_else(|| null("game"))?, text("move_text", move_text)?) };
        let text = text.ok_or_else(|| null("move_text"))?;
        let played = game.0.position().parse_move(text.trim()).and_then(|mv| game.0.play(mv));
        played.map_err(|reason| Failure::input(format!("{text:?} cannot be played: {reason}")))
    })
}

/// Takes back the last move. If there is none, the status is `MORRIS_STATUS_INPUT`.
///
/// # Safety
///
/// As for `morris_open`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn morris_game_undo(game: *mut MorrisGame) -> MorrisStatus {
    guard(|_| {
        // SAFETY: the caller's promise.
        let game = unsafe { game.as_mut() }.ok_or_else(|| null("game"))?;
        game.0.undo().map(drop).ok_or_else(|| Failure::input("there is no move to take back"))
    })
}

/// Gives the opponent's move as `morris_choose` does, and does not play it. Up to level 5, `db` may be NULL.
///
/// After so many `milliseconds` it gives the best move so far, which still keeps the result. They may be `MORRIS_NO_LIMIT`.
///
/// # Safety
///
/// As for `morris_open`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn morris_game_choose(
    game: *const MorrisGame,
    db: *const MorrisDatabase,
    level: i32,
    seed: u64,
    milliseconds: i32,
    choice: *mut MorrisMove,
) -> MorrisStatus {
    guard(|_| {
        // SAFETY: the caller's promise.
        let (game, db, choice) = unsafe { (input("game", game)?, db.as_ref(), output("choice", choice)?) };
        let limit = match u64::try_from(milliseconds) {
            Ok(milliseconds) => Some(Duration::from_millis(milliseconds)),
            Err(_) if milliseconds == MORRIS_NO_LIMIT => None,
            Err(_) => {
                return Err(Failure::input(format!(
                    "`milliseconds` is {milliseconds}: give 0 or more, or MORRIS_NO_LIMIT"
                )));
            }
        };
        choice.write(choose(db, &game.0, level, seed, limit)?);
        Ok(())
    })
}

pub(crate) fn choose(
    db: Option<&MorrisDatabase>,
    game: &Game,
    level: i32,
    seed: u64,
    limit: Option<Duration>,
) -> Result<MorrisMove, Failure> {
    let level: Level = level.to_string().parse().map_err(Failure::input)?;
    let db = match db {
        Some(db) => &db.0,
        None if level.needs_tables() => {
            return Err(Failure::input(format!("`db` is NULL, and level {level} needs tables")));
        }
        None => &Database::empty(),
    };
    let opponent = Opponent::at_level(db, &game.position(), seed, level)?.with_time_limit(limit);
    let chosen = opponent.choose(game)?.ok_or_else(|| Failure::input("the game is over"))?;
    Ok(MorrisMove::new(chosen.mv, chosen.value.map(|value| Answer::new(value, chosen.distance))))
}
