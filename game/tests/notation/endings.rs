//! What people write after and between moves: results in words, times and dashes. None of it may lose or add a move.

use morris_game::notation::read_position;

use crate::{assert_holds, games, position, rules};

#[test]
fn a_result_in_words_keeps_the_move_before_it() {
    for (text, moves) in [
        ("1. a7 b2\n2. d5 e3\n3. g4 Black resigns", "a7 b2 d5 e3 g4"),
        ("a7 b2\nd5 e3\ng4 Black resigns.", "a7 b2 d5 e3 g4"),
        ("1. a7 b2 2. d5 resigns", "a7 b2 d5"),
        ("1. a7 b2 2. d5 e3 White wins", "a7 b2 d5 e3"),
    ] {
        assert_eq!(games(text), [moves], "{text}");
    }
}

#[test]
fn a_time_is_no_game_and_a_dash_stands_for_whites_move() {
    assert_eq!(games("1. a7 b2 1:20\n2. d5 e3 1:05"), ["a7 b2 d5 e3"]);
    assert_eq!(games("1. a7 b2 2. d5 e3\n1:20"), ["a7 b2 d5 e3"]);
    assert_eq!(games("1. a7 b2\n2. d5\n2. - e3"), ["a7 b2 d5 e3"]);
}

#[test]
fn a_line_that_could_hold_a_move_is_never_skipped() {
    for text in ["1. a7 b2\nthen d5", "Where did I lose after g4?\n1. a7 b2", "1. a7 b2 ; d5 e3"] {
        let found = games(text);
        assert!(found.iter().any(|game| game.starts_with("line ")), "{text}: {found:?}");
    }
}

#[test]
fn a_comma_may_stand_between_two_captures() {
    let read = |text: &str| read_position(rules("tournament"), text).unwrap().0;
    let set_up = "a4,a1,d7,g7 b2,d2,e3,c5 5 5 w";
    assert_eq!(read(&format!("{set_up} a7xb2,e3")), read(&format!("{set_up} a7xb2xe3")));
}

#[test]
fn hands_before_the_stones_are_refused_and_unequal_hands_name_their_rules() {
    assert_holds(&position("5,5 a7,d7 b2,e3 w"), "before the stones");
    assert_holds(&position("- - 4 6 w"), "nine,stones=4:6");
}
