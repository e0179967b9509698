//! A position that is spread over the cells of a row, put together in our own form.

/// The fields that end a position, where they are not empty. They are also the names of their columns.
pub(super) const MEMORY: [&str; 3] = ["clock", "resting", "marks"];

/// The cells that make up a position. Where there are two, White's is first.
pub(super) struct Fields<'a> {
    pub(super) stones: [&'a str; 2],
    pub(super) hands: [&'a str; 2],
    pub(super) side: &'a str,
    /// Cells that may hold pending captures or memory. Those that hold neither are ignored.
    pub(super) extras: &'a [&'a str],
}

impl<'a> Fields<'a> {
    pub(super) const EMPTY_HANDS: [&'static str; 2] = ["0"; 2];

    /// The first of `cells`, if they look like the three or five fields of a position.
    pub(super) fn leading(cells: &'a [&'a str]) -> Option<Self> {
        let (&stones, rest) = cells.split_first_chunk::<2>()?;
        let [third, fourth, fifth] = [0, 1, 2].map(|at| rest.get(at).copied().unwrap_or_default());
        if stones.into_iter().all(is_stones) && is_side(third) {
            return Some(Self { stones, hands: Self::EMPTY_HANDS, side: third, extras: &rest[1..] });
        }
        // One sign may fail, so that a slip in a cell is reported as such.
        let signs = [is_stones(stones[0]), is_stones(stones[1]), is_hand(third), is_hand(fourth), is_side(fifth)];
        let failures = signs.into_iter().filter(|&sign| !sign).count();
        let extras = rest.get(3..).unwrap_or_default();
        (failures <= 1).then_some(Self { stones, hands: [third, fourth], side: fifth, extras })
    }

    pub(super) fn text(&self) -> String {
        let [white, black] = self.stones.map(stones);
        let [white_hand, black_hand] = self.hands.map(number);
        let mut text = format!("{white} {black} {white_hand} {black_hand} {}", self.side);
        let pending = self.extras.first().filter(|cell| is_one_of(cell, &["x", "xx"]));
        for extra in pending.into_iter().chain(self.extras.iter().filter(|cell| is_memory(cell))) {
            text.extend([" ", extra]);
        }
        text
    }
}

/// The cell of the column `name`, which is one of [`MEMORY`], as a field.
pub(super) fn memory(name: &str, cell: &str) -> Option<String> {
    let value = if is_memory(cell) { cell.split_once('=')?.1 } else { cell };
    (!["", "-"].contains(&value)).then(|| format!("{name}={}", number(value)))
}

/// A spreadsheet may leave out the dash for no stones.
fn stones(cell: &str) -> String {
    let names: Vec<&str> = cell.split([',', ' ']).filter(|name| !name.is_empty()).collect();
    if names.is_empty() { "-".into() } else { names.join(",") }
}

/// A spreadsheet may write 9 as 9.0 or 9,0. Other text is left for the reader to judge.
fn number(cell: &str) -> String {
    match cell.replace(',', ".").parse::<f32>() {
        Ok(number) if number.fract() == 0.0 => number.to_string(),
        _ if cell.is_empty() => "(empty)".into(),
        _ => cell.into(),
    }
}

pub(super) fn is_one_of(cell: &str, words: &[&str]) -> bool {
    words.iter().any(|word| cell.eq_ignore_ascii_case(word))
}

fn is_stones(cell: &str) -> bool {
    let is_point = |name: &str| matches!(name.trim().as_bytes(), [file, b'0'..=b'9'] if file.is_ascii_alphabetic());
    cell.is_empty() || cell == "-" || cell.split(',').all(is_point)
}

fn is_hand(cell: &str) -> bool {
    cell.parse::<f32>().is_ok()
}

fn is_side(cell: &str) -> bool {
    is_one_of(cell, &["w", "b", "white", "black"])
}

fn is_memory(cell: &str) -> bool {
    cell.split_once('=').is_some_and(|(name, _)| is_one_of(name, &MEMORY))
}
