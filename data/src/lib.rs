#![doc = include_str!("../README.md")]

/// Pairs each name with the text of the file `FOLDER/NAME.tsv`.
macro_rules! files {
    ($folder:literal: $($name:literal,)*) => {
        &[$(($name, include_str!(concat!("../", $folder, "/", $name, ".tsv")))),*]
    };
}

mod digests;
pub mod reference;

pub use digests::{Digests, digests};

/// The names of the files in one of this crate's folders, sorted and without their endings.
#[cfg(test)]
fn names_in(folder: &str) -> Vec<String> {
    let entries = std::fs::read_dir(std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join(folder)).unwrap();
    let name = |entry: std::fs::DirEntry| entry.path().file_stem().unwrap().to_str().unwrap().to_owned();
    let mut names: Vec<String> = entries.map(Result::unwrap).map(name).collect();
    names.sort();
    names
}
