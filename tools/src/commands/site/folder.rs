//! The folder of a site, in which only the site's own files are ever replaced.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use morris_db::storage::Directory;
use morris_db::{Error, shown};
use serde_json::{Value, json};

use super::{Files, package, puzzles};
use crate::failure::Failure;

/// The list of the site's files. It is written first, to mark the folder, and again when all of them are there.
const INDEX: &str = "site.json";
/// The field by which an index is known, and which has the release that wrote it.
const MARK: &str = "morris";
const TABLES: &str = "tables";

pub(super) struct Folder {
    root: PathBuf,
}

impl Folder {
    /// Tests that a site with these files of the `page` would overwrite neither `db` nor anything else of the user's.
    pub(super) fn new<'a>(root: &Path, db: &Path, page: impl Iterator<Item = &'a str>) -> Result<Self, Failure> {
        let folder = Self { root: root.into() };
        if root.as_os_str().is_empty() || root.is_file() {
            return Err(Failure::input(format!("{} is not a directory", shown(root))));
        }
        if let (Ok(db), Ok(tables)) = (db.canonicalize(), root.join(TABLES).canonicalize())
            && db.starts_with(tables)
        {
            let db = shown(&db);
            return Err(Failure::input(format!("the site would replace the tables in {db} that it is made from")));
        }
        let mut taken: BTreeSet<&str> = page.filter_map(|name| name.split('/').next()).collect();
        taken.extend([INDEX, TABLES, package::FOLDER, puzzles::FILE]);
        match taken.into_iter().map(|name| root.join(name)).find(|path| path.exists()) {
            Some(path) if !folder.has_site() => Err(Failure::input(format!(
                "{} is in the way, and is not from `morris site`: name another folder",
                shown(&path)
            ))),
            _ => Ok(folder),
        }
    }

    /// Marks the folder as a site's, and gives an empty directory for its tables.
    pub(super) fn clear(&self) -> Result<Directory, Error> {
        self.write_index(json!({}))?;
        let tables = self.root.join(TABLES);
        if tables.exists() {
            fs::remove_dir_all(&tables).map_err(Error::io("remove", &tables))?;
        }
        fs::create_dir(&tables).map_err(Error::io("create", &tables))?;
        Ok(Directory::new(tables))
    }

    pub(super) fn finish(&self, files: &Files, index: Value) -> Result<(), Error> {
        files.iter().try_for_each(|(name, bytes)| self.write(name, bytes))?;
        self.write_index(index)
    }

    fn has_site(&self) -> bool {
        let bytes = fs::read(self.root.join(INDEX)).unwrap_or_default();
        serde_json::from_slice(&bytes).is_ok_and(|index: Value| index.get(MARK).is_some())
    }

    fn write_index(&self, mut index: Value) -> Result<(), Error> {
        index[MARK] = env!("CARGO_PKG_VERSION").into();
        self.write(INDEX, index.to_string().as_bytes())
    }

    fn write(&self, name: &str, bytes: &[u8]) -> Result<(), Error> {
        let path = self.root.join(name);
        let parent = path.parent().unwrap_or(&self.root);
        fs::create_dir_all(parent).map_err(Error::io("create", parent))?;
        fs::write(&path, bytes).map_err(Error::io("write", &path))
    }
}
