//! Finding the games in a text: where each begins and ends, and which lines belong to none.

use std::collections::VecDeque;

use super::draft::Draft;
use super::label::Labels;
use super::prose::{Above, Kind, Prose};
use super::scanner::{Brackets, Scan};
use super::skipped::Skipped;
use super::step;
use super::tokens::Token;
use crate::notation::diagram::Diagram;
use crate::notation::error::{Error, quote};
use crate::notation::lines::Line;
use crate::notation::settings::{Setting, Settings};
use crate::notation::tag::Tag;
use crate::notation::typography::plain;
use crate::notation::words::{first_word, is_one_of};

/// The rest of a dialogue with an engine, which is pasted along with its `position` commands.
const ENGINE_TALK: [&str; 11] =
    ["uci", "uciok", "isready", "readyok", "ucinewgame", "setoption", "go", "info", "stop", "bestmove", "quit"];

/// Takes the lines of a text, and gives its games.
#[derive(Debug, Default)]
pub(super) struct Splitter {
    game: Draft,
    finished: VecDeque<Draft>,
    has_found_game: bool,
    brackets: Brackets,
    labels: Labels,
    /// The settings so far, which hold for all later games.
    settings: Settings,
    /// What has been skipped since the last part of a game, and the line of it that most resembles moves.
    skipped: Skipped,
    prose: Option<Prose>,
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
        let mut rest = text.trim_start_matches(|c: char| c.is_whitespace() || c == '\u{feff}');
        if rest.is_empty() {
            self.blank_line = Some(number);
        }
        if self.brackets.are_open() && begins_game(rest, self.follows_blank()) {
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
            // PGN's escape, and the fence around text that is pasted from a forum.
            if rest.starts_with('%') || (rest.starts_with("```") && !rest.contains(' ')) {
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
            self.take_start_of_line(piece, true)
        } else {
            // A position is looked for only at the start of a line, since that may take a pass over all of it.
            self.take_moves_or_prose(piece, self.scan(piece))
        };
        if !rest.is_empty() {
            let at = text.len() - rest.len();
            self.unread = Some((text, at));
        }
        true
    }

    pub(super) fn end_text(&mut self) {
        match self.prose.take() {
            Some(prose) if !self.has_found_game && !self.game.is_game() => self.game.fail(prose.unknown_form()),
            Some(prose) if prose.kind == Kind::Doubtful => self.game.fail(prose.error()),
            prose => self.prose = prose,
        }
        self.finish();
        if !self.has_found_game {
            self.game.fail(Error::no_game());
            self.finish();
        }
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
    fn take_start_of_line<'a>(&mut self, text: &'a str, may_have_label: bool) -> &'a str {
        if let Some((diagram, rest)) = Diagram::find(text) {
            let scan = self.scan(rest);
            self.take_diagram(diagram, &scan.tokens);
            return self.take_moves(scan);
        }
        let scan = self.scan(text);
        if !scan.has_junk {
            return self.take_moves_or_prose(text, scan);
        }
        let setting = Setting::find(text).filter(Setting::is_rule);
        if let Some(setting) = &setting
            && self.settings.set(setting).is_ok()
        {
            return "";
        }
        if setting.is_some() || text.starts_with("# ") {
            self.skipped.lines.add(self.line, text);
            return "";
        }
        if !self.game.diagrams.is_empty() && is_one_of(first_word(text).0, &ENGINE_TALK) {
            return "";
        }
        if may_have_label && let Some((label, rest)) = self.labels.split(text, self.game.moves > 0) {
            self.skipped.labels.add(self.line, label);
            return self.take_start_of_line(rest, false);
        }
        self.take_moves_or_prose(text, scan)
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

    fn take_moves_or_prose<'a>(&mut self, text: &'a str, scan: Scan<'a>) -> &'a str {
        let is_below_result = self.has_found_game && !self.game.is_game();
        let above = Above {
            is_blank: self.follows_blank(),
            has_tags: !self.game.tags.is_empty(),
            last_number: if is_below_result { u16::MAX } else { self.game.last_number },
        };
        let Some(prose) = Prose::find(self.line, text, &scan.tokens, above) else { return self.take_moves(scan) };
        self.skipped.lines.add(self.line, text);
        if self.prose.as_ref().is_none_or(|earlier| prose.kind > earlier.kind) {
            self.prose = Some(prose);
        }
        ""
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
        // Prose amid the moves is an error, and so is a line above them that may hold one.
        if let Some(prose) = self.prose.take()
            && (prose.kind > Kind::Title || self.game.moves > 0)
        {
            self.game.add_word(prose.line, Token::Junk(prose.word));
        }
        self.attach_asides();
        match token {
            Token::Result(meaning) => self.game.result = Some(meaning),
            token => self.game.add_word(self.line, token),
        }
    }

    /// Something has come that can only be at the head of a game. Any prose above it is a title or a remark.
    fn reach_head(&mut self, begins_another_game: bool) {
        if begins_another_game {
            self.finish();
        }
        self.prose = None;
        self.attach_asides();
    }

    /// Gives the current game the settings and the skipped text that stand above this point.
    fn attach_asides(&mut self) {
        self.game.settings = self.settings;
        self.game.skipped.append(&mut self.skipped);
    }

    fn finish(&mut self) {
        if let Some(error) = std::mem::take(&mut self.brackets).unclosed() {
            self.game.fail(error);
        }
        let lacks_moves = !self.game.tags.is_empty() && self.game.moves == 0;
        match self.prose.take() {
            // Words in the place of the moves may be moves in a form that we do not read.
            Some(prose) if lacks_moves => self.game.fail(prose.unknown_form()),
            Some(prose) if prose.kind > Kind::Title => self.game.skipped.lines.append(&mut self.skipped.lines),
            _ => {}
        }
        let mut game = std::mem::take(&mut self.game);
        if game.is_game() {
            self.finished.push_back(game);
            self.has_found_game = true;
        } else {
            game.skipped.append(&mut self.skipped);
            self.skipped = game.skipped;
        }
    }
}

/// Whether a line is so plainly the first of a game that a bracket left open before it must be a mistake.
fn begins_game(line: &str, follows_blank: bool) -> bool {
    let is_first_tag = Tag::find(line).is_some_and(|(tag, _)| follows_blank || tag.is("Event"));
    is_first_tag || (follows_blank && line.starts_with("1.") && !line.starts_with("1.."))
}
