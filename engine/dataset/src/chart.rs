//! A count as a picture: for each table, a bar of its wins, draws and losses.

use std::fmt;

use crate::count::{Count, Grid};

/// The size of a table's cell, and of the bar in it.
const CELL: (usize, usize) = (92, 52);
const BAR: (f64, usize) = (80.0, 22);
/// The room for the labels, on the left of a grid and above it.
const LABELS: (usize, usize) = (64, 68);
const LEGEND_HEIGHT: usize = 56;
const LEAST_WIDTH: usize = 440;
/// These stay apart for readers who are colour-blind, and in black and white.
const RESULTS: [(&str, &str); 3] = [("wins", "#0072b2"), ("draws", "#d9d9d9"), ("loses", "#e69f00")];

impl Count {
    /// Its [grids](Self::grids) as an SVG image, one below the other.
    pub fn svg(&self) -> String {
        Chart { count: self, grids: self.grids() }.to_string()
    }
}

struct Chart<'a> {
    count: &'a Count,
    grids: Vec<Grid>,
}

impl fmt::Display for Chart<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let width = self.grids.iter().map(|grid| LABELS.0 + CELL.0 * grid.waiters.len()).fold(LEAST_WIDTH, usize::max);
        let height = LEGEND_HEIGHT + self.grids.iter().map(height_of).sum::<usize>();
        write!(f, r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" width="{width}" "#)?;
        writeln!(f, r#"height="{height}" font-family="sans-serif" font-size="13" role="img">"#)?;
        // The text of rules has no character that means anything in XML.
        let title = format!("{}: how often the side to move", self.count.rules);
        writeln!(f, r#"<title>{title} wins, draws and loses</title><rect width="100%" height="100%" fill="white"/>"#)?;
        writeln!(f, r#"<text x="8" y="20">{title}</text>"#)?;
        for (x, (result, colour)) in (8..).step_by(76).zip(RESULTS) {
            write!(f, r#"<rect x="{x}" y="30" width="14" height="14" fill="{colour}"/>"#)?;
            writeln!(f, r#"<text x="{}" y="42">{result}</text>"#, x + 19)?;
        }
        let mut top = LEGEND_HEIGHT;
        for grid in &self.grids {
            writeln!(f, r#"<g transform="translate(0 {top})">"#)?;
            draw_grid(f, grid)?;
            writeln!(f, "</g>")?;
            top += height_of(grid);
        }
        f.write_str("</svg>")
    }
}

fn height_of(grid: &Grid) -> usize {
    LABELS.1 + CELL.1 * grid.movers.len()
}

fn draw_grid(f: &mut fmt::Formatter<'_>, grid: &Grid) -> fmt::Result {
    writeln!(f, r#"<text x="8" y="18" font-weight="bold">{}</text>"#, grid.title())?;
    writeln!(f, r#"<text x="8" y="58">mover</text><text x="{}" y="40">waiter's stones</text>"#, LABELS.0)?;
    let columns = || (LABELS.0..).step_by(CELL.0).zip(&grid.waiters);
    for (x, waiter) in columns() {
        writeln!(f, r#"<text x="{}" y="58" text-anchor="middle">{waiter}</text>"#, x as f64 + BAR.0 / 2.0)?;
    }
    for (y, &mover) in (LABELS.1..).step_by(CELL.1).zip(&grid.movers) {
        writeln!(f, r#"<text x="26" y="{}" text-anchor="middle">{mover}</text>"#, y + 16)?;
        for (x, &waiter) in columns() {
            grid.shares(mover, waiter).into_iter().try_for_each(|shares| draw_bar(f, (x as f64, y), shares))?;
        }
    }
    Ok(())
}

fn draw_bar(f: &mut fmt::Formatter<'_>, (x, y): (f64, usize), shares: [f64; 3]) -> fmt::Result {
    let mut left = x;
    for (share, (_, colour)) in shares.into_iter().zip(RESULTS) {
        write!(f, r#"<rect x="{left:.1}" y="{y}" width="{:.1}" height="{}" fill="{colour}"/>"#, share * BAR.0, BAR.1)?;
        left += share * BAR.0;
    }
    let [wins, draws, losses] = shares.map(|share| 100.0 * share);
    let (middle, baseline) = (x + BAR.0 / 2.0, y + BAR.1 + 13);
    write!(f, r#"<text x="{middle}" y="{baseline}" text-anchor="middle" font-size="11" fill="dimgray">"#)?;
    writeln!(f, "{wins:.0} / {draws:.0} / {losses:.0}</text>")
}
