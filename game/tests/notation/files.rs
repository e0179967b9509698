//! Files as people save them: encodings, titles, several games, and the limits.

use std::io::{self, Read};

use morris_game::Rules;
use morris_game::notation::{DEEPEST_NESTING, Games, LONGEST_LINE, Lines, MOST_TAGS, MOST_WORDS};

use crate::{assert_holds, games};

const FILE: &str = "[White \"Jürgen – 2\"]\n\n1. a7 b2 {schön}\n2.\u{a0}d7 e3\n3. g7×b2 f4 1–0\n";

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(bytes).collect()
}

/// Gives its bytes three at a time, so that every kind of unit is cut somewhere.
struct Trickle<'a>(&'a [u8]);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(&mut buffer[..3])
    }
}

#[test]
fn encodings_and_line_ends_change_nothing() {
    let read = |input: &mut dyn Read| -> Vec<_> {
        Games::new(input).map(|draft| draft.unwrap().read(Rules::default()).unwrap()).collect()
    };
    let clean = read(&mut FILE.as_bytes());
    assert_eq!((clean[0].0.tag("white"), clean[0].0.moves().len()), (Some("Jürgen – 2"), 6));
    let marked = format!("\u{feff}{}", FILE.replace('\n', "\r\n"));
    for bytes in [
        marked.clone().into_bytes(),
        FILE.replace('\n', "\r").into_bytes(),
        FILE.replace('\n', " \t\n\n").into_bytes(),
        utf16(&marked, u16::to_le_bytes),
        utf16(&marked, u16::to_be_bytes),
    ] {
        assert_eq!(read(&mut bytes.as_slice()), clean);
        assert_eq!(read(&mut Trickle(&bytes)), clean);
    }
}

#[test]
fn other_encodings_are_named_where_they_matter() {
    let latin = |text: &str| -> Vec<u8> { text.chars().map(|c| c as u8).collect() };
    assert_eq!(games(latin("[White \"Jürgen\"]\n1. a7 b2 {schön}")), ["a7 b2"]);
    assert_holds(&games(latin("1. a7 b2 2. d7 e3 3. g7×b2"))[0], "save the text as UTF-8");
    assert_holds(&games(utf16(FILE, u16::to_le_bytes))[0], "UTF-16 without a byte-order mark");
}

#[test]
fn titles_are_passed_over_and_slips_are_not() {
    for title in [
        "Club evening",
        "Game 1: Ann (white) - Bob 1-0 :(",
        "1. Runde",
        "9 Men's Morris, 12.03.2024",
        "12.03.24",
        "Start of the final",
        "# A1 league\n=========\n",
    ] {
        assert_eq!(games(format!("{title}\n1. d6 f4\n\n{title}\n1. f4 d6")), ["d6 f4", "f4 d6"], "{title}");
    }
    assert_eq!(games("My game\nd6 f4\nThanks for any help"), ["d6 f4"]);
    for text in ["dd6 f4\nd2 b4", "d6\ndd6\nd2", "d6\nf4\ndd6", "1. dd6\n", "[Event \"?\"]\ndd6 *"] {
        assert_holds(&games(text).concat(), "\"dd6\" is not a move");
    }
    assert_eq!(games("\n \n"), ["there is no game or position in the text"]);
}

#[test]
fn a_bad_game_does_not_hide_the_next() {
    let deep = format!("1. d6 {}f4{}", "(".repeat(DEEPEST_NESTING + 1), ")".repeat(DEEPEST_NESTING + 1));
    let tags: String = (0..=MOST_TAGS).map(|number| format!("[T{number} \"\"]\n")).collect();
    let endless = format!("a7,d7,g4,b2 a1,d1,e3,f6 w\n{}", "b2-b4 e3-e4 b4-b2 e4-e3\n".repeat(MOST_WORDS / 4 + 1));
    for (bad, error) in [
        ("1. d6 d6 2. f4", "d6 is occupied"),
        ("1. d6 what 2. f4", "\"what\" is not a move"),
        ("1. d6 {open\n2. f4", "a comment is never closed"),
        ("1. d6 (1. f4\n2. f4", "a variation is never closed"),
        ("[Event \"open\n1. d6 f4", "is not a tag"),
        ("[FEN \"?\"]\n1. d6 f4", "\"?\" is not a position"),
        (&deep, "nested too deeply"),
        (&"d6 ".repeat(LONGEST_LINE), "the line is too long"),
        (&format!("{tags}1. d6 f4"), "too many tags"),
        (&endless, "the game is too long"),
    ] {
        for next in ["[Event \"?\"]\n1. g1 a4", "1. g1 a4"] {
            let found = games(format!("1. a1 *\n{bad}\n\n{next}"));
            assert_eq!((found.len(), &*found[0], &*found[found.len() - 1]), (3, "a1", "g1 a4"), "{error}: {found:?}");
            assert_holds(&found[1], error);
        }
    }
    assert_eq!(games(deep.replacen("((", "(", 1).replacen("))", ")", 1)), ["d6"]);
}

#[test]
fn games_may_share_a_line_or_follow_without_a_result() {
    let text = "1. d6 1-0 [A \"\"] 1. f4 0-1 1. a1 a4 1. g1\nposition startpos moves b2\nstart d2";
    assert_eq!(games(text), ["d6", "f4", "a1 a4", "g1", "b2", "d2"]);
}

#[test]
fn an_endless_line_is_refused_before_its_end() {
    for byte in [b'x', 0] {
        let mut lines = Lines::new(io::repeat(byte));
        assert_holds(lines.next().unwrap().unwrap().text.unwrap_err().message(), "too long");
        assert!(byte != 0 || lines.next().is_none());
    }
}
