//! `morris site`: the page, its WebAssembly and the tables of one game, as files for any static host.

mod package;
mod puzzles;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use morris_api::Failure;
use morris_db::{Metrics, shown};
use morris_engine::puzzles::Puzzle;
use morris_upkeep::list::List;
use morris_upkeep::publish::Publication;
use morris_upkeep::site::{Page, SiteFolder, Sizes};
use serde_json::json;

use crate::context::Context;
use crate::unpack::with_progress;
use crate::{interrupt, solving, units};

/// What free hosts allow a site.
const USUAL_SITE_LIMIT: u64 = 1_000_000_000;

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
    /// Put in the exact plies to the next capture, placement or end as well
    #[arg(long)]
    distance: bool,
    /// Put in the results alone, with which the engine may not finish a win
    #[arg(long, conflicts_with_all = ["depth", "distance"])]
    results_only: bool,
    /// How many puzzles of each length to put in
    #[arg(long, default_value_t = 10, value_name = "N", value_parser = clap::value_parser!(u16).range(..=1000))]
    puzzles: u16,
    /// The folder of the npm package morris-wasm [default: built in, or else built by cargo]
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
    let mut files: Page = morris_page::for_site().map(|(name, content)| (name, content.to_vec())).collect();
    files.extend(package::files(args.package.as_deref(), context)?);

    interrupt::catch("interrupted")?;
    let folder = SiteFolder::new(&args.directory)?;
    let puzzles = puzzles::find(args.puzzles.into(), context)?;
    files.insert(puzzles::FILE.into(), puzzles::to_json(&puzzles));
    let tables = with_progress(context, |work| publication.write(&context.directory(), &folder.tables(), work))?;
    let about = [
        ("rules", json!(context.rules.to_string())),
        ("games", json!(List::new(&folder.tables())?.games)),
        ("puzzle_plies", json!(puzzles.iter().map(Puzzle::plies).collect::<BTreeSet<usize>>())),
    ];
    let sizes = folder.finish(tables, files, about.into_iter().map(|(name, value)| (name.into(), value)).collect())?;
    report(&args.directory, &sizes, context)
}

fn check_directory(root: &Path, db: &Path) -> Result<(), Failure> {
    if root.as_os_str().is_empty() || root.is_file() {
        return Err(Failure::input(format!("{} is not a directory", shown(root))));
    }
    // Release 0.1 kept a site's tables there, and those go with their site.
    match (db.canonicalize(), root.join("tables").canonicalize()) {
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
    if args.results_only && context.rules.no_capture_limit().is_some() {
        return Err(morris_solver::Error::ResultsOnlyUnderALimit(context.rules).into());
    }
    let mut publication = Publication::new(context.rules);
    publication.tiny = args.compression == Compression::Tiny;
    publication.content = solving::content(args.results_only, args.distance, args.depth);

    let directory = context.directory();
    let mut absent = publication.needs();
    absent.retain(|&(table, metric)| !directory.path(context.rules, table, metric).exists());
    for metric in Metrics::ALL.iter() {
        let tables: Vec<_> = absent.iter().filter(|file| file.1 == metric).map(|file| file.0).collect();
        if !tables.is_empty() {
            return Err(context.missing(&tables, &[], metric));
        }
    }
    Ok(publication)
}

fn report(directory: &Path, sizes: &Sizes, context: &Context) -> Result<(), Failure> {
    let bytes: u64 = sizes.values().sum();
    let largest = sizes.values().copied().max().unwrap_or(0);
    if bytes > USUAL_SITE_LIMIT {
        context.note(format!("free hosts often take no site of over {}", units::disk(USUAL_SITE_LIMIT)));
    }
    let rules = context.rules.to_string();
    let text = format!(
        "{rules}: a site of {} is in {}, and its largest file has {}\n\
         Put that folder on any web host.",
        units::disk(bytes),
        shown(directory),
        units::disk(largest)
    );
    let json = json!({ "rules": rules, "directory": directory.to_string_lossy(), "bytes": bytes, "largest": largest });
    context.answer(&json, text)
}
