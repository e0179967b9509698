//! Checks a certificate that Nine Men's Morris is a draw.
//!
//! Build it with `rustc -O check.rs`, and run `check FILE`, or `check -` to read a pipe.
//! `docs/certificate.md` gives the argument and the format. There are five parts:
//!
//! 1. the board and the rules;
//! 2. the claims of a certificate;
//! 3. the three tests that make them a proof;
//! 4. reading the file;
//! 5. two devices that only save time.

use std::cell::OnceCell;
use std::collections::HashMap;
use std::convert::TryInto;
use std::io::{self, Read};
use std::process::ExitCode;
use std::{env, fs, iter, thread};

// ------------------------------------------------------------------------------------------------
// 1. The board and the rules
// ------------------------------------------------------------------------------------------------

/// A set of points: bit `i` stands for point `i`. So `&` is the intersection and `|` the union.
///
/// ```text
/// 16-------17-------18
///  |  0-----1-----2  |
///  |  |  8--9-10  |  |
/// 23--7-15    11--3-19
///  |  | 14-13-12  |  |
///  |  6-----5-----4  |
/// 22-------21-------20
/// ```
type Set = u64;

const POINTS: usize = 24;
const BOARD: Set = (1 << POINTS) - 1;

/// The lines of three. In each, the middle point is linked to the other two.
#[rustfmt::skip]
const LINES: [[usize; 3]; 16] = [
    [0, 1, 2], [2, 3, 4], [4, 5, 6], [6, 7, 0],             // the middle ring
    [8, 9, 10], [10, 11, 12], [12, 13, 14], [14, 15, 8],    // the inner ring
    [16, 17, 18], [18, 19, 20], [20, 21, 22], [22, 23, 16], // the outer ring
    [9, 1, 17], [11, 3, 19], [13, 5, 21], [15, 7, 23],      // across the rings
];

/// The set of one point.
fn only(point: usize) -> Set {
    1 << point
}

/// The members of a set, the lowest first.
fn members(mut set: Set) -> impl Iterator<Item = usize> {
    iter::from_fn(move || {
        let lowest = (set != 0).then_some(set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        lowest
    })
}

/// The board, point by point.
struct Board {
    neighbours: [Set; POINTS],
    /// Every point lies on exactly two lines.
    lines_through: [[Set; 2]; POINTS],
}

impl Board {
    fn new() -> Board {
        let mut neighbours = [0; POINTS];
        let mut lines_through: [Vec<Set>; POINTS] = Default::default();
        for [end, middle, other_end] in LINES {
            neighbours[middle] |= only(end) | only(other_end);
            neighbours[end] |= only(middle);
            neighbours[other_end] |= only(middle);
            for point in [end, middle, other_end] {
                lines_through[point].push(only(end) | only(middle) | only(other_end));
            }
        }
        let lines_through = lines_through.map(|lines| lines.try_into().expect("there are two"));
        Board { neighbours, lines_through }
    }

    /// Whether the stone on `point` stands in a mill: a line that is filled with these `stones`.
    fn is_in_mill(&self, point: usize, stones: Set) -> bool {
        let [one, another] = self.lines_through[point];
        stones & one == one || stones & another == another
    }

    /// The stones that may be taken: those outside mills, or all if there are none outside.
    fn takeable(&self, stones: Set) -> Set {
        let outside_mills = members(stones).filter(|&point| !self.is_in_mill(point, stones));
        match outside_mills.map(only).sum() {
            0 => stones,
            some => some,
        }
    }

    /// Whether there is a legal move after which `test(mover's stones, other side's stones)` holds.
    ///
    /// The mover has so many stones `in_hand`.
    fn some_move(
        &self,
        mover: Set,
        other: Set,
        in_hand: u32,
        test: impl Fn(Set, Set) -> bool,
    ) -> bool {
        // The move ends with a stone on `to`. If that closes a mill, it takes a stone.
        let arrive = |staying: Set, to: usize| {
            let moved = staying | only(to);
            if self.is_in_mill(to, moved) && other != 0 {
                members(self.takeable(other)).any(|taken| test(moved, other & !only(taken)))
            } else {
                test(moved, other)
            }
        };
        let empty = BOARD & !mover & !other;
        let stones = mover.count_ones() + in_hand;
        if stones < 3 {
            return false;
        }
        if in_hand > 0 {
            return members(empty).any(|to| arrive(mover, to));
        }
        members(mover).any(|from| {
            let reach = if stones == 3 { BOARD } else { self.neighbours[from] };
            members(reach & empty).any(|to| arrive(mover & !only(from), to))
        })
    }

    /// Whether the same holds after every legal move.
    fn every_move(
        &self,
        mover: Set,
        other: Set,
        in_hand: u32,
        test: impl Fn(Set, Set) -> bool,
    ) -> bool {
        !self.some_move(mover, other, in_hand, |mover, other| !test(mover, other))
    }
}

/// The symmetries are numbered by four bits: whether to swap the inner and the outer ring, whether
/// to reflect the board, and by how many right angles to turn it.
const SYMMETRIES: usize = 16;

/// The image of a set under a symmetry.
fn image(symmetry: usize, set: Set) -> Set {
    let (swaps, reflects, turns) = (symmetry & 8 != 0, symmetry & 4 != 0, symmetry % 4);
    let of_point = |point: usize| {
        let (ring, place) = (point / 8, point % 8);
        let ring = if swaps { [0, 2, 1][ring] } else { ring };
        let place = if reflects { 8 - place } else { place };
        only(8 * ring + (place + 2 * turns) % 8)
    };
    members(set).map(of_point).sum()
}

/// Two sets are images of each other exactly if they have the same least image.
fn least_image(set: Set) -> Set {
    (0..SYMMETRIES).map(|symmetry| image(symmetry, set)).fold(set, Set::min)
}

// ------------------------------------------------------------------------------------------------
// 2. The claims
// ------------------------------------------------------------------------------------------------

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Turn {
    Ours,
    Theirs,
}

/// The claims that share the turn and our stones.
///
/// Their stones are a set of the remaining points. Write that set as a binary number, and cut out
/// the digits where our stones stand. What is left is the *number* of the claim.
struct Row {
    turn: Turn,
    ours: Set,
    /// Bit `k % 64` of word `k / 64` is set if number `k` is claimed.
    words: Vec<u64>,
}

impl Row {
    fn has_number(&self, number: u64) -> bool {
        self.words[number as usize / 64] >> (number % 64) & 1 == 1
    }

    /// Their stones in each claim.
    fn claims(&self) -> impl Iterator<Item = Set> + '_ {
        let remaining: Vec<usize> = members(BOARD & !self.ours).collect();
        let stones_of = SetMap::new(|digit| remaining.get(digit).copied().map_or(0, only));
        let words = self.words.iter().enumerate();
        let numbers = words.flat_map(|(at, &word)| members(word).map(move |bit| 64 * at + bit));
        numbers.map(move |number| stones_of.apply(number as u64))
    }
}

/// The claims that share a number of unplaced stones.
struct Layer {
    rows: Vec<Row>,
    /// The place of a row in that list, by its turn and the least image of our stones.
    directory: HashMap<(Turn, Set), usize>,
}

/// The way into a layer for one turn and one set of our stones.
struct Lookup<'a> {
    /// A row with an image of our stones, if there is one, and the map that takes their stones to
    /// the number of the same image of those.
    found: Option<(&'a Row, SetMap)>,
}

impl<'a> Lookup<'a> {
    fn new(layer: &'a Layer, turn: Turn, ours: Set) -> Lookup<'a> {
        let Some(&place) = layer.directory.get(&(turn, least_image(ours))) else {
            return Lookup { found: None };
        };
        let row = &layer.rows[place];
        let symmetry = (0..SYMMETRIES).find(|&symmetry| image(symmetry, ours) == row.ours);
        let symmetry = symmetry.expect("the two sets have the same least image");
        let number_of = SetMap::new(|point| {
            let lower_points = image(symmetry, only(point)) - 1;
            1 << (lower_points & !row.ours).count_ones()
        });
        Lookup { found: Some((row, number_of)) }
    }

    /// If this says yes, then an image of the position with these stones of theirs is claimed.
    fn is_claimed(&self, theirs: Set) -> bool {
        let Some((row, number_of)) = &self.found else { return false };
        row.has_number(number_of.apply(theirs))
    }
}

// ------------------------------------------------------------------------------------------------
// 3. The three tests
// ------------------------------------------------------------------------------------------------

/// Tests 1 and 2, for one row: in each claim some move of ours, or every move of theirs, leads to a
/// claim of the `next` layer.
fn check_row(board: &Board, row: &Row, unplaced: u32, next: &Layer) -> Result<(), String> {
    let (ours, in_hand) = (row.ours, unplaced.div_ceil(2));
    let (whose, next_turn) = match row.turn {
        Turn::Ours => ("our", Turn::Theirs),
        Turn::Theirs => ("their", Turn::Ours),
    };
    let lookups = Lookups::new(next, next_turn, ours);
    let is_claimed = |ours: Set, theirs: Set| lookups.get(ours).is_claimed(theirs);
    for theirs in row.claims() {
        let holds = match row.turn {
            Turn::Ours => board.some_move(ours, theirs, in_hand, is_claimed),
            Turn::Theirs => {
                board.every_move(theirs, ours, in_hand, |theirs, ours| is_claimed(ours, theirs))
            }
        };
        if !holds {
            let stones = format!("ours {ours:06x}, theirs {theirs:06x}");
            return Err(format!("a claim fails: {stones}, {unplaced} unplaced, {whose} turn"));
        }
    }
    Ok(())
}

/// The same for every row of a layer. The threads take the rows in turn.
fn check_layer(layer: &Layer, unplaced: u32, next: &Layer) -> Result<(), String> {
    let threads = thread::available_parallelism().map_or(1, usize::from);
    let board = Board::new();
    let check_share = &|first: usize| {
        let mut rows = layer.rows.iter().skip(first).step_by(threads);
        rows.try_for_each(|row| check_row(&board, row, unplaced, next))
    };
    thread::scope(|scope| {
        let start = |first: usize| scope.spawn(move || check_share(first));
        let shares: Vec<_> = (0..threads).map(start).collect();
        shares.into_iter().try_for_each(|share| share.join().expect("no thread panics"))
    })
}

/// Gives the number of stones a side with which the game is proved a draw.
fn check(input: impl Read) -> Result<u32, String> {
    let mut file = Reader { input, checksum: FIRST_CHECKSUM };
    let stones = file.heading()?;

    // With no stone left to place, a move stays in its layer. Otherwise it leads to the one before.
    let mut layer = file.layer()?;
    check_layer(&layer, 0, &layer)?;
    for unplaced in 1..=2 * stones {
        let next = layer;
        layer = file.layer()?;
        check_layer(&layer, unplaced, &next)?;
    }

    // Test 3: the empty board is claimed with either turn.
    let claims_start = |turn: Turn| Lookup::new(&layer, turn, 0).is_claimed(0);
    if !claims_start(Turn::Ours) || !claims_start(Turn::Theirs) {
        return Err("it does not claim the start for both sides".into());
    }
    file.end()?;
    Ok(stones)
}

fn main() -> ExitCode {
    let verdict = match &env::args_os().collect::<Vec<_>>()[..] {
        [_, path] if path == "-" => check(io::stdin().lock()),
        [_, path] => fs::File::open(path).map_err(|error| error.to_string()).and_then(check),
        _ => Err("give the name of one certificate, or - to read a pipe".into()),
    };
    match verdict {
        Ok(9) => println!("Proved: Nine Men's Morris is a draw."),
        Ok(n) => println!("Proved: with {n} stones a side in place of nine, the game is a draw."),
        Err(reason) => {
            eprintln!("Not proved: {reason}");
            return ExitCode::FAILURE;
        }
    }
    ExitCode::SUCCESS
}

// ------------------------------------------------------------------------------------------------
// 4. Reading the file. A fault here could only give other claims, which must pass the same tests.
// ------------------------------------------------------------------------------------------------

/// The constants of the hash FNV-1a. The proof does not need that checksum. It tells of damage that
/// happens to leave a valid proof.
const FIRST_CHECKSUM: u64 = 0xcbf29ce484222325;
const CHECKSUM_FACTOR: u64 = 0x100000001b3;

struct Reader<R> {
    input: R,
    checksum: u64,
}

impl<R: Read> Reader<R> {
    fn bytes(&mut self, count: usize) -> Result<Vec<u8>, String> {
        let mut bytes = vec![0; count];
        self.input.read_exact(&mut bytes).map_err(|error| format!("it is cut short: {error}"))?;
        for &byte in &bytes {
            self.checksum = (self.checksum ^ u64::from(byte)).wrapping_mul(CHECKSUM_FACTOR);
        }
        Ok(bytes)
    }

    /// Gives the stones a side.
    fn heading(&mut self) -> Result<u32, String> {
        match self.bytes(6)?[..] {
            [b'D', b'R', b'A', b'W', b'1', stones @ 3..=9] => Ok(stones.into()),
            _ => Err("it is not a certificate".into()),
        }
    }

    fn layer(&mut self) -> Result<Layer, String> {
        let mut layer = Layer { rows: Vec::new(), directory: HashMap::new() };
        loop {
            let (turn, ours) = match self.bytes(4)?[..] {
                [b'U', a, b, c] => (Turn::Ours, little_endian(&[a, b, c])),
                [b'T', a, b, c] => (Turn::Theirs, little_endian(&[a, b, c])),
                [b'E', 0, 0, 0] => return Ok(layer),
                _ => return Err("a row has no proper heading".into()),
            };
            let numbers: usize = 1 << (BOARD & !ours).count_ones();
            let words = self.bytes(numbers.div_ceil(8))?.chunks(8).map(little_endian).collect();
            layer.directory.insert((turn, least_image(ours)), layer.rows.len());
            layer.rows.push(Row { turn, ours, words });
        }
    }

    fn end(self) -> Result<(), String> {
        let mut rest = Vec::new();
        self.input.take(9).read_to_end(&mut rest).map_err(|error| error.to_string())?;
        if rest != self.checksum.to_le_bytes() {
            return Err("it does not end with its checksum".into());
        }
        Ok(())
    }
}

fn little_endian(bytes: &[u8]) -> u64 {
    bytes.iter().rev().fold(0, |number, &byte| number << 8 | u64::from(byte))
}

// ------------------------------------------------------------------------------------------------
// 5. Two devices that only save time
// ------------------------------------------------------------------------------------------------

/// `SetMap::new(f).apply(set)` is the union of `f(i)` over the members `i` of a set of points.
///
/// It has that union ready for each value of each of the set's three bytes.
struct SetMap([[Set; 256]; 3]);

impl SetMap {
    fn new(f: impl Fn(usize) -> Set) -> SetMap {
        let mut unions = [[0; 256]; 3];
        for point in 0..POINTS {
            let (of_byte, bit, value) = (&mut unions[point / 8], 1 << (point % 8), f(point));
            for lower_bits in 0..bit {
                of_byte[bit + lower_bits] = value | of_byte[lower_bits];
            }
        }
        SetMap(unions)
    }

    fn apply(&self, set: Set) -> Set {
        let [low, middle, high, ..] = set.to_le_bytes().map(usize::from);
        self.0[0][low] | self.0[1][middle] | self.0[2][high]
    }
}

/// `Lookups::new(layer, turn, ours).get(after)` is `Lookup::new(layer, turn, after)`, made once.
///
/// A move changes our stones at two points at most, so the lowest and the highest changed point
/// tell which look-up is meant.
struct Lookups<'a> {
    layer: &'a Layer,
    turn: Turn,
    ours: Set,
    unchanged: Lookup<'a>,
    changed: [[OnceCell<Box<Lookup<'a>>>; POINTS]; POINTS],
}

impl<'a> Lookups<'a> {
    fn new(layer: &'a Layer, turn: Turn, ours: Set) -> Lookups<'a> {
        let unchanged = Lookup::new(layer, turn, ours);
        Lookups { layer, turn, ours, unchanged, changed: Default::default() }
    }

    fn get(&self, after: Set) -> &Lookup<'a> {
        let changes = after ^ self.ours;
        if changes == 0 {
            return &self.unchanged;
        }
        let (lowest, highest) = (changes.trailing_zeros() as usize, changes.ilog2() as usize);
        let make = || Box::new(Lookup::new(self.layer, self.turn, after));
        self.changed[lowest][highest].get_or_init(make)
    }
}
