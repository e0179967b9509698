//! The functions that JavaScript sees. It writes a message to the input, calls [`answer`], and reads the output.

#![expect(unsafe_code, reason = "an export keeps its name, and no other symbol of the module has these")]

use std::cell::RefCell;

use crate::session::Session;

thread_local! {
    static SESSION: RefCell<Session> = RefCell::default();
    static INPUT: RefCell<Vec<u8>> = RefCell::default();
    static OUTPUT: RefCell<String> = RefCell::default();
}

/// The place for an input of this length.
#[unsafe(no_mangle)]
extern "C" fn input(length: usize) -> *mut u8 {
    INPUT.set(vec![0; length]);
    INPUT.with_borrow_mut(|input| input.as_mut_ptr())
}

/// Answers the input, whose first `json_length` bytes are the message, and gives the length of the output.
#[unsafe(no_mangle)]
extern "C" fn answer(json_length: usize) -> usize {
    let input = INPUT.take();
    let (json, payload) = input.split_at(json_length);
    OUTPUT.set(SESSION.with_borrow_mut(|session| session.handle(json, payload)));
    OUTPUT.with_borrow(String::len)
}

/// The place of the output.
#[unsafe(no_mangle)]
extern "C" fn output() -> *const u8 {
    OUTPUT.with_borrow(|output| output.as_ptr())
}
