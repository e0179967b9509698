//! The memories that one side can have, and their numbers.

use std::num::NonZeroUsize;

use morris_game::{Lines, MoveMemory, Point, PointSet, Reclosing, Rules, Table};
use morris_sets::Rows;

/// What a choice is about. A further rule with memory is a further variant.
#[derive(Clone, Copy, Debug)]
enum Subject {
    RestingStone,
    /// The mark on this line.
    Mark(PointSet),
}

/// One thing that a side remembers: one of the candidates, or none.
#[derive(Clone, Copy, Debug)]
struct Choice {
    subject: Subject,
    candidates: PointSet,
    /// The lines that must have been mills, if a candidate is chosen.
    closed: Lines,
}

impl Choice {
    /// `memory`, with `point` chosen.
    fn make(self, rules: Rules, memory: MoveMemory, point: Point) -> MoveMemory {
        match self.subject {
            Subject::RestingStone => memory.with_resting(point.into()),
            Subject::Mark(line) => {
                let marks = memory.marks().with(rules.board(), line, point);
                memory.with_marks(marks.expect("a candidate is on its line"))
            }
        }
    }
}

/// One side of a table: all that its memories depend on, besides where its stones stand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Party {
    /// The game.
    pub rules: Rules,
    /// Its stones on the board.
    pub stones: u8,
    /// Its stones in hand.
    pub hand: u8,
    /// The most moves with which it has closed mills, if the tables have a [bound](Rules::bound).
    pub allowance: Option<u8>,
}

impl Party {
    /// The side to move in `table`.
    pub fn mover(rules: Rules, table: Table) -> Self {
        let allowance = rules.allowance(table.waiter + table.waiter_hand);
        Self { rules, stones: table.mover, hand: table.mover_hand, allowance }
    }

    /// The other side.
    pub fn waiter(rules: Rules, table: Table) -> Self {
        Self::mover(rules, table.mirror())
    }

    /// Its memories when it has these `stones`. It has none if their mills are beyond the bound.
    pub fn memories(self, stones: PointSet) -> Memories {
        let mills = self.rules.board().mills(stones);
        let mut list = Vec::from_iter(self.may_have_closed(mills).then(MoveMemory::default));
        for choice in self.choices(stones) {
            let with_none = list.len();
            for point in self.rules.board().points_in(choice.candidates) {
                for earlier in 0..with_none {
                    let closed = mills | list[earlier].marks().lines();
                    if closed.contains(choice.closed) || self.may_have_closed(closed | choice.closed) {
                        list.push(choice.make(self.rules, list[earlier], point));
                    }
                }
            }
        }
        Memories(list)
    }

    /// How many [memories](Self::memories) it has. This is quicker than to list them.
    pub fn count(self, stones: PointSet) -> usize {
        if self.allowance.is_none() {
            return self.choices(stones).map(|choice| 1 + usize::from(choice.candidates.len())).product();
        }
        let mills = self.rules.board().mills(stones);
        if self.may_have_closed(mills) { self.ways(&Vec::from_iter(self.choices(stones)), mills) } else { 0 }
    }

    /// Its mean [count](Self::count), over a spread of about so many `samples` of its sets of stones.
    pub fn mean_count(self, samples: NonZeroUsize) -> f64 {
        let sets = Rows::of(self.rules, self.stones).sets();
        let counted = sets.iter().step_by(sets.len().div_ceil(samples.get()));
        let memories: usize = counted.clone().map(|&set| self.count(set)).sum();
        memories as f64 / counted.len() as f64
    }

    /// The most of its stones that one memory can keep from moving.
    pub fn most_held_back(self) -> u8 {
        u8::from(!self.rules.same_stone())
    }

    /// Whether it remembers nothing but its resting stone.
    pub(super) fn remembers_only_resting(self) -> bool {
        self.rules.reclosing() == Reclosing::Free
    }

    /// The ways to make some `choices` within the bound, for a side that has `closed` some lines besides.
    fn ways(self, choices: &[Choice], closed: Lines) -> usize {
        let Some((choice, later)) = choices.split_first() else { return 1 };
        let (candidates, with_none) = (usize::from(choice.candidates.len()), self.ways(later, closed));
        if closed.contains(choice.closed) {
            (1 + candidates) * with_none
        } else if self.may_have_closed(closed | choice.closed) {
            with_none + candidates * self.ways(later, closed | choice.closed)
        } else {
            with_none
        }
    }

    fn may_have_closed(self, lines: Lines) -> bool {
        self.allowance.is_none_or(|moves| self.rules.board().can_close(lines, moves))
    }

    /// Its choices with these `stones`, the least significant first. That is also how [`MoveMemory`] is ordered.
    fn choices(self, stones: PointSet) -> impl Iterator<Item = Choice> {
        let moves = self.rules.may_move(self.hand);
        let resting = Choice { subject: Subject::RestingStone, candidates: stones, closed: Lines::default() };
        let has_marks = moves && self.rules.reclosing() == Reclosing::TwoMoved;
        let lines = self.rules.board().lines_in_order().take_while(move |_| has_marks);
        let marks = lines.filter_map(move |(line, closed)| {
            let lacking = line - stones;
            let lacks_one_at_most = lacking.bits() & lacking.bits().wrapping_sub(1) == 0;
            let candidates = if lacking.is_empty() { line } else { lacking };
            lacks_one_at_most.then_some(Choice { subject: Subject::Mark(line), candidates, closed })
        });
        (moves && !self.rules.same_stone()).then_some(resting).into_iter().chain(marks)
    }
}

/// The memories of one side with given stones, in the order of their numbers. The empty memory is number 0.
#[derive(Clone, Debug)]
pub struct Memories(Vec<MoveMemory>);

impl Memories {
    /// All of them.
    #[inline]
    pub fn list(&self) -> &[MoveMemory] {
        &self.0
    }

    /// The number of a `memory` of this side alone, if it is one of them.
    #[inline]
    pub fn number(&self, memory: MoveMemory) -> Option<usize> {
        self.0.binary_search(&memory).ok()
    }
}

#[cfg(test)]
mod tests {
    use morris_game::notation::read_position;
    use morris_game::{Scope, Side};
    use morris_sets::subsets;

    use super::*;

    #[test]
    fn memories_are_numbered_as_the_manual_says() {
        let rules: Rules = "nine,same-stone=no,reclosing=two-moved".parse().unwrap();
        let (position, _) = read_position(rules, "a7,d7,g7,d5 a1,g1,b2 w").unwrap();
        let stones = position.stones(Side::White);
        let memories = Party::mover(rules, position.table()).memories(stones);

        // Four stones may rest. Then comes the line d5 d6 d7 with one candidate, and the top line with three.
        assert_eq!(memories.list().len(), 5 * 2 * 4);
        let text = |number: usize| position.with_memory(memories.list()[number]).unwrap().to_string();
        assert!(text(0).ends_with(" w"));
        assert!(text(2 + 5 + 3 * 10).ends_with(" w resting=a7 marks=d6:d5-d7,g7:a7-d7"));
        assert_eq!(Party::mover(rules, "4-3+1-1".parse().unwrap()).count(stones), 1);
    }

    #[test]
    fn the_bound_keeps_the_memories_whose_lines_it_allows_in_their_order() {
        let rules: Rules = "twelve,stones=8,same-stone=no,reclosing=two-moved".parse().unwrap();
        for table in ["7-8", "7-7", "7-6", "7-3"].map(|table| table.parse().unwrap()) {
            let (party, unbounded) = (Party::mover(rules, table), Party::mover(rules.with_scope(Scope::All), table));
            for stones in subsets(24, 7).step_by(1009) {
                let mut expected = unbounded.memories(stones).list().to_vec();
                assert!(expected.is_sorted() && expected.len() == unbounded.count(stones));
                let closed = |memory: &MoveMemory| rules.board().mills(stones) | memory.marks().lines();
                expected.retain(|memory| rules.board().can_close(closed(memory), 8 - table.waiter));
                assert_eq!(party.memories(stones).list(), expected);
                assert_eq!(party.count(stones), expected.len());
            }
        }
    }
}
