//! The routes that read tables answer as the commands do.

use serde_json::{Value, json};

use super::client::Server;
use crate::harness::{morris, morris_with_input, solved};

const RULES: &str = "nine,stones=4";
const WON: &str = "d7,g7,g1 a7,a4,g4 w";
const POSITIONS: [&str; 5] = ["", "d6 f4", WON, "a7,d7,g7 a1,g1 1 2 w x", "a1,a4 b2,d2,e5 w"];

fn server() -> Server {
    Server::start(&solved(&["--rules", RULES, "--depth"]), RULES)
}

fn printed(args: &[&str]) -> Value {
    morris(&solved(&["--rules", RULES, "--depth"]), &[args, &["--json", "--rules", RULES]].concat()).json()
}

#[test]
fn probe_line_and_list_are_those_of_the_command() {
    let server = server();
    for position in POSITIONS {
        for route in ["probe", "line"] {
            assert_eq!(server.get(&format!("/api/{route}?position={position}")).json(), printed(&[route, position]));
        }
    }
    assert_eq!(server.get("/api/list").json()["games"], printed(&["list"])["games"]);
    let probe = server.get(&format!("/api/probe?position={WON}&rules=nine")).json();
    assert_eq!([&probe["rules"], &probe["winner"], &probe["plies"]], [&json!("nine"), &json!("white"), &json!(25)]);
}

#[test]
fn a_batch_keeps_its_order_and_goes_on_after_an_error() {
    let texts = [&["z9"], &POSITIONS[..]].concat();
    let answers = server().post("/api/batch", &json!(texts).to_string()).json();
    let (error, values) = answers.as_array().unwrap().split_first().unwrap();
    assert!(error["error"]["kind"] == "input" && error["error"]["message"].as_str().unwrap().contains("z9"), "{error}");
    let mut probes = POSITIONS.map(|position| printed(&["probe", position]));
    probes.iter_mut().for_each(|probe| drop(probe.as_object_mut().unwrap().remove("moves")));
    assert_eq!(values, probes);
}

#[test]
fn a_review_is_that_of_the_command() {
    let games = "[White \"<b>\"]\n\n1. d6 f4 *\n\n[Position \"a1,a4,g7 b2,d2,e5 w\"]\n\n1. g7-g4 e5-f2xa1 0-1\n";
    let db = solved(&["--rules", RULES, "--depth"]);
    let lines = morris_with_input(&db, &["review", "--json", "--rules", RULES], games.as_bytes()).ok();
    let reviews = server().post("/api/review", games).json();
    assert_eq!(reviews, lines.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()).collect::<Value>());
    assert_eq!(reviews[0]["tags"]["White"], "<b>");
    assert_eq!(reviews[1]["position"], "a1,a4,g7 b2,d2,e5 0 0 w");
    assert_eq!([&reviews[1]["moves"][0]["before"], &reviews[1]["moves"][0]["after"]], ["win", "loss"]);
}

#[test]
fn the_engine_plays_a_best_move_and_a_seed_repeats_it() {
    let server = server();
    let opening = |seed: u64| server.get(&format!("/api/move?seed={seed}")).json();
    assert_eq!(opening(1), opening(1));
    assert!((2..10).any(|seed| opening(seed) != opening(1)));
    for position in &POSITIONS[..4] {
        let (chosen, probe) =
            (server.get(&format!("/api/move?position={position}")).json(), printed(&["probe", position]));
        assert!(probe["moves"].as_array().unwrap().contains(&chosen), "{chosen}");
        assert_eq!([&chosen["result"], &chosen["plies"]], [&probe["result"], &probe["plies"]]);
    }
    server.get("/api/move?position=a1,a4,g7 b2,d2,e5 w&moves=g7-a7xb2").fails(400, "input", "the game is over");
}

#[test]
fn sixty_four_clients_at_once_get_their_own_answers() {
    let server = &server();
    let expected = &POSITIONS.map(|position| printed(&["probe", position]));
    std::thread::scope(|scope| {
        for client in 0..64 {
            scope.spawn(move || {
                for i in (client..client + 5).map(|i| i % POSITIONS.len()) {
                    assert_eq!(server.get(&format!("/api/probe?position={}", POSITIONS[i])).json(), expected[i]);
                }
            });
        }
    });
}

#[test]
fn a_study_answers_each_game_in_its_place() {
    let server = server();
    let game = "[Position \"a1,a4,g7 b2,d2,e5 w\"]\n\n7. g7-g4 e5-f2xa1 0-1\n";
    let studies = server.post("/api/study", &format!("1. d6 d6 *\n\n{game}")).json();
    assert!(studies[0]["error"]["message"].as_str().unwrap().starts_with("game 1: "), "{studies}");
    assert_eq!(studies[1]["review"], server.post("/api/review", game).json()[0]);
    assert_eq!(studies[1]["game"]["number"], 7);
    let better = ["g7-a7xb2", "g7-a7xd2", "g7-a7xe5", "g7-f2"];
    let words = format!("throws away the win; kept by {}", better.join(", "));
    assert_eq!(studies[1]["faults"], json!([{"ply": 1, "mark": "??", "words": words, "better": better}]));
}

#[test]
fn the_plan_is_that_of_its_command() {
    let db = tempfile::tempdir().unwrap();
    let plan = Server::with_options(db.path(), &["--show-machine"]).get("/api/plan?rules=five").json();
    let words: Vec<&str> = plan["command"].as_str().unwrap().split(' ').skip(1).chain(["--plan", "--json"]).collect();
    let printed = morris(db.path(), &words).json();
    for field in ["rules", "memory", "disk"] {
        assert_eq!(plan[field], printed[field], "{field}");
    }
    assert_eq!(plan["rules"], "five");
}

#[test]
fn traps_and_puzzles_are_those_of_the_command() {
    let server = server();
    for horizon in ["1", "2"] {
        let position = "a1 g7 a4 a7 d7";
        let traps = server.get(&format!("/api/traps?position={position}&horizon={horizon}")).json();
        let probe = printed(&["probe", "--traps", "--horizon", horizon, position]);
        let draws = probe["moves"].as_array().unwrap().iter().filter(|mv| mv["result"] == "draw");
        let expected: Vec<Value> = draws.map(|mv| json!({"move": mv["move"], "trap": mv["trap"]})).collect();
        let found = traps["moves"].as_array().unwrap();
        assert!(!found.is_empty() && found.len() == expected.len(), "{traps}");
        assert!(expected.iter().all(|trap| found.contains(trap)), "{traps}");
    }
    let puzzle = printed(&["puzzles", "--count", "1", "--plies", "3..5", "--seed", "7"]);
    assert_eq!(server.get("/api/puzzle?plies=3..5&seed=7").json(), puzzle);
}

#[test]
fn a_beginner_overlooks_a_deep_win_that_level_10_finds() {
    let server = server();
    let result = |level: u8, seed: u8| {
        server.get(&format!("/api/move?position={WON}&level={level}&seed={seed}")).json()["result"].clone()
    };
    // Of the three moves that stop Black's mill, one wins in 25 plies and two lose as slowly.
    assert!((0..10).all(|seed| result(10, seed) == "win"));
    assert!((0..10).any(|seed| result(1, seed) == "loss"));
}
