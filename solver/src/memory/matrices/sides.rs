//! For every set of one side's stones: its memories, its steps, and the row that it belongs to.
//!
//! The rest of the solver knows memories only as the numbers that it finds here, and nothing of what they mean.

use foldhash::fast::FixedState;
use indexmap::IndexSet;
use morris_db::storage::states::{Memories, Party};
use morris_game::{PointSet, Rules, Symmetry};
use morris_sets::{rank, subsets};
use rayon::prelude::*;

use super::matrix::{FORBIDDEN, Transition};
use crate::kernel::geometry::Geometry;
use crate::memory::columns::Columns;
use crate::simd::prefetch::{CACHE_LINE, prefetch};

/// The kinds of step that there is room for. A step's kind says which gains it leads to.
pub(super) const KINDS: usize = 8;
/// The sets that one task examines, and the tasks that are done before what they have found is merged.
const SETS_IN_A_TASK: usize = 1 << 11;
const TASKS_IN_A_BATCH: usize = 1 << 5;

/// A change to one side's stones, under those memories that allow it and make it of one kind.
#[derive(Clone, Copy, Default)]
pub(super) struct Step {
    /// From the lowest bits: the points that it changes, its kind, and its [exclusions](Self::exclusions).
    bits: u32,
    transition: u32,
}

impl Step {
    /// The memories are dealt out to so many groups.
    const GROUPS: usize = 5;

    #[inline(always)]
    pub(super) fn changed(self) -> PointSet {
        PointSet::from_bits(self.bits % (1 << 24))
    }

    #[inline(always)]
    pub(super) fn kind(self) -> usize {
        (self.bits >> 24) as usize % KINDS
    }

    /// A bit for each group of memories in which some forbid it. Steps without a bit in common leave no memory out.
    #[inline(always)]
    pub(super) fn exclusions(self) -> u32 {
        self.bits >> 27
    }
}

/// What is known of one set. Its lists are named by their numbers at first, and in the end by where they begin.
#[derive(Clone, Copy, Default)]
struct Entry {
    memories: u32,
    first_step: u32,
    steps: u16,
    /// A bit for each symmetry that takes the set to its row.
    symmetries: u16,
    row: u32,
    /// The [order](order_of_images) for each of those symmetries, in one list.
    orders: u32,
}

/// All sets of stones that one [`Party`] can have.
#[derive(Default)]
pub(super) struct Sides {
    /// By the rank of the set.
    entries: Vec<Entry>,
    steps: Vec<Step>,
    /// The transitions and the orders. Sets are many, but they share these.
    lists: Vec<u32>,
    has_kind: [bool; KINDS],
}

/// Some sets on their way into [`Sides`].
#[derive(Default)]
pub(super) struct Draft {
    entries: Vec<Entry>,
    steps: Vec<Step>,
    lists: IndexSet<Box<[u32]>, FixedState>,
}

impl Draft {
    /// Adds a step to the set at hand.
    pub(super) fn add_step(&mut self, changed: PointSet, kind: usize, transition: &Transition) {
        let forbidden = transition.iter().enumerate().filter(|&(_, &after)| after == FORBIDDEN);
        let exclusions = forbidden.fold(0, |groups, (memory, _)| groups | 1 << (memory % Step::GROUPS));
        let bits = changed.bits() | (kind as u32) << 24 | exclusions << 27;
        let transition = self.number(transition);
        self.steps.push(Step { bits, transition });
    }

    fn add_set(&mut self, geometry: &Geometry, party: Party, stones: PointSet, add_steps: &impl AddSteps) {
        let (memories, first_step) = (party.memories(stones), self.steps.len());
        let class = geometry.class(stones);
        let image = geometry.image(class, stones);
        let (mut symmetries, mut orders) = (0, Vec::new());
        for (number, symmetry) in geometry.symmetries.iter().enumerate().filter(|(_, way)| way.apply(stones) == image) {
            symmetries |= 1 << number;
            orders.extend(order_of_images(party.rules, &memories, symmetry));
        }
        if !memories.list().is_empty() {
            add_steps(stones, &memories, self);
        }
        let entry = Entry {
            memories: memories.list().len() as u32,
            first_step: first_step as u32,
            steps: (self.steps.len() - first_step) as u16,
            symmetries,
            row: class.row().0,
            orders: self.number(&orders),
        };
        self.entries.push(entry);
    }

    fn number(&mut self, list: &[u32]) -> u32 {
        self.lists.get_index_of(list).unwrap_or_else(|| self.lists.insert_full(list.into()).0) as u32
    }

    fn append(&mut self, mut later: Self) {
        let lists = std::mem::take(&mut later.lists);
        let numbers: Vec<u32> = lists.into_iter().map(|list| self.lists.insert_full(list).0 as u32).collect();
        later.rename_lists(&numbers);
        later.entries.iter_mut().for_each(|entry| entry.first_step += self.steps.len() as u32);
        self.entries.extend(later.entries);
        self.steps.extend(later.steps);
    }

    fn rename_lists(&mut self, names: &[u32]) {
        self.entries.iter_mut().for_each(|entry| entry.orders = names[entry.orders as usize]);
        self.steps.iter_mut().for_each(|step| step.transition = names[step.transition as usize]);
    }
}

/// Adds the steps of a side with some stones and their memories.
pub(super) trait AddSteps: Fn(PointSet, &Memories, &mut Draft) + Sync {}
impl<F: Fn(PointSet, &Memories, &mut Draft) + Sync> AddSteps for F {}

impl Sides {
    pub(super) fn new(geometry: &Geometry, party: Party, add_steps: impl AddSteps) -> Self {
        let examine = |sets: &[PointSet]| {
            let mut draft = Draft::default();
            sets.iter().for_each(|&stones| draft.add_set(geometry, party, stones, &add_steps));
            draft
        };
        let mut all = Draft::default();
        for batch in Vec::from_iter(subsets(geometry.all.len(), party.stones)).chunks(SETS_IN_A_TASK * TASKS_IN_A_BATCH)
        {
            let drafts: Vec<Draft> = batch.par_chunks(SETS_IN_A_TASK).map(examine).collect();
            drafts.into_iter().for_each(|draft| all.append(draft));
        }

        let mut sides =
            Self { lists: Vec::with_capacity(all.lists.iter().map(|list| list.len()).sum()), ..Self::default() };
        let mut starts = Vec::new();
        for list in std::mem::take(&mut all.lists) {
            starts.push(u32::try_from(sides.lists.len()).expect("the lists of a side have less than 16 GiB"));
            sides.lists.extend(list);
        }
        all.rename_lists(&starts);
        all.steps.iter().for_each(|step| sides.has_kind[step.kind()] = true);
        Self { entries: all.entries, steps: all.steps, ..sides }
    }

    /// Whether any set has a step of this kind.
    pub(super) fn has(&self, kind: usize) -> bool {
        self.has_kind[kind]
    }

    /// How many memories a side with these stones has.
    #[inline(always)]
    pub(super) fn memories(&self, stones: PointSet) -> usize {
        self.entries[rank(stones)].memories as usize
    }

    /// The side in each of the `chosen` columns, among these `free` points. What it needs is fetched ahead.
    #[inline(always)]
    pub(super) fn in_columns<'a>(
        &'a self,
        columns: &Columns,
        free: PointSet,
        chosen: Vec<usize>,
    ) -> impl Iterator<Item = Side<'a>> + use<'a> {
        const AHEAD: usize = 8;
        let mut places = Vec::with_capacity(chosen.len());
        for column in chosen {
            let stones = columns.stones(column, free);
            places.push((column as u32, stones, rank(stones) as u32));
        }
        (0..places.len()).map(
            #[inline(always)]
            move |at| {
                let entry = |ahead: usize| &self.entries[places[(at + ahead).min(places.len() - 1)].2 as usize];
                prefetch(entry(2 * AHEAD));
                let steps = self.steps.as_ptr().wrapping_add(entry(AHEAD).first_step as usize);
                (0..3).for_each(|line| prefetch(steps.wrapping_byte_add(line * CACHE_LINE)));
                Side { column: places[at].0 as usize, stones: places[at].1, entry: entry(0), sides: self }
            },
        )
    }
}

/// One set of stones, in some column.
#[derive(Clone, Copy)]
pub(super) struct Side<'a> {
    pub(super) column: usize,
    pub(super) stones: PointSet,
    entry: &'a Entry,
    sides: &'a Sides,
}

impl<'a> Side<'a> {
    /// How many memories it has. There are none if it is beyond the bound.
    #[inline(always)]
    pub(super) fn memories(self) -> usize {
        self.entry.memories as usize
    }

    /// Its steps on an otherwise empty board.
    #[inline(always)]
    pub(super) fn steps(self) -> &'a [Step] {
        &self.sides.steps[self.entry.first_step as usize..][..self.entry.steps.into()]
    }

    #[inline(always)]
    pub(super) fn transition(self, step: Step) -> &'a Transition {
        &self.sides.lists[step.transition as usize..][..self.memories()]
    }

    /// The row whose waiter has an image of its stones.
    #[inline(always)]
    pub(super) fn row(self) -> usize {
        self.entry.row as usize
    }

    /// The number of each symmetry that gives that image, with its [order](order_of_images).
    #[inline(always)]
    pub(super) fn images(self) -> impl Iterator<Item = (usize, &'a [u32])> {
        let orders = &self.sides.lists[self.entry.orders as usize..];
        let symmetries = PointSet::from_bits(self.entry.symmetries.into()).indices().enumerate();
        symmetries.map(move |(place, symmetry)| (symmetry, &orders[place * self.memories()..][..self.memories()]))
    }
}

/// The numbers of a side's `memories`, in the order of their images. That is the order of the numbers of those.
pub(super) fn order_of_images(rules: Rules, memories: &Memories, symmetry: &Symmetry) -> Vec<u32> {
    let mut images: Vec<_> = memories.list().iter().map(|memory| memory.image(rules, symmetry)).zip(0..).collect();
    images.sort_unstable();
    images.into_iter().map(|(_, number)| number).collect()
}
