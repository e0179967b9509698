//! The folder of a static site, which may hold the user's own files too.
//!
//! The site's index lists each of its files with its size. A file is ours if it is listed there and still has that size.
//! A new site is [built aside](crate::output), and its index is swapped in last.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Component, Path, PathBuf};

use morris_db::storage::Directory;
use serde_json::{Value, json};

use crate::output::{Error, Place};
use crate::scratch::Scratch;

const INDEX: &str = "site.json";
/// The field by which an index is known, and which has the release that wrote it.
const MARK: &str = "morris";
/// The field that lists the files of a site while they are swapped in, so that a later run knows them for ours.
const UNFINISHED: &str = "unfinished";
/// The folder of the tables, and the field that lists them.
pub const TABLES: &str = "tables";

/// The size of each file, by its name.
pub type Sizes = BTreeMap<String, u64>;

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
    Whole(Value),
}

impl SiteFolder {
    /// Makes room for a site with the files of these `names`, beside whatever site is in `root`.
    ///
    /// # Errors
    ///
    /// If a file of the user's has one of the names, or the folder cannot be written in.
    pub fn new(root: &Path, names: impl IntoIterator<Item = String>) -> Result<Self, Error> {
        let old = OldIndex::read(root)?;
        if !matches!(old, OldIndex::Cut) {
            let own = old.files();
            for name in names {
                Place::of(&root.join(&name), |path| is_listed(&own, &name, path))?;
            }
        }
        fs::create_dir_all(root).map_err(morris_db::Error::io("create", root))?;
        let built = Scratch::within(root)?;
        let tables = built.path().join(TABLES);
        fs::create_dir(&tables).map_err(morris_db::Error::io("write in", root))?;
        Ok(Self { root: root.into(), old, built })
    }

    /// The empty directory in which the new tables are to be built.
    pub fn tables(&self) -> Directory {
        Directory::throwaway(self.built.path().join(TABLES))
    }

    /// Swaps in the `tables` that have been built, the files of the `page`, and an `index` that lists both. Then it removes
    /// what is left of the old site.
    ///
    /// # Errors
    ///
    /// If a file of the user's is in the way, which is found before anything is replaced, or if a write fails.
    pub fn finish(self, tables: &Sizes, page: &BTreeMap<String, Vec<u8>>, mut index: Value) -> Result<(), Error> {
        let page_sizes: Sizes = page.iter().map(|(name, bytes)| (name.clone(), bytes.len() as u64)).collect();
        page.iter().try_for_each(|(name, bytes)| self.build(name, bytes))?;
        index["page"] = json!(page_sizes);
        index[TABLES] = json!(tables);
        let (old_files, new_files) = (self.old.files(), listed_files(&index));
        let mut places = Vec::new();
        for (name, _) in &new_files {
            places.push((name, self.place_of(name, &old_files)?));
        }

        let mut unfinished = if let OldIndex::Whole(old) = &self.old { old.clone() } else { json!({}) };
        unfinished[UNFINISHED] = json!(&old_files | &new_files);
        self.swap_in_index(unfinished)?;
        for (name, place) in places {
            place.fill(&self.root.join(name), &self.built.path().join(name))?;
        }
        let is_replaced = |name: &str| new_files.iter().any(|(new, _)| new == name);
        let stale: Vec<&(String, u64)> = old_files.iter().filter(|(name, _)| !is_replaced(name)).collect();
        index[UNFINISHED] = json!(stale);
        self.swap_in_index(index.clone())?;
        stale.iter().try_for_each(|(name, _)| self.remove(name, &old_files))?;
        index.as_object_mut().map(|fields| fields.shift_remove(UNFINISHED));
        self.swap_in_index(index)
    }

    fn build(&self, name: &str, bytes: &[u8]) -> Result<(), Error> {
        let path = self.built.path().join(name);
        create_folder_of(&path)?;
        Ok(fs::write(&path, bytes).map_err(morris_db::Error::io("write", &self.root.join(name)))?)
    }

    fn place_of(&self, name: &str, own: &Files) -> Result<Place, Error> {
        let path = self.root.join(name);
        create_folder_of(&path)?;
        // A cut index vouches for the page, but a table may be one that the user has solved.
        let is_same = |path: &Path| fs::read(path).ok() == fs::read(self.built.path().join(name)).ok();
        Place::of(&path, |path| match self.old {
            OldIndex::Cut => !Path::new(name).starts_with(TABLES) || is_same(path),
            _ => is_listed(own, name, path),
        })
    }

    fn swap_in_index(&self, mut index: Value) -> Result<(), Error> {
        index[MARK] = env!("CARGO_PKG_VERSION").into();
        self.build(INDEX, index.to_string().as_bytes())?;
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

/// Files by their names within the site, each with a size that it may have.
type Files = BTreeSet<(String, u64)>;

impl OldIndex {
    fn read(root: &Path) -> Result<Self, Error> {
        let path = root.join(INDEX);
        if !path.exists() {
            return Ok(Self::Absent);
        }
        let bytes = fs::read(&path).map_err(morris_db::Error::io("read", &path))?;
        let begins_as = |start: &str| start.bytes().zip(&bytes).all(|(wanted, &byte)| wanted == byte);
        let is_beside_module = root.join("lib/morris.wasm").exists();
        match serde_json::from_slice::<Value>(&bytes) {
            Ok(index) if index.get(MARK).is_some() && listed_files(&index).is_empty() => Ok(Self::Cut),
            Ok(index) if index.get(MARK).is_some() => Ok(Self::Whole(index)),
            Err(error)
                if error.is_eof() && is_beside_module && (begins_as(r#"{"rules":"#) || begins_as(r#"{"morris":"#)) =>
            {
                Ok(Self::Cut)
            }
            _ => Err(Error::InTheWay(path)),
        }
    }

    fn files(&self) -> Files {
        if let Self::Whole(index) = self { listed_files(index) } else { Files::new() }
    }
}

/// The files that an index lists. A name that leads out of the site is none of ours.
fn listed_files(index: &Value) -> Files {
    let sizes = |field: &str| serde_json::from_value::<Sizes>(index[field].clone()).unwrap_or_default();
    let mut files: Files = serde_json::from_value(index[UNFINISHED].clone()).unwrap_or_default();
    files.extend(sizes("page"));
    files.extend(sizes(TABLES).into_iter().map(|(name, size)| (format!("{TABLES}/{name}"), size)));
    files.retain(|(name, _)| Path::new(name).components().all(|part| matches!(part, Component::Normal(_))));
    files
}

fn is_listed(own: &Files, name: &str, path: &Path) -> bool {
    path.symlink_metadata().is_ok_and(|found| found.is_file() && own.contains(&(name.into(), found.len())))
}

fn create_folder_of(path: &Path) -> Result<(), morris_db::Error> {
    let folder = path.parent().unwrap_or(path);
    fs::create_dir_all(folder).map_err(morris_db::Error::io("create", folder))
}
