//! The files of the page, for the `morris` command to serve and to write as a site.

use include_dir::{Dir, include_dir};

static PAGE: Dir = include_dir!("$CARGO_MANIFEST_DIR/app");
static SITE: Dir = include_dir!("$CARGO_MANIFEST_DIR/site");

/// A file's name, with a `/` after each folder, and its content.
pub type File = (String, &'static [u8]);

/// The page with the back end that asks `morris serve`.
pub fn for_server() -> impl Iterator<Item = File> {
    files(&PAGE).into_iter()
}

/// The page with the back end that runs WebAssembly, whose files take the place of any with the same name.
pub fn for_site() -> impl Iterator<Item = File> {
    for_server().filter(|(name, _)| !SITE.contains(name)).chain(files(&SITE))
}

/// The files in the folder `lib` of the npm package, if that was built in, as it is in a release.
pub fn library() -> Option<Vec<File>> {
    #[cfg(has_package)]
    static LIBRARY: Option<Dir> = Some(include_dir!("$MORRIS_WASM_PACKAGE/lib"));
    #[cfg(not(has_package))]
    static LIBRARY: Option<Dir> = None;
    LIBRARY.as_ref().map(files)
}

/// The files in a folder and in all folders below it.
fn files(folder: &'static Dir) -> Vec<File> {
    let own = folder.files().map(|file| (file.path().to_string_lossy().into_owned(), file.contents()));
    own.chain(folder.dirs().flat_map(files)).collect()
}
