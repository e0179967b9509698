//! How a call ends: its status, and the texts that the thread can ask for afterwards.

use std::any::Any;
use std::cell::RefCell;
use std::ffi::{CString, c_char};
use std::panic::{AssertUnwindSafe, catch_unwind};

use morris_api::{Failure, Kind};

/// How a call has ended. The numbers from 0 to 4 are the exit statuses of the command.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MorrisStatus {
    /// The call has worked.
    Ok = 0,
    /// A file is damaged, foreign or too new.
    Damaged = 1,
    /// An argument is null or out of range, or its text cannot be read or breaks the rules.
    Input = 2,
    /// A table has not been solved.
    Missing = 3,
    /// The system has refused to read.
    Io = 4,
    /// The library has a fault.
    Internal = 5,
}

thread_local! {
    static ERROR: RefCell<CString> = RefCell::default();
    static NOTES: RefCell<CString> = RefCell::default();
}

/// Runs the body of a function that C has called. It may add notes, and no panic gets out of it.
pub(crate) fn guard(body: impl FnOnce(&mut Vec<String>) -> Result<(), Failure>) -> MorrisStatus {
    let mut notes = Vec::new();
    let (status, error) = match catch_unwind(AssertUnwindSafe(|| body(&mut notes))) {
        Ok(Ok(())) => (MorrisStatus::Ok, String::new()),
        Ok(Err(failure)) => (status_of(&failure), failure.to_string()),
        Err(panic) => (MorrisStatus::Internal, format!("morris has a fault: {}", panic_message(&*panic))),
    };
    // A thread that is being torn down has nowhere to keep the texts, and still gets its status.
    let _ = ERROR.try_with(|kept| kept.replace(c_text(&error)));
    let _ = NOTES.try_with(|kept| kept.replace(c_text(&notes.join("\n"))));
    status
}

/// Why this thread's last call failed, with the remedy, or an empty text if it worked.
///
/// The text is UTF-8, and lasts until the thread's next call that returns a status.
#[unsafe(no_mangle)]
pub extern "C" fn morris_error() -> *const c_char {
    ERROR.try_with(|kept| kept.borrow().as_ptr()).unwrap_or(c"".as_ptr())
}

/// What this thread's last call noticed in the text that it read, such as that it suggests other rules, a note a line.
///
/// The text is usually empty. It lasts as long as that of `morris_error`.
#[unsafe(no_mangle)]
pub extern "C" fn morris_notes() -> *const c_char {
    NOTES.try_with(|kept| kept.borrow().as_ptr()).unwrap_or(c"".as_ptr())
}

fn status_of(failure: &Failure) -> MorrisStatus {
    match failure.kind {
        Kind::Damaged => MorrisStatus::Damaged,
        Kind::Input => MorrisStatus::Input,
        Kind::Missing => MorrisStatus::Missing,
        Kind::Io => MorrisStatus::Io,
    }
}

fn panic_message(panic: &(dyn Any + Send)) -> &str {
    let formatted = panic.downcast_ref::<String>().map(String::as_str);
    formatted.or_else(|| panic.downcast_ref::<&str>().copied()).unwrap_or("it has no message")
}

fn c_text(text: &str) -> CString {
    CString::new(text.replace('\0', "\\0")).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_becomes_a_status_and_the_next_call_clears_it() {
        assert_eq!(guard(|_| panic!("the {} went wrong", "test")), MorrisStatus::Internal);
        assert_eq!(ERROR.with_borrow(CString::clone).as_c_str(), c"morris has a fault: the test went wrong");
        assert_eq!(guard(|_| Ok(())), MorrisStatus::Ok);
        assert!(ERROR.with_borrow(|error| error.is_empty()));
    }
}
