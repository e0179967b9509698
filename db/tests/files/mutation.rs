//! Forgeries, whose checksums hold. They may give any value, but no panic, huge allocation or endless search.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

use fastrand::Rng;
use morris_db::storage::{Coverage, Digest, Directory, Header, NewFile, StoredTable, Summary};
use morris_db::{Database, Error, Form};
use morris_game::{Outcome, Position, Rules, Value};

use crate::specimen::{METRICS, Specimen, header_size, repair_header};

/// A little more than the reader's own largest: the index of its cache, or the counters for 65,535 lengths.
const LARGEST_ALLOCATION: usize = 4 << 20;

thread_local! {
    static LARGEST: Cell<usize> = const { Cell::new(0) };
}

/// The system's allocator, which notes each thread's largest request.
struct Watchful;

#[global_allocator]
static ALLOCATOR: Watchful = Watchful;

#[allow(unsafe_code)] // There is no other way to see a request that the system would grant.
// SAFETY: every call goes to the system's allocator unchanged.
unsafe impl GlobalAlloc for Watchful {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        LARGEST.set(LARGEST.get().max(layout.size()));
        // SAFETY: the caller's promises are those that `System` needs.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        // SAFETY: the pointer came from `System`, with this layout.
        unsafe { System.dealloc(pointer, layout) }
    }
}

/// Changes some bytes. The first ones say how to read the rest, so they get more than their share.
fn mutate(bytes: &mut Vec<u8>, rng: &mut Rng) {
    for _ in 0..rng.u8(1..4) {
        let reach = bytes.len().min([4, 16, usize::MAX][rng.usize(..3)]);
        let Some(at) = rng.choice(0..reach) else { return };
        match rng.u8(..8) {
            0 => bytes.truncate(at),
            1 => bytes.insert(at, rng.u8(..)),
            2 => drop(bytes.remove(at)),
            3 => bytes[at..].iter_mut().take(8).for_each(|byte| *byte = 0xFF),
            4 => bytes[at] = rng.u8(..6),
            _ => bytes[at] ^= 1 << rng.u8(..8),
        }
    }
}

fn forge(mut file: NewFile, rng: &mut Rng) -> Vec<u8> {
    if rng.u8(..3) > 0 {
        let piece = rng.usize(..file.pieces.len());
        mutate(&mut file.pieces[piece], rng);
        return file.to_bytes();
    }
    let mut image = file.to_bytes();
    let end = header_size(&image) + 8 + file.pieces.len();
    for _ in 0..rng.u8(1..3) {
        let at = [rng.usize(8..104), rng.usize(8..end), end - rng.usize(1..=16)][rng.usize(..3)];
        image[at] = [rng.u8(..), rng.u8(..3), 0xFF][rng.usize(..3)];
    }
    repair_header(&mut image);
    image
}

/// Reads the specimen in every way that a command does.
fn read_all(specimen: &Specimen, samples: &[(Position, Value)]) -> Result<(), Error> {
    let database = specimen.database();
    let probes: Vec<Result<Value, Error>> = samples.iter().map(|(position, _)| database.value(position)).collect();
    for metric in METRICS {
        let stored = StoredTable::open(&specimen.directory, specimen.rules, specimen.table, metric)?;
        std::hint::black_box(stored.file().header().summary.sum(metric));
        for number in 0..stored.file().header().pieces().min(stored.index().blocks()) {
            let (results, lengths) = stored.covered_block(number)?;
            std::hint::black_box(Summary::of_block(stored.index(), number, &results, lengths.as_ref()));
            assert_eq!(results.values(lengths.as_ref()).count(), results.size());
        }
    }
    probes.into_iter().try_for_each(|probe| probe.map(drop))
}

#[test]
fn forged_files_are_refused_or_read_within_bounds() {
    let mut rng = Rng::with_seed(11);
    let mut noise = |draws: u8, longest: u16| match rng.u8(..10) < draws {
        true => Value::from(Outcome::Draw),
        false => Value::in_plies(rng.u16(..longest)),
    };
    // Between them they have every codec, and streams that are compressed, stored as they are, or one byte.
    let specimens = [
        (Specimen::regular(), 600),
        (Specimen::new("3-3", |_| noise(9, 30)), 1500),
        (Specimen::new("1-2+4-3", |_| noise(1, 900)), 3000),
        (Specimen::new("1-1+4-4", |_| Value::in_plies(4)), 1500),
        (Specimen::new("0-0+5-5", |_| Value::in_plies(3)), 1000),
    ];
    for (specimen, rounds) in specimens {
        let (samples, mut refused) = (specimen.samples(), 0);
        for round in 0..rounds {
            let metric = METRICS[round % 2];
            specimen.replace(metric, &forge(specimen.file(metric), &mut rng));
            LARGEST.set(0);
            match read_all(&specimen, &samples) {
                Ok(()) => {}
                Err(
                    Error::Damaged { .. } | Error::Inconsistent { .. } | Error::Foreign { .. } | Error::TooNew { .. },
                ) => refused += 1,
                // A file that claims to be derived sends a probe to tables that the specimen lacks.
                Err(Error::Missing { table, .. }) if table != specimen.table => refused += 1,
                Err(error) => panic!("{}, round {round}: {error}", specimen.table),
            }
            assert!(LARGEST.get() <= LARGEST_ALLOCATION, "{}, round {round}: {}", specimen.table, LARGEST.get());
            specimen.replace(metric, &specimen.image(metric));
        }
        assert!(0 < refused && refused < rounds, "{}: {refused} of {rounds} were refused", specimen.table);
    }
}

#[test]
fn tables_that_leave_their_values_to_each_other_are_refused() {
    let (rules, scratch): (Rules, _) = ("five,stones=4".parse().unwrap(), tempfile::tempdir().unwrap());
    for (&table, metric) in rules.tables().iter().flat_map(|table| METRICS.map(|metric| (table, metric))) {
        let mut header = Header::new(rules, table, metric);
        (header.form, header.coverage, header.digest) = (Form::Small, Coverage::Nothing, Some(Digest([0; 16])));
        Directory::new(scratch.path()).store(&NewFile::new(header, Vec::new())).unwrap();
    }
    let error = Database::open(scratch.path()).unwrap().value(&Position::start(rules)).unwrap_err();
    assert!(matches!(error, Error::Inconsistent { .. }), "{error}");
}
