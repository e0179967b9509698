//! The value of each position of a layer, as far as its exits decide it.

use morris_game::{Blocked, Outcome};
use rayon::prelude::*;

use super::blocked;
use super::captures::{Capture, best_captures};
use super::environment::{Environment, Phase};
use super::flights::Flights;
use super::scratch::{ThreadScratch, no_turns, with_scratch};
use super::turns::Turns;
use super::wanted::Wanted;
use crate::error::Error;
use crate::kernel::encoding::Encoding;
use crate::kernel::geometry::Geometry;
use crate::kernel::grid::{Grid, RowMut};
use crate::kernel::hop::Motion;
use crate::kernel::hop_list::HopList;
use crate::kernel::values::{Mover, Values};
use crate::simd::dispatch::vectorize;
use crate::simd::ops::Vector;

/// The grid that the layer would have if its exits were its only moves. Unless it cycles, they are.
pub(super) fn exits<E: Encoding>(env: &impl Environment<E>, wanted: Wanted) -> Result<Grid<E>, Error> {
    let geometry = env.geometry();
    let layer = wanted.layer;
    let mut destinations = Vec::new();
    for motion in layer.motions(geometry.rules) {
        destinations.push(Destinations::fetch(env, wanted, motion)?);
    }
    let mut grid = Grid::new(geometry.rules, layer.stones, env.pool())?;
    env.timed(Phase::Exits, || {
        let exits = Exits::new(geometry, wanted, &destinations);
        grid.rows_mut().for_each(|row| with_scratch(|buffers| exits.fill(buffers, row)));
    });
    for destinations in destinations {
        destinations.put_back(env, wanted);
    }
    Ok(grid)
}

/// The grids that the exits which begin with one motion lead into.
struct Destinations<E> {
    motion: Motion,
    quiet: Option<Grid<E>>,
    one_capture: Option<Grid<E>>,
    two_captures: Option<Grid<E>>,
}

impl<E: Encoding> Destinations<E> {
    /// Captures come first, so that the layers below can make room before the next one is fetched.
    fn fetch(env: &impl Environment<E>, wanted: Wanted, motion: Motion) -> Result<Self, Error> {
        let mut destinations = Self { motion, quiet: None, one_capture: None, two_captures: None };
        destinations.find_captures(env, wanted)?;
        let rules = env.geometry().rules;
        let next = wanted.layer.after(motion);
        if !wanted.layer.is_left_by(rules, motion) {
            return Ok(destinations);
        }
        destinations.quiet = Some(if destinations.reaches_the_limit(env) {
            let mut draws = Grid::new(rules, next.stones, env.pool())?;
            draws.rows_mut().for_each(|row| row.values.fill_with_draws());
            draws
        } else {
            env.fetch(next)?
        });
        Ok(destinations)
    }

    fn find_captures(&mut self, env: &impl Environment<E>, wanted: Wanted) -> Result<(), Error> {
        let most_taken = wanted.layer.most_taken(env.geometry().rules, self.motion);
        if most_taken == 0 {
            return Ok(());
        }
        let best = |below: &Grid<E>, capture: Capture<'_, E>| {
            let find = || best_captures(env.geometry(), env.pool(), below, capture, wanted.most_waiting());
            env.timed(Phase::Captures, find)
        };
        let less_one = wanted.layer.after(self.motion).after(Motion::Take);
        let after_one = env.fetch(less_one)?;
        if most_taken == 2 {
            let after_two = env.fetch(less_one.after(Motion::Take))?;
            let second = best(&after_two, Capture::Second { if_none: after_one.source() })?;
            env.put_back(less_one.after(Motion::Take), after_two);
            self.two_captures = Some(best(&second, Capture::First)?);
        }
        self.one_capture = Some(best(&after_one, Capture::First)?);
        env.put_back(less_one, after_one);
        Ok(())
    }

    /// Whether the motion draws by the limit if it takes nothing.
    ///
    /// A quiet slide or a pass is an exit only where the other side must answer it with a placement. The clock then
    /// stands at 1, and so only a limit of 1 makes any difference.
    fn reaches_the_limit(&self, env: &impl Environment<E>) -> bool {
        self.motion == Motion::Slide && env.geometry().rules.no_capture_limit() == Some(1)
    }

    fn put_back(self, env: &impl Environment<E>, wanted: Wanted) {
        if !self.reaches_the_limit(env)
            && let Some(quiet) = self.quiet
        {
            env.put_back(wanted.layer.after(self.motion), quiet);
        }
    }

    fn turns(&self, wanted: Wanted) -> Turns<'_, E> {
        Turns {
            motion: self.motion,
            wanted,
            quiet: self.quiet.as_ref().map(Grid::source),
            one_capture: self.one_capture.as_ref().map(Grid::source),
            two_captures: self.two_captures.as_ref().map(Grid::source),
        }
    }
}

/// All the exits of a layer.
struct Exits<'a, E> {
    geometry: &'a Geometry,
    wanted: Wanted,
    placements: Option<Turns<'a, E>>,
    slides: Option<Turns<'a, E>>,
    flights: Option<Flights>,
}

impl<'a, E: Encoding> Exits<'a, E> {
    fn new(geometry: &'a Geometry, wanted: Wanted, destinations: &'a [Destinations<E>]) -> Self {
        let turns = |motion: Motion| destinations.iter().find(|to| to.motion == motion).map(|to| to.turns(wanted));
        let slides = turns(Motion::Slide);
        let flights = slides.zip(wanted.flying(geometry.rules)).map(|(slides, table)| {
            let mut flights = Flights::new(geometry.rules, table);
            flights.find_drops(geometry, slides.quiet, slides.one_capture);
            flights
        });
        // A side that flies can make every slide too. So its columns need no slides, and come to no harm from them.
        let slides = slides.filter(|_| !wanted.sliding(geometry.rules).is_empty());
        Self { geometry, wanted, placements: turns(Motion::Place), slides, flights }
    }

    fn fill(&self, buffers: &mut ThreadScratch, row: RowMut<'_, E>) {
        let stones = self.wanted.layer.stones;
        let best = no_turns::<E>(&mut buffers.best, stones);
        self.offer(&mut buffers.hop_list, &row, best);
        vectorize!(self.geometry.isa, V => best.turn::<<V as Vector>::Half>(stones, row.values));
    }

    fn offer(&self, hop_list: &mut HopList, row: &RowMut<'_, E>, best: &mut Values<E, Mover>) {
        let Self { geometry, wanted, .. } = *self;
        let rules = geometry.rules;
        if row.occupied == geometry.all && rules.full_board() == Outcome::Draw {
            best.fill_with_draws();
        }
        for turns in self.placements.iter().chain(&self.slides) {
            turns.offer(geometry, hop_list, row.occupied, best);
        }
        if let Some(flights) = &self.flights {
            flights.offer(geometry, hop_list, row.occupied, best);
        }
        if rules.blocked() == Blocked::Draw {
            blocked::offer_draws(geometry, wanted, row.occupied, best);
        }
        // A pass leads where a quiet slide does, and so is an exit where that is one.
        let after_pass = self.slides.and_then(|slides| slides.quiet);
        if let Some(after_pass) = after_pass.filter(|_| rules.blocked() == Blocked::Pass) {
            blocked::offer_passes(geometry, wanted, row.occupied, after_pass.row(row.row), best);
        }
    }
}
