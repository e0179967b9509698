//! From C's pointers to what Rust can trust.

use std::ffi::{CStr, c_char};
use std::mem::MaybeUninit;

use morris_api::Failure;
use morris_engine::game::Game;
use morris_game::notation::read_position;
use morris_game::{Position, Rules};

/// The text at `pointer`, or `None` if that is null. `name` is the argument's.
///
/// # Safety
///
/// `pointer` is null, or points to bytes that end in a NUL and stay as they are for `'a`.
pub(crate) unsafe fn text<'a>(name: &str, pointer: *const c_char) -> Result<Option<&'a str>, Failure> {
    if pointer.is_null() {
        return Ok(None);
    }
    // SAFETY: it is not null, and the caller promises the rest.
    let bytes = unsafe { CStr::from_ptr(pointer) };
    bytes.to_str().map(Some).map_err(|error| Failure::input(format!("`{name}` is not UTF-8: {error}")))
}

/// The value at `pointer`.
///
/// # Safety
///
/// `pointer` is null, or points to a `T` that nothing changes for `'a`.
pub(crate) unsafe fn input<'a, T>(name: &str, pointer: *const T) -> Result<&'a T, Failure> {
    // SAFETY: the caller's promise.
    unsafe { pointer.as_ref() }.ok_or_else(|| null(name))
}

/// The room for one answer at `pointer`.
///
/// # Safety
///
/// `pointer` is null, or points to room for a `T` that nothing else uses for `'a`.
pub(crate) unsafe fn output<'a, T>(name: &str, pointer: *mut T) -> Result<&'a mut MaybeUninit<T>, Failure> {
    // SAFETY: the caller's promise. The room need not hold a value yet.
    unsafe { pointer.cast::<MaybeUninit<T>>().as_mut() }.ok_or_else(|| null(name))
}

/// The room for `count` answers at `pointer`, which may be null if that is 0.
///
/// # Safety
///
/// `pointer` is null, or points to room for `count` values that nothing else uses for `'a`.
pub(crate) unsafe fn outputs<'a, T>(
    name: &str,
    pointer: *mut T,
    count: usize,
) -> Result<&'a mut [MaybeUninit<T>], Failure> {
    if count == 0 {
        Ok(&mut [])
    } else if pointer.is_null() {
        Err(null(name))
    } else {
        // SAFETY: it is not null, and the caller promises the rest.
        Ok(unsafe { std::slice::from_raw_parts_mut(pointer.cast(), count) })
    }
}

/// The two texts that say which position or game is meant.
pub(crate) struct Subject<'a> {
    rules: Rules,
    text: &'a str,
}

impl Subject<'_> {
    /// # Safety
    ///
    /// Each pointer is as [`text`] needs it.
    pub(crate) unsafe fn new(rules: *const c_char, position: *const c_char) -> Result<Self, Failure> {
        // SAFETY: the caller's promise.
        let (rules, position) = unsafe { (text("rules", rules)?, text("position", position)?) };
        let rules = rules.map_or(Ok(Rules::default()), str::parse).map_err(Failure::input)?;
        Ok(Self { rules, text: position.ok_or_else(|| null("position"))? })
    }

    /// The position, or the last one of the game.
    pub(crate) fn position(&self, notes: &mut Vec<String>) -> Result<Position, Failure> {
        let (position, new_notes) = read_position(self.rules, self.text).map_err(Failure::input)?;
        notes.extend(new_notes);
        Ok(position)
    }

    /// The game, or one that begins at the position.
    pub(crate) fn game(&self, notes: &mut Vec<String>) -> Result<Game, Failure> {
        let (game, new_notes) = Game::read(self.rules, self.text).map_err(Failure::input)?;
        notes.extend(new_notes);
        Ok(game)
    }
}

pub(crate) fn null(name: &str) -> Failure {
    Failure::input(format!("`{name}` is NULL"))
}
