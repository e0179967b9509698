//! Cutting a line into cells, as spreadsheets quote them.
//!
//! A reader of CSV would not do: the separator is not known beforehand, and most lines are no CSV at all.

pub(super) const SEPARATORS: [char; 4] = ['\t', ';', ',', '|'];

/// Columns beyond these are ignored, so that a line of separators cannot take many times its size in memory.
const MOST_CELLS: usize = 4096;
/// Enough for a position that is cut at its commas.
const USUAL_CELLS: usize = 24;

/// The cells of `line`, trimmed and without their quotes.
pub(super) fn split(line: &str, separator: char) -> Vec<&str> {
    if separator == ' ' {
        return line.split_whitespace().take(MOST_CELLS).collect();
    }
    let mut cells = Vec::with_capacity(USUAL_CELLS);
    let mut rest = Some(line);
    while let Some(text) = rest.filter(|_| cells.len() < MOST_CELLS) {
        let from = quoted_length(text, separator).unwrap_or(0);
        let end = text[from..].find(separator).map(|at| from + at);
        let cell = text[..end.unwrap_or(text.len())].trim();
        let cell = cell.strip_prefix('"').and_then(|cell| cell.strip_suffix('"')).unwrap_or(cell);
        // Spreadsheets put an apostrophe before text that looks like a formula, as `-` does.
        cells.push(cell.strip_prefix('\'').unwrap_or(cell).trim());
        rest = end.map(|end| &text[end + separator.len_utf8()..]);
    }
    cells
}

/// The bytes up to the closing quote, if `text` begins with a quoted cell. Two quotes in a row do not close it.
fn quoted_length(text: &str, separator: char) -> Option<usize> {
    let mut rest = text.trim_start_matches(|c: char| c.is_whitespace() && c != separator).strip_prefix('"')?;
    loop {
        rest = rest.split_once('"')?.1;
        match rest.strip_prefix('"') {
            Some(after) => rest = after,
            None => return Some(text.len() - rest.len()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quotes_keep_separators_in_their_cell() {
        assert_eq!(split(r#""a1,a4", '- ,,"say ""x,y""",w"#, ','), ["a1,a4", "-", "", r#"say ""x,y"""#, "w"]);
        assert_eq!(split("\t\"a\tb\"\t\"open\tc", '\t'), ["", "a\tb", "\"open", "c"]);
    }
}
