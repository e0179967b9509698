//! A memory as text: the fields `clock=12`, `resting=d6,f4` and `marks=a7:d7-g7`, which end a position's text.

use crate::{Marks, MoveMemory, Point, PointSet, Rules};

const FIELDS: &str = "clock=12, resting=d6,f4 and marks=a7:d7-g7";

impl MoveMemory {
    /// The fields that are not empty.
    pub(crate) fn fields(self, rules: Rules) -> Vec<String> {
        let board = rules.board();
        let mut fields = Vec::new();
        if self.clock() > 0 {
            fields.push(format!("clock={}", self.clock()));
        }
        if !self.resting().is_empty() {
            fields.push(format!("resting={}", sorted_list(board.points_in(self.resting()))));
        }
        if !self.marks().is_empty() {
            fields.push(format!("marks={}", sorted_list(self.marks().list(board))));
        }
        fields
    }

    /// Whether a word has the look of one of the fields.
    pub(crate) fn is_field(word: &str) -> bool {
        let name = word.split_once('=').map(|(name, _)| name.to_ascii_lowercase());
        matches!(name.as_deref(), Some("clock" | "resting" | "marks"))
    }

    /// The memory that these fields spell, in any order, or what is wrong with them.
    pub(crate) fn from_fields(rules: Rules, fields: &[&str]) -> Result<Self, String> {
        let mut memory = Self::default();
        let mut seen = Vec::new();
        for field in fields {
            let (name, value) = field.split_once('=').unwrap_or((field, ""));
            let name = name.to_ascii_lowercase();
            if seen.contains(&name) {
                return Err(format!("{name}= is given twice"));
            }
            memory = match name.as_str() {
                "clock" => memory.with_clock(read_clock(value)?),
                "resting" => memory.with_resting(read_points(rules, value, ',')?),
                "marks" => memory.with_marks(read_marks(rules, value)?),
                _ => return Err(format!("{field:?} is no field of a position: those are written like {FIELDS}")),
            };
            seen.push(name);
        }
        Ok(memory)
    }
}

fn sorted_list<T: Ord + ToString>(items: impl Iterator<Item = T>) -> String {
    let mut items: Vec<T> = items.collect();
    items.sort_unstable();
    items.iter().map(T::to_string).collect::<Vec<String>>().join(",")
}

fn read_clock(text: &str) -> Result<u16, String> {
    text.parse().map_err(|_| format!("the clock is a number of plies, and {text:?} is none"))
}

fn read_point(rules: Rules, name: &str) -> Result<Point, String> {
    rules.board().point(name.trim()).ok_or_else(|| format!("{name:?} is not a point of this board"))
}

fn read_points(rules: Rules, list: &str, separator: char) -> Result<PointSet, String> {
    list.split(separator).map(|name| read_point(rules, name)).collect()
}

fn read_marks(rules: Rules, list: &str) -> Result<Marks, String> {
    let mut marks = Marks::default();
    for text in list.split(',') {
        let malformed =
            || format!("{text:?} is not a mark: write its point and the other two of its line, as in a7:d7-g7");
        let (point, keepers) = text.split_once(':').ok_or_else(malformed)?;
        let point = read_point(rules, point)?;
        let keepers = read_points(rules, keepers, '-')?;
        let marked = marks.with(rules.board(), keepers | point, point).filter(|_| keepers.len() == 2);
        marks = marked.ok_or_else(malformed)?;
    }
    Ok(marks)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn fields_read_in_any_order_and_print_in_one() {
        let rules = Rules::default();
        let fields = ["marks=G7:d7-a7,b2:b6-b4", "Clock=12", "resting=f4,d6"];
        assert!(fields.iter().all(|field| MoveMemory::is_field(field)) && !MoveMemory::is_field("clock"));
        let memory = MoveMemory::from_fields(rules, &fields).unwrap();
        assert_eq!(memory.fields(rules), ["clock=12", "resting=d6,f4", "marks=b2:b4-b6,g7:a7-d7"]);
    }

    #[test]
    fn bad_fields_are_refused_for_their_own_reasons() {
        for (fields, reason) in [
            (&["clock=x"][..], "the clock is a number of plies"),
            (&["clock=1", "clock=1"], "clock= is given twice"),
            (&["resting=d4"], "\"d4\" is not a point"),
            (&["marks=a7"], "\"a7\" is not a mark"),
            (&["marks=a7:d7-d6"], "is not a mark"),
            (&["marks=a7:a7-d7-g7"], "is not a mark"),
            (&["time=3"], "is no field of a position"),
        ] {
            let error = MoveMemory::from_fields(Rules::default(), fields).unwrap_err();
            assert!(error.contains(reason), "{error}");
        }
    }
}
