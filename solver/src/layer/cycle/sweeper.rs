//! A dense round: which sections a cycle is swept in, and in which order.

use morris_game::{Blocked, Rules, Shape};

use super::decision_list::DecisionList;
use super::judge::Judge;
use super::member::Member;
use super::sweep::{Reading, Section};
use super::verdict::Verdict;
use crate::error::Error;
use crate::kernel::geometry::Geometry;
use crate::kernel::grid::Parity;
use crate::kernel::pool::Pool;
use crate::layer::flights::Flights;
use crate::layer::wanted::Wanted;

pub(super) struct Sweeper<'a> {
    geometry: &'a Geometry,
    pool: &'a Pool,
    /// The sections, in two camps. The second may be empty.
    camps: [Vec<Section>; 2],
    /// Whether every quiet move leads from one camp to the other.
    alternates: bool,
    /// So many decisions cost as much to follow up as a round of sweeps.
    few: usize,
    /// What the first camp has decided in the coming round, if it has been swept for that already.
    head_start: Option<DecisionList>,
}

impl<'a> Sweeper<'a> {
    /// Sweeps these tables of each member. No quiet move may lead out of them.
    pub(super) fn new(geometry: &'a Geometry, pool: &'a Pool, tables: &[Wanted], few: usize) -> Self {
        let (camps, alternates) = match *tables {
            [wanted] => camps_of_one_layer(geometry.rules, wanted),
            _ => ([0, 1].map(|member| camp_of_pair(geometry.rules, member, tables[member])), true),
        };
        Self { geometry, pool, camps, alternates, few, head_start: None }
    }

    /// Completes a round. The work of the next may be begun, unless this one `is_last` or promises few decisions.
    ///
    /// A round reads one plane of the state and writes the other, and so no section sees what another has just decided.
    pub(super) fn round<J: Judge>(
        &mut self,
        members: &mut [Member<J>],
        round: u16,
        is_last: bool,
    ) -> Result<DecisionList, Error> {
        let decision_list = match self.head_start.take() {
            Some(decision_list) => decision_list,
            None => {
                let decision_list = self.decision_list::<J>(round);
                self.sweep_camp(0, members, &[&decision_list])?;
                decision_list
            }
        };
        if decision_list.promises_few() || !self.alternates || is_last {
            self.sweep_camp(1, members, &[&decision_list])?;
            return Ok(decision_list);
        }
        // The next round will be dense too. All that the second camp needs for it is this round of the first camp, so
        // it can do both rounds in one sweep. Then the camps change roles.
        let next = self.decision_list::<J>(round + 1);
        self.sweep_camp(1, members, &[&decision_list, &next])?;
        self.head_start = Some(next);
        self.camps.swap(0, 1);
        Ok(decision_list)
    }

    /// Whether the coming round has been begun. It must then be completed by sweeps too.
    pub(super) fn has_head_start(&self) -> bool {
        self.head_start.is_some()
    }

    /// Room for the decisions of a round.
    ///
    /// Where the camps alternate, one sweep does a round of wins and one of losses, so the tail saves nothing unless it
    /// takes over both. The wins are by far the more to follow up, and so it begins only with them.
    fn decision_list<J: Judge>(&self, round: u16) -> DecisionList {
        let tail_may_begin = !self.alternates || Verdict::of_round(round) == Verdict::Won;
        DecisionList::new(round, if tail_may_begin { self.few } else { 0 }, J::needs_list(round))
    }

    fn sweep_camp<J: Judge>(
        &mut self,
        camp: usize,
        members: &mut [Member<J>],
        decision_lists: &[&DecisionList],
    ) -> Result<(), Error> {
        self.camps[camp]
            .iter_mut()
            .try_for_each(|section| section.sweep(self.geometry, self.pool, members, decision_lists))
    }
}

/// The section of the table in which the mover flies, if there is one.
fn flying_section(rules: Rules, member: usize, wanted: Wanted) -> Option<Section> {
    let table = wanted.flying(rules)?;
    Some(Section::new(member, Wanted::only(table), Reading::Drops(Flights::new(rules, table))))
}

fn camp_of_pair(rules: Rules, member: usize, wanted: Wanted) -> Vec<Section> {
    let sliding = wanted.sliding(rules);
    let slides = (!sliding.is_empty()).then(|| Section::new(member, sliding, Reading::OtherLayer));
    slides.into_iter().chain(flying_section(rules, member, wanted)).collect()
}

/// The camps of a layer that is its own mirror, and whether they alternate.
fn camps_of_one_layer(rules: Rules, wanted: Wanted) -> ([Vec<Section>; 2], bool) {
    let sliding = wanted.sliding(rules);
    let readings = match rules.shape() {
        _ if sliding.is_empty() => Vec::new(),
        Shape::ThreeRings => vec![Reading::OtherParity(Parity::Even), Reading::OtherParity(Parity::Odd)],
        _ => vec![Reading::Copy],
    };
    let mut slides: Vec<Section> = readings.into_iter().map(|reading| Section::new(0, sliding, reading)).collect();
    if let Some(flights) = flying_section(rules, 0, wanted) {
        // One table besides the flying one can only be its mirror.
        let alternates = sliding.tables().count() == 1;
        return ([slides, vec![flights]], alternates);
    }
    let odd_rows = slides.split_off(slides.len().min(1));
    let alternates = !odd_rows.is_empty() && rules.blocked() != Blocked::Pass;
    ([slides, odd_rows], alternates)
}
