//! Checks a certificate that Nine Men's Morris is a draw. `docs/certificate.md` gives the argument and the format.
//! Build it with `rustc -O check.rs`, and run `check FILE`, or `check -` to read a pipe.

use std::io::{self, Read};
use std::{array, cell::OnceCell, collections::HashMap, env, error::Error, fs, iter, mem, process, thread};

/// A set of points: bit `i` stands for point `i`. Each ring of the board is a byte, clockwise from its top left.
type Set = u64;
const BOARD: Set = (1 << 24) - 1;

/// The lines of three. In each, the middle point is linked to the other two.
#[rustfmt::skip]
const LINES: [[usize; 3]; 16] = [
    [0, 1, 2], [2, 3, 4], [4, 5, 6], [6, 7, 0],             // the middle ring
    [8, 9, 10], [10, 11, 12], [12, 13, 14], [14, 15, 8],    // the inner ring
    [16, 17, 18], [18, 19, 20], [20, 21, 22], [22, 23, 16], // the outer ring
    [9, 1, 17], [11, 3, 19], [13, 5, 21], [15, 7, 23],      // across the rings
];

fn members(mut set: Set) -> impl Iterator<Item = usize> {
    iter::from_fn(move || {
        let lowest = (set != 0).then_some(set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        lowest
    })
}

/// Symmetries 0 to 15 swap the inner and outer rings or not, reflect the board or not, and turn it by right angles.
fn image(symmetry: usize, set: Set) -> Set {
    let ring = |point: usize| if symmetry & 8 == 0 { point / 8 } else { [0, 2, 1][point / 8] };
    let place = |point: usize| if symmetry & 4 == 0 { point % 8 } else { 8 - point % 8 };
    members(set).map(|point| 1 << (8 * ring(point) + (place(point) + 2 * symmetry) % 8)).sum()
}

/// `Union::new(f).of(set)` is the union of `f(i)` over the set's members below 24. It has a table for each byte.
struct Union([[Set; 256]; 3]);

impl Union {
    fn new(f: impl Fn(usize) -> Set) -> Union {
        let mut tables = [[0; 256]; 3];
        for (byte, bit, value) in (0..24).map(|i| (i / 8, 1 << (i % 8), f(i))) {
            (0..bit).for_each(|lower| tables[byte][bit + lower] = value | tables[byte][lower]);
        }
        Union(tables)
    }

    fn of(&self, set: Set) -> Set {
        (0..3).fold(0, |all, byte| all | self.0[byte][(set >> (8 * byte)) as usize % 256])
    }
}

/// A set of lines has bit `i` for `LINES[i]`, and a set of slides has bit `i` for `slides[i]`, which is `[from, to]`.
struct Rules {
    hand: u32, // the mover's
    lines_through: Union,
    points_on: Union,
    slides: [[Set; 2]; 64],
    /// The slides that start at a point, those that end there, and those that need a stone there to close a mill.
    slides_at: [Union; 3],
}

impl Rules {
    fn new(unplaced: u32) -> Rules {
        let containing = |sets: &[Set]| Union::new(|point| (0..sets.len()).map(|i| (sets[i] >> point & 1) << i).sum());
        let lines = LINES.map(|[a, b, c]| 1 << a | 1 << b | 1 << c);
        let (lines_through, points_on) = (containing(&lines), Union::new(|i| if i < 16 { lines[i] } else { 0 }));
        let links = LINES.map(|[a, b, c]| [[a, b], [b, a], [b, c], [c, b]]);
        let slides = array::from_fn(|i| links[i / 4][i % 4].map(|point| 1 << point));
        // Two lines pass through `to`. A slide can fill only the one that does not pass through `from`.
        let needs = slides.map(|[from, to]| points_on.of(lines_through.of(to) & !lines_through.of(from)) - to);
        let slides_at = [&slides.map(|[from, _]| from)[..], &slides.map(|[_, to]| to), &needs].map(containing);
        Rules { hand: unplaced.div_ceil(2), lines_through, points_on, slides, slides_at }
    }

    /// Whether the stones after some legal move pass `quiet(mover)`, or `take(mover, other)` if the move takes a stone.
    fn some_move(&self, mover: Set, other: Set, quiet: impl Fn(Set) -> bool, take: impl Fn(Set, Set) -> bool) -> bool {
        let in_mills = |stones: Set| self.points_on.of(!self.lines_through.of(!stones)); // the lines without a gap
        let arrive = |(moved, to): (Set, Set)| {
            if in_mills(moved) & to == 0 || other == 0 {
                return quiet(moved);
            }
            let takeable = if in_mills(other) == other { other } else { other - in_mills(other) };
            members(takeable).any(|taken| take(moved, other - (1 << taken)))
        };
        let (empty, [starting, ending, needing]) = (BOARD - mover - other, &self.slides_at);
        let (open, no_mill) = (starting.of(mover) & ending.of(empty), needing.of(!mover));
        let slide = |slides: Set| members(slides).map(|i| self.slides[i]).map(|[from, to]| (mover - from + to, to));
        let place = |staying: Set| members(empty).map(move |to| (staying + (1 << to), 1 << to));
        match mover.count_ones() + self.hand {
            0..=2 => false,
            _ if self.hand > 0 => place(mover).any(arrive),
            3 => members(mover).any(|from| place(mover - (1 << from)).any(arrive)),
            _ => slide(open & !no_mill).any(arrive) || slide(open & no_mill).any(|(moved, _)| quiet(moved)),
        }
    }
}

/// Whether it is our turn, our stones, and a bit for each set of the remaining points: 1 claims that set as theirs.
type Row = (bool, Set, Vec<u64>);

/// The claims that share a number of unplaced stones. The directory finds a row by turn and least image of our stones.
struct Layer {
    rows: Vec<Row>,
    directory: HashMap<(bool, Option<Set>), usize>,
}

impl Layer {
    fn read(read: &mut impl FnMut(usize) -> io::Result<Vec<u8>>) -> Result<Layer, Box<dyn Error>> {
        let number = |bytes: &[u8]| bytes.iter().rev().fold(0, |number, &byte| number << 8 | byte as u64);
        let mut layer = Layer { rows: Vec::new(), directory: HashMap::new() };
        loop {
            let (our_turn, ours) = match read(4)?[..] {
                [b'E', 0, 0, 0] => return Ok(layer),
                [turn @ (b'U' | b'T'), a, b, c] => (turn == b'U', number(&[a, b, c])),
                _ => return Err("a row has no proper heading".into()),
            };
            let bytes = read(1 << u32::checked_sub(21, ours.count_ones()).ok_or("a row has too many stones")?)?;
            layer.directory.insert((our_turn, (0..16).map(|s| image(s, ours)).min()), layer.rows.len());
            layer.rows.push((our_turn, ours, bytes.chunks(8).map(number).collect()));
        }
    }

    /// Gives a test of their stones. If that says yes, then some row claims an image of the position.
    fn claims(&self, our_turn: bool, ours: Set) -> impl Fn(Set) -> bool + '_ {
        let row = self.directory.get(&(our_turn, (0..16).map(|s| image(s, ours)).min())).map(|&i| &self.rows[i]);
        let (target, words) = row.map_or((ours, &[][..]), |(_, target, words)| (*target, words));
        let symmetry = (0..16).find(|&s| image(s, ours) == target).expect("the two have the same least image");
        // The place of a point's digit in the number of a claim is the count of the lower points that are not ours.
        let number = Union::new(|point| 1 << ((image(symmetry, 1 << point) - 1) & !target).count_ones());
        move |set| words.get(number.of(set) as usize / 64).is_some_and(|word| word >> (number.of(set) % 64) & 1 == 1)
    }

    /// Tests that in every claim some move of ours, or every move of theirs, leads to a claim of `next`.
    fn check(&self, unplaced: u32, next: &Layer) -> Result<(), String> {
        let (rules, threads) = (Rules::new(unplaced), thread::available_parallelism().map_or(1, usize::from));
        let check_row = &|&(our_turn, ours, ref words): &Row| {
            // A move changes our stones at one or two points, if any. Keep a test of `next` by lowest and highest.
            let (unchanged, tests) = (next.claims(!our_turn, ours), <[[OnceCell<_>; 24]; 24]>::default());
            let changed = |after: Set, theirs: Set| {
                let test = &tests[(after ^ ours).trailing_zeros() as usize][(after ^ ours).ilog2() as usize];
                test.get_or_init(|| Box::new(next.claims(!our_turn, after)))(theirs)
            };
            let holds = |theirs: Set| match our_turn {
                true => rules.some_move(ours, theirs, |ours| changed(ours, theirs), changed),
                false => !rules.some_move(theirs, ours, |set| !unchanged(set), |set, ours| !changed(ours, set)),
            };
            let points = Union::new(|place| members(BOARD - ours).nth(place).map_or(0, |point| 1 << point));
            let numbers = words.iter().enumerate().flat_map(|(n, &word)| members(word).map(move |bit| 64 * n + bit));
            let Some(theirs) = numbers.map(|n| points.of(n as Set)).find(|&set| !holds(set)) else { return Ok(()) };
            let turn = if our_turn { "our" } else { "their" };
            Err(format!("a claim fails: ours {ours:06x}, theirs {theirs:06x}, {unplaced} unplaced, {turn} turn"))
        };
        thread::scope(|scope| {
            let share = |i| scope.spawn(move || self.rows.iter().skip(i).step_by(threads).try_for_each(check_row));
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
        let next = mem::replace(&mut layer, Layer::read(&mut read)?);
        layer.check(unplaced, &next)?;
    }
    if !layer.claims(true, 0)(0) || !layer.claims(false, 0)(0) {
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
