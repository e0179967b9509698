//! Checks a certificate that Nine Men's Morris is a draw. `docs/certificate.md` gives the argument and the format.
//! Build it with `rustc -O check.rs`, and run `check FILE`, or `check -` to read a pipe.

use std::error::Error;
use std::io::{self, Read};
use std::{array, env, fs, iter, process, thread};

/// A set of points: bit `i` stands for point `i`. Each ring of the board is a byte, clockwise from its top left.
type Set = u32;
const BOARD: Set = (1 << 24) - 1;

/// The lines of three. In each, the middle point is linked to the other two.
#[rustfmt::skip]
const LINES: [[usize; 3]; 16] = [
    [0, 1, 2], [2, 3, 4], [4, 5, 6], [6, 7, 0],             // the middle ring
    [8, 9, 10], [10, 11, 12], [12, 13, 14], [14, 15, 8],    // the inner ring
    [16, 17, 18], [18, 19, 20], [20, 21, 22], [22, 23, 16], // the outer ring
    [9, 1, 17], [11, 3, 19], [13, 5, 21], [15, 7, 23],      // across the rings
];

fn points(mut set: Set) -> impl Iterator<Item = usize> {
    iter::from_fn(move || {
        let lowest = (set != 0).then_some(set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        lowest
    })
}

/// Symmetries 0 to 15 reflect the board or not, turn it by right angles, and swap the inner and outer rings or not.
fn image(symmetry: u8, set: Set) -> Set {
    let reflect = |ring: u8| if symmetry & 4 == 0 { ring } else { ring.reverse_bits().rotate_left(1) };
    let [middle, inner, outer, _] = set.to_le_bytes().map(|ring| reflect(ring).rotate_left(2 * (symmetry as u32 % 4)));
    Set::from_le_bytes(if symmetry & 8 == 0 { [middle, inner, outer, 0] } else { [middle, outer, inner, 0] })
}

struct Rules {
    lines: [Set; 16],
    lines_through: [Vec<Set>; 24],
    neighbours: [Set; 24],
}

impl Rules {
    fn new() -> Rules {
        let lines = LINES.map(|[a, b, c]| 1 << a | 1 << b | 1 << c);
        let lines_through = array::from_fn(|point| lines.iter().filter(|&l| l & 1 << point != 0).copied().collect());
        let mut neighbours = [0; 24];
        for (from, to) in LINES.iter().flat_map(|&[a, b, c]| [(a, b), (b, a), (b, c), (c, b)]) {
            neighbours[from] |= 1 << to;
        }
        Rules { lines, lines_through, neighbours }
    }

    /// Whether some legal move passes `test`, which is given the mover's stones and the other side's after the move.
    /// The two hands together hold `unplaced` stones. A side has lost exactly when it has no legal move.
    fn some_move(&self, mover: Set, other: Set, unplaced: u32, test: impl Fn(Set, Set) -> bool) -> bool {
        let arrive = |staying: Set, to: usize| {
            let moved = staying | 1 << to;
            let closes_mill = self.lines_through[to].iter().any(|line| line & !moved == 0);
            if !closes_mill || other == 0 {
                return test(moved, other);
            }
            let in_mills = self.lines.iter().fold(0, |all, &line| if other & line == line { all | line } else { all });
            let takeable = if in_mills == other { other } else { other & !in_mills };
            points(takeable).any(|taken| test(moved, other & !(1 << taken)))
        };
        let empty = BOARD & !(mover | other);
        let hand = unplaced.div_ceil(2);
        let stones = mover.count_ones() + hand;
        if stones < 3 {
            return false;
        }
        if hand > 0 {
            return points(empty).any(|to| arrive(mover, to));
        }
        points(mover).any(|from| {
            let reach = if stones == 3 { BOARD } else { self.neighbours[from] };
            points(reach & empty).any(|to| arrive(mover & !(1 << from), to))
        })
    }
}

/// The claims that share the side to move and our stones. There is a bit for each set of the remaining points.
struct Row {
    our_turn: bool,
    ours: Set,
    /// For each of our stones from the lowest, a mask of its bit and all higher ones.
    upwards: Vec<u32>,
    bits: Vec<u8>,
}

impl Row {
    /// Whether the bit for these stones of theirs is set. Its number is `theirs` with our stones' digits cut out.
    fn claims(&self, theirs: Set) -> bool {
        let number = self.upwards.iter().rev().fold(theirs, |digits, upwards| digits - (digits & upwards) / 2);
        self.bits[number as usize / 8] & 1 << (number % 8) != 0
    }

    /// Their stones in every claim: the number of each set bit, with a zero put back for each of our stones.
    fn all_claims(&self) -> impl Iterator<Item = Set> + '_ {
        let numbers = self.bits.iter().zip(0..).flat_map(|(&byte, n)| points(byte.into()).map(move |bit| 8 * n + bit));
        numbers.map(move |number| self.upwards.iter().fold(number as Set, |set, upwards| set + (set & upwards)))
    }
}

/// The claims that share a number of unplaced stones.
struct Layer {
    rows: Vec<Row>,
    /// By turn and by our stones: a row, counted from 1 with 0 for none, and a symmetry that takes our stones to it.
    directory: [Vec<(u32, u8)>; 2],
}

impl Layer {
    fn read(read: &mut impl FnMut(usize) -> io::Result<Vec<u8>>) -> Result<Layer, Box<dyn Error>> {
        let mut layer = Layer { rows: Vec::new(), directory: array::from_fn(|_| vec![(0, 0); 1 << 24]) };
        loop {
            let (our_turn, ours) = match read(4)?[..] {
                [b'E', 0, 0, 0] => return Ok(layer),
                [turn @ (b'U' | b'T'), a, b, c] => (turn == b'U', Set::from_le_bytes([a, b, c, 0])),
                _ => return Err("a row has no proper heading".into()),
            };
            let upwards = points(ours).map(|point| u32::MAX << point).collect();
            let bits = read(1 << u32::checked_sub(21, ours.count_ones()).ok_or("a row has too many stones")?)?;
            layer.rows.push(Row { our_turn, ours, upwards, bits });
            for set in (0..16).map(|symmetry| image(symmetry, ours)) {
                let back = (0..16).find(|&back| image(back, set) == ours).expect("a symmetry has an inverse");
                layer.directory[our_turn as usize][set as usize] = (layer.rows.len() as u32, back);
            }
        }
    }

    /// If this says yes, then some row claims an image of the position.
    fn claims(&self, our_turn: bool, ours: Set, theirs: Set) -> bool {
        let (row, symmetry) = self.directory[our_turn as usize][ours as usize];
        row > 0 && self.rows[row as usize - 1].claims(image(symmetry, theirs))
    }

    /// Tests that in every claim some move of ours, or every move of theirs, leads to a claim of `next`.
    fn check(&self, unplaced: u32, next: &Layer) -> Result<(), String> {
        let rules = Rules::new();
        let holds = |row: &Row, theirs: Set| match row.our_turn {
            true => rules.some_move(row.ours, theirs, unplaced, |ours, theirs| next.claims(false, ours, theirs)),
            false => !rules.some_move(theirs, row.ours, unplaced, |theirs, ours| !next.claims(true, ours, theirs)),
        };
        let check_row = &|row: &Row| {
            let Some(theirs) = row.all_claims().find(|&theirs| !holds(row, theirs)) else { return Ok(()) };
            let (ours, turn) = (row.ours, if row.our_turn { "our" } else { "their" });
            Err(format!("a claim fails: ours {ours:06x}, theirs {theirs:06x}, {unplaced} unplaced, {turn} turn"))
        };
        let threads = thread::available_parallelism().map_or(1, usize::from);
        thread::scope(|scope| {
            let share =
                |first| scope.spawn(move || self.rows.iter().skip(first).step_by(threads).try_for_each(check_row));
            let shares: Vec<_> = (0..threads).map(share).collect();
            shares.into_iter().try_for_each(|share| share.join().expect("no thread panics"))
        })
    }
}

/// Gives the number of stones a side with which the game is proved a draw.
fn check(mut input: impl Read) -> Result<u8, Box<dyn Error>> {
    // The proof does not need this checksum (FNV-1a). It tells of damage that happens to leave a valid proof.
    let mut checksum: u64 = 0xcbf29ce484222325;
    let mut read = |count: usize| {
        let mut bytes = vec![0; count];
        input.read_exact(&mut bytes).map_err(|error| io::Error::other(format!("it is cut short: {error}")))?;
        checksum = bytes.iter().fold(checksum, |sum, &byte| (sum ^ byte as u64).wrapping_mul(0x100000001b3));
        Ok(bytes)
    };
    let &[b'D', b'R', b'A', b'W', b'1', stones @ 3..=9] = &read(6)?[..] else { Err("it is not a certificate")? };
    let mut layer = Layer::read(&mut read)?;
    layer.check(0, &layer)?;
    for unplaced in 1..=2 * stones as u32 {
        let earlier = Layer::read(&mut read)?;
        earlier.check(unplaced, &layer)?;
        layer = earlier;
    }
    if !layer.claims(true, 0, 0) || !layer.claims(false, 0, 0) {
        return Err("it does not claim the start for both sides".into());
    }
    let mut rest = Vec::new();
    input.take(9).read_to_end(&mut rest)?;
    (rest == checksum.to_le_bytes()).then_some(stones).ok_or("it does not end with its checksum".into())
}

fn main() {
    let verdict = match &env::args_os().collect::<Vec<_>>()[..] {
        [_, path] if path == "-" => check(io::stdin().lock()),
        [_, path] => fs::File::open(path).map_err(Box::from).and_then(check),
        _ => Err("give the name of one certificate, or - to read a pipe".into()),
    };
    match verdict {
        Ok(9) => println!("Proved: Nine Men's Morris is a draw."),
        Ok(stones) => println!("Proved: with {stones} stones a side in place of nine, the game is a draw."),
        Err(error) => {
            eprintln!("Not proved: {error}");
            process::exit(1);
        }
    }
}
