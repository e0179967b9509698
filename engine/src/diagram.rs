//! A position as a picture.

use std::fmt;

use morris_game::{Point, Position, Side};

/// The distance from one file or rank to the next, in the picture's units.
const STEP: u32 = 40;
/// The room for the names of the ranks on the left, and of the files below.
const LABELS: u32 = 40;
/// The room at the top and on the right.
const MARGIN: u32 = 20;
const STONE_RADIUS: u32 = 14;
/// The picture's width and height on a page, in pixels.
const SIZE: u32 = 300;

/// The board with its stones, as an SVG element that needs no style sheet and prints well in black and white.
///
/// A resting stone has a dot on it, and a marked line a dashed ring around the point of its mark.
///
/// ```
/// let start = morris_game::Position::start(Default::default());
/// assert!(morris_engine::diagram::svg(&start).starts_with("<svg "));
/// ```
pub fn svg(position: &Position) -> String {
    let last_rank = position.rules().board().points().iter().map(|point| point.rank()).max().unwrap_or(0);
    Diagram { position, last_rank }.to_string()
}

struct Diagram<'a> {
    position: &'a Position,
    last_rank: u8,
}

impl Diagram<'_> {
    fn x(&self, file: u8) -> u32 {
        LABELS + STEP * u32::from(file)
    }

    fn y(&self, rank: u8) -> u32 {
        MARGIN + STEP * u32::from(self.last_rank - rank)
    }

    fn side_length(&self) -> u32 {
        self.x(self.last_rank) + MARGIN
    }

    fn circle(&self, f: &mut fmt::Formatter<'_>, point: Point, radius: u32, paint: &str) -> fmt::Result {
        write!(f, r#"<circle cx="{}" cy="{}" r="{radius}" {paint}/>"#, self.x(point.file()), self.y(point.rank()))
    }

    fn board(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let board = self.position.rules().board();
        f.write_str(r#"<path stroke="black" stroke-width="1.5" d=""#)?;
        for &from in board.points() {
            for to in board.points_in(board.neighbours(from)).filter(|&to| from < to) {
                let (x, y) = (self.x(from.file()), self.y(from.rank()));
                write!(f, "M{x} {y}L{} {}", self.x(to.file()), self.y(to.rank()))?;
            }
        }
        f.write_str(r#""/>"#)?;
        board.points().iter().try_for_each(|&point| self.circle(f, point, 3, r#"fill="black""#))
    }

    fn labels(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(r#"<g font-family="sans-serif" font-size="13" text-anchor="middle" fill="dimgray">"#)?;
        for line in 0..=self.last_rank {
            let file = char::from(b'a' + line);
            write!(f, r#"<text x="{}" y="{}">{file}</text>"#, self.x(line), self.side_length() - 7)?;
            write!(f, r#"<text x="12" y="{}">{}</text>"#, self.y(line) + 5, line + 1)?;
        }
        f.write_str("</g>")
    }

    fn stones(&self, f: &mut fmt::Formatter<'_>, side: Side) -> fmt::Result {
        let (colour, contrast) = if side == Side::White { ("white", "black") } else { ("black", "white") };
        for point in self.position.rules().board().points_in(self.position.stones(side)) {
            self.circle(f, point, STONE_RADIUS, &format!(r#"fill="{colour}" stroke="black" stroke-width="2""#))?;
        }
        if let Some(point) = self.position.resting(side) {
            self.circle(f, point, 4, &format!(r#"fill="{contrast}""#))?;
        }
        for mark in self.position.marks(side) {
            self.circle(f, mark.point(), STONE_RADIUS + 4, r#"fill="none" stroke="black" stroke-dasharray="3""#)?;
        }
        Ok(())
    }
}

impl fmt::Display for Diagram<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let length = self.side_length();
        write!(f, r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {length} {length}" "#)?;
        // A position's text has no character that means anything in XML.
        write!(f, r#"width="{SIZE}" height="{SIZE}" role="img"><title>{}</title>"#, self.position)?;
        write!(f, r#"<rect width="{length}" height="{length}" fill="white"/>"#)?;
        self.board(f)?;
        self.labels(f)?;
        self.stones(f, Side::White)?;
        self.stones(f, Side::Black)?;
        f.write_str("</svg>")
    }
}

#[cfg(test)]
mod tests {
    use morris_game::notation::read_position;

    use super::*;

    #[test]
    fn stones_stand_on_their_points_with_rank_one_at_the_bottom() {
        let picture = svg(&read_position(Default::default(), "a1 g7").unwrap().0);
        assert!(picture.contains(r#"cx="40" cy="260" r="14" fill="white""#), "{picture}");
        assert!(picture.contains(r#"cx="280" cy="20" r="14" fill="black""#), "{picture}");
        assert_eq!([picture.matches("<circle").count(), picture.matches('L').count()], [26, 32]);
    }
}
