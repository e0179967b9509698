//! Paths in messages, and in the commands that those suggest.

use std::path::Path;

/// A path in quotes, with any character escaped that could steer a terminal, and with its separators as they are.
#[expect(clippy::unnecessary_debug_formatting, reason = "it is the quotes and the escapes that are wanted")]
pub fn shown(path: &Path) -> String {
    let escaped = format!("{path:?}");
    if cfg!(windows) { escaped.replace(r"\\", r"\") } else { escaped }
}

/// A path as one word for this system's shell, and never one that looks like an option.
pub(crate) fn word(path: &Path) -> String {
    let text = path.to_string_lossy();
    let text = if text.starts_with('-') { format!("./{text}") } else { text.into() };
    if cfg!(windows) { for_cmd(&text) } else { for_sh(&text) }
}

fn is_plain(text: &str, signs: &str) -> bool {
    !text.is_empty() && text.chars().all(|c| c.is_ascii_alphanumeric() || signs.contains(c))
}

fn for_sh(text: &str) -> String {
    if is_plain(text, "/._-+,=:@") { text.into() } else { format!("'{}'", text.replace('\'', r"'\''")) }
}

/// `cmd.exe` knows only double quotes, and expands `%NAME%` even within them. No path on Windows holds a double quote.
fn for_cmd(text: &str) -> String {
    if is_plain(text, r"\/._-+:") {
        return text.into();
    }
    // Backslashes before a quote would escape it, unless they are doubled.
    let quoted = |part: &str| format!("\"{part}{}\"", &part[part.trim_end_matches('\\').len()..]);
    text.split('%').map(quoted).collect::<Vec<String>>().join("^%")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_path_stays_one_word_in_a_posix_shell() {
        assert_eq!(for_sh("/a/b"), "/a/b");
        assert_eq!(for_sh("it's $HOME"), r"'it'\''s $HOME'");
    }

    #[test]
    fn a_path_stays_one_word_in_cmd() {
        assert_eq!(for_cmd(r"C:\Users\ada\morris"), r"C:\Users\ada\morris");
        assert_eq!(for_cmd(r"C:\My Tables\"), r#""C:\My Tables\\""#);
        assert_eq!(for_cmd(r"D:\%TEMP%&it's"), r#""D:\\"^%"TEMP"^%"&it's""#);
    }

    #[test]
    fn a_path_never_looks_like_an_option() {
        assert_eq!(word(Path::new("-x")), "./-x");
    }
}
