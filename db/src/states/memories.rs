//! The memories that one side can have, and their numbers.

use morris_game::{MoveMemory, Point, PointSet, Reclosing, Rules};

/// What a choice is about. A further rule with memory is a further variant.
#[derive(Clone, Copy, Debug)]
enum Subject {
    RestingStone,
    /// The mark on this line.
    Mark(PointSet),
}

/// One thing that a side remembers: one of the candidates, or none. It is one digit of the memory's number.
#[derive(Clone, Copy, Debug)]
struct Choice {
    subject: Subject,
    candidates: PointSet,
}

impl Choice {
    /// The choices of a side with these stones on the board and this hand, in no stated order.
    fn all(rules: Rules, stones: PointSet, hand: u8) -> impl Iterator<Item = Self> {
        let moves = rules.may_move(hand);
        let resting =
            (moves && !rules.same_stone()).then_some(Self { subject: Subject::RestingStone, candidates: stones });
        let lines = if moves && rules.reclosing() == Reclosing::TwoMoved { rules.board().lines() } else { &[] };
        let marks = lines.iter().filter_map(move |&line| {
            let lacking = line - stones;
            let candidates = if lacking.is_empty() { line } else { lacking };
            (lacking.len() <= 1).then_some(Self { subject: Subject::Mark(line), candidates })
        });
        resting.into_iter().chain(marks)
    }

    /// The place of the choice among a side's, the least significant first.
    fn order(&self) -> PointSet {
        match self.subject {
            Subject::RestingStone => PointSet::EMPTY,
            Subject::Mark(line) => line,
        }
    }

    fn base(self) -> usize {
        1 + usize::from(self.candidates.len())
    }

    fn digit(self, rules: Rules, memory: MoveMemory) -> usize {
        let chosen = match self.subject {
            Subject::RestingStone => memory.resting(),
            Subject::Mark(line) => memory.marks().on(rules.board(), line),
        };
        let mut candidates = self.candidates.indices();
        candidates.position(|index| chosen.bits() >> index & 1 == 1).map_or(0, |place| place + 1)
    }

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

/// Numbers the memories of one side with given stones. The empty memory is number 0.
#[derive(Clone, Debug)]
pub struct Memories {
    rules: Rules,
    /// The least significant first.
    choices: Vec<Choice>,
}

impl Memories {
    /// For a side with these stones on the board and this hand.
    pub fn new(rules: Rules, stones: PointSet, hand: u8) -> Self {
        let mut choices: Vec<Choice> = Choice::all(rules, stones, hand).collect();
        choices.sort_unstable_by_key(Choice::order);
        Self { rules, choices }
    }

    /// How many memories such a side has.
    pub fn count(rules: Rules, stones: PointSet, hand: u8) -> usize {
        Choice::all(rules, stones, hand).map(Choice::base).product()
    }

    /// The number of this side's part of `memory`.
    pub fn number(&self, memory: MoveMemory) -> usize {
        let most_significant_first = self.choices.iter().rev();
        most_significant_first.fold(0, |number, choice| number * choice.base() + choice.digit(self.rules, memory))
    }

    /// Every memory, in the order of their numbers.
    pub fn list(&self) -> Vec<MoveMemory> {
        let mut list = vec![MoveMemory::default()];
        for choice in &self.choices {
            let with_none = list.len();
            for point in self.rules.board().points_in(choice.candidates) {
                for earlier in 0..with_none {
                    list.push(choice.make(self.rules, list[earlier], point));
                }
            }
        }
        list
    }
}

#[cfg(test)]
mod tests {
    use morris_game::Side;
    use morris_game::notation::read_position;

    use super::*;

    #[test]
    fn memories_are_numbered_as_the_manual_says() {
        let rules: Rules = "nine,same-stone=no,reclosing=two-moved".parse().unwrap();
        let (position, _) = read_position(rules, "a7,d7,g7,d5 a1,g1,b2 w").unwrap();
        let stones = position.stones(Side::White);
        let memories = Memories::new(rules, stones, 0);
        let list = memories.list();

        // Four stones may rest. Then comes the line d5 d6 d7 with one candidate, and the top line with three.
        assert_eq!([list.len(), Memories::count(rules, stones, 0)], [5 * 2 * 4; 2]);
        assert!(list.iter().map(|&memory| memories.number(memory)).eq(0..list.len()));
        let text = |number: usize| position.with_memory(list[number]).unwrap().to_string();
        assert!(text(0).ends_with(" w"));
        assert!(text(2 + 5 + 3 * 10).ends_with(" w resting=a7 marks=d6:d5-d7,g7:a7-d7"));
        assert_eq!(Memories::count(rules, stones, 1), 1);
    }
}
