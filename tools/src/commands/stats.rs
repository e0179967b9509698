//! `morris stats`: the counts that the headers of the files hold.

use morris_api::Failure;
use morris_db::{Error, Metric};
use morris_game::Table;
use morris_upkeep::stats::{Counts, Stats, TableStats};

use crate::columns::{self, or_dash};
use crate::context::Context;
use crate::units;
use crate::unpack::with_progress;

/// The characters in the longest bar of a histogram.
const BAR: u64 = 40;
const TABLE_COLUMNS: &str = "mover\twaiter\tmover_hand\twaiter_hand";

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    /// Tables such as 4-3 or 4-3+5-5 [default: the whole game]
    #[arg(value_name = "TABLE")]
    tables: Vec<Table>,
    /// Print tab-separated columns under a header
    #[arg(long)]
    tsv: bool,
    /// Count the positions at each number of plies
    #[arg(long)]
    histogram: bool,
    /// Give the lengths as distances and not as plies; a limit on moves without a capture always does
    #[arg(long)]
    distance: bool,
}

pub(crate) fn run(args: Args, context: &Context) -> Result<(), Failure> {
    if args.tsv && context.json {
        return Err(Failure::input("--tsv and --json cannot be used together"));
    }
    let (rules, directory) = (context.rules, context.directory());
    let metric = if args.distance || rules.no_capture_limit().is_some() { Metric::Distances } else { Metric::Plies };
    let needed = if args.histogram || args.distance { metric } else { Metric::Results };
    let mut tables = context.tables(&args.tables)?;
    // Scripts compare `--tsv` line by line, so this order is promised, and that of `Table` is not used.
    tables.sort_by_key(|table| (table.waiter_hand, table.mover_hand, table.mover, table.waiter));

    let (mut found, mut absent) = (Vec::new(), Vec::new());
    for table in tables {
        match TableStats::new(&directory, rules, table) {
            Ok(stats) if has(&stats.counts, needed) || !needed.has_file(rules, table) => found.push(stats),
            Ok(_) | Err(Error::Missing { .. }) => absent.push(table),
            Err(error) => return Err(error.into()),
        }
    }
    let mut stats = Stats::new(rules, found);
    if !args.tsv {
        let every_table = !args.tables.is_empty();
        with_progress(context, |work| stats.find_longest_losses(&directory, rules, metric, every_table, work))?;
    }
    let text = match (args.tsv, args.histogram) {
        (true, false) => counts_tsv(&stats, metric),
        (true, true) => histogram_tsv(&stats, metric),
        (false, false) => counts_text(&stats, metric),
        (false, true) => format!("{}\n\n{}", counts_text(&stats, metric), histogram_text(&stats.total, metric)),
    };
    if !args.histogram {
        stats.drop_histograms();
    }
    if absent.is_empty() {
        return context.answer(&stats, text);
    }
    // What there is of a half-solved game is worth seeing, but JSON is one value, and must be the error.
    let failure = context.missing(&absent, &args.tables, needed);
    Err(if stats.tables.is_empty() || context.json { failure } else { context.answer_and_fail(&stats, text, failure) })
}

fn has(counts: &Counts, metric: Metric) -> bool {
    metric == Metric::Results || Lengths::of(counts, metric).sum.is_some()
}

/// What is shown of the plies or the distances.
#[derive(Default)]
struct Lengths<'a> {
    longest_win: Option<u16>,
    longest_loss: Option<u16>,
    sum: Option<u128>,
    example: Option<&'a String>,
    loss_example: Option<&'a String>,
}

impl<'a> Lengths<'a> {
    fn of(counts: &'a Counts, metric: Metric) -> Self {
        match (metric, &counts.distances) {
            (Metric::Plies, _) => Self {
                longest_win: counts.longest_win,
                longest_loss: counts.longest_loss,
                sum: counts.sum_of_plies,
                example: counts.example.as_ref(),
                loss_example: counts.loss_example.as_ref(),
            },
            (_, Some(distances)) => Self {
                longest_win: distances.longest_win,
                longest_loss: distances.longest_loss,
                sum: Some(distances.sum),
                example: distances.example.as_ref(),
                loss_example: distances.loss_example.as_ref(),
            },
            (_, None) => Self::default(),
        }
    }
}

fn table_cells(Table { mover, waiter, mover_hand, waiter_hand }: Table) -> String {
    format!("{mover}\t{waiter}\t{mover_hand}\t{waiter_hand}")
}

fn counts_tsv(stats: &Stats, metric: Metric) -> String {
    let mut text = format!("{TABLE_COLUMNS}\twins\tdraws\tlosses\tlongest_win\tlongest_loss\tsum_of_{metric}");
    for TableStats { table, counts, .. } in &stats.tables {
        let Counts { wins, draws, losses, .. } = counts;
        let Lengths { longest_win, longest_loss, sum, .. } = Lengths::of(counts, metric);
        let lengths = [or_dash(longest_win), or_dash(longest_loss), or_dash(sum)].join("\t");
        text += &format!("\n{}\t{wins}\t{draws}\t{losses}\t{lengths}", table_cells(*table));
    }
    text
}

/// A number of plies tells the result. A distance does not, so it has a column for that.
fn histogram_tsv(stats: &Stats, metric: Metric) -> String {
    let is_plies = metric == Metric::Plies;
    let mut text = format!("{TABLE_COLUMNS}\t{}\tcount", if is_plies { "plies" } else { "distance\tresult" });
    for TableStats { table, counts, .. } in &stats.tables {
        for (outcome, length, count) in counts.by_length(metric) {
            let length = if is_plies { length.to_string() } else { format!("{length}\t{outcome}") };
            text += &format!("\n{}\t{length}\t{count}", table_cells(*table));
        }
    }
    text
}

fn counts_text(stats: &Stats, metric: Metric) -> String {
    let row = |name: String, counts: &Counts| {
        let Lengths { longest_win, longest_loss, example, loss_example, .. } = Lengths::of(counts, metric);
        let results = [counts.wins, counts.draws, counts.losses];
        let mut row = vec![name, units::count(counts.positions), units::disk(counts.bytes)];
        row.extend(results.map(|part| units::percent(part as f64 / results.iter().sum::<u64>() as f64)));
        row.extend([or_dash(longest_win), or_dash(example), or_dash(longest_loss), or_dash(loss_example)]);
        row
    };
    let heads =
        ["table", "positions", "size", "wins", "draws", "losses", "longest win", "example", "longest loss", "example"];
    let mut rows = vec![columns::row(&heads)];
    rows.extend(stats.tables.iter().map(|table| row(table.table.to_string(), &table.counts)));
    if stats.tables.len() > 1 {
        rows.push(row("total".into(), &stats.total));
    }
    let has_lengths = stats.tables.iter().any(|table| has(&table.counts, metric));
    let mut text = format!(
        "{}\n\nTables of {}. Positions are counted up to symmetry, and the shares are for the side to move.\n\
         `morris count` gives the numbers of wins, draws and losses.",
        columns::aligned(if has_lengths { "lrrrrrrlrl" } else { "lrrrrr" }, &rows),
        stats.rules
    );
    if has_lengths && metric == Metric::Distances {
        text += "\nThe lengths are distances: the plies to the next capture, placement or end.";
    }
    text
}

fn histogram_text(total: &Counts, metric: Metric) -> String {
    let lengths = total.by_length(metric);
    let most = lengths.iter().map(|&(_, _, count)| count).max().unwrap_or(1);
    let mut rows = vec![columns::row(&[if metric == Metric::Plies { "plies" } else { "distance" }, "result", "count"])];
    for (outcome, length, count) in lengths {
        let bar = "#".repeat((count * BAR / most) as usize);
        rows.push(vec![length.to_string(), outcome.to_string(), units::count(count), bar]);
    }
    columns::aligned("rlrl", &rows)
}
