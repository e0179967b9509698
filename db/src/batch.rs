//! Millions of positions that wait to be looked up together, in little memory.

use std::collections::HashMap;
use std::num::NonZeroU16;

use foldhash::fast::FixedState;
use morris_game::{MoveMemory, PointSet, Position, Rules, Setup, Side, Table, Value};

use crate::database::Database;
use crate::error::Error;

/// The most positions that are unpacked at once. They are many times the blocks of any table.
const SHARE: usize = 1 << 17;

/// Positions that are gathered one by one, and then looked up as by [`Database::values`].
///
/// Most take eight bytes each, before and after the look-up. So a stream can be answered in batches that are large
/// enough to decode each block only once.
///
/// ```no_run
/// # let db = morris_db::Database::open("tables")?;
/// let start = morris_game::Position::start(Default::default());
/// let mut batch = morris_db::Batch::new(start.rules());
/// for (_, next) in start.successors() {
///     batch.push(next);
/// }
/// for value in batch.values(&db) {
///     println!("{}", value?);
/// }
/// # Ok::<(), morris_db::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Batch {
    rules: Rules,
    /// The positions that are told by their stones, hands and turn alone.
    packed: Vec<Entry>,
    groups: Vec<Group>,
    /// The group of each table and turn.
    group_ids: HashMap<(Table, Side), GroupId, FixedState>,
    /// The rest, and the place of each among all.
    whole: Vec<Position>,
    places_of_whole: Vec<usize>,
}

/// What some packed positions have in common.
#[derive(Clone, Debug)]
struct Group {
    table: Table,
    hands: [u8; 2],
    to_move: Side,
    size: usize,
}

/// A place in the list of groups, from 1, so that an [`Entry`] needs no room for a tag.
#[derive(Clone, Copy, Debug)]
struct GroupId(NonZeroU16);

#[derive(Clone, Copy, Debug)]
enum Entry {
    Asked { group: GroupId, stones: [[u8; 3]; 2] },
    Answered(Value),
}

impl GroupId {
    fn new(place: usize) -> Self {
        let id = u16::try_from(place + 1).ok().and_then(NonZeroU16::new);
        Self(id.expect("a game has fewer than 2^15 tables"))
    }

    fn place(self) -> usize {
        usize::from(self.0.get()) - 1
    }
}

impl Batch {
    /// An empty batch. It takes positions of any game, and packs those of this one.
    pub fn new(rules: Rules) -> Self {
        Self {
            rules,
            packed: Vec::new(),
            groups: Vec::new(),
            group_ids: HashMap::default(),
            whole: Vec::new(),
            places_of_whole: Vec::new(),
        }
    }

    /// Adds a position.
    pub fn push(&mut self, position: Position) {
        let Setup { stones, hands, to_move, pending } = position.setup();
        let is_plain = position.rules() == self.rules && pending == 0 && position.memory() == MoveMemory::default();
        let group = if is_plain { self.group(position.table(), hands, to_move) } else { None };
        let Some(group) = group else {
            self.places_of_whole.push(self.count());
            self.whole.push(position);
            return;
        };
        self.groups[group.place()].size += 1;
        self.packed.push(Entry::Asked { group, stones: stones.map(pack) });
    }

    /// The group of a table and turn, which is made if it is new. A table that the game lacks has none.
    fn group(&mut self, table: Table, hands: [u8; 2], to_move: Side) -> Option<GroupId> {
        if let Some(&known) = self.group_ids.get(&(table, to_move)) {
            return Some(known);
        }
        if !self.rules.has_table(table) {
            return None;
        }
        let id = GroupId::new(self.groups.len());
        self.groups.push(Group { table, hands, to_move, size: 0 });
        self.group_ids.insert((table, to_move), id);
        Some(id)
    }

    fn count(&self) -> usize {
        self.packed.len() + self.whole.len()
    }

    /// About the memory that the positions and their values take. A look-up needs some 40 MB more.
    pub fn bytes(&self) -> usize {
        let each_whole = size_of::<Position>() + size_of::<usize>() + size_of::<Result<Value, Error>>();
        self.packed.len() * size_of::<Entry>() + self.whole.len() * each_whole
    }

    /// The value of each position, or its own error, in the order in which they were added.
    pub fn values(mut self, database: &Database) -> impl Iterator<Item = Result<Value, Error>> {
        for share in self.shares() {
            self.answer(&share, database);
        }
        let look_up = |positions| database.values_among(positions, self.count());
        let values_of_whole: Vec<_> = self.whole.chunks(SHARE).flat_map(look_up).collect();
        let mut whole = std::mem::take(&mut self.places_of_whole).into_iter().zip(values_of_whole).peekable();
        let mut packed = std::mem::take(&mut self.packed).into_iter();
        (0..).map_while(move |place| {
            if let Some((_, value)) = whole.next_if(|(wanted, _)| *wanted == place) {
                return Some(value);
            }
            Some(match packed.next()? {
                Entry::Answered(value) => Ok(value),
                // An error is too large to keep, so it is met again.
                Entry::Asked { group, stones } => database.value(&self.unpack(group, stones)),
            })
        })
    }

    /// Divides the groups into shares of neighbouring tables. Each says of every group whether it belongs.
    fn shares(&self) -> Vec<Vec<bool>> {
        let mut by_table: Vec<usize> = (0..self.groups.len()).collect();
        by_table.sort_unstable_by_key(|&group| self.groups[group].table);
        let mut shares: Vec<Vec<bool>> = Vec::new();
        let mut room = 0;
        for group in by_table {
            let size = self.groups[group].size;
            if size > room {
                shares.push(vec![false; self.groups.len()]);
                room = SHARE;
            }
            room = room.saturating_sub(size);
            shares.last_mut().expect("the first group begins a share")[group] = true;
        }
        shares
    }

    /// Puts their values in the place of a share's positions.
    fn answer(&mut self, share: &[bool], database: &Database) {
        let mut places = Vec::new();
        let mut positions = Vec::new();
        for place in 0..self.packed.len() {
            if let Entry::Asked { group, stones } = self.packed[place]
                && share[group.place()]
            {
                places.push(place);
                positions.push(self.unpack(group, stones));
            }
            if positions.len() == SHARE || place + 1 == self.packed.len() {
                let values = database.values_among(&positions, self.count());
                for (place, value) in places.drain(..).zip(values) {
                    if let Ok(value) = value {
                        self.packed[place] = Entry::Answered(value);
                    }
                }
                positions.clear();
            }
        }
    }

    fn unpack(&self, group: GroupId, stones: [[u8; 3]; 2]) -> Position {
        let Group { hands, to_move, .. } = self.groups[group.place()];
        let stones = stones.map(|[low, middle, high]| PointSet::from_bits(u32::from_le_bytes([low, middle, high, 0])));
        Position::new(self.rules, Setup { stones, hands, to_move, pending: 0 }).expect("it was a position when packed")
    }
}

/// A board has at most 24 points.
fn pack(stones: PointSet) -> [u8; 3] {
    let [low, middle, high, _] = stones.bits().to_le_bytes();
    [low, middle, high]
}
