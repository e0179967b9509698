//! Choosing among drawing moves: the one after which the other side is likeliest to go wrong.
//!
//! A move's worth is an estimate of its [trap](crate::traps) over two moves, from as many probes as the budget allows.

use fastrand::Rng;
use morris_db::{Database, Error};
use morris_game::{Move, Outcome, Position};

use crate::casual::appeal;
use crate::deadline::Deadline;
use crate::effort::Effort;
use crate::together::try_all;

/// The moves that are followed beyond the reply.
const SHORTLIST: usize = 4;
/// A move's worth is raised at random by up to this part, so that near equals take turns.
const VARIETY: f64 = 0.05;

/// A move, and the position after it.
type Successor = (Move, Position);

/// The look-ahead for one choice.
pub(crate) struct Lookahead<'a> {
    db: &'a Database,
    rng: Rng,
    probes: usize,
    budget: usize,
    deadline: Deadline,
}

/// What the other side can answer to a drawing move.
struct Replies {
    /// The chance that the reply loses.
    slip: f64,
    /// The positions after the replies that keep the draw, each with its weight, likeliest first.
    sound: Vec<(Position, f64)>,
}

/// A drawing move, and what is known of it so far.
struct Candidate {
    mv: Move,
    replies: Replies,
    /// For each of the first sound replies, the chance of a slip after our best follow-up.
    later_slips: Vec<f64>,
}

impl Candidate {
    /// The chance of a slip now or a move later. The sound replies that were followed stand for all of them.
    fn worth(&self) -> f64 {
        let followed = self.replies.sound.iter().zip(&self.later_slips);
        let (sum, total) = followed.fold((0.0, 0.0), |(sum, total), ((_, w), slip)| (sum + w * slip, total + w));
        let later = if self.later_slips.is_empty() { 0.0 } else { sum / total };
        self.replies.slip + (1.0 - self.replies.slip) * later
    }
}

impl<'a> Lookahead<'a> {
    pub(crate) fn new(db: &'a Database, rng: Rng, effort: Effort) -> Self {
        Self { db, rng, probes: 0, budget: effort.traps, deadline: effort.deadline }
    }

    pub(crate) fn probes(&self) -> usize {
        self.probes
    }

    /// The moves that draw, each with the position after it.
    pub(crate) fn drawing_moves(&mut self, position: &Position) -> Result<Vec<Successor>, Error> {
        Ok(self.moves(position)?.into_iter().filter_map(|(successor, draws)| draws.then_some(successor)).collect())
    }

    /// The best of the `drawing` moves, or of as many of the first as the budget allows.
    pub(crate) fn trickiest(&mut self, drawing: &[Successor]) -> Result<Option<Move>, Error> {
        let mut candidates = Vec::new();
        for (mv, next) in drawing {
            let Some(replies) = self.replies(next)? else { break };
            candidates.push(Candidate { mv: *mv, replies, later_slips: Vec::new() });
        }
        candidates.sort_by(|a, b| b.worth().total_cmp(&a.worth()));
        candidates.truncate(SHORTLIST);
        while self.deepen(&mut candidates)? {}
        let varied = candidates.iter().map(|c| (c.mv, c.worth() * (1.0 + VARIETY * self.rng.f64())));
        Ok(varied.max_by(|a, b| a.1.total_cmp(&b.1)).map(|(mv, _)| mv))
    }

    /// Follows one more reply to every candidate, and says whether it did. If the budget ends first it keeps nothing,
    /// or the candidates that it reached would have an edge.
    fn deepen(&mut self, candidates: &mut [Candidate]) -> Result<bool, Error> {
        let mut found = Vec::new();
        for (i, candidate) in candidates.iter().enumerate() {
            if let Some((position, _)) = candidate.replies.sound.get(candidate.later_slips.len()) {
                let Some(slip) = self.best_follow_up(position)? else { return Ok(false) };
                found.push((i, slip));
            }
        }
        found.iter().for_each(|&(i, slip)| candidates[i].later_slips.push(slip));
        Ok(!found.is_empty())
    }

    /// The greatest chance of a slip that a drawing move leaves, or `None` if the budget ends first.
    fn best_follow_up(&mut self, position: &Position) -> Result<Option<f64>, Error> {
        if !self.affords(position) {
            return Ok(None);
        }
        let mut best: f64 = 0.0;
        for (_, next) in self.drawing_moves(position)? {
            let Some(replies) = self.replies(&next)? else { return Ok(None) };
            best = best.max(replies.slip);
        }
        Ok(Some(best))
    }

    /// The replies in a drawn position, or `None` if the budget does not cover them.
    fn replies(&mut self, position: &Position) -> Result<Option<Replies>, Error> {
        if !self.affords(position) {
            return Ok(None);
        }
        let (mut losing, mut total, mut sound) = (0.0, 0.0, Vec::new());
        for ((mv, next), draws) in self.moves(position)? {
            let weight = f64::from(appeal(mv, &next));
            total += weight;
            if draws { sound.push((next, weight)) } else { losing += weight }
        }
        self.rng.shuffle(&mut sound);
        sound.sort_by(|a, b| b.1.total_cmp(&a.1));
        // A game that has ended in a draw leaves no reply at all.
        Ok(Some(Replies { slip: if total > 0.0 { losing / total } else { 0.0 }, sound }))
    }

    fn affords(&self, position: &Position) -> bool {
        self.probes + position.perft(1) as usize <= self.budget && !self.deadline.has_passed()
    }

    /// Each move with the position after it, and whether it draws.
    fn moves(&mut self, position: &Position) -> Result<Vec<(Successor, bool)>, Error> {
        let successors = position.successors();
        self.probes += successors.len();
        let draws = try_all(&successors, |(_, next)| Ok(self.db.outcome(next)? == Outcome::Draw))?;
        Ok(successors.into_iter().zip(draws).collect())
    }
}
