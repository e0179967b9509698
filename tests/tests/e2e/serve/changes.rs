//! Files that change under a running server: it gives right values or errors, and outlives whatever happens to them.

use std::fs;
use std::path::Path;

use morris_db::{Database, Index};
use morris_game::{Outcome, Position};

use super::client::Server;
use crate::harness::{files, morris, solved, solved_copy};

/// Its table `3-3` has several blocks, and is halved in the small form.
const GAME: &[&str] = &["--rules", "nine,stones=3,flying=no"];
const FILE: &str = "board24-noflying/3-3.results";

/// Won positions from all over table `3-3`.
fn wins() -> Vec<Position> {
    let (index, right) =
        (Index::new(GAME[1].parse().unwrap(), "3-3".parse().unwrap()), Database::open(solved(GAME)).unwrap());
    let positions = (0..index.size()).step_by(197).map(|number| index.position(number).unwrap());
    let wins: Vec<Position> = positions.filter(|position| right.outcome(position).unwrap() == Outcome::Win).collect();
    assert!(wins.len() > 20);
    wins
}

/// Asks for the positions as one batch, which reads no block but theirs. Gives how many are won; the rest must fail.
#[track_caller]
fn count_right(server: &Server, wins: &[Position]) -> usize {
    let texts: Vec<String> = wins.iter().map(Position::to_string).collect();
    let response = server.post("/api/batch", &serde_json::json!(texts).to_string());
    assert!(!response.body.contains("\"draw\"") && !response.body.contains("\"loss\""), "{response:#?}");
    response.body.matches("\"win\"").count()
}

/// As `cp -r` does it: into the files that are there.
fn copy_over(from: &Path, to: &Path) {
    files(from).into_iter().for_each(|(name, bytes)| fs::write(to.join(name), bytes).unwrap());
}

#[test]
fn another_form_or_the_same_may_be_copied_over_the_tables() {
    let wins = wins();
    for source in [solved(&[GAME, &["--compression", "small"]].concat()), solved(GAME)] {
        let db = solved_copy(GAME);
        let server = Server::start(db.path(), GAME[1]);
        assert_eq!(count_right(&server, &wins[..1]), 1);
        copy_over(&source, db.path());
        assert_eq!(count_right(&server, &wins), wins.len());
    }
}

#[test]
fn a_table_that_is_cut_short_is_an_error_until_it_is_whole() {
    let (wins, db) = (wins(), solved_copy(GAME));
    let server = Server::start(db.path(), GAME[1]);
    assert_eq!(count_right(&server, &wins[..1]), 1);
    fs::write(db.path().join(FILE), "").unwrap();
    server.get(&format!("/api/probe?position={}", wins[wins.len() - 1])).fails(500, "damaged", "3-3.results");
    copy_over(&solved(GAME), db.path());
    assert_eq!(count_right(&server, &wins), wins.len());
}

#[test]
fn a_repair_takes_effect_at_once() {
    let (wins, db) = (wins(), solved_copy(GAME));
    let mut bytes = fs::read(db.path().join(FILE)).unwrap();
    *bytes.last_mut().unwrap() ^= 1;
    fs::write(db.path().join(FILE), bytes).unwrap();
    let server = Server::start(db.path(), GAME[1]);
    assert!(count_right(&server, &wins) < wins.len());
    morris(db.path(), &[&["solve"], GAME].concat()).ok();
    assert_eq!(count_right(&server, &wins), wins.len());
}
