//! The layers in which stones are still being placed. They claim only what one strategy of ours can reach.
//!
//! We prefer a move to a position that is claimed already, and else a safe move that leaves few replies. That keeps a
//! few positions in every hundred thousand.

use std::collections::btree_map::{BTreeMap, Entry};
use std::io::{self, Write};

use morris_db::storage::Directory;
use morris_game::{PointSet, Position, Rules, Side, Table};

use crate::error::Error;
use crate::format::{Row, Turn, Writer};
use crate::safety::{Locator, Safety};

/// A position as a certificate sees it, and the least of its images. Claims sort by their rows.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Claim {
    turn: Turn,
    ours: PointSet,
    theirs: PointSet,
}

impl Claim {
    fn new(turn: Turn, position: &Position) -> Self {
        let we = if turn == Turn::Ours { position.to_move() } else { !position.to_move() };
        let (ours, theirs) = (position.stones(we), position.stones(!we));
        let symmetries = position.rules().board().symmetries();
        let images = symmetries.iter().map(|image| Self { turn, ours: image.apply(ours), theirs: image.apply(theirs) });
        images.min().expect("the identity is a symmetry")
    }
}

/// The claims with one number of unplaced stones, each with a position of the game that it stands for.
#[derive(Default)]
pub(crate) struct Layer(BTreeMap<Claim, Position>);

/// The layers from the start of the game to its last placement.
pub(crate) fn layers(directory: &Directory, rules: Rules, locator: &Locator) -> Result<Vec<Layer>, Error> {
    let start = Position::start(rules);
    let mut layers = vec![Layer([Turn::Ours, Turn::Theirs].map(|turn| (Claim::new(turn, &start), start)).into())];
    for last in 0..usize::from(2 * rules.stones(Side::White)) - 1 {
        let mut strategy = Strategy { directory, locator, tables: BTreeMap::new(), next: Layer::default() };
        for (claim, position) in &layers[last].0 {
            match claim.turn {
                Turn::Ours => strategy.add_our_move(position)?,
                Turn::Theirs => strategy.add_their_moves(position),
            }
        }
        layers.push(strategy.next);
    }
    Ok(layers)
}

/// Finds the layer that follows another.
struct Strategy<'a> {
    directory: &'a Directory,
    locator: &'a Locator,
    /// The tables with their turn that have been needed so far.
    tables: BTreeMap<Table, Safety>,
    next: Layer,
}

impl Strategy<'_> {
    fn add_their_moves(&mut self, position: &Position) {
        for (_, next) in position.successors() {
            self.next.0.insert(Claim::new(Turn::Ours, &next), next);
        }
    }

    fn add_our_move(&mut self, position: &Position) -> Result<(), Error> {
        let mut safe = Vec::new();
        for (_, next) in position.successors() {
            if self.is_safe(&next)? {
                let claim = Claim::new(Turn::Theirs, &next);
                if self.next.0.contains_key(&claim) {
                    return Ok(());
                }
                safe.push((claim, next));
            }
        }
        let chosen = safe.into_iter().min_by_key(|(claim, next)| (next.perft(1), *claim));
        let (claim, next) = chosen.ok_or(Error::Inconsistent(*position))?;
        self.next.0.insert(claim, next);
        Ok(())
    }

    /// Whether we do not lose a position with their turn.
    fn is_safe(&mut self, position: &Position) -> Result<bool, Error> {
        let (table, they) = (position.table(), position.to_move());
        if table.is_lost() {
            return Ok(true);
        }
        let safety = match self.tables.entry(table) {
            Entry::Occupied(entry) => entry.into_mut(),
            Entry::Vacant(entry) => entry.insert(Safety::load(self.directory, position.rules(), table, Turn::Theirs)?),
        };
        let (ours, theirs) = (position.stones(!they), position.stones(they));
        Ok(safety.is_safe(self.locator.place(self.locator.class(ours | theirs), ours, theirs)))
    }
}

impl Layer {
    pub(crate) fn write(&self, rules: Rules, writer: &mut Writer<impl Write>) -> io::Result<()> {
        let claims: Vec<&Claim> = self.0.keys().collect();
        for claims in claims.chunk_by(|a, b| (a.turn, a.ours) == (b.turn, b.ours)) {
            let Claim { turn, ours, .. } = *claims[0];
            let mut row = Row::new(turn, ours);
            // The checker may look a position up under any symmetry that keeps our stones.
            for symmetry in rules.board().symmetries().iter().filter(|symmetry| symmetry.apply(ours) == ours) {
                claims.iter().for_each(|claim| row.claim(symmetry.apply(claim.theirs)));
            }
            writer.row(&row)?;
        }
        writer.end_layer()
    }
}
