//! The spellings of a move: by names, by PlayOK's numbers, and by Sanmill's old `(ring,point)`.

use std::fmt;

use crate::notation::orders::{PLAYOK, POINTS, RING, SANMILL};
use crate::{Move, MoveError, Point, Rules};

/// The marks that a writer may put after a move, or between it and its capture.
const JUDGEMENTS: [char; 4] = ['!', '?', '+', '#'];

/// A point as it is written. The board may have no such point.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Spot {
    Name([u8; 2]),
    Number(u16),
    Ring(u16, u16),
}

/// A move as it is written, or the captures alone.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Written {
    from: Option<Spot>,
    to: Option<Spot>,
    captures: [Option<Spot>; 2],
}

/// The number of at most `digits` digits that `text` begins with, and what follows.
pub(super) fn number(text: &str, digits: usize) -> Option<(u16, &str)> {
    let length = text.bytes().take(digits + 1).take_while(u8::is_ascii_digit).count();
    text[..length].parse().ok().filter(|_| length <= digits).map(|number| (number, &text[length..]))
}

/// Whether a word ends where `rest` begins.
pub(super) fn ends_word(rest: &str) -> bool {
    rest.chars().next().is_none_or(|c| c.is_whitespace() || "(){}[],;|\"$｛【〔「『".contains(c))
}

impl Spot {
    fn find(text: &str) -> Option<(Self, &str)> {
        match *text.as_bytes() {
            [file @ (b'a'..=b'w' | b'A'..=b'W'), rank @ b'0'..=b'9', ..] => {
                Some((Self::Name([file.to_ascii_lowercase(), rank]), &text[2..]))
            }
            [b'(', ..] => {
                let (ring, rest) = number(&text[1..], 2)?;
                let (point, rest) = number(rest.strip_prefix(',')?.trim_start(), 2)?;
                Some((Self::Ring(ring, point), rest.strip_prefix(')')?))
            }
            _ => number(text, 3).map(|(number, rest)| (Self::Number(number), rest)),
        }
    }

    fn point(self, rules: Rules) -> Result<Point, String> {
        let unknown = || MoveError::UnknownPoint(self.to_string()).to_string();
        let index = |number: u16, count: usize| match usize::from(number).checked_sub(1) {
            Some(index) if index < count => Ok(index),
            _ => Err(unknown()),
        };
        match self {
            Self::Name(name) => rules.board().point(&String::from_utf8_lossy(&name)).ok_or_else(unknown),
            Self::Number(number) => PLAYOK.point(rules, index(number, POINTS)?),
            Self::Ring(ring, point) => SANMILL.point(rules, index(ring, POINTS / RING)? * RING + index(point, RING)?),
        }
    }
}

impl Written {
    /// The move that `text` begins with, and what follows it and its marks. There may be spaces around its signs.
    pub(super) fn find(text: &str) -> Option<(Self, &str)> {
        let (mut written, mut rest) = (Self::default(), text);
        if let Some((spot, after)) = Spot::find(text) {
            (written.to, rest) = (Some(spot), after);
            if let Some((to, after)) = destination(spot, rest) {
                (written.from, written.to, rest) = (Some(spot), Some(to), after);
            }
        }
        for slot in &mut written.captures {
            if let Some((spot, after)) = capture(rest.trim_start_matches(JUDGEMENTS)) {
                (*slot, rest) = (Some(spot), after);
            }
        }
        let is_move = written != Self::default();
        let rest = rest.trim_start_matches(|c| JUDGEMENTS.contains(&c) || c == '.');
        // After a number, a slash is rather part of a date.
        let ends = ends_word(rest) || (written.is_named() && rest.starts_with('/'));
        (is_move && ends).then_some((written, rest))
    }

    fn spots(self) -> impl Iterator<Item = Spot> {
        [self.from, self.to].into_iter().chain(self.captures).flatten()
    }

    /// Whether it is in our own spelling.
    pub(super) fn is_named(self) -> bool {
        self.spots().all(|spot| matches!(spot, Spot::Name(_)))
    }

    /// Whether it is in PlayOK's spelling, as any number in a sentence seems to be.
    pub(super) fn is_numeric(self) -> bool {
        self.spots().all(|spot| matches!(spot, Spot::Number(_)))
    }

    /// The number, if that is all there is: a placement, or a move number without its dot.
    pub(super) fn bare_number(self) -> Option<u16> {
        match self {
            Self { from: None, to: Some(Spot::Number(number)), captures: [None, _] } => Some(number),
            _ => None,
        }
    }

    /// Whether it only takes stones, and so belongs to the move before it.
    pub(super) fn only_captures(self) -> bool {
        self.to.is_none()
    }

    /// Whether it brings a stone from the hand.
    pub(super) fn places(self) -> bool {
        self.from.is_none() && self.to.is_some()
    }

    /// The move without its captures, unless they are all of it.
    pub(super) fn step(self) -> Self {
        if self.only_captures() { self } else { Self { captures: [None; 2], ..self } }
    }

    /// This move and the `next`, if that only adds captures to it.
    pub(super) fn joined(mut self, next: Self) -> Option<Self> {
        let mut free = self.captures.iter_mut().filter(|slot| slot.is_none());
        for spot in next.captures.into_iter().flatten() {
            *free.next()? = Some(spot);
        }
        next.only_captures().then_some(self)
    }

    pub(super) fn read(self, rules: Rules) -> Result<Move, String> {
        let point = |spot: Option<Spot>| spot.map(|spot| spot.point(rules)).transpose();
        let (from, to) = (point(self.from)?, point(self.to)?);
        Ok(Move { from, to, captures: [point(self.captures[0])?, point(self.captures[1])?] })
    }
}

/// Where a stone goes `from` a spot, if `text` says so. Before a `(ring,point)` a dash alone means a capture.
fn destination(from: Spot, text: &str) -> Option<(Spot, &str)> {
    let sign = text.trim_start();
    let found = match (from, sign.strip_prefix("->"), sign.strip_prefix('-')) {
        (_, Some(rest), _) | (Spot::Name(_) | Spot::Number(_), _, Some(rest)) => Spot::find(rest.trim_start()),
        (Spot::Name(_), ..) => Spot::find(text),
        _ => None,
    };
    found.filter(|(to, _)| std::mem::discriminant(to) == std::mem::discriminant(&from))
}

/// The stone that `text` takes: `xa1`, `/xa1`, `-/xa1` or `-(3,6)`.
fn capture(text: &str) -> Option<(Spot, &str)> {
    let text = text.trim_start();
    if text.starts_with("-(") {
        return Spot::find(&text[1..]);
    }
    let cross = text.strip_prefix("-/").or(text.strip_prefix('/')).unwrap_or(text);
    Spot::find(cross.strip_prefix(['x', 'X'])?.trim_start())
}

impl fmt::Display for Spot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Name([file, rank]) => write!(f, "{}{}", char::from(file), char::from(rank)),
            Self::Number(number) => write!(f, "{number}"),
            Self::Ring(ring, point) => write!(f, "({ring},{point})"),
        }
    }
}

impl fmt::Display for Written {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let old = self.spots().any(|spot| matches!(spot, Spot::Ring(..)));
        let (dash, cross) = if old { ("->", "-") } else { ("-", "x") };
        self.from.iter().try_for_each(|from| write!(f, "{from}{dash}"))?;
        self.to.iter().try_for_each(|to| write!(f, "{to}"))?;
        self.captures.iter().flatten().try_for_each(|spot| write!(f, "{cross}{spot}"))
    }
}
