//! The clock, resting stones, marks and passes, in positions and in games.

use morris_game::notation::{read_position, read_record, sanmill_fen};

use crate::{assert_holds, names, position, rules};

const ALL: &str = "nine,no-capture-limit=30,same-stone=no,reclosing=two-moved";
/// Black is blocked once White has played b2-b4, and is free after b4-b2.
const HEMMED: &str = "b2,d2,d6,g1,g7 a1,a4,a7,d1,d7 w";

fn under(options: &str, text: &str) -> String {
    read_position(rules(options), text).map_or_else(|error| error.to_string(), |(position, _)| position.to_string())
}

#[test]
fn our_form_has_fields_for_the_memory() {
    let stones = "a7,b2,d7,g4 a1,d1,e3,f6 0 0 b";
    let whole = format!("{stones} clock=3 resting=e3,g4 marks=g7:a7-d7");
    assert_eq!(under(ALL, &format!("{stones} Marks=G7:A7-D7 resting=g4, e3 clock=3")), whole);
    assert_eq!(under(ALL, &format!("[Position \"{whole}\"] *")), whole);
    assert_holds(&under(ALL, &format!("{whole} e3-e4")), "the stone on e3 was moved last turn and must rest");
    assert_holds(&under(ALL, &format!("{stones} clock=31")), "past the limit of 30");
    assert_holds(&position(&format!("{stones} clock=3")), "needs the option no-capture-limit");
    assert_eq!(sanmill_fen(&read_position(rules(ALL), &whole).unwrap().0), None);
}

#[test]
fn under_a_limit_other_programs_set_the_clock() {
    let stones = "a7,b2,d7,g4 a1,d1,e3,f6 0 0 w";
    for text in [
        "***@****/*@***O**/O*O*@@*O w m s 4 0 4 0 0 17 40",
        "***@****/*@***O**/O*O*@@*O w m s 4 0 4 0 0 0 -1 -1 -1 -1 0 17 1 ids:nodes",
        "MFEN/1.0 mill24-state-v1 WW.W.BB./..B...W./....B... w m m 0,0 - 17 60 -",
        "-1,0,0,-1,0,-1,1,1,-1,-1,-1,1,-1,-1,-1,0,-1,-1,-1,-1,-1,1,-1,-1,0,0,0,2,9,9,4,4,False,60,17,0,0,malom2",
    ] {
        assert_eq!(position(text), stones);
        assert_eq!(under("nine,no-capture-limit=30", text), format!("{stones} clock=17"));
        let (drawn, notes) = read_position(rules("nine,no-capture-limit=10"), text).unwrap();
        assert_eq!((drawn.clock(), notes.concat()), (10, "17 plies without a capture are past the limit of 10".into()));
    }
    let (late, _) = read_position(rules(ALL), &format!("{stones} clock=17")).unwrap();
    assert_holds(&sanmill_fen(&late).unwrap(), " 0 17 1 ids:nodes");
}

#[test]
fn a_record_may_write_a_pass_or_leave_it_out() {
    for moves in ["1. b2-b4 pass 2. b4-b2 a4-b4", "1. b2-b4 1... Pass 2. b4-b2 a4-b4", "1. b2-b4\n2. b4-b2 a4-b4"] {
        let (record, notes) = read_record(rules("nine,blocked=pass"), &format!("{HEMMED}\n{moves}")).unwrap();
        assert_eq!((&*names(&record), notes), ("b2-b4 pass b4-b2 a4-b4", Vec::new()), "{moves}");
    }
    assert_holds(&under("nine,blocked=pass", &format!("{HEMMED} b2-b4")), " 0 0 b");
    assert_holds(&under("nine,blocked=pass", &format!("{HEMMED} pass")), "White has a legal move");
}

#[test]
fn a_move_after_the_end_is_told_why_the_game_is_over() {
    for reply in ["b4-b2", "pass"] {
        let error = position(&format!("{HEMMED} b2-b4 {reply}"));
        assert_holds(&error, "the game is over because Black is blocked; it is legal under nine,blocked=pass");
    }
    let late = under("nine,flying=no,no-capture-limit=1", "a7,d7,g4 a1,d1,e3 w g4-f4 e3-e4");
    assert_holds(&late, "the game is over because the clock has reached no-capture-limit=1; it is legal under nine");
    assert_holds(&position("a7,d7,g4 a1,d1,e3 w g4-g7xe3 a1-a4"), "because Black has fewer than three stones");
}
