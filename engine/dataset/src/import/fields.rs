//! A position that is spread over the cells of a row, put together in our own form.

use morris_game::Side;

/// The fields that end a position, where they are not empty. They are also the names of their columns.
pub(super) const MEMORY: [&str; 3] = ["clock", "resting", "marks"];

/// The cells that make up a position. Where there are two, White's is first.
pub(super) struct Fields<'a> {
    pub(super) stones: [&'a str; 2],
    pub(super) hands: Option<[&'a str; 2]>,
    pub(super) side: &'a str,
}

impl<'a> Fields<'a> {
    /// The first of `cells`, if they look like the three or five fields of a position.
    pub(super) fn leading(cells: &[&'a str]) -> Option<Self> {
        let (&stones, rest) = cells.split_first_chunk::<2>()?;
        let [third, fourth, fifth] = [0, 1, 2].map(|at| rest.get(at).copied().unwrap_or_default());
        if stones.into_iter().all(is_stones) && side(third).is_some() {
            return Some(Self { stones, hands: None, side: third });
        }
        // One sign may fail, so that a slip in a cell is reported as such.
        let is_hand = |cell: &str| whole_number(cell).is_some();
        let signs =
            [is_stones(stones[0]), is_stones(stones[1]), is_hand(third), is_hand(fourth), side(fifth).is_some()];
        let failures = signs.into_iter().filter(|&sign| !sign).count();
        (failures <= 1).then_some(Self { stones, hands: Some([third, fourth]), side: fifth })
    }

    /// How many cells they are.
    pub(super) fn len(&self) -> usize {
        if self.hands.is_some() { 5 } else { 3 }
    }

    pub(super) fn text(&self) -> String {
        let [white, black] = self.stones.map(stones);
        match self.hands.map(|hands| hands.map(number)) {
            Some([white_hand, black_hand]) => format!("{white} {black} {white_hand} {black_hand} {}", self.side),
            None => format!("{white} {black} {}", self.side),
        }
    }
}

/// The side that a cell names.
pub(super) fn side(cell: &str) -> Option<Side> {
    let names = [(["w", "white"], Side::White), (["b", "black"], Side::Black)];
    names.into_iter().find(|(names, _)| is_one_of(cell, names)).map(|(_, side)| side)
}

/// The captures still to come, by the cell of a column named `pending`.
pub(super) fn pending(cell: &str) -> Result<usize, String> {
    match whole_number(cell) {
        _ if is_pending_mark(cell) => Ok(cell.len()),
        _ if is_nothing(cell) => Ok(0),
        Some(count @ 0..=2) => Ok(count as usize),
        _ => Err(format!("the column pending has {cell:?}: write 0, 1 or 2")),
    }
}

pub(super) fn is_pending_mark(cell: &str) -> bool {
    is_one_of(cell, &["x", "xx"])
}

/// The cell of the column `name`, which is one of [`MEMORY`], as a field.
pub(super) fn memory(name: &str, cell: &str) -> Option<String> {
    let value = if is_memory(cell) { cell.split_once('=')?.1 } else { cell };
    (!is_nothing(value)).then(|| format!("{name}={}", number(value)))
}

/// Whether a cell is a field of the memory with its name, as in `clock=3`.
pub(super) fn is_memory(cell: &str) -> bool {
    cell.split_once('=').is_some_and(|(name, _)| is_one_of(name, &MEMORY))
}

/// A spreadsheet may write 9 as 9.0 or 9,0.
pub(super) fn whole_number(cell: &str) -> Option<i32> {
    let (whole, fraction) = cell.split_once(['.', ',']).unwrap_or((cell, ""));
    whole.parse().ok().filter(|_| fraction.bytes().all(|digit| digit == b'0'))
}

pub(super) fn is_one_of(cell: &str, words: &[&str]) -> bool {
    words.iter().any(|word| cell.eq_ignore_ascii_case(word))
}

fn is_nothing(cell: &str) -> bool {
    ["", "-"].contains(&cell)
}

/// A spreadsheet may leave out the dash for no stones.
fn stones(cell: &str) -> String {
    let names: Vec<&str> = cell.split([',', ' ']).filter(|name| !name.is_empty()).collect();
    if names.is_empty() { "-".into() } else { names.join(",") }
}

/// Text that is no number is left for the reader of positions to refuse.
fn number(cell: &str) -> String {
    match whole_number(cell) {
        Some(number) => number.to_string(),
        None if cell.is_empty() => "(empty)".into(),
        None => cell.into(),
    }
}

fn is_stones(cell: &str) -> bool {
    let is_point = |name: &str| matches!(name.trim().as_bytes(), [file, b'0'..=b'9'] if file.is_ascii_alphabetic());
    is_nothing(cell) || cell.split(',').all(is_point)
}
