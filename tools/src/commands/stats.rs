//! `morris stats`: the counts that the headers of the files hold.

use morris_db::Metric;
use morris_game::{Table, Value};

use crate::columns::{self, or_dash};
use crate::context::Context;
use crate::failure::Failure;
use crate::units;
use crate::wire::stats::{Counts, Stats, TableStats};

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
}

pub(crate) fn run(args: Args, context: &Context) -> Result<(), Failure> {
    if args.tsv && context.json {
        return Err(Failure::input("--tsv and --json cannot be used together"));
    }
    let (rules, directory) = (context.rules, context.directory());
    let needed = if args.histogram { Metric::Plies } else { Metric::Results };
    let (mut found, mut absent) = (Vec::new(), Vec::new());
    let mut tables = context.tables(&args.tables)?;
    // Scripts compare `--tsv` line by line, so this order is promised, and that of `Table` is not used.
    tables.sort_by_key(|table| (table.waiter_hand, table.mover_hand, table.mover, table.waiter));
    for table in tables {
        match (directory.open(rules, table, Metric::Results)?, directory.open(rules, table, Metric::Plies)?) {
            (Some(results), plies) if plies.is_some() || needed == Metric::Results => {
                found.push(TableStats::new(rules, &results, plies.as_ref())?);
            }
            _ => absent.push(table),
        }
    }
    // What there is of a half-solved game is worth seeing, but JSON is one value, and must be the error.
    if absent.is_empty() || !(found.is_empty() || context.json) {
        let stats = Stats::new(rules, found, args.histogram);
        let text = match (args.tsv, args.histogram) {
            (true, false) => counts_tsv(&stats),
            (true, true) => histogram_tsv(&stats),
            (false, false) => counts_text(&stats),
            (false, true) => format!("{}\n\n{}", counts_text(&stats), histogram_text(&stats.total)),
        };
        context.answer(&stats, text)?;
    }
    if absent.is_empty() { Ok(()) } else { Err(context.missing(&absent, &args.tables, needed)) }
}

fn table_cells(Table { mover, waiter, mover_hand, waiter_hand }: Table) -> String {
    format!("{mover}\t{waiter}\t{mover_hand}\t{waiter_hand}")
}

fn counts_tsv(stats: &Stats) -> String {
    let rows = stats.tables.iter().map(|TableStats { table, counts }| {
        let Counts { wins, draws, losses, .. } = counts;
        let plies = [or_dash(counts.longest_win), or_dash(counts.longest_loss), or_dash(counts.sum_of_plies)];
        format!("\n{}\t{wins}\t{draws}\t{losses}\t{}", table_cells(*table), plies.join("\t"))
    });
    format!("{TABLE_COLUMNS}\twins\tdraws\tlosses\tlongest_win\tlongest_loss\tsum_of_plies{}", String::from_iter(rows))
}

/// The plies that some positions have, and how many have them.
fn lengths(counts: &Counts) -> impl Iterator<Item = (u16, u64)> {
    (0..=u16::MAX).zip(counts.histogram.iter().flatten().copied()).filter(|&(_, count)| count > 0)
}

fn histogram_tsv(stats: &Stats) -> String {
    let rows = stats.tables.iter().flat_map(|TableStats { table, counts }| {
        lengths(counts).map(|(plies, count)| format!("\n{}\t{plies}\t{count}", table_cells(*table)))
    });
    format!("{TABLE_COLUMNS}\tplies\tcount{}", String::from_iter(rows))
}

fn counts_text(stats: &Stats) -> String {
    let row = |name: String, counts: &Counts| {
        let [positions, wins, draws, losses] =
            [counts.positions, counts.wins, counts.draws, counts.losses].map(units::count);
        let (win, loss, example) = (counts.longest_win, counts.longest_loss, counts.example.as_ref());
        vec![
            name,
            positions,
            units::disk(counts.bytes),
            wins,
            draws,
            losses,
            or_dash(loss),
            or_dash(win),
            or_dash(example),
        ]
    };
    let heads = ["table", "positions", "size", "wins", "draws", "losses", "longest loss", "longest win", "example"];
    let mut rows = vec![columns::row(&heads)];
    rows.extend(stats.tables.iter().map(|table| row(table.table.to_string(), &table.counts)));
    rows.extend((stats.tables.len() > 1).then(|| row("total".into(), &stats.total)));
    let any_plies = stats.tables.iter().any(|table| table.counts.sum_of_plies.is_some());
    format!(
        "{}\n\nTables of {}. Positions are counted up to symmetry. Wins, draws and losses are for the\n\
         side to move, and take each symmetric image on its own.",
        columns::aligned(if any_plies { "lrrrrrrrl" } else { "lrrrrr" }, &rows),
        stats.rules
    )
}

fn histogram_text(total: &Counts) -> String {
    let most = lengths(total).map(|(_, count)| count).max().unwrap_or(1);
    let mut rows = vec![columns::row(&["plies", "result", "count"])];
    rows.extend(lengths(total).map(|(plies, count)| {
        let bar = "#".repeat((count * BAR / most) as usize);
        vec![plies.to_string(), Value::in_plies(plies).outcome().to_string(), units::count(count), bar]
    }));
    columns::aligned("rlrl", &rows)
}
