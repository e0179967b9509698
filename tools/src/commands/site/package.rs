//! The WebAssembly module and its scripts.
//!
//! A release has them in it. Any other build lacks them, since they would take a second target of Rust from everyone.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use morris_api::{Failure, Kind};
use morris_db::{Error, shown};
use morris_upkeep::site::Page;
use serde_json::Value;

use crate::context::Context;

/// Their folder, in the package and in a site.
const FOLDER: &str = "lib";
const MODULE: &str = "morris.wasm";
const TARGET: &str = "wasm32-unknown-unknown";
const OTHER_WAY: &str = "name the folder of the npm package morris-wasm with --package";

/// The files of an installed `package`, or else those that are built in, or else of the source that this was built from.
pub(super) fn files(package: Option<&Path>, context: &Context) -> Result<Page, Failure> {
    if let (None, Some(built_in)) = (package, morris_page::library()) {
        return Ok(built_in.into_iter().map(|(name, bytes)| (format!("{FOLDER}/{name}"), bytes.to_vec())).collect());
    }
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).with_file_name("web");
    let folder = package.unwrap_or(&source).join(FOLDER);
    let module = match package {
        Some(_) if folder.join(MODULE).is_file() => folder.join(MODULE),
        Some(package) => {
            return Err(Failure::input(format!("{} has no {FOLDER}/{MODULE}: {OTHER_WAY}", shown(package))));
        }
        None => build(&source, context)?,
    };

    let read = |path: &Path| fs::read(path).map_err(Error::io("read", path));
    let mut files = Page::from([(format!("{FOLDER}/{MODULE}"), read(&module)?)]);
    for entry in fs::read_dir(&folder).map_err(Error::io("read", &folder))? {
        let entry = entry.map_err(Error::io("read", &folder))?;
        if let Some(name) = entry.file_name().to_str().filter(|name| name.ends_with(".js")) {
            files.insert(format!("{FOLDER}/{name}"), read(&entry.path())?);
        }
    }
    Ok(files)
}

/// Has cargo build the module, and gives its path.
fn build(source: &Path, context: &Context) -> Result<PathBuf, Failure> {
    let failed =
        |reason: String| Failure::new(Kind::Io, format!("cannot build the WebAssembly: {reason}, or {OTHER_WAY}"));
    if !source.is_dir() {
        return Err(failed(format!("this command's source is not in {}; use a released command", shown(source))));
    }
    let mut cargo = Command::new("cargo");
    cargo.args(["build", "--locked", "--package", "morris-web", "--profile", "web", "--target", TARGET]);
    cargo.arg("--message-format=json-render-diagnostics").args(context.quiet.then_some("--quiet"));
    let output = cargo.current_dir(source).stderr(Stdio::inherit()).output();
    let output = output.map_err(|error| failed(format!("cargo does not start ({error}); install Rust")))?;

    let messages = serde_json::Deserializer::from_slice(&output.stdout).into_iter::<Value>().map_while(Result::ok);
    let built = messages.filter_map(|message| message["filenames"][0].as_str().map(PathBuf::from));
    let module = built.filter(|path| path.extension().is_some_and(|extension| extension == "wasm")).last();
    module.ok_or_else(|| failed(format!("cargo has failed; run `rustup target add {TARGET}`")))
}
