//! Whatever in a text bears on the rules is honoured, noted or refused.

use morris_game::Rules;
use morris_game::notation::Games;

use crate::{assert_holds, notes, position};

const FEN: &str = "O**@****/*****@**/**O****O b p p 3 6 2 7 0 0";
const MFEN: &str = "MFEN/1.0 mill24-state-v1 W..W..../......B./.W..B... b p p 6,7 - 0 5 -";

#[test]
fn settings_name_the_rules_that_they_mean() {
    for (settings, meant) in [
        ("MayFly = false", "nine,flying=no"),
        ("PiecesCount = 12\nHasDiagonalLines = true", "twelve,full-board=loss"),
        ("BoardFullAction = 4\nHasDiagonalLines = true\nPiecesCount = 12", "twelve"),
        ("piecesCount=10\nmayMoveInPlacingPhase=TRUE\nBoardFullAction=3", "lasker"),
        ("setoption name May Remove Multiple value 1", "tournament"),
        ("D/engine: setoption name MayRemoveFromMillsAlways value true", "nine,from-mills=always"),
        ("NMoveRule = 30\nEndgameNMoveRule = 30\nStalemateAction = 4", "nine,blocked=draw,no-capture-limit=30"),
        ("IsLoseButNotChangeSideWhenNoWay = false", "nine,blocked=pass"),
        ("MayFly = false\nFlyPieceCount = 4\nOneTimeUseMill = false", "nine,flying=no"),
    ] {
        for text in [format!("{settings}\n1. a7 b2"), format!("1. a7 b2 *\n{settings}"), format!("a7\n{settings}")] {
            let expected = format!("Sanmill's settings, so its rules are {meant}, but it is read under nine");
            assert_holds(&notes("nine", &text), &expected);
            assert!(!notes(meant, &text).contains("Sanmill"), "{text}");
        }
    }
}

#[test]
fn settings_that_we_lack_are_named() {
    for (others, lacked) in [
        ("", "FlyPieceCount = 4"),
        ("", "OneTimeUseMill = true"),
        ("", "RestrictRepeatedMillsFormation = true"),
        ("", "StalemateAction = 2"),
        ("", "PiecesCount = 13"),
        ("NMoveRule = 30", "EndgameNMoveRule = 10"),
        ("PiecesCount = 12", "BoardFullAction = 1"),
        ("HasDiagonalLines = true", "MayRemoveMultiple = true"),
    ] {
        assert_holds(&notes("nine", &format!("{lacked}\n{others}\na7")), &format!("we lack its rules {lacked}"));
    }
    assert_holds(&notes("nine", "NMoveRule = 30\nStalemateAction = 1\na7"), "Sanmill does not count a pass");
    assert_holds(&crate::position("MayFly = perhaps\na7"), "MayFly takes true or false, not \"perhaps\"");
}

#[test]
fn settings_hold_for_the_games_below_them() {
    let text = "1. a7\nMayFly = false\n1. b2\n1. d5\nMayFly = true\n1. e3";
    let noted = Games::new(text.as_bytes()).map(|draft| draft.unwrap().read(Rules::default()).unwrap().1.len());
    assert_eq!(noted.collect::<Vec<_>>(), [0, 1, 1, 0]);
}

#[test]
fn sanmills_names_of_games_mean_its_rules() {
    let twelve = "[Variant \"Twelve Men's Morris\"] a7";
    assert_holds(&notes("twelve", twelve), "its rules are twelve,full-board=loss, but it is read under twelve");
    assert_eq!(notes("twelve,full-board=loss", twelve), "");
    assert_eq!(notes("twelve,full-board=loss,no-capture-limit=100", "[Variant \"twelve_mens_morris\"] a7"), "");
    assert_holds(&notes("twelve", "[Variant \"Morabaraba\"] a7"), "Sanmill's Morabaraba has two rules that we lack");
    assert_holds(&notes("tournament", "[Site \"PlayOK\"] [Variant \"Lasker\"] a7"), "its rules are lasker");
}

#[test]
fn history_for_rules_that_we_lack_is_noted() {
    for (text, note) in [
        (format!("{FEN} 0 0 0 0 7 0 3"), "used mills are skipped"),
        (format!("{FEN} 25 26 0 0 0 3"), "last mills are skipped"),
        (format!("{FEN} -1 -1 0 1 0 0 3 ids:nodes"), "last mills are skipped"),
        (format!("{FEN} -1 -1 -1 -1 0 0 3 ids:nodes p:3"), "\"p:3\" in the FEN is skipped"),
        (format!("{MFEN} lm=a7,d7;-,- ul=0000,0000"), "\"lm=a7,d7;-,-\" in the MFEN is skipped"),
        (format!("{MFEN} ul=0001,0000"), "\"ul=0001,0000\" in the MFEN is skipped"),
    ] {
        assert_eq!(position(&text), "a7,d5,g4 b2,e3 6 7 b");
        assert_holds(&notes("nine", &text), note);
    }
    for text in [format!("{FEN} 0 25 0 0 0 0 3 s:0"), format!("{MFEN} lm=-,-;-,- ul=0000,0000"), MFEN.to_lowercase()] {
        assert_eq!((&*position(&text), &*notes("nine", &text)), ("a7,d5,g4 b2,e3 6 7 b", ""));
    }
}

#[test]
fn positions_that_need_rules_that_we_lack_are_refused() {
    assert_holds(&position(&MFEN.replace("B./", "b./")), "a taken stone that blocks its point");
    assert_holds(&position(&format!("{FEN} 0 0 0 0 0 0 3 c:w-1-8|b-0-")), "a capture without a mill");
    assert_holds(&position(&format!("{FEN} 0 0 0 0 0 0 3 s:1")), "a capture without a mill");
    assert_holds(&position(&format!("{FEN} 0 0 0 0 0 0 3 z:1")), "no suffix that we know");
}

#[test]
fn the_fen_of_a_drawn_game_does_not_tell_who_was_to_move() {
    let drawn = "***@****/*@***O**/O*O*@@*O w o ? 4 0 4 0 0 0 -1 -1 -1 -1 0 40 60 ids:nodes";
    assert_holds(&notes("nine", drawn), "the side to move is unknown");
    assert_holds(&notes("nine", &drawn.replace(" w ", " b ")), "marked as over, but under nine it goes on");
    assert_eq!(notes("nine,no-capture-limit=40", drawn), "");
}
