//! Cutting a line into tokens, less its comments and variations.

use super::spelling::Written;
use super::tokens::{Token, result_in_words};
use crate::notation::error::Error;
use crate::notation::limits::{DEEPEST_NESTING, MOST_WORDS};
use crate::notation::tag::Tag;
use crate::notation::words::could_be_move;

/// The brackets around a comment, which do not nest.
const COMMENTS: [(char, char); 7] =
    [('{', '}'), ('[', ']'), ('｛', '｝'), ('【', '】'), ('〔', '〕'), ('「', '」'), ('『', '』')];

/// The comment and the variations that are open.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Brackets {
    /// The bracket that will close the comment, and the line that opened it.
    comment: Option<(char, usize)>,
    depth: usize,
    /// The line that opened the outermost variation.
    variation_line: usize,
}

impl Brackets {
    pub(super) fn are_open(self) -> bool {
        self.comment.is_some() || self.depth > 0
    }

    /// The error of a game that ends here.
    pub(super) fn unclosed(self) -> Option<Error> {
        match self.comment {
            Some((closer, line)) => Some(Error::new(line, format!("a comment is never closed: {closer} is missing"))),
            None if self.depth > 0 => {
                Some(Error::new(self.variation_line, "a variation is never closed: ) is missing"))
            }
            None => None,
        }
    }
}

/// A line up to its end, its result, its next tag, or as many tokens as a game may have.
#[derive(Debug)]
pub(super) struct Scan<'a> {
    pub(super) tokens: Vec<Token>,
    pub(super) rest: &'a str,
    pub(super) brackets: Brackets,
    pub(super) fault: Option<Error>,
    pub(super) has_unknown_word: bool,
    line: usize,
}

impl<'a> Scan<'a> {
    /// Scans `text`, which is [plain](crate::notation::plain), on line `line`, and within `brackets`.
    pub(super) fn new(text: &'a str, line: usize, brackets: Brackets) -> Self {
        let mut scan = Self { tokens: Vec::new(), rest: text, brackets, fault: None, has_unknown_word: false, line };
        while let Some(next) = scan.rest.chars().next()
            && !scan.is_complete()
        {
            let before = &text[..text.len() - scan.rest.len()];
            scan.rest = scan.step(before, next);
        }
        scan
    }

    /// The tokens of a text that stands alone.
    pub(super) fn tokens_of(text: &'a str) -> Vec<Token> {
        Self::new(text, 1, Brackets::default()).tokens
    }

    /// The moves that name their points, without their captures.
    pub(super) fn named_steps(&self) -> impl Iterator<Item = Written> {
        self.tokens.iter().filter_map(Token::written).filter(|written| !written.is_numeric()).map(Written::step)
    }

    fn is_complete(&self) -> bool {
        matches!(self.tokens.last(), Some(Token::Result(_)))
            || self.tokens.len() == MOST_WORDS
            || (!self.brackets.are_open() && Tag::begins(self.rest))
    }

    /// Takes the character `next`, or the word that it begins. Returns what follows.
    fn step(&mut self, before: &str, next: char) -> &'a str {
        let after = &self.rest[next.len_utf8()..];
        let in_variation = self.brackets.depth > 0;
        if let Some((closer, _)) = self.brackets.comment {
            self.brackets.comment.take_if(|_| next == closer);
        } else if next.is_whitespace() || (next == '[' && in_variation) || (next == '/' && self.slash_separates(after))
        {
            // These mean nothing.
        } else if let Some(&(_, closer)) = COMMENTS.iter().find(|(opener, _)| *opener == next) {
            self.brackets.comment = Some((closer, self.line));
        } else if next == ';' {
            return self.after_semicolon(before, after);
        } else if !in_variation && let Some((token, rest)) = self.next_token() {
            self.has_unknown_word |= matches!(token, Some(Token::Unknown(_)));
            self.tokens.extend(token);
            return rest;
        } else if next == '(' {
            self.open_variation();
        } else if next == ')' {
            self.brackets.depth = self.brackets.depth.saturating_sub(1);
        }
        after
    }

    /// Words are a result only after a move, since a title may say who wins too.
    fn next_token(&self) -> Option<(Option<Token>, &'a str)> {
        let follows_move = self.tokens.last().is_some_and(|last| last.unknown().is_none()) && !self.has_unknown_word;
        let result = follows_move.then(|| result_in_words(self.rest)).flatten();
        result.map(|(token, rest)| (Some(token), rest)).or_else(|| Token::find(self.rest))
    }

    /// A semicolon stands between moves, as in a list or a spreadsheet, or begins a comment, as in PGN.
    fn after_semicolon(&mut self, before: &str, after: &'a str) -> &'a str {
        let ends_empty_cell = before.is_empty() && !after.starts_with(char::is_whitespace);
        let ends_cell = ends_empty_cell || before.ends_with(|c: char| !c.is_whitespace());
        if !ends_cell {
            if self.brackets.depth == 0 && is_only_moves(after) {
                let reason =
                    "the moves after the ; may be played or be a comment: take out the ; or put them in {braces}";
                self.fault.get_or_insert(Error::new(self.line, reason));
            }
            return "";
        }
        let next = after.trim_start_matches(|c: char| c.is_whitespace() || c == '"');
        let begins_words =
            || result_in_words(next).is_none() && matches!(Token::find(next), Some((Some(Token::Unknown(_)), _)));
        let begins_comment =
            self.brackets.depth == 0 && !self.has_unknown_word && begins_words() && !could_be_move(after);
        if begins_comment { "" } else { after }
    }

    fn open_variation(&mut self) {
        if self.brackets.depth == 0 {
            self.brackets.variation_line = self.line;
        }
        self.brackets.depth += 1;
        if self.brackets.depth > DEEPEST_NESTING && self.fault.is_none() {
            let message = format!("variations are nested too deeply: the limit is {DEEPEST_NESTING} levels");
            self.fault = Some(Error::new(self.line, message));
        }
    }

    /// Whether a slash stands after a move in a list, rather than in a date or a sentence.
    fn slash_separates(&self, after: &str) -> bool {
        let is_numbered = matches!(self.tokens.first(), Some(Token::Number { .. }));
        let follows_move = match self.tokens.last() {
            Some(Token::Move(written)) => is_numbered || !written.is_numeric(),
            last => last == Some(&Token::Pass),
        };
        follows_move && !self.has_unknown_word && !after.starts_with('/')
    }
}

/// Whether `text` has moves, and no words that would show it to be a comment.
fn is_only_moves(text: &str) -> bool {
    let words = text.split([' ', '\t', ';', ',']);
    let mut tokens = words.filter_map(|word| Token::find(word)?.0);
    tokens.clone().any(|token| token.is_move()) && tokens.all(|token| token.unknown().is_none())
}
