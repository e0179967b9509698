//! The files of the page, which are part of the command.

use rust_embed::{Embed, EmbeddedFile};

#[derive(Embed)]
#[folder = "page"]
struct Page;

#[derive(Embed)]
#[folder = "site"]
struct Site;

/// The page with the back end that asks `morris serve`. Each file comes with its name.
pub(crate) fn for_server() -> impl Iterator<Item = (String, EmbeddedFile)> {
    files::<Page>()
}

/// The page with the back end that runs WebAssembly, whose files take the place of any with the same name.
pub(crate) fn for_site() -> impl Iterator<Item = (String, EmbeddedFile)> {
    files::<Page>().filter(|(name, _)| Site::get(name).is_none()).chain(files::<Site>())
}

fn files<Folder: Embed>() -> impl Iterator<Item = (String, EmbeddedFile)> {
    Folder::iter().filter_map(|name| Folder::get(&name).map(|file| (name.into_owned(), file)))
}
