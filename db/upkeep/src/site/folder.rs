//! The folder of a static site, which may hold the user's own files too.
//!
//! The site's index lists each of its files with its size. A file is ours if it is listed there and still has that size.
//! A new site is [built aside](crate::output), and the files that lead to the others are swapped in last.

use std::fs;
use std::path::{Path, PathBuf};

use morris_db::storage::Directory;
use serde_json::{Map, Value, json};

use super::layout::{self, ENTRIES, Files, Heads, INDEX, Listing, PART_BYTES, Page, Sizes};
use crate::output::{Error, Place};
use crate::scratch::Scratch;

/// The field by which an index is known, and which has the release that wrote it.
const MARK: &str = "morris";
/// Where the whole tables are built.
const TABLES: &str = "tables";

/// A new site on its way into a folder.
#[derive(Debug)]
pub struct SiteFolder {
    root: PathBuf,
    old: OldIndex,
    built: Scratch,
}

/// What the index in the folder says.
#[derive(Debug)]
enum OldIndex {
    Absent,
    /// It is ours, but lists nothing, since it is cut short or its site was never finished.
    Cut,
    Whole(Map<String, Value>, Box<Listing>),
}

impl SiteFolder {
    /// Makes room for a site, beside whatever site is in `root`.
    ///
    /// # Errors
    ///
    /// If a file of the user's is in the way, or the folder cannot be written in.
    pub fn new(root: &Path) -> Result<Self, Error> {
        let old = OldIndex::read(root)?;
        let own = old.files();
        for name in ENTRIES {
            Place::of(&root.join(name), |path| matches!(old, OldIndex::Cut) || is_listed(&own, name, path))?;
        }
        fs::create_dir_all(root).map_err(morris_db::Error::io("create", root))?;
        let built = Scratch::within(root)?;
        fs::create_dir(built.path().join(TABLES)).map_err(morris_db::Error::io("write in", root))?;
        Ok(Self { root: root.into(), old, built })
    }

    /// The empty directory in which the new tables are to be built.
    pub fn tables(&self) -> Directory {
        Directory::throwaway(self.built.path().join(TABLES))
    }

    /// Swaps in the `tables` that have been built, the `page`, and an index that has the fields of `about` too. Then it
    /// removes what is left of the old site, and gives the size of each new file.
    ///
    /// # Errors
    ///
    /// If a file of the user's is in the way, which is found before anything is replaced, or if a write fails.
    pub fn finish(self, tables: Heads, page: Page, about: Map<String, Value>) -> Result<Sizes, Error> {
        let mut listing = self.build_all(tables, page)?;
        let (old_files, new_files) = (self.old.files(), listing.files());
        let sizes: Sizes = new_files.iter().cloned().collect();
        let mut places = Vec::new();
        for name in sizes.keys() {
            places.push((name, self.place_of(name, &old_files)?));
        }
        places.sort_by_key(|(name, _)| ENTRIES.contains(&name.as_str()));

        let (old_fields, old_listing) = match &self.old {
            OldIndex::Whole(fields, listing) => (fields.clone(), Listing::clone(listing)),
            _ => Default::default(),
        };
        self.swap_in_index(&old_fields, &Listing { unfinished: &old_files | &new_files, ..old_listing })?;
        for (name, place) in places {
            place.fill(&self.root.join(name), &self.built.path().join(name))?;
        }
        listing.unfinished = old_files.iter().filter(|(name, _)| !sizes.contains_key(name)).cloned().collect();
        self.swap_in_index(&about, &listing)?;
        for (name, _) in std::mem::take(&mut listing.unfinished) {
            self.remove(&name, &old_files)?;
        }
        self.swap_in_index(&about, &listing)?;
        Ok(sizes)
    }

    /// Builds every file under its final name.
    fn build_all(&self, tables: Heads, page: Page) -> Result<Listing, Error> {
        let mut listing = Listing { part_bytes: Some(PART_BYTES), ..Listing::default() };
        for name in tables.keys() {
            let path = self.built.path().join(TABLES).join(name);
            let bytes = fs::read(&path).map_err(morris_db::Error::io("read", &path))?;
            let digest = layout::digest(&bytes);
            for (number, part) in (0..).zip(bytes.chunks(PART_BYTES as usize)) {
                self.build(&layout::part_name(&digest, number), part)?;
            }
            fs::remove_file(&path).map_err(morris_db::Error::io("remove", &path))?;
            listing.digests.insert(name.clone(), digest);
            listing.tables.insert(name.clone(), bytes.len() as u64);
        }
        listing.heads = tables;
        listing.version = layout::version(&page, &listing.digests);
        for (name, bytes) in layout::versioned(page, &listing.version) {
            self.build(&name, &bytes)?;
            listing.digests.insert(name.clone(), layout::digest(&bytes));
            listing.page.insert(name, bytes.len() as u64);
        }
        Ok(listing)
    }

    fn build(&self, name: &str, bytes: &[u8]) -> Result<(), Error> {
        let path = self.built.path().join(name);
        create_folder_of(&path)?;
        Ok(fs::write(&path, bytes).map_err(morris_db::Error::io("write", &self.root.join(name)))?)
    }

    /// A file that is named by its content is ours whatever the index says, and is mended if it is damaged.
    fn place_of(&self, name: &str, own: &Files) -> Result<Place, Error> {
        let path = self.root.join(name);
        create_folder_of(&path)?;
        let needs_no_listing = !ENTRIES.contains(&name) || matches!(self.old, OldIndex::Cut);
        Place::of(&path, |path| needs_no_listing || is_listed(own, name, path))
    }

    fn swap_in_index(&self, about: &Map<String, Value>, listing: &Listing) -> Result<(), Error> {
        let mut index = about.clone();
        index.extend(json!(listing).as_object().cloned().unwrap_or_default());
        index.insert(MARK.into(), env!("CARGO_PKG_VERSION").into());
        self.build(INDEX, Value::from(index).to_string().as_bytes())?;
        let path = self.root.join(INDEX);
        Place::of(&path, |_| true)?.fill(&path, &self.built.path().join(INDEX))
    }

    /// Removes a file if it is still ours, and its folders if that leaves them empty.
    fn remove(&self, name: &str, own: &Files) -> Result<(), Error> {
        let path = self.root.join(name);
        if is_listed(own, name, &path) {
            fs::remove_file(&path).map_err(morris_db::Error::io("remove", &path))?;
            let mut folders = path.ancestors().skip(1).take_while(|folder| *folder != self.root);
            // A folder that holds anything else stays.
            let _ = folders.try_for_each(fs::remove_dir);
        }
        Ok(())
    }
}

impl OldIndex {
    fn read(root: &Path) -> Result<Self, Error> {
        let path = root.join(INDEX);
        if !path.exists() {
            return Ok(Self::Absent);
        }
        let bytes = fs::read(&path).map_err(morris_db::Error::io("read", &path))?;
        let begins_as = |start: &str| start.bytes().zip(&bytes).all(|(wanted, &byte)| wanted == byte);
        let begins_as_ours = begins_as(r#"{"rules":"#) || begins_as(r#"{"morris":"#);
        let is_beside_a_page = ENTRIES.iter().all(|name| root.join(name).exists());
        match serde_json::from_slice::<Map<String, Value>>(&bytes) {
            Ok(fields) if fields.contains_key(MARK) => {
                let listing: Listing = serde_json::from_slice(&bytes).unwrap_or_default();
                Ok(if listing.files().is_empty() { Self::Cut } else { Self::Whole(fields, listing.into()) })
            }
            Err(error) if error.is_eof() && begins_as_ours && is_beside_a_page => Ok(Self::Cut),
            _ => Err(Error::InTheWay(path)),
        }
    }

    fn files(&self) -> Files {
        if let Self::Whole(_, listing) = self { listing.files() } else { Files::new() }
    }
}

fn is_listed(own: &Files, name: &str, path: &Path) -> bool {
    path.symlink_metadata().is_ok_and(|found| found.is_file() && own.contains(&(name.into(), found.len())))
}

fn create_folder_of(path: &Path) -> Result<(), morris_db::Error> {
    let folder = path.parent().unwrap_or(path);
    fs::create_dir_all(folder).map_err(morris_db::Error::io("create", folder))
}
