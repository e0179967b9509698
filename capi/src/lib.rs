//! A C interface to the tables: open, probe, the legal moves, and the opponent's move.
//!
//! cbindgen makes `include/morris.h` from this crate, comments and all, so they are written for C programmers.

#![allow(unsafe_code, reason = "C passes raw pointers")]

#[cfg(panic = "abort")]
compile_error!("a panic must unwind, so that it can be caught before it reaches C");

mod arguments;
mod status;
mod values;

use std::ffi::c_char;
use std::path::PathBuf;

use morris_api::Failure;
use morris_db::{Answer, Database};
use morris_engine::game::Game;
use morris_engine::level::Level;
use morris_engine::opponent::Opponent;

use crate::arguments::{Subject, input, output, outputs, text};
use crate::status::guard;
pub use crate::status::{MorrisStatus, morris_error, morris_notes};
pub use crate::values::{MORRIS_MOVE_SIZE, MorrisMove, MorrisValue};

/// The bytes that hold the text of any position, with its final NUL.
pub const MORRIS_POSITION_SIZE: usize = 512;

/// A directory of solved tables. Any number of threads may use one at once.
pub struct MorrisDatabase(Database);

/// Opens `directory`, or the command's own directory if that is NULL. On failure `*db` is set to NULL.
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
        *db = Box::into_raw(Box::new(MorrisDatabase(Database::open(directory)?)));
        Ok(())
    })
}

/// Frees a database. NULL is allowed.
///
/// # Safety
///
/// `db` is from `morris_open`, and nothing uses it during this call or after it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn morris_close(db: *mut MorrisDatabase) {
    if !db.is_null() {
        // SAFETY: `morris_open` made it from a box, and the caller gives it up.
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
            slot.write(MorrisMove::new(mv, answer));
        }
        Ok(())
    })
}

/// Gives the opponent's move, at a `level` from 1, a beginner, to 10, which never gives away a result.
///
/// The move follows from `seed` and `position` alone. Give the whole game as `position`, so that the opponent can
/// steer clear of repetitions. If there is no legal move, the status is `MORRIS_STATUS_INPUT`.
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
        let (db, subject, choice) =
            unsafe { (input("db", db)?, Subject::new(rules, position)?, output("choice", choice)?) };
        let level: Level = level.to_string().parse().map_err(Failure::input)?;
        let game = Game::from(&subject.record(notes)?);
        let opponent = Opponent::new(&db.0, &game.position(), seed)?.with_level(level);
        let chosen = opponent.choose(&game)?.ok_or_else(|| Failure::input("the game is over"))?;
        choice.write(MorrisMove::new(chosen.mv, Answer::new(chosen.value, chosen.distance)));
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
