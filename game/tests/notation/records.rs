//! Games: their spellings, their errors, and the PGN that we write.

use morris_game::notation::{Annotation, read_record, sanmill_fen};

use crate::{assert_holds, games, names, notes, position, rules};

const MOVES: &str = "a7 b2 d7 e3 g7xb2 f4";
const SET_UP: &str = "a7,d7,g4,b2 a1,d1,e3,f6 0 0 w";

#[test]
fn every_spelling_gives_the_same_moves() {
    for text in [
        MOVES,
        "a7 b2 d7 e3 g7 xb2 f4",
        "1.a7 b2 2.d7 e3 3.g7/xb2 f4 1-0",
        " 1.    A7    B2  \n 2.    D7    E3  \n 3.    G7-/XB2    F4  \n1/2-1/2",
        "1. a7 2. b2 3. d7 4. e3 5. g7 × b2 6. f4 ½–½",
        "1) a7, b2; 2) d7, e3; 3) g7xb2, f4",
        "1.a7 b2 / 2.d7 e3 / 3.g7!xb2 f4",
        "a7/b2/d7/e3/g7?!xb2/f4",
        "1. 1 19 / 2. 2 18 / 3. 3!x19 14",
        "1;a7;b2\n2;d7;e3\n3;g7xb2;f4",
        "1. a7 （好棋） b2 【d6】 2. d7 e3 3. g7xb2 f4 *",
        "1. a7!? $14 b2?? {1-0 (} 2. d7 (2. d6 (2. zz) 1... 0-1 {)}) 2... e3 ; or d6\n3. g7xb2! 3. ... f4 0-1 {time}",
        "[Site \"PlayOK\"]\n\n1. 1 19 2.\n2 18 3. 3x19\n14 1-0",
        "(3,8) (2,6) (3,1) (1,4) (3,2) -(2,6) (2,3)",
        "uci\nposition startpos moves a7 b2 d7 e3 g7 xb2 f4\ngo movetime 200\ninfo depth 8 bestmove g4",
    ] {
        assert_eq!(games(text), [MOVES], "{text}");
    }
    for moves in ["g4-g7xe3", "g4 – g7 xe3", "15-3x18", "(3,3)->(3,2) -(1,4)", "g4g7xe3"] {
        assert_eq!(games(format!("[Position \"{SET_UP}\"]\n17. {moves}")), ["g4-g7xe3"], "{moves}");
    }
}

#[test]
fn playok_numbers_its_points_row_by_row() {
    let names: Vec<String> = (1..=24).map(|number| games(format!("1. {number}")).concat()).collect();
    let mut sorted = names.clone();
    sorted.sort_by_key(|name| (std::cmp::Reverse(name.as_bytes()[1]), name.as_bytes()[0]));
    sorted.dedup();
    assert_eq!((names.len(), &names), (24, &sorted));
    assert_holds(&games("1. 25")[0], "\"25\" is not a point");
}

#[test]
fn black_may_start_with_the_first_hand() {
    let (record, _) = read_record(rules("nine,stones=5:3"), "1... d6 2. f4").unwrap();
    assert_eq!(record.end().to_string(), "f4 d6 2 4 b");
    assert_holds(&position(&format!("{SET_UP} 1... e3-e4")), "the set-up has White to move");
}

#[test]
fn two_captures_are_one_move_in_either_order() {
    for captures in ["xe3xb2", " xb2 xe3", " xe3 2. xb2"] {
        let text = format!("d7,g7,a4,a1 b2,e3,c5,f6 5 5 w a7{captures}");
        assert_eq!(names(&read_record(rules("tournament"), &text).unwrap().0), "a7xb2xe3");
        assert_holds(&position(&text), "it is legal under tournament");
    }
}

#[test]
fn an_illegal_move_is_placed_and_explained() {
    for (text, error) in [
        ("1. a7 b2\n2. d7 e3\n3. g7xd7", "line 3: illegal move 3. g7xd7 (ply 5): d7 is White's own stone"),
        ("1. 1 19\n2. 2 2", "line 2: illegal move 2... d7, written 2 (ply 4): d7 is occupied"),
        (
            "a7 b2 d7 e3 g7\nf4",
            "line 1: illegal move 3. g7 (ply 5): White has closed a mill, and must take a stone before f4",
        ),
        ("1. a7 b2\n2. dd7 e3", "line 2: at move 2 (ply 3): \"dd7\" is not a move: write d6, d6-d5, d6xa1 or d6-d5xa1"),
        ("5. a7 b2", "line 1: the game begins at move 5, without a set-up position"),
        (
            "a7 b2 a7-d7",
            "line 1: illegal move 2. a7-d7 (ply 3): White must place a stone, and may not move one yet; \
             it is legal under lasker",
        ),
    ] {
        assert_eq!(games(text), [error]);
    }
    assert_holds(&position("a7 d1 b6 d2 c5xd1 c3 g4 d1 g1 d3"), "twelve, where it ends with a capture still to come");
    assert_holds(&position(&format!("[Position \"{SET_UP}\"] start d6")), "two set-up positions");
}

#[test]
fn tags_and_odd_numbers_give_notes_and_never_change_the_rules() {
    let notes = |text: &str| notes("nine", text);
    assert_holds(&notes("[Site \"PlayOK\"] 1. 5"), "its rules are tournament, but it is read under nine");
    assert_holds(&notes("[Rules \"nine,flying=no\"] d6"), "its rules are nine,flying=no");
    assert_holds(&notes("[Variant \"Twelve Men's Morris\"] d6"), "its rules are twelve");
    assert_holds(&notes("1. d6 f4\n3. d2 b4"), "line 2 has move number 3 where 2. is due");
    assert_holds(&notes("1. d6 f4\n2. d2\n3. a1 b4"), "move number 3 where 2... is due");
    assert_eq!(notes("[Variant \"Nine Men's Morris\"] 1. d6 {} 1... f4 2. d2"), "");
}

#[test]
fn pgn_names_the_rules_and_the_set_up_and_keeps_text_as_text() {
    let (mut record, _) = read_record(rules("nine"), &format!("{SET_UP} 20. g4-g7xe3 a1-a4 21. b2-b4 0-1")).unwrap();
    record.set_tag("White", "\"Zoë\" \\ \u{7}");
    assert_eq!(
        record.to_pgn(&[Annotation::comment("not } yet").blunder()]),
        r#"[White "\"Zoë\" \\ \\u{7}"]
[Rules "nine"]
[Variant "Nine Men's Morris"]
[Position "a7,b2,d7,g4 a1,d1,e3,f6 0 0 w"]
[SetUp "1"]
[FEN "***@****/*@***O**/O*O*@@*O w m s 4 0 4 0 0 0 -1 -1 -1 -1 0 0 1 ids:nodes"]

20. g4-g7xe3?? {not ) yet} 20... a1-a4 21. b2-b4 0-1
"#
    );
}

#[test]
fn pgn_tells_sanmill_the_game_and_hides_the_tag_that_means_numbers_to_it() {
    let pgn = |under: &str, text: &str| read_record(rules(under), text).unwrap().0.to_string();
    let playok = pgn("tournament", "[Site \"PlayOK\"] 1. 5 13");
    assert_eq!(playok, "[Site \"playok.com\"]\n[Rules \"tournament\"]\n[Variant \"Custom\"]\n\n1. d6 e4 *");
    assert_holds(&pgn("lasker", &playok), "[Rules \"lasker\"]\n[Variant \"Lasker Morris\"]\n\n");
    assert_holds(&pgn("twelve,full-board=loss,no-capture-limit=100", "d6"), "[Variant \"Twelve Men's Morris\"]");
    assert_holds(&pgn("twelve", "d6"), "[Variant \"Custom\"]");
    assert_eq!(pgn("twelve", "[Variant \"Dooz\"] d6"), "[Variant \"Dooz\"]\n[Rules \"twelve\"]\n\n1. d6 *");
    assert_eq!(pgn("six", "a1"), "[Rules \"six\"]\n\n1. a1 *");
}

#[test]
fn a_game_may_be_a_position_a_line() {
    let (record, _) = read_record(rules("nine"), &format!("{MOVES} a1 g4 a4xf4 d1")).unwrap();
    let own: Vec<String> = record.positions().iter().map(ToString::to_string).collect();
    let fens: Vec<String> = record.positions().iter().filter_map(sanmill_fen).collect();
    for lines in [&own, &fens] {
        assert_eq!(games(lines.join("\n")), [names(&record)]);
        assert_holds(&notes("nine", &lines.join("\n")), "lines 1 to 11 are read as one game; if each stands alone");
        assert_eq!(games(lines.join(" *\n")), [""; 11]);
    }
    assert_eq!(games([&*own[2], &own[4], &own[3], &own[3]].join("\n")), [""; 4]);
    assert_eq!(games(format!("{}\na7,d7,g7 b2,e3 6 7 w x\n{}\nf4", own[4], own[5])), ["g7xb2 f4"]);
    let leap = games(format!("{SET_UP}\na7,d7,c3,b2 a1,d1,e3,f6 b"));
    assert_holds(&leap[0], "line 2: illegal move 1. g4-c3 (ply 1): g4 and c3 are not neighbours");
    let no_capture = games(format!("{SET_UP}\na7,d7,g7,b2 a1,d1,e3,f6 b"));
    assert_holds(&no_capture[0], "line 2: no legal move leads from");
}

#[test]
fn lines_that_may_each_be_a_game_get_a_note_on_how_to_part_them() {
    const HOW: &str = "lines 1 to 2 are read as one game; if each stands alone, end each with *";
    assert_eq!(notes("nine", "a7 b2 d5\nf4 e3 g1"), HOW);
    assert_holds(&position("a7 b2 d5\na7 e3 g1"), HOW);
    assert_eq!(games("a7 b2 d5 *\na7 e3 g1 *"), ["a7 b2 d5", "a7 e3 g1"]);
    for one_game in ["a7 b2\nd7 e3\ng7 xb2 f4", "a7\nb2\nd5", "1. a7 b2 2. d5 f4\n3. e3 g1 4. c4", "1 a7 b2\n2 d5 f4"] {
        assert_eq!(notes("nine", one_game), "", "{one_game}");
    }
}
