//! Every refusal is JSON, with its own status.

use std::fs;

use morris_db::Metric;
use morris_db::storage::Directory;
use serde_json::json;

use super::client::Server;
use crate::harness::{morris, solved};

fn server() -> Server {
    Server::start(&solved(&["--rules", "three", "--depth"]), "three")
}

#[test]
fn bad_input_is_400_and_names_its_cause() {
    let server = server();
    for (target, cause) in [
        ("/api/probe?position=%3Cb%3E", "<b>"),
        ("/api/probe?position=%FF", "\u{fffd}"),
        ("/api/probe?rules=ten", "ten"),
        ("/api/probe?rule=nine", "unknown field `rule`"),
        ("/api/probe?rules=nine&rules=six", "duplicate field `rules`"),
        ("/api/line?position=a1 a1", "a1 is occupied"),
        ("/api/board?moves=a1 a1", "move 2, \"a1\": a1 is occupied"),
        ("/api/move?seed=x", "seed"),
        ("/api/move?level=11", "from 1, a beginner, to 10"),
        ("/api/traps?horizon=3", "1 or 2"),
        ("/api/puzzle?plies=4", "odd number"),
        ("/api/plan?rules=ten", "ten"),
        ("/api/list?rules=nine", "unknown field `rules`"),
    ] {
        server.get(target).fails(400, "input", cause);
    }
    server.post("/api/batch", "a1").fails(400, "input", "JSON array");
    server.post("/api/review", "").fails(400, "input", "no game");
    server.post("/api/review", "1. a1 *\n\n1. b2 b2 *").fails(400, "input", "game 2");
}

#[test]
fn unknown_routes_and_wrong_methods_are_json_too() {
    let server = server();
    server.get("/api/nothing").fails(404, "input", "no route \"/api/nothing\"");
    server.post("/", "").fails(405, "input", "does not take POST");
    let response = server.get("/api/batch");
    response.fails(405, "input", "does not take GET");
    assert_eq!(response.header("allow"), Some("POST"));
}

#[test]
fn only_local_names_are_answered_on_loopback() {
    let server = server();
    assert_eq!(server.send("GET", "/api/probe", "localhost:1", "").json()["rules"], "three");
    for target in ["/", "/api/probe", "/nothing"] {
        server.send("GET", target, "morris.example", "").fails(403, "input", "morris.example");
    }
}

#[test]
fn each_limit_is_reached_and_not_passed() {
    let server = server();
    let batch = |length: usize| server.post("/api/batch", &json!(vec!["a1"; length]).to_string());
    assert_eq!(batch(1000).json().as_array().unwrap().len(), 1000);
    batch(1001).fails(413, "input", "1000 positions");

    let body = |bytes: usize| server.post("/api/batch", &format!("[{}]", " ".repeat(bytes - 2)));
    assert_eq!(body(256 << 10).json(), json!([]));
    for bytes in [(256 << 10) + 1, 20 << 20] {
        body(bytes).fails(413, "input", "262144 bytes in its body");
    }

    let games = |count: usize| server.post("/api/review", &"1. a1 b2 *\n".repeat(count));
    assert_eq!(games(100).json().as_array().unwrap().len(), 100);
    games(101).fails(413, "input", "100 games");

    let long = format!("[Position \"a1,b1,c2 a3,b3,c1 w\"]\n{}", "a1-a2 b3-c3 a2-a1 c3-b3\n".repeat(500));
    assert_eq!(server.post("/api/review", &long).json()[0]["moves"].as_array().unwrap().len(), 2000);
    server.post("/api/review", &format!("{long} a1-a2")).fails(413, "input", "2000 moves");

    let url = |bytes: usize| server.get(&format!("{:bytes$}", "/api/probe?position="));
    assert_eq!(url(32 << 10).json()["position"], "- - 3 3 w");
    url((32 << 10) + 1).fails(413, "input", "32768 bytes in its URL");
}

#[test]
fn a_missing_table_is_404_until_it_is_solved() {
    let db = tempfile::tempdir().unwrap();
    let server = Server::start(db.path(), "three");
    server.get("/api/probe").fails(404, "missing", "`morris solve 0-0+3-3 --rules three --db ");
    server.post("/api/review", "1. a1").fails(404, "missing", "`morris solve ");
    assert_eq!(server.post("/api/batch", r#"["a1"]"#).json()[0]["error"]["kind"], "missing");

    morris(db.path(), &["solve", "--rules", "three", "--results-only"]).ok();
    let probe = server.get("/api/probe").json();
    assert_eq!([&probe["result"], &probe["plies"]], [&json!("win"), &json!(null)]);
    assert_eq!(server.get("/api/line").json()["end"], "game-over");
    assert_eq!(server.get("/api/move").json()["result"], "win");
    assert!(server.get("/api/advice").json()["advice"].as_str().unwrap().contains("`morris solve --distance "));

    morris(db.path(), &["solve", "--rules", "three"]).ok();
    assert_eq!(server.get("/api/probe").json()["distance"], 1);
    assert!(server.get("/api/advice").json()["advice"].is_null());
}

#[test]
fn a_damaged_table_is_500() {
    let db = tempfile::tempdir().unwrap();
    morris(db.path(), &["solve", "--rules", "three"]).ok();
    let path = Directory::new(db.path()).path("three".parse().unwrap(), "3-3".parse().unwrap(), Metric::Results);
    let bytes = fs::read(&path).unwrap();
    fs::write(&path, &bytes[..bytes.len() / 2]).unwrap();
    let server = Server::start(db.path(), "three");
    server.get("/api/probe?position=a1,b1,c2 a3,b3,c1 w").fails(500, "damaged", "3-3.results");
}

#[test]
fn no_answer_shows_the_machine_by_default() {
    let db = tempfile::tempdir().unwrap();
    morris(db.path(), &["solve", "--rules", "three", "--results-only"]).ok();
    let path = Directory::new(db.path()).path("three".parse().unwrap(), "3-3".parse().unwrap(), Metric::Results);
    fs::write(path, "cut").unwrap();
    let server = Server::start(db.path(), "three");
    let name = db.path().file_name().unwrap().to_str().unwrap();
    for target in
        ["list", "plan", "advice", "probe?rules=five", "move?rules=five", "probe?position=a1,b1,c2 a3,b3,c1 w"]
    {
        let body = server.get(&format!("/api/{target}")).body;
        assert!(body.contains("DIR") && !body.contains(name), "{target}: {body}");
    }
    let plan = server.get("/api/plan?rules=twelve,early-moves=yes,same-stone=no,reclosing=two-moved,double-mill=2");
    assert_eq!(plan.json()["refusal"], "this machine has too little memory");
}
