//! What word processors and keyboards do to text, undone; and text made safe to show.

use std::borrow::Cow;

/// `text` with typographic spaces, dashes, crosses, quotes and full-width letters turned into their ASCII kin.
pub fn plain(text: &str) -> Cow<'_, str> {
    const END_OF_FILE: char = '\u{1a}';
    if text.is_ascii() && !text.contains(END_OF_FILE) {
        return text.into();
    }
    let mut plain = String::with_capacity(text.len());
    for c in text.chars() {
        match c {
            END_OF_FILE | '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}' => {}
            '\u{2010}'..='\u{2015}' | '\u{2212}' => plain.push('-'),
            '×' | '✕' | '✖' | '⨯' => plain.push('x'),
            '“' | '”' | '„' => plain.push('"'),
            '‘' | '’' => plain.push('\''),
            '、' => plain.push(','),
            '。' => plain.push('.'),
            '…' => plain.push_str("..."),
            '→' => plain.push_str("->"),
            '½' => plain.push_str("1/2"),
            // These stay distinct, or one inside a comment would end it.
            '｛' | '｝' => plain.push(c),
            '！'..='～' => plain.push(char::from((c as u32 - '！' as u32) as u8 + b'!')),
            _ if c.is_whitespace() && !c.is_ascii() => plain.push(' '),
            _ => plain.push(c),
        }
    }
    plain.into()
}

/// `text` on one line and harmless to a terminal: characters that control it, or reorder text, are written as escapes.
pub fn printable(text: &str) -> Cow<'_, str> {
    let harmful = |c: char| c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    if !text.contains(harmful) {
        return text.into();
    }
    text.chars().map(|c| if harmful(c) { c.escape_default().to_string() } else { c.to_string() }).collect()
}
