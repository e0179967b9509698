//! `morris certify`, and the checker in `proof/`.

use std::hash::Hasher;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::LazyLock;

use crate::harness::{command, morris, scratch, solved, solved_copy};

/// The smallest game that the checker knows and that is a draw.
const GAME: &str = "nine,stones=4";
const SOURCE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../proof/check.rs");
/// The bytes before the first row, and those of the hash at the end.
const HEADING: usize = 6;
const HASH: usize = 8;

/// The checker, built as the manual says.
static CHECKER: LazyLock<PathBuf> = LazyLock::new(|| {
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("check{}", std::env::consts::EXE_SUFFIX));
    assert!(Command::new("rustc").args(["-O", SOURCE, "-o"]).arg(&path).status().unwrap().success());
    path
});

static CERTIFICATE: LazyLock<Vec<u8>> = LazyLock::new(|| certify(&solved(&["--rules", GAME]), "2"));

fn certify(db: &Path, threads: &str) -> Vec<u8> {
    let output = command(db).args(["certify", "-", "--rules", GAME, "--threads", threads]).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    output.stdout
}

/// What the checker says of these bytes, through a pipe.
fn check(parts: &[&[u8]]) -> Result<String, String> {
    let mut checker = Command::new(&*CHECKER);
    let mut child =
        checker.arg("-").stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let mut pipe = child.stdin.take().unwrap();
    // The checker stops reading at the first fault.
    let _ = parts.iter().try_for_each(|part| pipe.write_all(part));
    drop(pipe);
    let output = child.wait_with_output().unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    if output.status.success() { Ok(out) } else { Err(err) }
}

#[track_caller]
fn assert_refused(parts: &[&[u8]], reason: &str) {
    let said = check(parts).unwrap_err();
    assert!(said.starts_with("Not proved: ") && said.contains(reason), "{said}");
}

/// The certificate after `change`, with the hash that it should then have. So only the proof can refuse it.
fn forged(change: impl FnOnce(&mut Vec<u8>)) -> Vec<u8> {
    let mut bytes = CERTIFICATE[..CERTIFICATE.len() - HASH].to_vec();
    change(&mut bytes);
    let mut hasher = fnv::FnvHasher::default();
    hasher.write(&bytes);
    bytes.extend(hasher.finish().to_le_bytes());
    bytes
}

#[test]
fn a_certificate_of_a_draw_is_proved() {
    assert_eq!(check(&[&CERTIFICATE]).unwrap(), "Proved: with 4 stones a side in place of nine, the game is a draw.\n");
    assert!(forged(|_| {}) == *CERTIFICATE);
}

#[test]
fn the_small_form_and_one_thread_write_the_same_file() {
    let (db, folder) = (solved_copy(&["--rules", GAME]), tempfile::tempdir().unwrap());
    morris(db.path(), &["solve", "--rules", GAME, "--compression", "small"]).ok();
    let path = folder.path().join("draw");
    let said = morris(db.path(), &["certify", path.to_str().unwrap(), "--rules", GAME, "--threads", "1", "--json"]);
    assert_eq!(said.json()["bytes"], CERTIFICATE.len());
    assert!(std::fs::read(&path).unwrap() == *CERTIFICATE);
}

#[test]
fn a_cut_altered_or_empty_file_is_refused() {
    let (most, last) = CERTIFICATE.split_at(CERTIFICATE.len() - 1);
    assert_refused(&[], "it is cut short");
    assert_refused(&[&CERTIFICATE[..1_000_000]], "it is cut short");
    assert_refused(&[b"DRAW2", &CERTIFICATE[5..]], "it is not a certificate");
    assert_refused(&[most, &[last[0] ^ 1]], "it does not end with its checksum");
}

#[test]
fn one_false_claim_is_refused() {
    // The first row has our turn with three stones. Three of theirs that it does not claim beat us.
    let bits = HEADING + 4;
    let is_lost = |number: &usize| number.count_ones() == 3 && CERTIFICATE[bits + number / 8] >> (number % 8) & 1 == 0;
    assert_eq!((CERTIFICATE[HEADING], CERTIFICATE[HEADING + 1..bits].iter().map(|b| b.count_ones()).sum()), (b'U', 3));
    let lost = (0..1 << 21).find(is_lost).unwrap();
    assert_refused(&[&forged(|bytes| bytes[bits + lost / 8] |= 1 << (lost % 8))], "a claim fails");
}

#[test]
fn a_certificate_that_claims_nothing_is_refused() {
    let empty_layers = |bytes: &mut Vec<u8>| *bytes = [&bytes[..HEADING], &b"E\0\0\0".repeat(9)].concat();
    assert_refused(&[&forged(empty_layers)], "it does not claim the start");
}

#[test]
fn other_games_get_a_clear_refusal_and_no_file() {
    let folder = scratch();
    let path = folder.path().join("draw");
    let certify = |db: &Path, rules: &str| morris(db, &["certify", path.to_str().unwrap(), "--rules", rules]);
    certify(folder.path(), "five").fails(2, "the checker does not know five");
    certify(folder.path(), "nine,stones=4:5").fails(2, "the checker does not know");
    certify(folder.path(), GAME).fails(3, "morris solve");
    certify(&solved(&["--rules", "nine,stones=3"]), "nine,stones=3").fails(2, "is a win for White");
    assert!(!path.exists());
}

#[test]
fn only_a_certificate_is_replaced_and_only_by_a_whole_one() {
    let (db, folder) = (solved_copy(&["--rules", GAME]), scratch());
    let file = folder.path().join("draw.proof");
    let certify = || morris(db.path(), &["certify", "--rules", GAME, file.to_str().unwrap()]);
    std::fs::write(&file, "my thesis").unwrap();
    certify().fails(2, "is in the way");
    assert_eq!(std::fs::read(&file).unwrap(), b"my thesis");

    std::fs::write(&file, &*CERTIFICATE).unwrap();
    std::fs::remove_file(db.path().join("board24/3-3.results")).unwrap();
    certify().fails(3, "3-3");
    assert!(std::fs::read(&file).unwrap() == *CERTIFICATE && folder.path().read_dir().unwrap().count() == 1);
}
