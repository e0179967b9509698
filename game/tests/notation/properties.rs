//! Seeded properties: what we write reads back, and no input makes a reader panic.

use fastrand::Rng;
use morris_game::Position;
use morris_game::notation::{Annotation, Games, Record, plain, read_position, read_record, sanmill_fen};

use crate::rules;

const RULES: [&str; 11] = [
    "nine",
    "tournament",
    "lasker,from-mills=never",
    "twelve,double-mill=2",
    "nine,stones=5:3",
    "six",
    "three",
    "nine,no-capture-limit=12",
    "tournament,same-stone=no,reclosing=two-moved,no-capture-limit=30",
    "six,blocked=pass,same-stone=no,reclosing=two-moved",
    "three,stones=4,blocked=pass,no-capture-limit=9",
];

/// Bits of every form, to be thrown together.
const SCRAPS: [&str; 46] = [
    "d6",
    "f4",
    "-",
    "x",
    " ",
    " ",
    "\n",
    "\r",
    "\t",
    "1.",
    "2...",
    "(",
    ")",
    "{",
    "}",
    "[",
    "]",
    "\"",
    "\\",
    ";",
    ",",
    "1-0",
    "*",
    "(2,1)",
    "->",
    "w",
    "9",
    "255",
    "65535.",
    "$",
    "é",
    "×",
    "（",
    "”",
    "\0",
    "\u{1b}",
    "[FEN \"",
    "position ",
    "fen ",
    "MFEN/",
    "/",
    "#",
    "pass",
    "Game: ",
    " clock=",
    "MayFly = ",
];

fn scraps(rng: &mut Rng, most: usize) -> String {
    (0..rng.usize(..=most)).map(|_| SCRAPS[rng.usize(..SCRAPS.len())]).collect()
}

/// Every position of a random game, with those in the middle of a turn, and the moves between them.
fn random_game(rng: &mut Rng) -> (Vec<Position>, Vec<morris_game::Move>) {
    let (mut positions, mut parts) = (vec![Position::start(rules(RULES[rng.usize(..RULES.len())]))], Vec::new());
    for _ in 0..rng.usize(..120) {
        let position = positions[parts.len()];
        let Some(mv) = rng.choice(position.moves()) else { break };
        for part in mv.to_string().replace('x', " x").split(' ') {
            let position = positions[parts.len()];
            parts.push(position.parse_move(part).unwrap());
            positions.push(position.play_partial(parts[parts.len() - 1]).unwrap());
        }
    }
    (positions, parts)
}

#[test]
fn positions_read_back_from_our_form_and_from_fen() {
    let mut rng = Rng::with_seed(1);
    for position in (0..300).flat_map(|_| random_game(&mut rng).0) {
        for text in [position.to_string()].into_iter().chain(sanmill_fen(&position)) {
            assert_eq!(read_position(position.rules(), &text), Ok((position, Vec::new())), "{text}");
        }
    }
}

#[test]
fn any_stretch_of_a_game_reads_back_from_pgn() {
    let mut rng = Rng::with_seed(2);
    for _ in 0..2000 {
        let (positions, parts) = random_game(&mut rng);
        let first = if rng.bool() { 0 } else { rng.usize(..=parts.len()) };
        let last = rng.usize(first..=parts.len());
        let mut record = Record::from_moves(positions[first], parts[first..last].iter().copied()).unwrap();
        record.set_tag("Event", scraps(&mut rng, 8).replace(char::is_control, ""));
        let notes: Vec<Annotation> = (0..20).map(|_| Annotation::comment(scraps(&mut rng, 12)).mistake()).collect();
        let pgn = record.to_pgn(&notes);
        let (read, notes) = read_record(record.start().rules(), &pgn).unwrap_or_else(|error| panic!("{pgn}{error}"));
        assert_eq!((read.positions(), read.moves(), notes), (record.positions(), record.moves(), Vec::new()), "{pgn}");
        assert_eq!((read.tag("Event"), read.end()), (record.tag("Event"), positions[last]), "{pgn}");
    }
}

#[test]
fn no_bytes_make_a_reader_panic_or_leak_a_control_character() {
    let mut rng = Rng::with_seed(3);
    let samples = [
        "[Event \"x\"]\n[FEN \"O**@****/*****@**/**O****O b p p 3 6 2 7 0 0 3\"]\n3... d6 {x} (3... f4) 4. d7 f4 *",
        "position fen ***@****/*****@**/OO*****O w p r 3 6 2 7 1 0 0 3 moves -(1,4) (2,1)",
        "MFEN/1.0 mill24-state-v1 WWW...../......B./....B... w p r 6,7 w:mill:b:b:1:104000:b 0 5 -",
        "-1,0,0,0,-1,-1,-1,-1,-1,-1,-1,-1,-1,-1,-1,1,-1,-1,-1,-1,-1,1,-1,-1,0,0,0,1,3,2,3,2,True,5,0,0,0,malom2",
        "a7,d7,g7 b2,e3 6 7 w x\na7,d7,g7 b2 6 7 b",
        "a7,d7,g4,b2 a1,d1,e3,f6 w clock=3 resting=g4 marks=g7:a7-d7",
        "MayFly = false\nlog: 1. d6 f4\nlog: 2. d2\n\nd2 was bad",
        "1. 1 19 2. 2 18 3. 3x19 14 1-0",
    ];
    for _ in 0..50_000 {
        let mut bytes: Vec<u8> = match rng.u8(..4) {
            0 => (0..rng.usize(..40)).map(|_| rng.u8(..)).collect(),
            1 => scraps(&mut rng, 30).into(),
            _ => samples[rng.usize(..samples.len())].into(),
        };
        for _ in 0..rng.usize(..3) {
            let at = rng.usize(..=bytes.len());
            let end = bytes.len().min(at + rng.usize(..3));
            bytes.splice(at..end, scraps(&mut rng, 2).into_bytes());
        }
        let rules = rules(RULES[rng.usize(..RULES.len())]);
        let drafts: Vec<_> = Games::new(bytes.as_slice()).map(Result::unwrap).collect();
        assert!(!drafts.is_empty(), "{bytes:?}");
        let text = String::from_utf8_lossy(&bytes);
        let whole = read_record(rules, &text);
        if !plain(&text).trim().is_empty() {
            assert_eq!(read_position(rules, &text), whole.clone().map(|(record, notes)| (record.end(), notes)));
        }
        for read in drafts.iter().map(|draft| draft.read(rules)).chain([whole]) {
            let told = read.map_or_else(|error| error.to_string(), |(record, notes)| format!("{record}{notes:?}"));
            assert!(!told.contains(|c: char| c.is_control() && c != '\n'), "{told:?}");
        }
    }
}
