//! Running the command, and tables that tests share.

use std::collections::BTreeMap;
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::{Arc, LazyLock, Mutex, OnceLock};

use tempfile::TempDir;

/// What a run of the command left behind.
#[derive(Debug)]
pub struct Run {
    pub status: i32,
    pub out: String,
    pub err: String,
}

impl Run {
    /// The standard output of a run that must have succeeded.
    #[track_caller]
    pub fn ok(self) -> String {
        assert_eq!(self.status, 0, "{self:#?}");
        self.out
    }

    #[track_caller]
    pub fn json(self) -> serde_json::Value {
        serde_json::from_str(&self.ok()).unwrap()
    }

    /// Asserts the exit status, and that the output or the errors hold `message`.
    #[track_caller]
    pub fn fails(self, status: i32, message: &str) {
        assert!(self.status == status && (self.err.contains(message) || self.out.contains(message)), "{self:#?}");
    }
}

/// The command, with its tables in `db` and none of the user's settings.
pub fn command(db: &Path) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_morris-under-test"));
    command.env_remove("MORRIS_RULES").env_remove("MORRIS_KERNEL").env("MORRIS_DB", db);
    command
}

pub fn morris(db: &Path, args: &[&str]) -> Run {
    morris_with_input(db, args, b"")
}

pub fn morris_with_input(db: &Path, args: &[&str], input: &[u8]) -> Run {
    let mut child =
        command(db).args(args).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    let output = std::thread::scope(|scope| {
        // The command may stop before it has read everything.
        scope.spawn(move || stdin.write_all(input));
        child.wait_with_output().unwrap()
    });
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Run { status: output.status.code().unwrap_or(-1), out, err }
}

/// Sends a signal, such as `INT`, to a command that is running.
#[cfg(unix)]
pub fn signal(child: &std::process::Child, name: &str) {
    assert!(Command::new("sh").args(["-c", &format!("kill -{name} {}", child.id())]).status().unwrap().success());
}

/// A directory that `morris solve ARGS` has filled, once in each run of the tests. No test may change it.
pub fn solved(args: &[&str]) -> PathBuf {
    static DONE: LazyLock<Mutex<BTreeMap<String, Arc<OnceLock<PathBuf>>>>> = LazyLock::new(Mutex::default);
    let name = args.join("_").replace(':', "-");
    let once = Arc::clone(DONE.lock().unwrap().entry(name.clone()).or_default());
    let solve = || {
        let db = Path::new(env!("CARGO_TARGET_TMPDIR")).join("solved").join(name);
        if db.exists() {
            fs::remove_dir_all(&db).unwrap();
        }
        morris(&db, &[&["solve"], args].concat()).ok();
        db
    };
    once.get_or_init(solve).clone()
}

/// An empty directory, in memory where the system offers that: a solve of a tiny game mostly waits for the disk.
pub fn scratch() -> TempDir {
    tempfile::tempdir_in("/dev/shm").or_else(|_| tempfile::tempdir()).unwrap()
}

/// A copy of a [`solved`] directory, to be changed freely.
pub fn solved_copy(args: &[&str]) -> TempDir {
    copy_of(&solved(args))
}

/// A copy of a directory of tables.
pub fn copy_of(db: &Path) -> TempDir {
    let copy = scratch();
    for (name, bytes) in files(db) {
        let path = copy.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }
    copy
}

/// The contents of every file in a directory of tables, by names such as `board24/4-3.results`.
pub fn files(db: &Path) -> BTreeMap<String, Vec<u8>> {
    let mut found = BTreeMap::new();
    for entry in fs::read_dir(db).unwrap().map(Result::unwrap) {
        let name = entry.file_name().into_string().unwrap();
        if entry.path().is_dir() {
            found.extend(files(&entry.path()).into_iter().map(|(inner, bytes)| (format!("{name}/{inner}"), bytes)));
        } else {
            found.insert(name, fs::read(entry.path()).unwrap());
        }
    }
    found
}
