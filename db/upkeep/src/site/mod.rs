//! A static site: how its files are named, and how they get into a folder.

mod folder;
mod layout;

pub use folder::SiteFolder;
pub use layout::{Heads, Page, Sizes};
