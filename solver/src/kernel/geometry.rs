//! The board in flat arrays, and the way between a position's stones and its cell.

use morris_game::{PointSet, Rules, Symmetry};
use morris_sets::{Class, Classes, MOST_SYMMETRIES};

use super::cell::{Cell, Column};
use super::lines::Lines;
use super::links::Links;
use super::locator::Locator;
use super::points::{Points, Stones};
use crate::error::Error;
use crate::simd::isa::Isa;

/// What the kernels need to know of the rules, the board and the processor.
pub(crate) struct Geometry {
    pub(crate) rules: Rules,
    pub(crate) isa: Isa,
    /// Every point of the board.
    pub(crate) all: PointSet,
    pub(crate) links: Links,
    pub(crate) lines: Lines,
    pub(crate) symmetries: &'static [Symmetry],
    /// For each symmetry and each point, the points that come before its image.
    before_images: [[PointSet; 32]; MOST_SYMMETRIES],
    classes: Classes,
}

impl Geometry {
    /// Knows the class of every set with at most `most` points.
    pub(crate) fn new(rules: Rules, isa: Isa, most: u8) -> Result<Self, Error> {
        let board = rules.board();
        let mut before_images = [[PointSet::EMPTY; 32]; MOST_SYMMETRIES];
        for (before_image, symmetry) in before_images.iter_mut().zip(board.symmetries()) {
            for point in board.all().singles() {
                before_image[point.first_index()] = PointSet::from_bits(symmetry.apply(point).bits() - 1);
            }
        }
        Ok(Self {
            rules,
            isa,
            all: board.all(),
            links: Links::new(board),
            lines: Lines::new(rules),
            symmetries: board.symmetries(),
            before_images,
            classes: Classes::new(rules, most).map_err(|error| Error::Refused(Classes::bytes(rules), error))?,
        })
    }

    #[inline(always)]
    pub(crate) fn class(&self, occupied: PointSet) -> Class {
        self.classes.of(occupied)
    }

    /// The quickest way to the cells of many positions that all have so many stones.
    #[inline(always)]
    pub(crate) fn locator(&self, stones: u8) -> Locator<'_> {
        Locator { classes: self.classes.of_size(stones), symmetries: self.symmetries, bmi: self.isa.bmi }
    }

    /// Where some points of a set of this class are in the class's row.
    #[inline(always)]
    pub(crate) fn image(&self, class: Class, points: PointSet) -> PointSet {
        self.symmetries[class.symmetry()].apply(points)
    }

    /// For the index of each point, the points that come before its [image](Self::image).
    #[inline(always)]
    pub(crate) fn before_image(&self, class: Class) -> &[PointSet; 32] {
        self.before_image_under(class.symmetry())
    }

    /// The same for the symmetry with this number.
    #[inline(always)]
    pub(crate) fn before_image_under(&self, symmetry: usize) -> &[PointSet; 32] {
        &self.before_images[symmetry]
    }

    /// The column whose set bits are the stones `own`, in the row of `occupied`.
    #[inline(always)]
    pub(crate) fn column(&self, occupied: PointSet, own: PointSet) -> Column {
        Column(self.isa.bmi.gather(own.bits().into(), occupied.bits().into()) as u32)
    }

    /// The inverse of [`column`](Self::column).
    #[inline(always)]
    pub(crate) fn points(&self, occupied: PointSet, column: Column) -> PointSet {
        PointSet::from_bits(self.isa.bmi.scatter(column.0.into(), occupied.bits().into()) as u32)
    }

    /// Visits the two points of each move that one of `stones` can make to a point that is `empty`.
    #[inline(always)]
    pub(crate) fn each_move(&self, flies: bool, stones: PointSet, empty: PointSet, mut visit: impl FnMut(PointSet)) {
        if flies {
            for from in stones.singles() {
                for to in empty.singles() {
                    visit(from | to);
                }
            }
        } else {
            for link in self.links.slides(stones, self.all - empty) {
                visit(link);
            }
        }
    }

    /// The cell of a position in a grid.
    #[inline(always)]
    pub(crate) fn cell(&self, stones: Stones) -> Cell {
        self.locator(stones.occupied.len()).cell(stones)
    }

    /// Every cell that holds a position. Only in a symmetric row can there be more than one, and some come twice.
    pub(crate) fn copies(&self, stones: Stones) -> impl Iterator<Item = Cell> {
        let keeps_row = move |symmetry: &&Symmetry| symmetry.apply(stones.occupied) == stones.occupied;
        let copy = move |symmetry: &Symmetry| self.cell(Stones { waiter: symmetry.apply(stones.waiter), ..stones });
        self.symmetries.iter().filter(keeps_row).map(copy)
    }
}
