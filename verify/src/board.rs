//! Points, links, lines and symmetries.

use morris_game::Shape;

use crate::set::{Set, Union, members};

/// A line and one of its points.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Spot {
    pub(crate) line: Set,
    pub(crate) point: usize,
}

impl Spot {
    /// The line's two other points.
    pub(crate) fn others(self) -> Set {
        self.line & !(1 << self.point)
    }

    /// The same, as the lower point and the higher.
    pub(crate) fn other_points(self) -> [usize; 2] {
        [self.others().trailing_zeros() as usize, self.others().ilog2() as usize]
    }
}

/// A set of spots: bit `i` stands for spot `i` of [`Board::spots`].
pub(crate) type Spots = u64;

pub(crate) struct Symmetry {
    /// Its place among [`Board::symmetries`].
    pub(crate) number: usize,
    /// Where each point goes.
    pub(crate) points: Vec<usize>,
    /// Where each point comes from.
    pub(crate) origins: Vec<usize>,
    /// Where each spot goes.
    spots: Vec<usize>,
    sets: Union<Set>,
}

impl Symmetry {
    /// `None` if moving the points in this way does not keep the lines.
    fn new(number: usize, points: Vec<usize>, spots: &[Spot]) -> Option<Self> {
        let sets = Union::new(|point| points.get(point).map_or(0, |image| 1 << image));
        let origin = |image: usize| points.iter().position(|&other| other == image);
        let origins = (0..points.len()).map(origin).collect::<Option<_>>()?;
        let images = spots.iter().map(|spot| Spot { line: sets.of(spot.line), point: points[spot.point] });
        let spots = images.map(|image| spots.iter().position(|&spot| spot == image)).collect::<Option<_>>()?;
        Some(Self { number, points, origins, spots, sets })
    }

    pub(crate) fn image(&self, set: Set) -> Set {
        self.sets.of(set)
    }

    pub(crate) fn image_of_spots(&self, spots: Spots) -> Spots {
        members(spots).map(|spot| 1 << self.spots[spot]).sum()
    }
}

pub(crate) struct Board {
    /// The names of the points, by number.
    pub(crate) names: Vec<&'static str>,
    /// For each point, those that it is linked to.
    pub(crate) neighbours: Vec<Set>,
    /// The sets of three that make a mill, in numeric order.
    pub(crate) lines: Vec<Set>,
    /// Each line's three spots in turn, from its lowest point.
    pub(crate) spots: Vec<Spot>,
    /// The spots at a set's points.
    pub(crate) spots_at: Union<Spots>,
    /// The spots that have one of a set's points among their [others](Spot::others).
    pub(crate) spots_beside: Union<Spots>,
    /// The first is the identity.
    pub(crate) symmetries: Vec<Symmetry>,
    /// For two symmetries, the number of the one that undoes the first and then does the second.
    quotients: Vec<Vec<usize>>,
}

impl Board {
    /// `None` for a shape that this crate has not been taught.
    pub(crate) fn new(shape: Shape, diagonals: bool) -> Option<Self> {
        // The points, a ring at a time; the paths across the rings; the diagonals.
        let (points, across, corners) = match shape {
            Shape::ThreeRings => (
                "b6 d6 f6 f4 f2 d2 b2 b4  c5 d5 e5 e4 e3 d3 c3 c4  a7 d7 g7 g4 g1 d1 a1 a4",
                "d7 d6 d5, g4 f4 e4, d1 d2 d3, a4 b4 c4",
                "a7 b6 c5, g7 f6 e5, g1 f2 e3, a1 b2 c3",
            ),
            Shape::TwoRings => ("b4 c4 d4 d3 d2 c2 b2 b3  a5 c5 e5 e3 e1 c1 a1 a3", "c5 c4, e3 d3, c1 c2, a3 b3", ""),
            Shape::Square => ("a3 b3 c3 c2 c1 b1 a1 a2  b2", "b3 b2 b1, a2 b2 c2", "a3 b2 c1, a1 b2 c3"),
            _ => return None,
        };
        let names: Vec<&str> = points.split_whitespace().collect();
        let rings = names.len() / 8;

        let side = |ring: usize, corner: usize| (corner..corner + 3).map(|i| 8 * ring + i % 8).collect();
        let mut paths: Vec<Vec<usize>> = (0..rings).flat_map(|ring| [0, 2, 4, 6].map(|i| side(ring, i))).collect();
        for path in across.split(',').chain(corners.split_terminator(',').filter(|_| diagonals)) {
            let points = path.split_whitespace().map(|name| names.iter().position(|&known| known == name));
            paths.push(points.collect::<Option<_>>()?);
        }

        let mut neighbours = vec![0; names.len()];
        for link in paths.iter().flat_map(|path| path.windows(2)) {
            neighbours[link[0]] |= 1 << link[1];
            neighbours[link[1]] |= 1 << link[0];
        }

        let triples = paths.iter().filter(|path| path.len() == 3);
        let mut lines: Vec<Set> = triples.map(|path| path.iter().map(|&point| 1 << point).sum()).collect();
        lines.sort_unstable();
        let spots = Vec::from_iter(lines.iter().flat_map(|&line| members(line).map(move |point| Spot { line, point })));
        let spots_with = |points_of: fn(Spot) -> Set| {
            let has = |spot: usize, point: usize| points_of(spots[spot]) & 1 << point != 0;
            Union::new(|point| (0..spots.len()).filter(|&spot| has(spot, point)).map(|spot| 1 << spot).sum())
        };
        let (spots_at, spots_beside) = (spots_with(|spot| 1 << spot.point), spots_with(Spot::others));

        let motions = rigid_motions(names.len()).into_iter().enumerate();
        let symmetries = motions.map(|(number, points)| Symmetry::new(number, points, &spots));
        let symmetries: Vec<Symmetry> = symmetries.collect::<Option<_>>()?;
        let quotient = |undone: &Symmetry, done: &Symmetry| {
            let points = Vec::from_iter(undone.origins.iter().map(|&origin| done.points[origin]));
            symmetries.iter().position(|symmetry| symmetry.points == points)
        };
        let quotients = symmetries.iter().map(|undone| symmetries.iter().map(|done| quotient(undone, done)).collect());
        let quotients = quotients.collect::<Option<_>>()?;
        Some(Self { names, neighbours, lines, spots, spots_at, spots_beside, symmetries, quotients })
    }

    /// The symmetry that undoes `undone`, and then does `done`.
    pub(crate) fn quotient(&self, undone: &Symmetry, done: &Symmetry) -> &Symmetry {
        &self.symmetries[self.quotients[undone.number][done.number]]
    }

    pub(crate) fn inverse(&self, symmetry: &Symmetry) -> &Symmetry {
        self.quotient(symmetry, &self.symmetries[0])
    }

    /// Every point.
    pub(crate) fn all(&self) -> Set {
        (1 << self.names.len()) - 1
    }

    /// The lines that `stones` fill.
    pub(crate) fn mills(&self, stones: Set) -> impl Iterator<Item = Set> {
        self.lines.iter().copied().filter(move |&line| stones & line == line)
    }

    /// The spots whose two other points `stones` hold.
    pub(crate) fn spots_between(&self, stones: Set) -> Spots {
        let every_spot: Spots = (1 << self.spots.len()) - 1;
        every_spot & !self.spots_beside.of(self.all() & !stones)
    }
}

/// For each symmetry, where each point goes.
fn rigid_motions(points: usize) -> Vec<Vec<usize>> {
    // Where each ring goes: it stays, or the innermost and the outermost change places.
    let exchanges: &[&[usize]] = match points {
        24 => &[&[0, 1, 2], &[0, 2, 1]],
        16 => &[&[0, 1], &[1, 0]],
        _ => &[&[0]],
    };
    let mut motions = Vec::new();
    for rings in exchanges {
        for reflect in [false, true] {
            for turn in [0, 2, 4, 6] {
                let around = |place: usize| (turn + if reflect { 8 - place } else { place }) % 8;
                // A point that is on no ring is the centre, which stays.
                let goes_to = |point: usize| rings.get(point / 8).map_or(point, |ring| 8 * ring + around(point % 8));
                motions.push((0..points).map(goes_to).collect());
            }
        }
    }
    motions
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    /// The whole proof leans on this: a symmetry cannot change a position's value.
    #[test]
    fn symmetries_keep_links_and_lines() {
        for (shape, diagonals, links, lines, symmetries) in [
            (Shape::ThreeRings, false, 32, 16, 16),
            (Shape::ThreeRings, true, 40, 20, 16),
            (Shape::TwoRings, false, 20, 8, 16),
            (Shape::Square, false, 12, 6, 8),
            (Shape::Square, true, 16, 8, 8),
        ] {
            let board = Board::new(shape, diagonals).unwrap();
            assert_eq!(board.neighbours.iter().map(|set| set.count_ones()).sum::<u32>(), 2 * links);
            let distinct = BTreeSet::from_iter(board.symmetries.iter().map(|symmetry| &symmetry.points));
            assert_eq!((board.lines.len(), distinct.len()), (lines, symmetries));
            for symmetry in &board.symmetries {
                assert_eq!(symmetry.image(board.all()), board.all());
                assert!(board.lines.iter().all(|&line| board.lines.contains(&symmetry.image(line))));
                for (point, &neighbours) in board.neighbours.iter().enumerate() {
                    assert_eq!(symmetry.image(neighbours), board.neighbours[symmetry.points[point]]);
                }
            }
        }
    }
}
