//! Judging the positions of one row by their turns.

use morris_db::storage::choose;
use morris_db::storage::states::{Column, Memories, Score, StateIndex};
use morris_game::{Blocked, PointSet, Rules};

use super::best::{Best, Verdict};
use super::gains::{Finish, Gain, Gains, Target, Waiter};
use super::steps::{Kind, Link, Steps};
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
        Self { index, scale, steps, waiter, gains, best: Best::new(waiter), blocked: Vec::new() }
    }

    /// The scores of the position in which the mover has these `stones`, given scores that it is `sure` of.
    pub(super) fn verdict(&mut self, stones: PointSet, sure: Column<'_>) -> Verdict<'_> {
        let best_possible = self.scale.best_move();
        let pass = self.steps.pass(stones);
        self.best.begin(pass.len(), sure);
        for (after, effect) in self.steps.of(stones, self.waiter.stones) {
            let Some(gains) = &mut self.gains[effect.kind.number()] else { continue };
            let gain = gains.of(after, self.index.column(self.waiter.stones, after));
            self.best.offer(&effect.links, gain);
            if matches!(gain, Gain::Plain(score) if score == best_possible) && self.best.reaches(best_possible) {
                return Verdict::Plain(best_possible);
            }
        }
        // A state without a step is left at the worst score, which is right if a blocked side loses.
        if self.index.rules().blocked() != Blocked::Loss {
            self.offer_to_the_blocked(stones, pass);
        }
        self.best.verdict()
    }

    fn offer_to_the_blocked(&mut self, stones: PointSet, pass: &[Link]) {
        self.blocked.clear();
        self.blocked.extend(pass);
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
