//! A solve and a proof in jobs, each by a process of its own.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use serde_json::Value;

use crate::harness::{command, files, morris, scratch, solved, solved_copy};

fn jobs(db: &Path, step: &str, args: &[&str]) -> Vec<Value> {
    morris(db, &[&[step, "--plan", "--json"], args].concat()).json()["jobs"].as_array().unwrap().clone()
}

fn texts(list: &Value) -> impl Iterator<Item = &str> {
    list.as_array().unwrap().iter().map(|text| text.as_str().unwrap())
}

fn tables(db: &Path) -> BTreeMap<String, Vec<u8>> {
    files(db).into_iter().filter(|(name, _)| name.starts_with("board")).collect()
}

#[test]
fn each_job_makes_its_files_from_those_of_its_needs_alone() {
    for args in [
        &["--rules", "three,stones=4,early-moves=yes,double-mill=2", "--depth", "--distance"][..],
        &["--rules", "three,stones=4:3,same-stone=no", "--depth"],
        &["--rules", "three,stones=4,no-capture-limit=4"],
        &["--rules", "five", "4-4"],
    ] {
        let (whole, mut made) = (tables(&solved(args)), BTreeMap::<String, Vec<String>>::new());
        for job in jobs(scratch().path(), "solve", args) {
            let db = scratch();
            for file in texts(&job["needs"]).flat_map(|needed| &made[needed]) {
                let path = db.path().join(file);
                fs::create_dir_all(path.parent().unwrap()).unwrap();
                fs::write(path, &whole[file]).unwrap();
            }
            let (name, mut expected) = (job["name"].as_str().unwrap(), tables(db.path()));
            morris(db.path(), &[&["solve", "--job", name], args].concat()).ok();
            expected.extend(texts(&job["files"]).map(|file| (file.into(), whole[file].clone())));
            assert!(tables(db.path()) == expected && job["memory"].as_u64() > Some(0), "{args:?} {name}");
            made.insert(name.into(), texts(&job["files"]).map(String::from).collect());
        }
        assert_eq!(made.values().flatten().collect::<BTreeSet<_>>(), whole.keys().collect(), "{args:?}");
    }
}

#[test]
fn jobs_run_side_by_side_and_twice_and_leave_the_files_of_others_alone() {
    let (db, args) = (scratch(), ["--rules", "five,stones=4"]);
    let partial = db.path().join("board16-noflying/3-3.results.0123456789.partial");
    fs::create_dir(partial.parent().unwrap()).unwrap();
    fs::write(&partial, "another job's").unwrap();
    let lock = fs::File::create(db.path().join("lock")).unwrap();
    lock.lock().unwrap();
    for job in jobs(db.path(), "solve", &args) {
        let mut solve = command(db.path());
        solve.args(["solve", "--job", job["name"].as_str().unwrap()]).args(args).stdout(std::process::Stdio::null());
        let children: Vec<_> = (0..3).map(|_| solve.spawn().unwrap()).collect();
        assert!(children.into_iter().all(|mut child| child.wait().unwrap().success()), "{job}");
    }
    fs::remove_file(partial).unwrap();
    assert!(tables(db.path()) == tables(&solved(&args)));
    assert_eq!(jobs(db.path(), "solve", &args), [] as [Value; 0]);
    assert_eq!(morris(db.path(), &["list", "--json"]).json()["games"].as_array().unwrap().len(), 1);
}

#[test]
fn a_job_that_is_done_again_does_not_replace_a_file_that_another_may_be_reading() {
    let db = solved_copy(&["--rules", "five,stones=4"]);
    let modified = || db.path().join("board16-noflying/4-4.results").metadata().unwrap().modified().unwrap();
    let before = modified();
    let again =
        morris(db.path(), &["solve", "--rules", "five,stones=4", "--job", "8+0-0", "--afresh", "--json"]).json();
    assert_eq!((&again["job"], &again["solved"], modified()), (&"8+0-0".into(), &1.into(), before));
}

#[test]
fn a_job_that_cannot_be_done_says_why() {
    let db = scratch();
    let job = |args: &[&str]| morris(db.path(), &[&["solve", "--rules", "five", "--job"], args].concat());
    job(&["7+0-0"]).fails(3, "needs board16-noflying/3-3.results, sound and with all its values; do job 6+0-0 first");
    job(&["7"]).fails(2, r#"five has no job "7""#);
    job(&["6+0-0", "--compression", "small"]).fails(2, "a job stores the fast form");
    morris(db.path(), &["verify", "--rules", "five", "--job", "7"]).fails(2, r#"five has no job "7""#);
    assert!(files(db.path()).is_empty());
}

#[test]
fn the_jobs_of_a_proof_test_every_table_once_from_the_files_that_they_list() {
    let args = ["--rules", "three,stones=4,early-moves=yes", "--depth"];
    let (whole, mut tested) = (tables(&solved(&args)), Vec::new());
    for job in jobs(scratch().path(), "verify", &args) {
        let db = scratch();
        for file in texts(&job["reads"]) {
            fs::create_dir_all(db.path().join(file).parent().unwrap()).unwrap();
            fs::write(db.path().join(file), &whole[file]).unwrap();
        }
        let proof = morris(db.path(), &["verify", "--json", "--job", job["name"].as_str().unwrap(), args[0], args[1]]);
        assert_eq!(proof.json()["tables_with_plies"], texts(&job["tables"]).count());
        tested.extend(texts(&job["tables"]).map(|table| table.parse::<morris_game::Table>().unwrap()));
    }
    tested.sort();
    assert_eq!(tested, args[1].parse::<morris_game::Rules>().unwrap().tables());
}

#[test]
fn a_plan_that_does_not_fit_still_lists_its_jobs() {
    let run = morris(scratch().path(), &["solve", "--rules", "five", "--plan", "--json", "--memory", "1MiB"]);
    let plan: Value = serde_json::from_str(&run.out).unwrap();
    assert!(run.status == 4 && plan["error"]["kind"] == "io", "{run:?}");
    assert_eq!(plan["jobs"].as_array().unwrap(), &jobs(scratch().path(), "solve", &["--rules", "five"]));
}
