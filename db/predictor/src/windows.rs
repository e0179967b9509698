//! Windows: the parts of the board that a network looks at, and the patterns of stones in them.
//!
//! The windows of one **kind** are the images of one set of points under the board's symmetries. Two contents of such
//! windows are the same **pattern** if a symmetry takes one to the other. A network knows only patterns, and so what it
//! learns in one corner of the board holds in every corner.

use std::sync::OnceLock;

use fearless_simd::{Level, Simd, dispatch};
use morris_game::{Board, PointSet, Rules, Symmetry};

use crate::lanes::{Lanes, RingSums, Worths};
use crate::sample::Stones;

/// The most windows that any scale has.
pub(crate) const MOST_WINDOWS: usize = 20;

/// How much of the board a network sees at a glance. Larger windows foresee more, and have far more weights.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Scale {
    /// The sides of the rings, and the spokes. On 24 points that is 2 kB of weights.
    Lines,
    /// The rings, and two spokes side by side: 74 kB.
    Small,
    /// The rings, and three spokes side by side: 403 kB.
    Medium,
    /// Those, and half of two neighbouring rings: 1,359 kB.
    Large,
}

impl Scale {
    /// In the order of their numbers in a stored model.
    pub(crate) const ALL: [Self; 4] = [Self::Lines, Self::Small, Self::Medium, Self::Large];

    /// A window of each kind, on 24 points. A smaller board takes those of the points that it has.
    fn kinds(self) -> &'static [u32] {
        match self {
            Self::Lines => &[0x00_0007, 0x00_0700, 0x01_0101, 0x02_0202],
            Self::Small => &[0x00_00ff, 0x00_ff00, 0x03_0303],
            Self::Medium => &[0x00_00ff, 0x00_ff00, 0x07_0707, 0x0e_0e0e],
            Self::Large => &[0x00_00ff, 0x00_ff00, 0x07_0707, 0x0e_0e0e, 0x00_1f1f],
        }
    }
}

/// The pattern in each window of one position.
#[derive(Clone, Copy, Default)]
pub(crate) struct Patterns {
    numbers: [u16; MOST_WINDOWS],
    count: usize,
}

impl Patterns {
    #[inline(always)]
    pub(crate) fn iter(&self) -> impl Iterator<Item = usize> {
        self.numbers[..self.count].iter().map(|&number| usize::from(number))
    }
}

/// All the windows of one scale on one board.
///
/// A window's **content** is a number in base 3 with a digit for each point: 0 if it is empty, 1 for the mover and 2 for
/// the waiter.
pub(crate) struct Windows {
    scale: Scale,
    /// The points of each window.
    points: Vec<PointSet>,
    /// What a digit 1 on each point adds to the contents.
    worths: Worths,
    sums: Box<RingSums>,
    /// The pattern of each content, kind after kind.
    patterns: Vec<u16>,
    /// For each window, where the patterns of its kind begin.
    origins: [u32; MOST_WINDOWS],
    pattern_count: usize,
}

impl Windows {
    /// The points of the largest window.
    pub(crate) const MOST_POINTS: usize = 10;

    /// The windows on the board of `rules`. They are listed on first use, in a millisecond or two.
    pub(crate) fn of(rules: Rules, scale: Scale) -> &'static Self {
        static WINDOWS: [[OnceLock<Windows>; Scale::ALL.len()]; 3] = [const { [const { OnceLock::new() }; _] }; _];
        // Diagonals change neither points nor symmetries.
        WINDOWS[rules.shape() as usize][scale as usize].get_or_init(|| Self::list(rules.board(), scale))
    }

    fn list(board: &Board, scale: Scale) -> Self {
        let mut windows = Self {
            scale,
            points: Vec::new(),
            worths: Worths::default(),
            sums: bytemuck::zeroed_box(),
            origins: [0; _],
            patterns: Vec::new(),
            pattern_count: 0,
        };
        for &bits in scale.kinds() {
            let first = PointSet::from_bits(bits) & board.all();
            if windows.points.contains(&first) {
                continue;
            }
            let mut symmetries: Vec<&Symmetry> = board.symmetries().iter().collect();
            symmetries.sort_by_key(|symmetry| symmetry.apply(first));
            symmetries.dedup_by_key(|symmetry| symmetry.apply(first));
            for symmetry in symmetries {
                windows.add_window(first, symmetry);
            }
            windows.add_patterns(board, first);
        }
        dispatch!(Level::new(), simd => windows.sums.fill(simd, &windows.worths, board.all()));
        windows
    }

    /// Adds the image of `first`, whose digits are in the order of the points that they are images of.
    fn add_window(&mut self, first: PointSet, symmetry: &Symmetry) {
        let window = self.points.len();
        self.points.push(symmetry.apply(first));
        self.origins[window] = self.patterns.len() as u32;
        for (digit, point) in (0..).zip(first.indices()) {
            self.worths[image_of(point, symmetry)].0[window] = 3_u16.pow(digit);
        }
    }

    /// Numbers the patterns of a kind, in the order of their least contents.
    fn add_patterns(&mut self, board: &Board, first: PointSet) {
        let origin = self.patterns.len();
        for (content, least) in (0..).zip(least_contents(board, first)) {
            if least == content {
                self.patterns.push(self.pattern_count as u16);
                self.pattern_count += 1;
            } else {
                self.patterns.push(self.patterns[origin + least as usize]);
            }
        }
    }

    pub(crate) fn scale(&self) -> Scale {
        self.scale
    }

    /// The number of patterns, of all kinds together.
    pub(crate) fn pattern_count(&self) -> usize {
        self.pattern_count
    }

    /// The points of each window.
    #[inline(always)]
    pub(crate) fn points(&self) -> &[PointSet] {
        &self.points
    }

    /// What a window's content gains when the digit of a point rises by one.
    #[inline(always)]
    pub(crate) fn worth(&self, point: usize, window: usize) -> u16 {
        self.worths[point].0[window]
    }

    /// The content of each window.
    #[inline(always)]
    pub(crate) fn contents<S: Simd>(&self, simd: S, stones: Stones) -> Lanes {
        // The waiter's stones are added twice, which makes their digit 2.
        let of_occupied = self.sums.add(simd, Lanes::default(), stones.occupied());
        self.sums.add(simd, of_occupied, stones.waiter)
    }

    /// The pattern of each content of a window.
    #[inline(always)]
    pub(crate) fn patterns(&self, window: usize) -> &[u16] {
        &self.patterns[self.origins[window] as usize..]
    }

    /// Finds the pattern in each window.
    #[inline(always)]
    pub(crate) fn look<S: Simd>(&self, simd: S, stones: Stones, found: &mut Patterns) {
        let (patterns, contents) = (self.patterns.as_slice(), self.contents(simd, stones));
        found.count = self.points.len();
        for ((number, &origin), &content) in found.numbers[..found.count].iter_mut().zip(&self.origins).zip(&contents.0)
        {
            *number = patterns[origin as usize + usize::from(content)];
        }
    }
}

fn image_of(point: usize, symmetry: &Symmetry) -> usize {
    symmetry.apply(PointSet::from_bits(1 << point)).bits().trailing_zeros() as usize
}

/// For each content of a window, the least of its images under the symmetries that keep the window in place.
fn least_contents(board: &Board, window: PointSet) -> Vec<u32> {
    let mut least: Vec<u32> = (0..3_u32.pow(window.len().into())).collect();
    for symmetry in board.symmetries()[1..].iter().filter(|symmetry| symmetry.apply(window) == window) {
        // The images of the contents of one digit, then of two, and so on.
        let mut images: Vec<u32> = vec![0];
        for point in window.indices() {
            let digit = window.indices().filter(|&other| other < image_of(point, symmetry)).count();
            let worth = 3_u32.pow(digit as u32);
            let with_digit = |value: u32| images.iter().map(|image| image + value * worth).collect::<Vec<u32>>();
            images = [0, 1, 2].map(with_digit).concat();
        }
        for (least, image) in least.iter_mut().zip(images) {
            *least = image.min(*least);
        }
    }
    least
}

#[cfg(test)]
pub(crate) mod tests {
    use super::*;

    pub(crate) fn random_stones(rules: Rules, rng: &mut fastrand::Rng) -> Stones {
        let occupied = PointSet::from_bits(rng.u32(..) | rng.u32(..) & rng.u32(..)) & rules.board().all();
        let waiter = PointSet::from_bits(rng.u32(..)) & occupied;
        Stones { mover: occupied - waiter, waiter }
    }

    pub(crate) fn patterns_of(windows: &Windows, stones: Stones) -> Vec<usize> {
        let mut patterns = Patterns::default();
        dispatch!(Level::new(), simd => windows.look(simd, stones, &mut patterns));
        patterns.iter().collect()
    }

    pub(crate) fn every_board() -> [Rules; 3] {
        ["nine", "six", "three"].map(|rules| rules.parse().unwrap())
    }

    /// The plain twin: each window's kind and the least content of any image of it in the kind's first window.
    fn plain_patterns(board: &Board, scale: Scale, stones: Stones) -> Vec<(usize, u32)> {
        let (mut seen, mut patterns) = (Vec::new(), Vec::new());
        for (kind, &bits) in scale.kinds().iter().enumerate() {
            let first = PointSet::from_bits(bits) & board.all();
            let content = |g: &Symmetry| {
                let digit = |point: usize| {
                    let point = PointSet::from_bits(1 << point);
                    u32::from(g.apply(stones.mover).contains(point))
                        + 2 * u32::from(g.apply(stones.waiter).contains(point))
                };
                (0..).zip(first.indices()).map(|(place, point)| digit(point) * 3_u32.pow(place)).sum::<u32>()
            };
            let mut images: Vec<PointSet> = board.symmetries().iter().map(|g| g.apply(first)).collect();
            images.sort();
            for window in images {
                if !seen.contains(&window) {
                    seen.push(window);
                    let onto_first = board.symmetries().iter().filter(|g| g.apply(window) == first);
                    patterns.push((kind, onto_first.map(content).min().unwrap()));
                }
            }
        }
        patterns
    }

    #[test]
    fn patterns_are_numbered_in_the_order_of_their_kinds_and_least_contents() {
        let mut rng = fastrand::Rng::with_seed(2);
        for rules in every_board() {
            for scale in Scale::ALL {
                let windows = Windows::of(rules, scale);
                let mut pairs = Vec::new();
                for _ in 0..300 {
                    let stones = random_stones(rules, &mut rng);
                    let plain = plain_patterns(rules.board(), scale, stones);
                    assert_eq!(plain.len(), windows.points().len());
                    pairs.extend(plain.into_iter().zip(patterns_of(windows, stones)));
                }
                pairs.sort_unstable();
                pairs.dedup();
                assert!(pairs.is_sorted_by(|a, b| a.0 < b.0 && a.1 < b.1), "{rules} {scale:?}");
            }
        }
    }
}
