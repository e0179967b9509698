//! Examples of the longest losses. No header names one, so they are looked for in the blocks.

use morris_db::storage::{Directory, StoredTable};
use morris_db::{Error, Metric};
use morris_game::{Outcome, Position, Rules, Table};
use rayon::prelude::*;

use crate::stats::Stats;
use crate::unpack::Unpacked;
use crate::work::Work;

impl Stats {
    /// Fills in the example of the longest loss in `metric`: for the total and its table, or for `every_table`.
    ///
    /// # Errors
    ///
    /// If a file cannot be read, or a derived table cannot be solved again.
    pub fn find_longest_losses(
        &mut self,
        directory: &Directory,
        rules: Rules,
        metric: Metric,
        every_table: bool,
        work: Work<'_>,
    ) -> Result<(), morris_solver::Error> {
        let mut with_losses: Vec<_> =
            self.tables.iter_mut().filter(|stats| stats.counts.longest_loss_in(metric).is_some()).collect();
        with_losses.sort_by_key(|stats| std::cmp::Reverse(stats.counts.longest_loss_in(metric)));
        with_losses.truncate(if every_table { usize::MAX } else { 1 });
        let tables: Vec<Table> = with_losses.iter().map(|stats| stats.table).collect();
        let unpacked = Unpacked::new(directory, rules, &tables, metric, work)?;
        for (rank, stats) in with_losses.into_iter().enumerate() {
            let example =
                longest_loss(&StoredTable::open(&unpacked.directory, rules, stats.table, metric)?)?.to_string();
            if rank == 0 && self.total.longest_loss_in(metric).is_some() {
                self.total.set_loss_example(metric, example.clone());
            }
            stats.counts.set_loss_example(metric, example);
        }
        Ok(())
    }
}

/// The first position with the longest loss that the table's header counts.
fn longest_loss(stored: &StoredTable) -> Result<Position, Error> {
    let (index, header) = (stored.index(), stored.file().header());
    let longest = header.summary.longest(header.metric, Outcome::Loss);
    let is_longest = |entry: u16| Some(header.metric.length(Outcome::Loss, entry)) == longest;
    let in_block = |block: u64| {
        let (results, lengths) = stored.block(block)?;
        if !lengths.iter().flat_map(|lengths| &lengths.losses).any(|&entry| is_longest(entry)) {
            return Ok(None);
        }
        let entries = index.numbers(block).zip(results.entries(lengths.as_ref()));
        let found = entries.filter(|&(_, (outcome, entry))| outcome == Outcome::Loss && entry.is_some_and(is_longest));
        let mut positions = found.filter_map(|(number, _)| index.position(number));
        Ok(positions.find(|position| position.is_within_bound(index.rules())))
    };
    let found = (0..index.blocks()).into_par_iter().find_map_first(|block| in_block(block).transpose());
    let reason = "it lacks the longest loss that its header counts".into();
    found.unwrap_or_else(|| Err(Error::Inconsistent { path: stored.file().path().into(), reason }))
}
