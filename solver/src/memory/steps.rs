//! For every set of the mover's stones: its steps, and what each does to its memories.
//!
//! A step is a turn without its captures. The table is filled by asking the rules, so the rest of the solver knows
//! memories only as numbers, and nothing of what they mean.

use indexmap::IndexSet;
use morris_db::storage::states::Memories;
use morris_game::{Move, MoveMemory, PointSet, Rules};
use morris_sets::rank;

use super::sets::for_each_set;

/// The number of one of the mover's memories before a step, and after it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Link {
    pub(super) before: u32,
    pub(super) after: u32,
}

/// What decides which tables a step leads to.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Kind {
    pub(super) places: bool,
    /// The captures that it earns.
    pub(super) earned: u8,
}

impl Kind {
    /// A slide, a flight or a pass that closes no mill.
    pub(super) const QUIET: Self = Self { places: false, earned: 0 };
    pub(super) const COUNT: usize = 6;

    /// Every kind, in the order of their [numbers](Self::number).
    pub(super) fn all() -> [Self; Self::COUNT] {
        std::array::from_fn(|number| Self { places: number % 2 == 1, earned: (number / 2) as u8 })
    }

    #[inline]
    pub(super) fn number(self) -> usize {
        2 * usize::from(self.earned) + usize::from(self.places)
    }
}

/// What a step does, under those memories that allow it and make it of one kind.
#[derive(PartialEq, Eq, Hash)]
pub(super) struct Effect {
    pub(super) kind: Kind,
    /// In the order of the memories before the step.
    pub(super) links: Box<[Link]>,
}

/// The steps of all sets with one number of stones. They take no notice of the waiter's stones, which may be in the way.
pub(super) struct Steps {
    /// By the rank of the set, where its entries begin. The first of them is its pass.
    starts: Vec<u32>,
    /// The stones after a step, and the place of its effect.
    entries: Vec<(PointSet, u32)>,
    /// Steps are many, but they have few effects.
    effects: IndexSet<Effect>,
    /// By its number, whether a kind of step occurs.
    kinds: [bool; Kind::COUNT],
}

impl Steps {
    /// For a side with so many `stones` on the board, and this hand.
    pub(super) fn new(rules: Rules, stones: u8, hand: u8) -> Self {
        let mut steps = Self { starts: vec![0], entries: Vec::new(), effects: IndexSet::new(), kinds: [false; _] };
        let keep = |found: Vec<(PointSet, Effect)>| {
            for (after, effect) in found {
                steps.kinds[effect.kind.number()] = true;
                steps.entries.push((after, steps.effects.insert_full(effect).0 as u32));
            }
            steps.starts.push(steps.entries.len() as u32);
        };
        for_each_set(rules, stones, |set| effects_of(rules, set, hand), keep);
        steps
    }

    /// Whether any set has a step of this kind. A pass counts as quiet.
    pub(super) fn has(&self, kind: Kind) -> bool {
        self.kinds[kind.number()]
    }

    /// What a pass does to each memory of a side with these stones. So there is one link for each.
    #[inline]
    pub(super) fn pass(&self, stones: PointSet) -> &[Link] {
        let (_, effect) = self.entries[self.starts[rank(stones)] as usize];
        &self.effects[effect as usize].links
    }

    /// The steps that the `waiter`'s stones leave free, each with the mover's stones after it.
    #[inline]
    pub(super) fn of(&self, stones: PointSet, waiter: PointSet) -> impl Iterator<Item = (PointSet, &Effect)> {
        let rank = rank(stones);
        let entries = &self.entries[self.starts[rank] as usize + 1..self.starts[rank + 1] as usize];
        let free = entries.iter().filter(move |(after, _)| (*after & waiter).is_empty());
        free.map(|&(after, effect)| (after, &self.effects[effect as usize]))
    }
}

/// The pass of a side with these stones and this hand, and then its steps on an otherwise empty board.
fn effects_of(rules: Rules, stones: PointSet, hand: u8) -> Vec<(PointSet, Effect)> {
    let memories = Memories::new(rules, stones, hand).list();
    let mut effects = Vec::new();
    for step in std::iter::once(Move::pass()).chain(rules.steps(stones, hand, rules.board().all() - stones)) {
        let places = step.resets_clock();
        let after = (stones - PointSet::from_iter(step.from())) | PointSet::from_iter(step.to());
        let afterwards = Memories::new(rules, after, hand - u8::from(places));
        let earned = |memory: MoveMemory| step.to().map_or(0, |to| memory.captures_earned(rules, after, to));

        let mut by_captures: [Vec<Link>; 3] = Default::default();
        for (before, &memory) in (0..).zip(&memories).filter(|(_, memory)| memory.allows(step)) {
            let link = Link { before, after: afterwards.number(memory.after_step(rules, stones, step)) as u32 };
            by_captures[usize::from(earned(memory))].push(link);
        }
        for (earned, links) in (0..).zip(by_captures).filter(|(_, links)| !links.is_empty()) {
            effects.push((after, Effect { kind: Kind { places, earned }, links: links.into() }));
        }
    }
    effects
}
