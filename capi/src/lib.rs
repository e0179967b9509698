//! A C interface to the tables: open, probe, the legal moves, the opponent's move, and whole games.
//!
//! cbindgen makes `include/morris.h` from this crate, comments and all, so they are written for C programmers.

#![allow(unsafe_code, reason = "C passes raw pointers")]

#[cfg(panic = "abort")]
compile_error!("a panic must unwind, so that it can be caught before it reaches C");

mod arguments;
mod game;
mod reader;
mod state;
mod status;
mod values;

use std::ffi::c_char;
use std::path::PathBuf;

use morris_api::{Failure, Kind};
use morris_db::{Database, shown};

use crate::arguments::{Subject, input, output, outputs, text};
pub use crate::game::{
    MORRIS_NO_LIMIT, MorrisGame, morris_game_choose, morris_game_free, morris_game_moves, morris_game_new,
    morris_game_play, morris_game_state, morris_game_undo,
};
pub use crate::reader::{MorrisReader, morris_open_reader};
pub use crate::state::{MORRIS_REASON_SIZE, MORRIS_STONES_SIZE, MorrisReason, MorrisSide, MorrisState};
use crate::status::guard;
pub use crate::status::{MorrisStatus, morris_error, morris_notes};
pub use crate::values::{MORRIS_MOVE_SIZE, MORRIS_UNKNOWN, MorrisMove, MorrisValue};

/// The bytes that hold the text of any position, with its final NUL.
pub const MORRIS_POSITION_SIZE: usize = 512;

/// A directory of solved tables. Any number of threads may use one at once.
pub struct MorrisDatabase(Database);

/// Opens `directory`, or the command's own directory if that is NULL. On failure `*db` is set to NULL.
///
/// If there is no such directory, the status is `MORRIS_STATUS_MISSING`.
///
/// # Safety
///
/// Here and in every function, a text ends in a NUL, and any other pointer is NULL or valid for its type.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn morris_open(directory: *const c_char, db: *mut *mut MorrisDatabase) -> MorrisStatus {
    guard(|_| {
        // SAFETY: the caller's promise.
        let db = unsafe { output("db", db) }?.write(std::ptr::null_mut());
        // SAFETY: the caller's promise.
        let directory = match unsafe { text("directory", directory) }? {
            Some("") => return Err(Failure::input("`directory` is empty: name one, or give NULL for the default")),
            Some(named) => PathBuf::from(named),
            None => morris_db::default_directory().map_err(Failure::input)?,
        };
        if matches!(directory.try_exists(), Ok(false)) {
            let reason = format!("there is no directory {}: `morris solve` makes the tables", shown(&directory));
            return Err(Failure::new(Kind::Missing, reason));
        }
        *db = Box::into_raw(Box::new(MorrisDatabase(Database::open(directory)?)));
        Ok(())
    })
}

/// Frees a database. NULL is allowed.
///
/// # Safety
///
/// `db` is from `morris_open` or `morris_open_reader`, and nothing uses it during this call or after it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn morris_close(db: *mut MorrisDatabase) {
    if !db.is_null() {
        // SAFETY: it was made from a box, and the caller gives it up.
        drop(unsafe { Box::from_raw(db) });
    }
}

/// Gives the value of a position for the side to move.
///
/// `rules` is a text such as `nine,flying=no`, or NULL for `nine`. `position` is anything that `morris probe` reads:
/// moves from the start, the stones of each side, a FEN or a game record. An empty text is the start.
///
/// # Safety
///
/// As for `morris_open`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn morris_probe(
    db: *const MorrisDatabase,
    rules: *const c_char,
    position: *const c_char,
    value: *mut MorrisValue,
) -> MorrisStatus {
    guard(|notes| {
        // SAFETY: the caller's promise.
        let (db, subject, value) =
            unsafe { (input("db", db)?, Subject::new(rules, position)?, output("value", value)?) };
        value.write(db.0.answer(&subject.position(notes)?)?.into());
        Ok(())
    })
}

/// Gives the legal moves of a position with their values, best first.
///
/// `*count` is set to the number of all of them, which is 0 if the game is over. Only the first `capacity` are written.
///
/// # Safety
///
/// As for `morris_open`. `moves` has room for `capacity` moves, and may be NULL if that is 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn morris_moves(
    db: *const MorrisDatabase,
    rules: *const c_char,
    position: *const c_char,
    moves: *mut MorrisMove,
    capacity: usize,
    count: *mut usize,
) -> MorrisStatus {
    guard(|notes| {
        // SAFETY: the caller's promise.
        let (db, subject) = unsafe { (input("db", db)?, Subject::new(rules, position)?) };
        // SAFETY: the caller's promise.
        let (moves, count) = unsafe { (outputs("moves", moves, capacity)?, output("count", count)?) };
        let answers = db.0.answers(&subject.position(notes)?)?;
        count.write(answers.len());
        for (slot, (mv, answer)) in moves.iter_mut().zip(answers) {
            slot.write(MorrisMove::new(mv, Some(answer)));
        }
        Ok(())
    })
}

/// Gives the opponent's move, at a `level` from 1, a beginner, to 10, which never gives away a result.
///
/// The move follows from `seed` and `position` alone. Give the whole game as `position`, so that the opponent can
/// steer clear of repetitions. If there is no legal move, the status is `MORRIS_STATUS_INPUT`. Up to level 5, `db`
/// may be NULL.
///
/// # Safety
///
/// As for `morris_open`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn morris_choose(
    db: *const MorrisDatabase,
    rules: *const c_char,
    position: *const c_char,
    level: i32,
    seed: u64,
    choice: *mut MorrisMove,
) -> MorrisStatus {
    guard(|notes| {
        // SAFETY: the caller's promise.
        let (db, subject, choice) = unsafe { (db.as_ref(), Subject::new(rules, position)?, output("choice", choice)?) };
        choice.write(game::choose(db, &subject.game(notes)?, level, seed, None)?);
        Ok(())
    })
}

/// Writes a position as `WHITE BLACK WHITE_HAND BLACK_HAND SIDE`, so that a program can draw the board after any moves.
///
/// It needs no tables. If the text and its NUL take more than `size` bytes, the status is `MORRIS_STATUS_INPUT`.
///
/// # Safety
///
/// As for `morris_open`. `text` has room for `size` bytes, and may be the same memory as `position`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn morris_position(
    rules: *const c_char,
    position: *const c_char,
    text: *mut c_char,
    size: usize,
) -> MorrisStatus {
    guard(|notes| {
        // SAFETY: the caller's promise.
        let printed = format!("{}\0", unsafe { Subject::new(rules, position) }?.position(notes)?);
        if printed.len() > size {
            return Err(Failure::input(format!("the position takes {} bytes, and `size` is {size}", printed.len())));
        }
        // SAFETY: the caller's promise. Nothing refers to `position` any more.
        let room = unsafe { outputs("text", text, printed.len()) }?;
        for (slot, byte) in room.iter_mut().zip(printed.bytes()) {
            slot.write(byte as c_char);
        }
        Ok(())
    })
}
