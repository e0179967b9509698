//! Finding the games in a text: where each begins and ends, and which text belongs to none.

use std::collections::{BTreeSet, VecDeque};

use super::draft::Draft;
use super::line::{self, Labelled};
use super::scanner::{Brackets, Scan};
use super::skipped::{Numbers, Tally};
use super::spelling::Written;
use super::step;
use super::tokens::{Token, unknown_form};
use crate::notation::diagram::Diagram;
use crate::notation::error::{Error, quote};
use crate::notation::lines::Line;
use crate::notation::settings::Settings;
use crate::notation::tag::Tag;
use crate::notation::typography::plain;
use crate::notation::words::could_be_move;

/// Takes the lines of a text, and gives its games.
#[derive(Debug, Default)]
pub(super) struct Splitter {
    game: Draft,
    finished: VecDeque<Draft>,
    has_found_game: bool,
    brackets: Brackets,
    /// The settings so far, which hold for all later games.
    settings: Settings,
    /// What has been skipped since the last part of a game.
    skipped: Tally,
    numbers: Numbers,
    /// The first skipped line of words since then, by its number and one of its words.
    words: Option<(usize, String)>,
    /// The last label without its digits. The lines of a log differ only in their times.
    label: String,
    /// The moves of the last game that has any, without their captures.
    played: BTreeSet<Written>,
    /// The number of the current line, and that of the last blank one.
    line: usize,
    blank_line: Option<usize>,
    /// A line may hold any number of games, so it is taken a piece at a time. This is its text and the place in it.
    unread: Option<(String, usize)>,
}

impl Splitter {
    /// Whether a game is finished, and no text that may still belong to it has come or is at hand.
    pub(super) fn has_game(&self, more_at_hand: bool) -> bool {
        let Some(first) = self.finished.front() else { return false };
        let is_last = self.finished.len() == 1 && !self.game.is_game();
        let has_postscript = !self.skipped.is_empty() || self.settings != first.settings;
        !(is_last && (more_at_hand || self.unread.is_some() || has_postscript))
    }

    pub(super) fn next_game(&mut self) -> Option<Draft> {
        self.finished.pop_front()
    }

    /// Begins the next line. The last must have no [piece](Self::take_piece) left.
    pub(super) fn take_line(&mut self, Line { number, text }: Line) {
        self.line = number;
        let text = match text {
            Ok(text) => text,
            Err(error) => return self.take_unreadable_line(error),
        };
        let mut rest = text.trim_start();
        if rest.is_empty() {
            self.blank_line = Some(number);
        }
        if self.brackets.are_open() && line::begins_game(rest, self.follows_blank()) {
            self.finish();
        }
        if !self.brackets.are_open() {
            // Tags come before `plain`, which would change the spelling of names.
            while self.finished.len() < 3
                && let Some((tag, after)) = Tag::find(rest)
            {
                self.take_tag(Ok(tag));
                rest = after.trim_start();
            }
            // PGN's escape.
            if rest.starts_with('%') {
                return;
            }
        }
        self.unread = (!rest.is_empty()).then(|| (plain(rest).into_owned(), 0));
    }

    /// Takes the next piece of the line: a tag, a position or a run of moves. Returns whether there was one.
    pub(super) fn take_piece(&mut self) -> bool {
        let Some((text, at)) = self.unread.take() else { return false };
        let piece = text[at..].trim_start();
        let rest = if self.brackets.are_open() {
            self.take_moves(self.scan(piece))
        } else if Tag::begins(piece) {
            self.take_tag_from(piece)
        } else if at == 0 {
            self.take_start_of_line(piece)
        } else {
            // A position is looked for only at the start of a line, since that may take a pass over all of it.
            self.take_moves_or_words(piece, self.scan(piece))
        };
        if !rest.is_empty() {
            let at = text.len() - rest.len();
            self.unread = Some((text, at));
        }
        true
    }

    pub(super) fn end_text(&mut self) {
        if !self.has_found_game && !self.game.is_game() {
            let words = self.words.take();
            self.game.fail(words.map_or_else(Error::no_game, |(line, word)| unknown_form(line, &word)));
        }
        self.finish();
        if let Some(last) = self.finished.back_mut() {
            last.settings = self.settings;
            last.skipped.append(&mut self.skipped);
        }
    }

    fn follows_blank(&self) -> bool {
        self.blank_line == Some(self.line - 1)
    }

    fn scan<'a>(&self, text: &'a str) -> Scan<'a> {
        Scan::new(text, self.line, self.brackets)
    }

    fn take_unreadable_line(&mut self, error: Error) {
        // Unless it is among tags, it counts as moves, so that the next game is not taken for the rest of this one.
        if self.game.tags.is_empty() {
            self.game.moves += 2;
        }
        self.game.fail(error);
    }

    /// Like all that take part of a `text`, this returns the rest.
    fn take_start_of_line<'a>(&mut self, text: &'a str) -> &'a str {
        if line::is_comment(text) {
            self.skipped.add(self.line, text);
            return "";
        }
        if let Some(rest) = self.take_content(text) {
            return rest;
        }
        let scan = self.scan(text);
        let label = scan.has_unknown_word.then(|| self.find_label(text)).flatten();
        let Some((label, content)) = label else { return self.take_moves_or_words(text, scan) };
        self.label = without_digits(label);
        self.skipped.add(self.line, label);
        self.numbers.add(self.line, label);
        self.take_content(content).unwrap_or_else(|| self.take_moves(self.scan(content)))
    }

    /// Takes a position with its moves, a setting or a line of an engine's, if `text` is one.
    fn take_content<'a>(&mut self, text: &'a str) -> Option<&'a str> {
        if let Some((diagram, rest)) = Diagram::find(text) {
            let scan = self.scan(rest);
            self.take_diagram(diagram, &scan.tokens);
            return Some(self.take_moves(scan));
        }
        if let Some(setting) = line::rule_setting(text) {
            if let Err(reason) = self.settings.set(&setting) {
                self.game.fail(Error::new(self.line, reason));
            }
            return Some("");
        }
        (self.has_set_up_line() && line::is_engine_line(text)).then_some("")
    }

    fn has_set_up_line(&self) -> bool {
        !self.game.diagrams.is_empty()
    }

    /// The label that `text` begins with, and what follows. Amid a game a label could introduce other moves than were
    /// played, so there it must be the one that the lines above have too.
    fn find_label<'a>(&self, text: &'a str) -> Option<(&'a str, &'a str)> {
        let has_no_moves = self.game.moves == 0;
        let found = line::labels(text).find(|&(label, labelled, _)| match labelled {
            Labelled::Head => true,
            Labelled::UnnumberedMoves => has_no_moves,
            Labelled::LaterMoves => has_no_moves || without_digits(label) == self.label,
            Labelled::EngineLine => self.has_set_up_line() && without_digits(label) == self.label,
        });
        found.map(|(label, _, content)| (label, content))
    }

    fn take_tag_from<'a>(&mut self, text: &'a str) -> &'a str {
        let Some((tag, rest)) = Tag::find(text) else {
            self.take_tag(Err(format!("{} is not a tag: write [Name \"value\"]", quote(text))));
            return "";
        };
        self.take_tag(Ok(tag));
        rest
    }

    fn take_tag(&mut self, tag: Result<Tag, String>) {
        let is_repeated = tag.as_ref().is_ok_and(|tag| self.game.tag(&tag.name).is_some());
        self.reach_head(self.game.moves > 0 || is_repeated);
        match tag {
            Ok(tag) => self.game.add_tag(self.line, tag),
            Err(reason) => self.game.fail(Error::new(self.line, reason)),
        }
    }

    /// A diagram is the set-up of a game, unless it has no `moves` after it and is one move on from the diagram above.
    fn take_diagram(&mut self, diagram: Diagram, moves: &[Token]) {
        let stands_alone = self.game.moves == 0 && matches!(moves, [] | [Token::Result(_)]);
        let is_next_step = |(_, above): &(usize, Diagram)| {
            stands_alone && self.game.has_room_for(&diagram) && step::follows(above, &diagram)
        };
        let begins_another = self.game.diagrams.last().map_or(self.game.moves > 0, |above| !is_next_step(above));
        self.reach_head(begins_another);
        self.game.add_diagram(self.line, diagram);
    }

    fn take_moves_or_words<'a>(&mut self, text: &'a str, scan: Scan<'a>) -> &'a str {
        let Some(word) = scan.tokens.iter().find_map(Token::unknown) else { return self.take_moves(scan) };
        let stands_apart = self.follows_blank() || !self.game.is_game();
        let goes_on_numbering = scan.tokens[0].number().is_some() && !stands_apart;
        let is_skipped = line::is_words(text, &scan.tokens) || (stands_apart && self.is_remark(&scan));
        if !is_skipped || goes_on_numbering {
            return self.take_moves(scan);
        }
        self.words.get_or_insert_with(|| (self.line, word.into()));
        self.skipped.add(self.line, text);
        // Nothing tells whether it is about the game above it or the one below.
        self.numbers.add(self.line, text);
        if self.game.is_game() {
            self.game.numbers_here().add(self.line, text);
            scan.named_steps().for_each(|step| self.game.mentions.add(self.line, step));
        }
        ""
    }

    /// Whether a line with words is about the game above it: it names some moves of that, and no others.
    fn is_remark(&self, scan: &Scan<'_>) -> bool {
        let is_below_moves = self.game.moves > 0 || !self.game.is_game();
        let begins_game = scan.tokens[0].number() == Some(1) && scan.named_steps().count() > 1;
        let has_slip = scan.tokens.iter().filter_map(Token::unknown).any(could_be_move) || could_be_move(scan.rest);
        let names_own_moves = scan.named_steps().all(|step| self.played.contains(&step));
        is_below_moves && !begins_game && !has_slip && names_own_moves && scan.named_steps().next().is_some()
    }

    fn take_moves<'a>(&mut self, scan: Scan<'a>) -> &'a str {
        for token in scan.tokens {
            self.take_token(token);
        }
        self.brackets = scan.brackets;
        if let Some(error) = scan.fault {
            self.game.fail(error);
        }
        if self.game.result.is_some() {
            self.finish();
        }
        scan.rest
    }

    fn take_token(&mut self, token: Token) {
        if let Token::Number { number: 1, is_blacks } = token {
            // After a single move, the number 1 may be that of the reply.
            let last_move_line = self.game.words.last().filter(|(_, last)| last.is_move()).map(|(line, _)| *line);
            let may_be_reply = last_move_line.is_some_and(|line| is_blacks || line == self.line);
            self.reach_head(self.game.moves > usize::from(may_be_reply));
        }
        // Words amid the moves may be moves in a form that we do not read.
        if let Some((line, word)) = self.words.take()
            && self.game.moves > 0
            && (token.is_move() || token.number().is_some())
        {
            self.game.add_word(line, Token::Unknown(word));
        }
        self.attach_skipped();
        match token {
            Token::Result(meaning) => self.game.result = Some(meaning),
            Token::Time(time) => self.game.numbers_here().add(self.line, &time),
            token => self.take_word(token),
        }
    }

    fn take_word(&mut self, token: Token) {
        if self.game.moves == 0 {
            self.played.clear();
        }
        if self.game.fault.is_none() {
            self.played.extend(token.written().map(Written::step));
        }
        self.game.add_word(self.line, token);
    }

    /// Something has come that can only be at the head of a game.
    fn reach_head(&mut self, begins_another_game: bool) {
        if begins_another_game {
            self.finish();
        }
        self.words = None;
        self.attach_skipped();
    }

    /// Gives the current game the settings and the skipped text that stand above this point.
    fn attach_skipped(&mut self) {
        self.game.settings = self.settings;
        self.game.skipped.append(&mut self.skipped);
        // A label amid the moves is the prefix of a log, whose numbers are times.
        let mut numbers = std::mem::take(&mut self.numbers);
        if self.game.moves == 0 {
            self.game.numbers_here().append(&mut numbers);
        }
    }

    fn finish(&mut self) {
        if let Some(error) = std::mem::take(&mut self.brackets).unclosed() {
            self.game.fail(error);
        }
        // Words in the place of the moves may be moves in a form that we do not read.
        let lacks_moves = !self.game.tags.is_empty() && self.game.moves == 0;
        if let Some((line, word)) = self.words.take().filter(|_| lacks_moves) {
            self.game.fail(unknown_form(line, &word));
        }
        let mut game = std::mem::take(&mut self.game);
        if game.is_game() {
            self.finished.push_back(game);
            self.has_found_game = true;
        } else {
            // A result without a game: what stands above it is still to be given to one.
            game.skipped.append(&mut self.skipped);
            self.skipped = game.skipped;
            self.numbers.append(&mut game.numbers_above);
        }
    }
}

fn without_digits(label: &str) -> String {
    label.replace(|c: char| c.is_ascii_digit(), "")
}
