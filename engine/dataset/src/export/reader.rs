//! Finding the positions of one table that a selection accepts, a block at a time.

use morris_db::storage::{BLOCK, Block, Results, StoredTable};
use morris_db::{Database, Error, Index, Metric};
use morris_game::{Outcome, Position, Value};

use crate::selection::rows::RowFilter;
use crate::selection::{OUTCOMES, Selection, mask, stones};

/// Whole blocks and probes give the same, each at its own price.
pub(super) struct Reader<'a> {
    pub(super) db: &'a Database,
    selection: &'a Selection,
    index: Index,
    /// The results or the plies.
    metric: Metric,
    whole: Option<WholeBlocks<'a>>,
}

/// What it takes to go through whole blocks. Each table is `None` if it is derived, or if no condition needs it.
struct WholeBlocks<'a> {
    rows: RowFilter<'a>,
    values: Option<StoredTable>,
    distances: Option<StoredTable>,
    mirror: Option<StoredTable>,
}

/// The positions of a block that are left before any probe.
pub(super) struct Survivors {
    pub(super) mask: Vec<u64>,
    /// The block's values, if they are stored and any position is left.
    pub(super) values: Option<Block>,
}

impl<'a> Reader<'a> {
    /// `is_dense` says that so much of each block is wanted that it is best gone through whole.
    pub(super) fn new(
        db: &'a Database,
        selection: &'a Selection,
        index: Index,
        metric: Metric,
        is_dense: bool,
    ) -> Result<Self, Error> {
        let (rules, table) = (index.rules(), index.table());
        let open = |is_needed: bool, table, metric: Metric| {
            let stored = is_needed.then(|| StoredTable::open(db.backend(), rules, table, metric)).transpose()?;
            Ok::<_, Error>(stored.filter(|stored| !stored.is_derived()))
        };
        let whole = || {
            let has_distances = selection.distance.is_some() && Metric::Distances.has_file(rules, table);
            Ok::<_, Error>(WholeBlocks {
                rows: RowFilter::new(index, &selection.conditions),
                values: open(true, table, metric)?,
                distances: open(has_distances, table, Metric::Distances)?,
                mirror: open(selection.has_swapped(), table.mirror(), Metric::Results)?,
            })
        };
        Ok(Self { db, selection, index, metric, whole: is_dense.then(whole).transpose()? })
    }

    /// Whether the [survivors](Self::survivors) are exactly the positions that are wanted.
    pub(super) fn needs_no_probes(&self) -> bool {
        let Some(WholeBlocks { values: Some(_), distances, mirror, .. }) = &self.whole else { return false };
        let has_all_entries =
            |stored: &StoredTable| stored.has_win_entries() || !self.selection.accepts_outcome(Outcome::Win);
        let knows_distances = self.selection.distance.is_none() || distances.as_ref().is_some_and(has_all_entries);
        knows_distances && (mirror.is_some() || !self.selection.has_swapped()) && !self.selection.needs_moves()
    }

    /// What is left of a block by all that can be tested without probes, or `None` if the reader is not dense.
    pub(super) fn survivors(&self, block: u64) -> Result<Option<Survivors>, Error> {
        self.db.go_on()?;
        let Some(whole) = &self.whole else { return Ok(None) };
        let mut mask = whole.rows.block(block);
        let is_needed = |_: &&StoredTable| mask.iter().any(|&word| word != 0);
        let values = whole.values.as_ref().filter(is_needed).map(|stored| stored.block(block)).transpose()?;
        if let Some(values) = &values {
            self.retain_outcomes(&mut mask, &values.0);
            if let Some(range) = &self.selection.plies {
                retain_lengths(&mut mask, values, |outcome, entry| {
                    range.contains(&Metric::Plies.length(outcome, entry))
                });
            }
        }
        if let Some((stored, range)) = whole.distances.as_ref().zip(self.selection.distance.as_ref()) {
            retain_lengths(&mut mask, &stored.block(block)?, |_, distance| range.contains(&distance));
        }
        if let Some(mirror) = &whole.mirror {
            self.retain_swapped(&mut mask, block, mirror)?;
        }
        Ok(Some(Survivors { mask, values }))
    }

    /// Those positions with these `numbers`, all in one block, whose stones and own values are accepted.
    ///
    /// Each is the first copy of its class, in the image that meets the conditions on points.
    pub(super) fn matches(
        &self,
        block: u64,
        numbers: impl Iterator<Item = u64>,
    ) -> Result<Vec<(Position, Value)>, Error> {
        match self.survivors(block)? {
            Some(survivors) => {
                let places = numbers.map(|number| (number % BLOCK as u64) as usize);
                self.valued(
                    block,
                    places.filter(|&place| mask::contains(&survivors.mask, place)),
                    survivors.values.as_ref(),
                )
            }
            None => {
                let first_copies = numbers.filter_map(|number| {
                    self.index.position(number).filter(|position| self.index.number(position) == Some(number))
                });
                self.probe(
                    first_copies.filter_map(|position| stones::matching_image(&position, &self.selection.conditions)),
                )
            }
        }
    }

    /// The positions at some `places` among a block's survivors, as far as their values are accepted.
    pub(super) fn valued(
        &self,
        block: u64,
        places: impl Iterator<Item = usize>,
        values: Option<&Block>,
    ) -> Result<Vec<(Position, Value)>, Error> {
        let position = |place: usize| {
            let position = self.index.position(block * BLOCK as u64 + place as u64)?;
            stones::image_with_the_points(&position, &self.selection.conditions)
        };
        let mut places = places.peekable();
        let Some((results, plies)) = values.filter(|_| places.peek().is_some()) else {
            return self.probe(places.filter_map(position));
        };
        let values: Vec<Value> = results.values(plies.as_ref()).collect();
        Ok(places.filter_map(|place| Some((position(place)?, values[place]))).collect())
    }

    fn probe(&self, positions: impl Iterator<Item = Position>) -> Result<Vec<(Position, Value)>, Error> {
        let mut found = Vec::new();
        for position in positions {
            let value = match self.metric {
                Metric::Plies => self.db.exact_value(&position)?,
                _ => self.db.outcome(&position)?.into(),
            };
            found.extend(self.selection.accepts(value).then_some((position, value)));
        }
        Ok(found)
    }

    fn retain_outcomes(&self, mask: &mut [u64], results: &Results) {
        let [wins, draws, losses] =
            OUTCOMES.map(|outcome| if self.selection.accepts_outcome(outcome) { u64::MAX } else { 0 });
        for (word, (won, lost)) in mask.iter_mut().zip(results.wins().iter().zip(results.losses())) {
            *word &= won & wins | lost & losses | !(won | lost) & draws;
        }
    }

    /// With the other side to move, a position is in the same row of the mirror table, and as far from the row's end as it
    /// was from its beginning.
    fn retain_swapped(&self, mask: &mut [u64], block: u64, mirror: &StoredTable) -> Result<(), Error> {
        let (numbers, width) = (self.index.numbers(block), self.index.columns());
        let accepted =
            [Outcome::Loss, Outcome::Draw, Outcome::Win].map(|outcome| self.selection.accepts_swapped(outcome));
        let mut decoded: Vec<(u64, Results)> = Vec::new();
        let mut row_start = numbers.start / width * width;
        let mut kept = vec![0; mask.len()];
        for place in mask::places(mask) {
            let number = numbers.start + place as u64;
            while number >= row_start + width {
                row_start += width;
            }
            let swapped = row_start + width - 1 - (number - row_start);
            let (its_block, its_place) = (swapped / BLOCK as u64, (swapped % BLOCK as u64) as usize);
            let known = decoded.iter().position(|&(block, _)| block == its_block).unwrap_or(decoded.len());
            if known == decoded.len() {
                decoded.push((its_block, mirror.block(its_block)?.0));
            }
            kept[place / 64] |= u64::from(accepted[decoded[known].1.outcome(its_place) as usize]) << (place % 64);
        }
        mask.copy_from_slice(&kept);
        Ok(())
    }
}

/// Clears the positions whose entries are not wanted. Those without an entry stay.
fn retain_lengths(mask: &mut [u64], (results, lengths): &Block, is_wanted: impl Fn(Outcome, u16) -> bool) {
    for (outcome, plane) in [(Outcome::Win, results.wins()), (Outcome::Loss, results.losses())] {
        let entries = lengths.as_ref().map_or(&[][..], |lengths| lengths.of(outcome));
        for (place, &entry) in mask::places(plane).zip(entries) {
            mask[place / 64] &= !(u64::from(!is_wanted(outcome, entry)) << (place % 64));
        }
    }
}
