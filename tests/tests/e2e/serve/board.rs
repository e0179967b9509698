//! `/api/board`, `/api/game` and `/api/rules`, which need no tables.

use std::collections::BTreeSet;

use morris_game::notation::read_position;
use serde_json::{Value, json};

use super::client::Server;

fn server() -> (Server, tempfile::TempDir) {
    let db = tempfile::tempdir().unwrap();
    (Server::start(db.path(), "nine"), db)
}

#[test]
fn a_board_tells_all_that_a_drawing_needs() {
    let (server, _db) = server();
    let mut board = server.get("/api/board?rules=three&position=a1&moves=c1 b2 c2 c3").json();
    let [points, links] = ["points", "links"].map(|field| board.as_object_mut().unwrap().remove(field).unwrap());
    assert_eq!((points.as_array().unwrap().len(), &points[1]), (9, &json!({"name": "a2", "file": 0, "rank": 1})));
    assert_eq!((links.as_array().unwrap().len(), &links[0]), (16, &json!(["a1", "a2"])));
    let step = |point: &str| {
        let (turn, moves) = (format!("c3x{point}"), [format!("x{point}")]);
        json!({"from": null, "to": null, "captures": [point], "turn": turn, "complete": true, "moves": moves})
    };
    let expected = json!({
        "rules": "three", "start": "a1 - 2 3 b", "position": "a1,b2,c3 c1,c2 0 1 w x", "notes": [],
        "stones": {"white": ["a1", "b2", "c3"], "black": ["c1", "c2"]}, "hands": {"white": 0, "black": 1},
        "first_hands": {"white": 3, "black": 3}, "clock": null, "quiet_plies": 0,
        "resting": {"white": null, "black": null},
        "marks": {"white": [], "black": []}, "to_move": "white", "pending": 1, "mills": [["a1", "b2", "c3"]],
        "last": {"from": null, "to": "c3", "captures": []}, "end": null, "steps": [step("c1"), step("c2")],
        "legal_moves": ["xc1", "xc2"],
    });
    assert_eq!(board, expected);
}

#[test]
fn the_end_of_a_game_has_its_reason() {
    let (server, _db) = server();
    let round = "a1-a4 g7-g4 a4-a1 g4-g7";
    for (query, winner, reason) in [
        ("position=a1,a4 b2,d2,e5 w", Some("black"), "stones"),
        ("position=a4,d1,d7,g4 a1,a7,g1,g7 b", Some("white"), "blocked"),
        ("rules=three,stones=5&position=a1,a2,b3,c1,c2 a3,b1,b2,c3 0 1 b", None, "full-board"),
        ("rules=nine,blocked=draw&position=a4,d1,d7,g4 a1,a7,g1,g7 b", None, "blocked"),
        ("rules=nine,no-capture-limit=2&position=a1,b2,c3 e5,f6,g7 w&moves=a1-a4 g7-g4", None, "no-capture-limit"),
        (&format!("position=a1,b2,c3 e5,f6,g7 w&moves={round} {round}"), None, "repetition"),
    ] {
        assert_eq!(
            server.get(&format!("/api/board?{query}")).json()["end"],
            json!({"winner": winner, "reason": reason})
        );
    }
}

/// The whole turns that steps lead to, after the part of a turn in `begun`.
fn turns(server: &Server, query: &str, begun: &str) -> BTreeSet<String> {
    let board = server.get(&format!("/api/board?{query}&moves={begun}")).json();
    let follow = |step: &Value| {
        let turn = step["turn"].as_str().unwrap();
        let found = if step["complete"] == true { [turn.into()].into() } else { turns(server, query, turn) };
        assert_eq!(found.len(), step["moves"].as_array().unwrap().len(), "{step}");
        found
    };
    board["steps"].as_array().unwrap().iter().flat_map(follow).collect()
}

#[test]
fn steps_lead_to_exactly_the_legal_moves() {
    let (server, _db) = server();
    for (rules, text) in [
        ("nine", "a1,a4,g7 b2,d2,e5 w"),
        ("lasker", "a1 b2 a4 d2 d7 f2xd7 d7 g1"),
        ("nine,blocked=pass", "a4,d1,d7,g4 a1,a7,g1,g7 b"),
        // A double mill, where only one stone is outside a mill: the order of the captures matters.
        ("tournament", "a4,a7,d1,g1 b2,b4,b6,f6 5 5 w"),
        ("tournament", "a1,a4,a7,d1,g1 b2,b4,d2,f6 4 5 w xx"),
    ] {
        let (position, _) = read_position(rules.parse().unwrap(), text).unwrap();
        let legal: BTreeSet<String> = position.moves().iter().map(ToString::to_string).collect();
        assert_eq!(turns(&server, &format!("rules={rules}&position={text}"), ""), legal);
    }
}

#[test]
fn a_board_has_the_clock_the_resting_stones_and_the_marks() {
    let (server, _db) = server();
    let rules = "nine,no-capture-limit=30,same-stone=no,reclosing=two-moved";
    let board = server.get(&format!("/api/board?rules={rules}&position=a7,b2,d7,g7 a1,c4,d1,g4 w&moves=a7-a4")).json();
    assert_eq!(board["clock"], json!({"plies": 1, "limit": 30}));
    assert_eq!(board["resting"], json!({"white": "a4", "black": null}));
    assert_eq!(board["marks"], json!({"white": [{"line": ["a7", "d7", "g7"], "point": "a7"}], "black": []}));
}

#[test]
fn a_game_is_cut_into_turns_as_far_as_it_is_legal() {
    let (server, _db) = server();
    let expected = json!({
        "rules": "nine", "position": null, "first": "white", "number": 1,
        "moves": ["a7", "b2", "d7", "d2"], "unfinished": "g7", "refused": null,
    });
    assert_eq!(server.get("/api/game?moves=A7 b2 d7 d2 g7").json(), expected);

    let game = server.get("/api/game?position=a7&moves=b2 d7 d2 g7 xb2 a7 b4").json();
    assert_eq!([&game["position"], &game["first"]], ["a7 - 8 9 b", "black"]);
    assert_eq!([&game["moves"], &game["unfinished"]], [&json!(["b2", "d7", "d2", "g7xb2"]), &Value::Null]);
    assert_eq!(game["refused"], "move 6, \"a7\": a7 is occupied");
}

#[test]
fn rules_get_their_usual_spelling_and_all_their_options() {
    let (server, _db) = server();
    let rules = server.get("/api/rules?rules=nine,double-mill=2,stones=4").json();
    assert_eq!([&rules["rules"], &rules["options"]["double-mill"]], ["tournament,stones=4", "2"]);
    assert_eq!([&rules["presets"][0]["rules"], &rules["presets"][0]["options"]["stones"]], ["nine", "9"]);
}
