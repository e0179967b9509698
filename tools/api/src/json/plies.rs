//! Ranges of plies, as options and parameters spell them.

use std::ops::RangeInclusive;

/// Reads a range of plies, with both its ends: `5..9`, `5..`, `..9` or `7`.
///
/// # Errors
///
/// With a message for the user, if the text is no such range.
pub fn parse_plies(text: &str) -> Result<RangeInclusive<u16>, &'static str> {
    let end = |text: &str, open: u16| if text.is_empty() { Some(open) } else { text.parse().ok() };
    let (first, last) = text.split_once("..").unwrap_or((text, text));
    match end(first, 0).zip(end(last, u16::MAX)).filter(|_| !text.is_empty()) {
        Some((first, last)) if first <= last => Ok(first..=last),
        Some(_) => Err("the range ends before it begins"),
        None => Err("write plies as 5..9, 5.., ..9 or 7, each up to 65535"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ranges_include_both_ends() {
        assert_eq!(["5..9", "5..", "..9", "7"].map(parse_plies), [5..=9, 5..=u16::MAX, 0..=9, 7..=7].map(Ok));
        assert_eq!(parse_plies("9..5"), Err("the range ends before it begins"));
        for bad in ["", "a..b", "1...3", "5-9", "70000"] {
            assert!(parse_plies(bad).unwrap_err().starts_with("write plies as"), "{bad}");
        }
    }
}
