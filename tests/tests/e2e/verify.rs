//! `morris verify`: sound tables pass, wrong values under valid checksums do not, and it claims no more than it shows.

use std::fs;
use std::path::Path;
use std::sync::Mutex;

use morris_db::storage::{BLOCK, Directory, NewFile, Results, StoredTable, encode_block};
use morris_db::{Index, Metric};
use morris_game::{Outcome, Rules, Table, Value};
use morris_upkeep::work::{Event, Work};
use morris_verify::Verifier;
use serde_json::json;
use tempfile::TempDir;

use crate::harness::{Run, command, morris, solved};

/// A table of `five` that does not lead back to itself, so that a wrong value in it misleads no other there.
const PLACING: &str = "4-4+1-1";

/// A copy of `five`, with plies, that a test may spoil.
struct Five(TempDir);

impl Five {
    fn new() -> Self {
        let copy = TempDir::new().unwrap();
        copy_folder(&solved(&["--rules", "five", "--depth"]), copy.path());
        Self(copy)
    }

    fn rules() -> Rules {
        "five".parse().unwrap()
    }

    fn directory(&self) -> Directory {
        Directory::new(self.0.path())
    }

    fn run(&self, args: &[&str]) -> Run {
        morris(self.0.path(), &[&["--rules", "five"], args].concat())
    }

    fn values(&self, table: &str) -> Vec<Value> {
        let stored =
            StoredTable::open(&self.directory(), Self::rules(), table.parse().unwrap(), Metric::Plies).unwrap();
        let blocks = (0..stored.index().blocks()).map(|number| stored.block(number).unwrap());
        blocks.flat_map(|(results, lengths)| results.values(lengths.as_ref()).collect::<Vec<_>>()).collect()
    }

    /// Writes these values as a solver would.
    fn store(&self, table: &str, values: &[Value]) {
        let (directory, table) = (self.directory(), table.parse().unwrap());
        for metric in [Metric::Results, Metric::Plies] {
            let header = directory.require(Self::rules(), table, metric).unwrap().header().clone();
            let encode = |(results, lengths)| encode_block(&header, &results, Some(&lengths));
            let pieces = values.chunks(BLOCK).map(Results::from_values).flat_map(encode).collect();
            directory.store(&NewFile::new(header, pieces)).unwrap();
        }
    }

    /// Changes one value with this result, in a row that has no copies, and gives its number.
    fn plant(&self, table: &str, outcome: Outcome, change: impl Fn(Value) -> Value) -> usize {
        let (mut values, index) = (self.values(table), Index::new(Self::rules(), table.parse().unwrap()));
        let fits = |&number: &usize| {
            values[number].outcome() == outcome
                && !in_symmetric_row(&index.position(number as u64).unwrap().to_string())
        };
        let number = (0..values.len()).rev().find(fits).unwrap();
        values[number] = change(values[number]);
        self.store(table, &values);
        number
    }

    fn remove(&self, table: &str, metric: Metric) {
        fs::remove_file(self.directory().path(Self::rules(), table.parse().unwrap(), metric)).unwrap();
    }
}

fn copy_folder(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
        if entry.path().is_dir() {
            copy_folder(&entry.path(), &to.join(entry.file_name()));
        } else {
            fs::copy(entry.path(), to.join(entry.file_name())).unwrap();
        }
    }
}

/// Whether some symmetry of the 16-point board keeps the occupied points of a position.
fn in_symmetric_row(position: &str) -> bool {
    let ring =
        |names: &str| names.split(' ').fold(0_u8, |ring, name| ring >> 1 | u8::from(position.contains(name)) << 7);
    let [inner, outer] = ["b4 c4 d4 d3 d2 c2 b2 b3", "a5 c5 e5 e3 e1 c1 a1 a3"].map(ring);
    let images = |ring: u8| [ring, ring.reverse_bits().rotate_left(1)].map(|r| [0, 2, 4, 6].map(|n| r.rotate_left(n)));
    let both = images(inner).into_iter().flatten().zip(images(outer).into_iter().flatten());
    both.flat_map(|(a, b)| [(a, b), (b, a)]).filter(|&image| image == (inner, outer)).count() > 1
}

/// The mismatch that a run with `--json` has failed on.
#[track_caller]
fn mismatch(run: Run) -> serde_json::Value {
    assert_eq!(run.status, 1, "{run:#?}");
    let answer: serde_json::Value = serde_json::from_str(&run.out).unwrap();
    assert_eq!(answer["error"]["kind"], "damaged");
    answer["error"]["mismatch"].clone()
}

/// Solves each game in both forms, and verifies it in every way.
fn prove_in_both_forms(games: &[&str]) {
    for (rules, form) in games.iter().flat_map(|rules| [(rules, "fast"), (rules, "small")]) {
        let db = TempDir::new().unwrap();
        let run = |args: &[&str]| morris(db.path(), &[&["--rules", rules, "--json"], args].concat()).json();
        run(&["solve", "--depth", "--compression", form]);
        let (proof, start) = (run(&["verify"]), run(&["probe"]));
        assert_eq!(proof["start"], json!({ "result": start["result"], "plies": start["plies"], "proved": true }));
        assert_eq!([&proof["tested"], &proof["tables_with_plies"]], [&proof["positions"], &proof["tables"]]);
        assert_eq!(run(&["verify", "--results-only"])["tested"], proof["tested"], "{rules}");
        assert_eq!(run(&["verify", "--sample", "500"])["sample"], true);
    }
}

#[test]
fn games_on_9_points_are_proved() {
    prove_in_both_forms(&[
        "three",
        "three,stones=5,double-mill=2",
        "three,stones=5,diagonals=no,full-board=loss,from-mills=always",
        "three,stones=5:4,early-moves=yes,flying=yes,double-mill=2,from-mills=never",
    ]);
}

#[test]
fn games_on_16_points_are_proved() {
    prove_in_both_forms(&[
        "six,stones=4:3,double-mill=2",
        "six,stones=3:4,early-moves=yes,flying=yes,from-mills=never",
    ]);
}

#[test]
fn games_on_24_points_are_proved() {
    prove_in_both_forms(&["nine,stones=3", "twelve,stones=3,double-mill=2,flying=no"]);
}

#[test]
fn games_in_which_a_blocked_side_does_not_lose_are_proved() {
    prove_in_both_forms(&[
        "three,stones=4,blocked=pass",
        "three,stones=5:4,diagonals=no,blocked=draw",
        "five,stones=4:5,blocked=pass",
    ]);
}

#[test]
#[ignore = "long"]
fn games_with_memory_are_proved() {
    prove_in_both_forms(&[
        "three,same-stone=no",
        "three,stones=4:5,reclosing=two-moved,double-mill=2",
        "three,stones=4,same-stone=no,reclosing=two-moved,diagonals=no,early-moves=yes,blocked=pass",
        "five,stones=4,same-stone=no,reclosing=two-moved,blocked=draw",
    ]);
}

#[test]
fn distances_prove_the_wins() {
    for rules in [
        "three",
        "three,stones=5:4,early-moves=yes,flying=yes,from-mills=never",
        "three,stones=3:5,no-capture-limit=1",
        "three,stones=5:3,no-capture-limit=2,blocked=pass",
        "five,stones=4,flying=yes,no-capture-limit=6",
        "nine,stones=3,no-capture-limit=10",
        "three,stones=4,same-stone=no,blocked=draw",
        "three,stones=3:5,same-stone=no,no-capture-limit=1",
        "three,stones=4,same-stone=no,reclosing=two-moved,blocked=pass,no-capture-limit=5",
    ] {
        let db = TempDir::new().unwrap();
        let run = |args: &[&str]| morris(db.path(), &[&["--rules", rules, "--json"], args].concat()).json();
        run(&["solve", "--distance"]);
        let (proof, start) = (run(&["verify"]), run(&["probe"]));
        assert_eq!(proof["start"], json!({ "result": start["result"], "plies": null, "proved": true }), "{rules}");
        assert_ne!(proof["tables_with_distances"], 0, "{rules}");
        assert_eq!(run(&["verify", "--sample", "500"])["sample"], true);
    }
}

#[test]
fn a_plain_solve_is_proved_with_its_wins() {
    let text = morris(&solved(&["--rules", "three"]), &["verify", "--rules", "three"]).ok();
    assert!(text.contains("every result and every distance") && text.ends_with("Proved: White wins.\n"), "{text}");
    for rules in ["five,flying=yes,blocked=pass", "six,stones=4,early-moves=yes", "twelve,stones=3,double-mill=2"] {
        let proof = morris(&solved(&["--rules", rules]), &["verify", "--json", "--rules", rules]).json();
        assert_eq!(proof["conclusions"][1], "Proved: every result and every distance.", "{rules}");
    }
}

/// Changes the distance of a table's loss in a row without copies.
fn change_a_loss(db: &Path, table: &str, change: impl Fn(u16) -> u16) {
    let directory = Directory::new(db);
    let stored = StoredTable::open(&directory, Five::rules(), table.parse().unwrap(), Metric::Distances).unwrap();
    let (header, index) = (stored.file().header().clone(), stored.index());
    let mut blocks: Vec<_> = (0..index.blocks()).map(|number| stored.block(number).unwrap()).collect();
    let is_lost = |&number: &u64| blocks[0].0.losses()[number as usize / 64] >> (number % 64) & 1 == 1;
    let losses: Vec<u64> = (0..index.size().min(BLOCK as u64)).filter(is_lost).collect();
    let distances = &mut blocks[0].1.as_mut().unwrap().losses;
    let has_copies = |number: u64| in_symmetric_row(&index.position(number).unwrap().to_string());
    let nth = (0..losses.len()).rfind(|&nth| distances[nth] > 1 && !has_copies(losses[nth])).unwrap();
    distances[nth] = change(distances[nth]);
    drop(stored);
    let pieces = blocks.iter().flat_map(|(results, lengths)| encode_block(&header, results, lengths.as_ref()));
    directory.store(&NewFile::new(header.clone(), pieces.collect())).unwrap();
}

#[test]
#[ignore = "long"]
fn a_wrong_distance_of_a_loss_is_found_whichever_files_have_their_wins() {
    let with_wins = solved(&["--rules", "five", "--distance", "--compression", "small"]);
    let changes: [fn(u16) -> u16; 2] = [|distance| distance - 1, |distance| distance + 1];
    for (is_mixed, change) in [false, true].into_iter().flat_map(|mixed| changes.map(|change| (mixed, change))) {
        let db = TempDir::new().unwrap();
        copy_folder(&solved(&["--rules", "five"]), db.path());
        if is_mixed {
            let name = "board16-noflying/5-4.distances";
            fs::copy(with_wins.join(name), db.path().join(name)).unwrap();
        }
        let verify = |args: &[&str]| morris(db.path(), &[&["verify", "--json", "--rules", "five"], args].concat());
        assert_eq!(verify(&[]).json()["conclusions"][1], "Proved: every result and every distance.");

        change_a_loss(db.path(), "4-5", change);
        let found = mismatch(verify(&[]));
        assert_eq!(found["stored"]["result"], found["expected"]["result"]);
        assert_ne!(found["stored"]["distance"], found["expected"]["distance"]);
        assert_eq!(mismatch(verify(&["4-5", "--sample", "999999"]))["table"], "4-5");
        verify(&["--results-only"]).ok();
    }
}

#[test]
fn the_verifier_counts_the_same_tables() {
    let name = |table: &dyn ToString| table.to_string().parse::<Table>().unwrap();
    let others = ["twelve,double-mill=2,early-moves=yes", "three,stones=12:4,early-moves=yes", "six,stones=12:5"];
    for rules in Rules::presets().map(|(_, rules)| rules).chain(others.map(|text| text.parse().unwrap())) {
        let mut tables: Vec<Table> = Verifier::new(rules).unwrap().tables().iter().map(|table| name(table)).collect();
        tables.sort_unstable();
        assert_eq!(tables, rules.tables().to_vec(), "{rules}");
    }
}

#[test]
fn every_wrong_result_is_found() {
    let [win, draw, loss] = [Value::in_plies(5), Outcome::Draw.into(), Value::in_plies(6)];
    for (was, planted) in [(win, draw), (win, loss), (draw, win), (draw, loss), (loss, win), (loss, draw)] {
        let five = Five::new();
        let number = five.plant(PLACING, was.outcome(), |_| planted);
        for depth in [&[][..], &["--results-only"]] {
            let found = mismatch(five.run(&[&["verify", PLACING, "--json"], depth].concat()));
            assert_eq!([&found["table"], &found["number"]], [&json!(PLACING), &json!(number)]);
            assert_eq!(found["stored"]["result"], planted.outcome().to_string());
            assert_eq!(found["expected"]["result"], was.outcome().to_string());
        }
    }
}

#[test]
fn a_wrong_length_is_found_unless_plies_are_left_out() {
    for (table, outcome) in [(PLACING, Outcome::Win), (PLACING, Outcome::Loss), ("4-4", Outcome::Win)] {
        let five = Five::new();
        five.plant(table, outcome, |value| Value::in_plies(value.plies().unwrap() + 2));
        assert_eq!(mismatch(five.run(&["verify", "--json"]))["table"], table);
        five.run(&["verify", table, "--results-only"]).ok();
    }
}

#[test]
fn one_wrong_copy_in_a_symmetric_row_is_found() {
    // The first row is the outer ring, all of whose symmetries keep it. Its first column and its last are images.
    let five = Five::new();
    let sound = five.values(PLACING);
    for number in [0, 69] {
        let mut values = sound.clone();
        values[number] = if sound[number].plies().is_some() { Outcome::Draw.into() } else { Value::in_plies(1) };
        five.store(PLACING, &values);
        five.run(&["verify", PLACING]).fails(1, "has two values for the position");
        five.run(&["verify", PLACING, "--results-only"]).fails(1, &format!("at number {number}"));
    }
}

#[test]
fn a_mismatch_shows_what_probe_shows() {
    let five = Five::new();
    five.plant(PLACING, Outcome::Win, |_| Outcome::Draw.into());
    let found = mismatch(five.run(&["verify", PLACING, "--json"]));
    let position = found["position"].as_str().unwrap();
    let probe = five.run(&["probe", position, "--json"]).json();
    let moves = |answer: &serde_json::Value| {
        Vec::from_iter(answer["moves"].as_array().unwrap().iter().map(|m| json!([m["move"], m["result"], m["plies"]])))
    };
    assert_eq!(
        (&probe["position"], &probe["result"], moves(&probe)),
        (&json!(position), &json!("draw"), moves(&found))
    );
    five.run(&["verify", PLACING]).fails(1, &format!("position  {position}\n  stored    draw\n  expected  win in "));

    // A reader that has gone away does not make it a pass.
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let closed = command(five.0.path()).args(["verify", PLACING, "--rules", "five", "--json"]).stdout(writer).status();
    assert_eq!(closed.unwrap().code(), Some(1));
}

#[test]
fn a_sample_says_so_and_finds_what_it_meets() {
    let five = Five::new();
    let text = five.run(&["verify", "--sample", "1000", "--seed", "7"]).ok();
    assert!(
        text.contains("a sample of 1,000 of") && text.contains("not a proof") && !text.contains("Proved"),
        "{text}"
    );
    five.run(&["verify", "--sample", "0"]).fails(2, "--sample");

    // A sample as large as a table takes all of it.
    let number = five.plant("2-2+3-3", Outcome::Draw, |_| Value::in_plies(9));
    assert_eq!(mismatch(five.run(&["verify", "2-2+3-3", "--sample", "99999", "--json"]))["number"], number);

    // And even the least takes something from every table.
    five.store("1-1+4-4", &vec![Value::in_plies(0); five.values("1-1+4-4").len()]);
    assert_eq!(mismatch(five.run(&["verify", "--sample", "1", "--json"]))["expected"]["result"], "win");
}

#[test]
fn it_claims_no_more_than_it_has_proved() {
    let five = Five::new();
    let text = five.run(&["verify", "--results-only"]).ok();
    assert!(text.contains("Proved: the game is a draw") && text.contains("every win at least a draw"), "{text}");
    let text = five.run(&["verify", "0-0+5-5", "3-3"]).ok();
    assert!(text.contains("given the tables that these lead to") && !text.contains("the game is"), "{text}");

    // Each table is tested as deeply as it is stored.
    five.remove("0-0+5-5", Metric::Plies);
    let mixed = five.run(&["verify", "--json"]).json();
    assert_eq!(mixed["tables_with_plies"], mixed["tables"].as_u64().unwrap() - 1);

    let won = morris(&solved(&["--rules", "three", "--depth"]), &["verify", "--rules", "three", "--results-only"]).ok();
    assert!(won.contains("Proved: White does not lose") && !won.contains("White wins"), "{won}");
}

#[test]
fn a_missing_table_is_found_before_the_work() {
    let five = Five::new();
    five.plant("3-3", Outcome::Win, |_| Outcome::Draw.into());
    five.remove("0-0+5-5", Metric::Results);
    five.remove("0-0+5-5", Metric::Plies);
    five.run(&["verify"]).fails(3, "0-0+5-5");
    five.run(&["verify", "--sample", "10"]).fails(3, "morris solve");
    five.run(&["verify", "9-9"]).fails(2, "has no table 9-9");
}

#[test]
fn a_program_can_verify_without_the_command() {
    let directory = morris_db::storage::Directory::new(crate::harness::solved(&["--rules", "three", "--depth"]));
    let request = morris_upkeep::verify::Request::new("three".parse().unwrap());
    let report = request.run(&directory, Default::default()).unwrap();
    assert_eq!((report.start, report.proves_start()), (Some(morris_verify::Value::Win(Some(9))), true));
}

#[test]
fn tables_with_states_have_a_stage_of_their_own() {
    let rules = "three,same-stone=no";
    let directory = Directory::new(solved(&["--rules", rules, "--depth"]));
    let stages = Mutex::new(Vec::new());
    let note = |event: Event<'_>| match event {
        Event::Stage(name, work) => stages.lock().unwrap().push((name.to_owned(), work)),
        Event::Done(work) => stages.lock().unwrap().last_mut().unwrap().1 -= work,
        _ => {}
    };
    let request = morris_upkeep::verify::Request::new(rules.parse().unwrap());
    let report = request.run(&directory, Work { memory: None, progress: &note }).unwrap();
    assert!(report.proves_start());
    let work_left = stages.into_inner().unwrap();
    assert_eq!(work_left, [("verifying states".to_owned(), 0), ("verifying".to_owned(), 0)]);
}
