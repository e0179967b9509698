//! Text around a game: labels, logs, headings and remarks. It is skipped with a note, and never hides a slip.

use std::io::{self, Read};

use morris_game::Rules;
use morris_game::notation::Games;

use crate::{assert_holds, games, notes, position};

const GAME: &str = "1. a7 b2\n2. d5 e3";
const MOVES: &str = "a7 b2 d5 e3";

#[test]
fn a_label_or_the_prefix_of_a_log_may_stand_before_the_moves() {
    for (text, label) in [
        ("Last night's final: 1. a7 b2 2. d5 e3", "Last night's final:"),
        ("Round 3: a7 b2 d5 e3", "Round 3:"),
        ("Final 1. a7 b2 2. d5 e3", "Final"),
        ("Online: 1. 1 19 2. 8 18", "Online:"),
        ("> 1. a7 b2\n> 2. d5 e3", ">"),
        ("2024-05-01 09:59:59 INFO 1. a7 b2\n2024-05-01 10:00:01 INFO 2. d5 e3", "2024-05-01 09:59:59 INFO"),
        ("I/app(71): [uci] in: position startpos moves a7 b2 d5 e3\nI/app(71): [uci] in: go", "I/app(71): [uci] in:"),
        ("Set-up: a7 b2 8 8 w\n2. d5 e3", "Set-up:"),
    ] {
        assert_eq!(position(text), "a7,d5 b2,e3 7 7 w", "{text}");
        assert_holds(&notes("nine", text), &format!("{label:?} in line 1 is not read as part of the game"));
    }
}

#[test]
fn a_remark_below_a_game_may_begin_with_a_move() {
    for remark in ["\nd5 is where I went wrong", "\nd5 loses.", "\n2. d5 was the mistake", "\nd5/e3 is the question"] {
        for result in ["", " 0-1"] {
            let text = format!("{GAME}{result}\n{remark}");
            assert_eq!(games(&text), [MOVES], "{text}");
            let (_, from_file) = Games::new(text.as_bytes()).next().unwrap().unwrap().read(Rules::default()).unwrap();
            assert_eq!(from_file, [notes("nine", &text)]);
            assert_holds(&from_file[0], &format!("{:?} in line", remark.trim()));
        }
    }
}

#[test]
fn titles_and_comments_get_one_note_between_them() {
    let text = "Club evening\nSecond board\n1. a7 b2\n# now d5 or d6\n2. d5 e3";
    assert_eq!(games(text), [MOVES]);
    assert_eq!(notes("nine", text), "\"Club evening\" in line 1 is not read as part of the game, nor are 2 more");
    for title in ["12 / 03 / 24", "Version: 1.5", "A good start", "Mountain pass"] {
        assert_eq!(games(format!("{title}\n{GAME}")), [MOVES], "{title}");
    }
}

#[test]
fn a_mistyped_move_is_an_error_wherever_it_stands() {
    for (text, slip) in [
        ("Final: 1. a7 b2 2. dd5 e3", "dd5"),
        ("aa7 b2 d5 e3", "aa7"),
        ("AA7 B2 D5 E3", "AA7"),
        ("a7 b2\n\nd5 ee3", "ee3"),
        ("a7 b2\n\nd5 ee", "ee"),
        ("a7 b2\n\ndd5 and wins", "dd5"),
        ("1. a7 b2\n\n2. d5 and then wins", "and"),
        ("a7 b2\nd5 is good\ne3", "is"),
        ("1. a7 b2 / 2. dd5", "dd5"),
        ("1. a7 b2\nBetter: 2. d5 e3", "Better:"),
    ] {
        assert_holds(&position(text), &format!("{slip:?} is not a move"));
    }
}

#[test]
fn a_heading_of_numbers_is_no_game() {
    for heading in ["5,3:", "5 3:"] {
        assert_holds(&position(heading), "is not a move");
        assert_eq!(games(format!("{heading}\n{GAME}\n{heading}\n{GAME}")), [MOVES; 2], "{heading}");
    }
}

#[test]
fn an_unknown_form_gets_the_list_of_those_that_we_read() {
    for text in ["W..B....................|B|8|8", "[Event \"?\"]\nPlace to the corner"] {
        assert_holds(&position(text), "the forms that we read are lists of moves, PGN,");
    }
}

#[test]
fn a_game_that_has_its_result_is_given_before_more_is_read() {
    struct Silence;
    impl Read for Silence {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            panic!("the writer is waiting for the answer")
        }
    }
    for text in ["1. a7 b2 *\n", "Title\r\n1. a7 b2 1-0 {time}\r\n\r\n"] {
        let draft = Games::new(text.as_bytes().chain(Silence)).next().unwrap().unwrap();
        assert_eq!(draft.read(Rules::default()).unwrap().0.moves().len(), 2);
    }
}
