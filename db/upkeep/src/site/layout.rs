//! The names of a site's files. `web/lib/site.js` reads them.
//!
//! All but three files are named by their content. So a host may cache them for ever, and a visitor never gets files of
//! two sites. Tables are cut into short parts, which suits hosts that limit a file's size or cannot serve ranges.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Component, Path};

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

/// The list of all other files.
pub(super) const INDEX: &str = "site.json";
const HTML: &str = "index.html";
/// The files of the page that must keep their names.
pub(super) const ENTRIES: [&str; 2] = [HTML, "service-worker.js"];
/// With this size a host without ranges sends little in vain, and the standard game has a few thousand files.
pub(super) const PART_BYTES: u64 = 256 << 10;
/// The hexadecimal digits of a digest that go into a name.
const NAME_DIGITS: usize = 16;

/// The size of each file, by its name.
pub type Sizes = BTreeMap<String, u64>;
/// For each table by its name, the size of all that comes before its pieces. A reader fetches that at once.
pub type Heads = BTreeMap<String, u64>;
/// The content of each file of a page, by its name.
pub type Page = BTreeMap<String, Vec<u8>>;
/// Files by their names within a site, each with a size that it may have.
pub(super) type Files = BTreeSet<(String, u64)>;

/// The fields of an index that say which files there are.
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
#[serde(default)]
pub(super) struct Listing {
    /// It changes with any file.
    pub(super) version: String,
    pub(super) page: Sizes,
    pub(super) tables: Sizes,
    pub(super) heads: Heads,
    /// Release 0.1 wrote no parts, and had each table whole in the folder `tables`.
    pub(super) part_bytes: Option<u64>,
    /// The SHA-256 of each file of the page and each table. Browsers can compute that hash.
    pub(super) digests: BTreeMap<String, String>,
    /// Files that are being swapped in or out, so that a later run knows them for ours.
    #[serde(skip_serializing_if = "Files::is_empty")]
    pub(super) unfinished: Files,
}

impl Listing {
    /// The files that it lists. A name that leads out of the site is none of ours.
    pub(super) fn files(&self) -> Files {
        let mut files = self.unfinished.clone();
        files.extend(self.page.clone());
        for (table, &size) in &self.tables {
            match (self.part_bytes, self.digests.get(table)) {
                (Some(PART_BYTES), Some(digest)) => {
                    let part = |number| (part_name(digest, number), PART_BYTES.min(size - number * PART_BYTES));
                    files.extend((0..size.div_ceil(PART_BYTES)).map(part));
                }
                _ => files.extend([(format!("tables/{table}"), size)]),
            }
        }
        files.retain(|(name, _)| Path::new(name).components().all(|part| matches!(part, Component::Normal(_))));
        files
    }
}

pub(super) fn digest(bytes: &[u8]) -> String {
    format!("{:x}", Sha256::digest(bytes))
}

/// The name of a part of the table with this `digest`.
pub(super) fn part_name(digest: &str, number: u64) -> String {
    format!("parts/{digest:.NAME_DIGITS$}/{number}.bin")
}

/// The version of a site with this page, and with tables of these `digests`.
pub(super) fn version(page: &Page, digests: &BTreeMap<String, String>) -> String {
    let of_page = page.iter().map(|(name, bytes)| format!("{name} {}\n", digest(bytes)));
    let lines: String = of_page.chain(digests.iter().map(|(name, digest)| format!("{name} {digest}\n"))).collect();
    digest(lines.as_bytes())[..NAME_DIGITS].into()
}

/// `page` with all files but its [`ENTRIES`] in a folder that is named by the `version`.
pub(super) fn versioned(page: Page, version: &str) -> Page {
    let mut html = String::from_utf8_lossy(page.get(HTML).map_or(&[], Vec::as_slice)).into_owned();
    let mut moved = Page::new();
    for (name, bytes) in page {
        if ENTRIES.contains(&name.as_str()) {
            moved.insert(name, bytes);
        } else {
            html = html.replace(&format!("=\"{name}\""), &format!("=\"app-{version}/{name}\""));
            moved.insert(format!("app-{version}/{name}"), bytes);
        }
    }
    moved.insert(HTML.into(), html.into_bytes());
    moved
}
