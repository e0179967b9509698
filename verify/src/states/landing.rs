//! The states that one kind of turn leads to, sorted anew by the stones of the side that waits for the turn.

use std::collections::{BTreeMap, BTreeSet};
use std::{hint, iter};

use rayon::prelude::*;

use super::moves::Kind;
use super::sides::{Class, Movers};
use super::waiter::Waiter;
use super::word::Word;
use crate::board::Symmetry;
use crate::claim::Claim;
use crate::error::Error;
use crate::position::Step;
use crate::ranks::{Ranks, choose};
use crate::row::{Column, Row};
use crate::score::Score;
use crate::set::pack;
use crate::source::Bulk;
use crate::state::Memories;
use crate::subject::{Lengths, Subject};
use crate::table::Table;

/// A row of the stones that the mover has after a turn.
pub(super) struct Target {
    row: usize,
    class: Class,
    /// The count of the mover's memories there. It is the same whichever stones are taken.
    memories: usize,
}

/// A target, and by the number of stones taken its row in each table that is read.
pub(super) struct Rows<'a> {
    target: &'a Target,
    by_taken: Vec<Option<Row>>,
}

/// A table that a turn leads to by taking some number of stones.
struct Next<'a> {
    table: Table,
    lengths: Lengths,
    /// `None` if the game is over there, or no turn takes so many.
    movers: Option<&'a Movers>,
    ranks: Ranks,
}

/// For one waiter and some targets, the least scores that the best captures leave, or those that no capture does.
pub(super) struct Part<W> {
    /// For each target and frame, the one score of all states, or [`Score::NONE`] if they have a list.
    plain: Box<[Score]>,
    /// The lists, whose lanes are the waiter's memories. For each word of those, they have one for each of the mover's.
    lists: Box<[W]>,
}

impl<W> Part<W> {
    /// What it takes of memory, with an allocator's own notes.
    pub(super) fn bytes(&self) -> u64 {
        (2 * size_of::<Self>() + size_of_val(&*self.plain) + size_of_val(&*self.lists)) as u64
    }
}

/// The states that a turn leads to, with given stones of both sides.
#[derive(Clone, Copy)]
pub(super) struct Arrival {
    /// The least of their scores.
    pub(super) least: Score,
    /// Where their list starts.
    pub(super) start: u32,
    /// The count of the mover's memories in that list, or 0 if all states have the one score.
    pub(super) memories: u32,
}

pub(super) struct Landing<'a> {
    pub(super) kind: Kind,
    subject: Subject<'a>,
    /// By the number of stones taken.
    next: Vec<Next<'a>>,
    /// For the columns of the mover's new stones.
    pub(super) ranks: Ranks,
    /// In runs whose rows are read together.
    pub(super) targets: Vec<Vec<Target>>,
}

impl<'a> Landing<'a> {
    /// For turns from `table` to these `rows`, of which it reads about so many `columns` at a time. `movers` has the
    /// waiter's memories for each number of stones that such a turn really takes.
    pub(super) fn new(
        subject: Subject<'a>,
        table: Table,
        kind: Kind,
        rows: &BTreeSet<usize>,
        movers: &BTreeMap<usize, &'a Movers>,
        columns: usize,
    ) -> Self {
        let Subject { game, index, .. } = subject;
        let step = if kind.places { Step::Place { to: 0 } } else { Step::Pass };
        let next = |taken: usize| {
            let table = step.leads_to(table, taken);
            let lengths = subject.lengths_after(table, kind.places || taken > 0);
            let movers = movers.get(&taken).copied().filter(|_| game.ending(table).is_none());
            Next { table, lengths, movers, ranks: Ranks::new(table.mover.into()) }
        };
        let last = step.leads_to(table, kind.takes.into());
        let target = |&row: &usize| {
            let stones = index.rows(last.waiter.into())[row];
            let memories = Memories::of(game, last.mirror(), stones).count();
            Target { row, class: Class::new(&game.board, stones), memories }
        };
        let in_a_row = choose(game.board.names.len() - usize::from(last.waiter), last.mover.into());
        let run = (columns / in_a_row).max(1);
        let targets = Vec::from_iter(rows.iter().copied())
            .par_chunks(run)
            .map(|rows| rows.iter().map(target).collect())
            .collect();
        let next = (0..=kind.takes.into()).map(next).collect();
        Self { kind, subject, next, ranks: Ranks::new(last.waiter.into()), targets }
    }

    pub(super) fn read<'t, C: Claim>(
        &self,
        source: &Bulk<C>,
        targets: &'t [Target],
    ) -> Result<Vec<Rows<'t>>, Error<C::Error>> {
        let read = |target: &Target, next: &Next| {
            let with =
                |movers: &Movers| source.state_row(next.table, target.row, next.lengths, |set| movers.count(set));
            next.movers.map(with).transpose()
        };
        let rows_of = |target| {
            let by_taken = self.next.iter().map(|next| read(target, next)).collect::<Result<_, _>>()?;
            Ok(Rows { target, by_taken })
        };
        targets.par_iter().map(rows_of).collect::<Vec<_>>().into_iter().collect()
    }

    /// What the rows of a run of targets have for one waiter.
    pub(super) fn part<W: Word>(&self, waiter: &Waiter, targets: &[Rows]) -> Part<W> {
        let Subject { game, .. } = self.subject;
        let board = &*game.board;
        let remains = &waiter.remains[usize::from(self.kind.takes)];
        let mut ranks = Vec::with_capacity(targets.len() * remains.len());
        let mut places = Vec::with_capacity(targets.len());
        for rows in targets {
            let free = board.all() & !rows.target.class.stones;
            for frame in rows.target.class.frames(board, &waiter.images) {
                places.push((rows, frame));
                ranks.extend(remains.iter().map(|left| {
                    let next = &self.next[left.taken];
                    (next, rows.by_taken[left.taken].as_ref(), next.ranks.of(pack(frame.image(left.stones), free)))
                }));
            }
        }
        // All columns are fetched before any is used, so that their waits for memory overlap.
        hint::black_box(ranks.iter().fold(0, |any, &(_, row, rank)| any | row.map_or(0, |row| row.fetch(rank))));
        let columns = Vec::from_iter(ranks.iter().map(|&(next, row, rank)| match row {
            Some(row) => row.column(rank),
            None => Column::Plain(Score::new(game.ending(next.table).expect("it has no rows"), next.lengths)),
        }));

        let (mut lists, mut room) = (Vec::with_capacity(8 * places.len()), [Vec::new(), Vec::new()]);
        let plain = iter::zip(places, columns.chunks(remains.len())).map(|((rows, frame), columns)| {
            let score = |column: &Column| if let Column::Plain(score) = *column { score } else { Score::NONE };
            let of_plain = columns.iter().map(score).fold(Score::NONE, Score::min);
            if of_plain == Score::LOST || columns.iter().all(|column| matches!(column, Column::Plain(_))) {
                return of_plain;
            }
            let start = lists.len();
            lists.resize(start + waiter.memories.div_ceil(W::LANES) * rows.target.memories, W::all(of_plain));
            self.lower(waiter, rows, frame, columns, &mut lists[start..], &mut room);
            if of_plain != Score::NONE && least(&lists[start..]) == of_plain {
                lists.truncate(start);
                return of_plain;
            }
            Score::NONE
        });
        Part { plain: plain.collect(), lists: lists.as_slice().into() }
    }

    /// Lowers a list that has the least of the plain `columns` to the scores of the mixed ones.
    /// `room` is only for working in.
    fn lower<W: Word>(
        &self,
        waiter: &Waiter,
        Rows { target, by_taken }: &Rows,
        frame: &Symmetry,
        columns: &[Column],
        list: &mut [W],
        [stored, least]: &mut [Vec<W>; 2],
    ) {
        // A stored column has the sides the other way round, so the lanes are the mover's memories until the end.
        let of_plain = list[0];
        for first in (0..target.memories).step_by(W::LANES) {
            least.clear();
            least.resize(waiter.memories, of_plain);
            for (left, &column) in iter::zip(&waiter.remains[usize::from(self.kind.takes)], columns) {
                let (Column::Mixed(bytes), Some(row), Some(movers)) =
                    (column, &by_taken[left.taken], self.next[left.taken].movers)
                else {
                    continue;
                };
                let numbers = movers.numbers(left.row, self.subject.game.board.quotient(frame, left.to_row));
                stored.resize(numbers.len(), of_plain);
                W::read(row, bytes, first, stored);
                for (word, &number) in iter::zip(&mut *least, &left.numbers) {
                    *word = word.lesser(stored[numbers[number as usize] as usize]);
                }
            }
            let end = target.memories.min(first + W::LANES);
            for (nth, words) in least.chunks(W::LANES).enumerate() {
                W::transpose(words, &mut list[nth * target.memories..][first..end]);
            }
        }
    }

    /// From a waiter's `parts`, the arrival for each column of the mover's new stones. Their lists go into `lists`.
    pub(super) fn arrivals<W: Word>(&self, waiter: &Waiter, parts: &[Part<W>], lists: &mut Vec<W>) -> Vec<Arrival> {
        let board = &*self.subject.game.board;
        let (free, stones) = (board.all() & !waiter.stones, usize::from(self.next[0].table.waiter));
        let unreached = Arrival { least: Score::NONE, start: 0, memories: 0 };
        let mut arrivals = vec![unreached; choose(free.count_ones() as usize, stones)];
        for (targets, part) in iter::zip(&self.targets, parts) {
            let (mut plain, mut start) = (part.plain.iter(), lists.len());
            lists.extend_from_slice(&part.lists);
            for target in targets {
                for (frame, &score) in target.class.frames(board, &waiter.images).zip(&mut plain) {
                    let mut arrival = Arrival { least: score, ..unreached };
                    if score == Score::NONE {
                        let list = &lists[start..][..waiter.memories.div_ceil(W::LANES) * target.memories];
                        let place = u32::try_from(start).expect("a row has fewer words than that");
                        arrival = Arrival { least: least(list), start: place, memories: target.memories as u32 };
                        start += list.len();
                    }
                    arrivals[self.ranks.of(pack(board.inverse(frame).image(target.class.stones), free))] = arrival;
                }
            }
        }
        arrivals
    }
}

fn least<W: Word>(list: &[W]) -> Score {
    list.iter().fold(W::all(Score::NONE), |least, &word| least.lesser(word)).least()
}
