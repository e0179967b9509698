//! The words of a [plain](super::plain) text.

/// The first word of `text`, and what follows it.
pub(super) fn first_word(text: &str) -> (&str, &str) {
    let text = text.trim_start();
    text.split_at(text.bytes().position(|byte| matches!(byte, b'\t'..=b'\r' | b' ')).unwrap_or(text.len()))
}

/// Whether `word` is one of `words`, in either case.
pub(super) fn is_one_of(word: &str, words: &[&str]) -> bool {
    words.iter().any(|known| word.eq_ignore_ascii_case(known))
}

/// Whether `word` is digits, with or without a minus sign.
pub(super) fn is_integer(word: &str) -> bool {
    let digits = word.strip_prefix('-').unwrap_or(word);
    !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit())
}

/// Whether `word` has the look of a point's name. The board may have no such point.
pub(super) fn is_point_name(word: &str) -> bool {
    matches!(word.as_bytes(), [file, rank] if file.is_ascii_alphabetic() && rank.is_ascii_digit())
}

/// Whether some word of `text` could be a move or a point, if need be with a slip of the finger: `d6`, `dd6` or `6d`.
pub fn could_be_move(text: &str) -> bool {
    text.split(|c: char| !c.is_ascii_alphanumeric()).any(|word| {
        let letters = word.bytes().take_while(u8::is_ascii_alphabetic).count();
        let begins_as_point = (1..=2).contains(&letters) && letters < word.len();
        begins_as_point || matches!(word.as_bytes(), [b'1'..=b'7', b'a'..=b'g' | b'A'..=b'G'])
    })
}

/// Whether `text` has a number, or a pair such as `6:6`, that could count stones or be a point as PlayOK numbers them.
///
/// A date, a time of three parts, and any number above 24 could not.
pub fn could_be_count(text: &str) -> bool {
    const MOST_POINTS: usize = 24;
    const SIGNS: [char; 4] = [':', '.', '/', '-'];
    let is_count = |digits: &str| digits.parse().is_ok_and(|count: usize| count <= MOST_POINTS);
    text.split(|c: char| !c.is_ascii_digit() && !SIGNS.contains(&c)).any(|figure| {
        let parts = figure.trim_matches(SIGNS).split(SIGNS);
        parts.clone().count() <= 2 && parts.clone().all(is_count)
    })
}
