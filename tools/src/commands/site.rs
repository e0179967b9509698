//! `morris site`: the page, its WebAssembly and the tables of one game, as files for any static host.

mod package;
mod puzzles;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use morris_api::Failure;
use morris_db::storage::Family;
use morris_db::{Metric, Metrics, shown};
use morris_upkeep::list::List;
use morris_upkeep::publish::Publication;
use morris_upkeep::site_folder::{SiteFolder, TABLES};
use serde_json::json;

use crate::context::Context;
use crate::unpack::with_progress;
use crate::{interrupt, page, units};

/// What free hosts allow a site, and one file.
const USUAL_SITE_LIMIT: u64 = 1_000_000_000;
const USUAL_FILE_LIMIT: u64 = 100_000_000;

/// The contents of files, by their names within the site.
type Files = BTreeMap<String, Vec<u8>>;

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    /// Where to write the site. A site that is there is replaced, and all other files stay
    #[arg(value_name = "DIR")]
    directory: PathBuf,
    /// The form of the site's tables
    #[arg(long, default_value = "small", value_name = "FORM")]
    compression: Compression,
    /// Put in the plies to the end as well as the results
    #[arg(long)]
    depth: bool,
    /// Put in the plies to the next capture, placement or end as well
    #[arg(long)]
    distance: bool,
    /// How many puzzles of each length to put in
    #[arg(long, default_value_t = 10, value_name = "N", value_parser = clap::value_parser!(u16).range(..=1000))]
    puzzles: u16,
    /// The folder of the npm package morris-wasm [default: built by cargo, from this command's source]
    #[arg(long, value_name = "DIR")]
    package: Option<PathBuf>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
enum Compression {
    /// The least to download for each move
    Small,
    /// The least in all, and visitors can keep it for use offline
    Tiny,
}

pub(crate) fn run(args: Args, context: &Context) -> Result<(), Failure> {
    let publication = publication(&args, context)?;
    check_directory(&args.directory, &context.db)?;
    let mut files: Files = page::for_site().map(|(name, content)| (name, content.to_vec())).collect();
    files.extend(package::files(args.package.as_deref(), context)?);

    let table_name =
        |(table, metric)| format!("{TABLES}/{}", Family::of(context.rules, table).file_name(table, metric));
    let names =
        files.keys().cloned().chain([puzzles::FILE.into()]).chain(publication.files().into_iter().map(table_name));
    interrupt::catch("interrupted")?;
    let folder = SiteFolder::new(&args.directory, names)?;
    files.insert(puzzles::FILE.into(), puzzles::find(args.puzzles.into(), context)?);
    let tables = with_progress(context, |work| publication.write(&context.directory(), &folder.tables(), work))?;
    let index = json!({ "rules": context.rules.to_string(), "games": List::new(&folder.tables())?.games });
    folder.finish(&tables, &files, index)?;

    let sizes: Vec<u64> = files.values().map(|bytes| bytes.len() as u64).chain(tables.into_values()).collect();
    report(&args.directory, &sizes, context)
}

fn check_directory(root: &Path, db: &Path) -> Result<(), Failure> {
    if root.as_os_str().is_empty() || root.is_file() {
        return Err(Failure::input(format!("{} is not a directory", shown(root))));
    }
    match (db.canonicalize(), root.join(TABLES).canonicalize()) {
        (Ok(db), Ok(tables)) if db == tables => {
            Err(Failure::input(format!("the site would replace the tables in {} that it is made from", shown(&db))))
        }
        _ => Ok(()),
    }
}

/// What the site is to hold, if all of that is solved.
fn publication(args: &Args, context: &Context) -> Result<Publication, Failure> {
    if args.depth && context.rules.no_capture_limit().is_some() {
        return Err(morris_db::Error::NoPlies(context.rules).into());
    }
    let mut publication = Publication::new(context.rules);
    publication.tiny = args.compression == Compression::Tiny;
    publication.metrics =
        args.depth.then_some(Metric::Plies).into_iter().chain(args.distance.then_some(Metric::Distances)).collect();

    let directory = context.directory();
    let mut absent = publication.files();
    absent.retain(|&(table, metric)| !directory.path(context.rules, table, metric).exists());
    for metric in Metrics::ALL.iter() {
        let tables: Vec<_> = absent.iter().filter(|file| file.1 == metric).map(|file| file.0).collect();
        if !tables.is_empty() {
            return Err(context.missing(&tables, &[], metric));
        }
    }
    Ok(publication)
}

fn report(directory: &Path, sizes: &[u64], context: &Context) -> Result<(), Failure> {
    let bytes: u64 = sizes.iter().sum();
    let largest = sizes.iter().copied().max().unwrap_or(0);
    if bytes > USUAL_SITE_LIMIT || largest > USUAL_FILE_LIMIT {
        let [site, file] = [USUAL_SITE_LIMIT, USUAL_FILE_LIMIT].map(units::disk);
        context.note(format!("free hosts often take no site of over {site}, and no file of over {file}"));
    }
    let rules = context.rules.to_string();
    let text = format!(
        "{rules}: a site of {} is in {}, and its largest file has {}\n\
         Put that folder on any web host that serves ranges.",
        units::disk(bytes),
        shown(directory),
        units::disk(largest)
    );
    let json = json!({ "rules": rules, "directory": directory.to_string_lossy(), "bytes": bytes, "largest": largest });
    context.answer(&json, text)
}
