//! A dense round: which sections a cycle is swept in, and in which order.

use morris_game::{Blocked, Rules, Shape};

use super::decided::{Decided, Verdict};
use super::judge::Judge;
use super::member::Member;
use super::sweep::{Harvest, Reading, Rounds, Section};
use crate::error::Error;
use crate::kernel::buffer::Pool;
use crate::kernel::geometry::Geometry;
use crate::kernel::grid::Parity;
use crate::layer::flights::Flights;
use crate::layer::wanted::Wanted;

pub(super) struct Sweeper<'a> {
    geometry: &'a Geometry,
    pool: &'a Pool,
    /// The sections, in two camps. The second may be empty.
    camps: [Vec<Section>; 2],
    /// Whether every quiet move leads from one camp to the other.
    alternates: bool,
    /// The most decisions of a round that are listed.
    few: usize,
    /// What the first camp has decided in the coming round, if it has been swept for that already.
    head_start: Option<Harvest>,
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

    /// Completes a round. Returns what has been decided and not yet followed up, unless that is much.
    ///
    /// The work of the next round may be begun, unless this one `is_last`.
    pub(super) fn round<J: Judge>(
        &mut self,
        members: &mut [Member<J>],
        round: u16,
        is_last: bool,
    ) -> Result<Option<Vec<Decided>>, Error> {
        let harvest = if J::IN_ORDER { self.in_order(members, round, is_last)? } else { self.eagerly(members)? };
        Ok(harvest.into_list())
    }

    /// A round in which each section sees what those before it have just decided.
    fn eagerly<J: Judge>(&mut self, members: &mut [Member<J>]) -> Result<Harvest, Error> {
        let rounds = Rounds { unlisted: None, listed: 0 };
        let passes = self.geometry.rules.blocked() == Blocked::Pass;
        let mut harvest = Harvest::new(self.few);
        for (number, section) in self.camps.iter_mut().flatten().enumerate() {
            let reads_itself = match section.reading {
                Reading::OtherLayer => false,
                Reading::OtherParity(_) => passes,
                Reading::Copy | Reading::Drops(_) => true,
            };
            // What only later sections read is followed up within this round, and needs no listing.
            let is_followed_up = number == 0 && !reads_itself;
            let harvest = if is_followed_up { &mut Harvest::new(0) } else { &mut harvest };
            section.sweep(self.geometry, self.pool, members, rounds, harvest)?;
        }
        Ok(harvest)
    }

    /// A round that decides only wins or only losses. It reads one plane of the state and writes the other, and so no
    /// section sees what another has just decided.
    fn in_order<J: Judge>(&mut self, members: &mut [Member<J>], round: u16, is_last: bool) -> Result<Harvest, Error> {
        let this_round = Rounds { unlisted: None, listed: round };
        let mut harvest = match self.head_start.take() {
            Some(harvest) => harvest,
            None => self.sweep_camp(0, members, this_round, self.harvest(round))?,
        };
        if harvest.is_complete() || !self.alternates || is_last {
            harvest = self.sweep_camp(1, members, this_round, harvest)?;
            return Ok(harvest);
        }
        // The next round will be dense too. All that the second camp needs for it is this round of the first camp, so
        // it can do both rounds in one sweep. Then the camps change roles.
        let both_rounds = Rounds { unlisted: Some(round), listed: round + 1 };
        self.head_start = Some(self.sweep_camp(1, members, both_rounds, self.harvest(round + 1))?);
        self.camps.swap(0, 1);
        Ok(harvest)
    }

    /// Room for the decisions of a round in order.
    ///
    /// Where the camps alternate, one sweep does a round of wins and one of losses, so the tail saves nothing unless it
    /// takes over both. The wins are by far the more to follow up, and so only they are listed.
    fn harvest(&self, round: u16) -> Harvest {
        let is_listed = !self.alternates || Verdict::of_round(round) == Verdict::Won;
        Harvest::new(if is_listed { self.few } else { 0 })
    }

    fn sweep_camp<J: Judge>(
        &mut self,
        camp: usize,
        members: &mut [Member<J>],
        rounds: Rounds,
        mut harvest: Harvest,
    ) -> Result<Harvest, Error> {
        for section in &mut self.camps[camp] {
            section.sweep(self.geometry, self.pool, members, rounds, &mut harvest)?;
        }
        Ok(harvest)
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
