//! Judging the positions of one row by their turns.

use fixedbitset::FixedBitSet;
use morris_db::storage::states::{Column, Memories, Score, StateIndex};
use morris_game::{Blocked, PointSet, Rules};
use morris_sets::choose;

use super::best::{Best, Verdict};
use super::gains::{Finish, Gain, Gains, Target, Waiter};
use super::steps::{Effect, Kind, Link, Steps};
use super::values::Scale;

/// Where turns lead: by whether they place a stone, and then by how many they take. Turns without one are left out.
pub(super) type Targets<'a> = [[Option<Target<'a>>; 3]; 2];

/// Finds the best turn in each state of one row, among the turns that have a target.
pub(super) struct Judge<'a> {
    index: StateIndex,
    scale: Scale,
    steps: &'a Steps,
    waiter: Waiter,
    /// By the number of the kind of step.
    gains: [Option<Gains<'a>>; Kind::COUNT],
    best: Best,
    /// The links of a pass, under those memories that leave the mover no step.
    blocked: Vec<Link>,
    /// The steps that a revision has put off.
    unchanged: Vec<TargetedStep<'a>>,
}

/// A step that leads to one of the targets.
#[derive(Clone, Copy)]
struct TargetedStep<'a> {
    /// The mover's stones afterwards, and their column.
    after: PointSet,
    column: usize,
    effect: &'a Effect,
}

impl<'a> Judge<'a> {
    pub(super) fn new(index: StateIndex, scale: Scale, steps: &'a Steps, targets: &Targets<'a>, row: usize) -> Self {
        let (rules, table, stones) = (index.rules(), index.table(), index.rows()[row]);
        let hand = table.waiter_hand;
        let waiter = Waiter { stones, hand, memories: Memories::count(rules, stones, hand) };
        let gains_of = |kind: Kind| {
            let by_taken = &targets[usize::from(kind.places)];
            let finish = |taken: PointSet| Some(Finish::new(stones - taken, by_taken[usize::from(taken.len())]?));
            let finishes = captures(rules, stones, kind.earned).into_iter().map(finish).collect::<Option<Vec<_>>>()?;
            let columns = choose(rules.board().all().len() - table.waiter, table.mover + u8::from(kind.places));
            Some(Gains::new(rules, scale, waiter, finishes, columns))
        };
        let gains = Kind::all().map(|kind| if steps.has(kind) { gains_of(kind) } else { None });
        Self { index, scale, steps, waiter, gains, best: Best::new(waiter), blocked: Vec::new(), unchanged: Vec::new() }
    }

    /// The scores of the position in which the mover has these `stones`, given scores that it is `sure` of.
    pub(super) fn verdict(&mut self, stones: PointSet, sure: Column<'_>) -> Verdict<'_> {
        self.best.begin(self.steps.pass(stones).len(), sure);
        for step in self.steps_of(stones) {
            if self.offer(step) {
                return Verdict::Plain(self.scale.best_move());
            }
        }
        self.conclude(stones)
    }

    /// The same, for a position that had the `old` scores before the quiet moves to the columns of the `frontier` changed.
    ///
    /// A win stays one, and can only get shorter. So the other moves bring no win that the old scores lack, and they
    /// are looked at only until no state is lost.
    pub(super) fn revised_verdict(
        &mut self,
        stones: PointSet,
        sure: Column<'_>,
        old: Column<'_>,
        frontier: &FixedBitSet,
    ) -> Verdict<'_> {
        self.best.begin(self.steps.pass(stones).len(), sure);
        self.unchanged.clear();
        for step in self.steps_of(stones) {
            if !frontier.contains(step.column) {
                self.unchanged.push(step);
            } else if self.offer(step) {
                return Verdict::Plain(self.scale.best_move());
            }
        }
        while let Some(step) = self.unchanged.pop() {
            if self.best.reaches(Score::DRAW) {
                self.best.raise_to(old);
                return self.best.verdict();
            }
            self.offer(step);
        }
        self.conclude(stones)
    }

    /// The steps of a mover with these `stones` that lead to a target.
    #[inline]
    fn steps_of(&self, stones: PointSet) -> impl Iterator<Item = TargetedStep<'a>> + use<'a> {
        let (index, waiter) = (self.index, self.waiter.stones);
        let has_target = self.gains.each_ref().map(Option::is_some);
        let steps = self.steps.of(stones, waiter).filter(move |(_, effect)| has_target[effect.kind.number()]);
        steps.map(move |(after, effect)| TargetedStep { after, column: index.column(waiter, after), effect })
    }

    /// Takes in a step. Returns whether it has given every state the best score that there is.
    #[inline]
    fn offer(&mut self, TargetedStep { after, column, effect }: TargetedStep<'_>) -> bool {
        let best_possible = self.scale.best_move();
        let Some(gains) = &mut self.gains[effect.kind.number()] else { return false };
        let gain = gains.of(after, column);
        self.best.offer(&effect.links, gain);
        matches!(gain, Gain::Plain(score) if score == best_possible) && self.best.reaches(best_possible)
    }

    /// The verdict, once all steps have been offered.
    fn conclude(&mut self, stones: PointSet) -> Verdict<'_> {
        // A state without a step is left at the worst score, which is right if a blocked side loses.
        if self.index.rules().blocked() != Blocked::Loss {
            self.offer_to_the_blocked(stones);
        }
        self.best.verdict()
    }

    fn offer_to_the_blocked(&mut self, stones: PointSet) {
        self.blocked.clear();
        self.blocked.extend(self.steps.pass(stones));
        for (_, effect) in self.steps.of(stones, self.waiter.stones) {
            self.blocked.retain(|link| effect.links.binary_search_by_key(&link.before, |free| free.before).is_err());
            if self.blocked.is_empty() {
                return;
            }
        }
        if self.index.rules().blocked() == Blocked::Draw {
            self.best.offer(&self.blocked, Gain::Plain(Score::DRAW));
        } else if let Some(gains) = &mut self.gains[Kind::QUIET.number()] {
            self.best.offer(&self.blocked, gains.of(stones, self.index.column(self.waiter.stones, stones)));
        }
    }
}

/// Each set of the waiter's `stones` that a turn with so many captures `earned` may take. It may be the empty set.
fn captures(rules: Rules, stones: PointSet, earned: u8) -> Vec<PointSet> {
    let takeable = if earned == 0 { PointSet::EMPTY } else { rules.takeable(stones) };
    if takeable.is_empty() {
        return vec![PointSet::EMPTY];
    }
    let beginning_with = |first| captures(rules, stones - first, earned - 1).into_iter().map(move |rest| rest | first);
    let mut sets: Vec<PointSet> = rules.board().points_in(takeable).flat_map(beginning_with).collect();
    sets.sort_unstable();
    sets.dedup();
    sets
}
