//! The files of the page, which are part of the command.

use include_dir::{Dir, include_dir};

static PAGE: Dir = include_dir!("$CARGO_MANIFEST_DIR/../page/app");
static SITE: Dir = include_dir!("$CARGO_MANIFEST_DIR/../page/site");

/// A file's name, with a `/` after each folder, and its content.
type File = (String, &'static [u8]);

/// The page with the back end that asks `morris serve`.
pub(crate) fn for_server() -> impl Iterator<Item = File> {
    files(&PAGE).into_iter()
}

/// The page with the back end that runs WebAssembly, whose files take the place of any with the same name.
pub(crate) fn for_site() -> impl Iterator<Item = File> {
    for_server().filter(|(name, _)| !SITE.contains(name)).chain(files(&SITE))
}

/// The files in a folder and in all folders below it.
fn files(folder: &'static Dir) -> Vec<File> {
    let own = folder.files().map(|file| (file.path().to_string_lossy().into_owned(), file.contents()));
    own.chain(folder.dirs().flat_map(files)).collect()
}
