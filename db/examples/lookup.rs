//! Measures look-ups of random positions of the standard game: `cargo run --release -p morris-db --example lookup DIR`.
//!
//! On the fast form it sets them beside the published scheme: two bits a position, in blocks of 64 KB under Zstandard
//! at level 1, and one block decoded for each probe. It also asks for five million positions in one call. All of it is
//! done twice: with files that are read, and with files that are mapped.

use std::error::Error;
use std::hint::black_box;
use std::time::{Duration, Instant};

use morris_db::storage::{BLOCK, Directory};
use morris_db::{Database, Form, Index, Metric};
use morris_game::{Outcome, Position, Rules};
use rayon::prelude::*;

const PROBES: usize = 20_000;
const BOARDS: usize = 2_000;
const BATCH: usize = 5_000_000;
/// The positions in one of the baseline's blocks.
const BASELINE_BLOCK: usize = 4 << 16;

fn main() -> Result<(), Box<dyn Error>> {
    let path = std::env::args().nth(1).ok_or("name a directory in which nine is solved")?;
    println!("Files that are read");
    measure(&Directory::new(&path))?;
    println!("Files that are mapped");
    measure(&Directory::mapped(&path))
}

fn measure(directory: &Directory) -> Result<(), Box<dyn Error>> {
    let positions = random_positions(PROBES);
    let db = Database::over(directory.clone(), Database::DEFAULT_CACHE);
    let start = Position::start(Rules::default());
    if directory.require(start.rules(), start.table(), Metric::Results)?.header().form == Form::Fast {
        let uncached = Database::over(directory.clone(), 0);
        // The first pass opens the files and brings their pages in.
        let outcomes = positions.iter().map(|position| uncached.outcome(position)).collect::<Result<Vec<_>, _>>()?;
        let (baseline, ours) =
            (baseline(directory, &positions[..BOARDS], &outcomes)?, mean(&times(&positions, |p| uncached.outcome(p))?));
        println!(
            "a result, no cache: {ours:.1?}; the baseline: {baseline:.1?}; {:.1} times faster",
            baseline.div_duration_f64(ours)
        );
        for threads in [1, rayon::current_num_threads()] {
            let (pool, began) = (rayon::ThreadPoolBuilder::new().num_threads(threads).build()?, Instant::now());
            pool.install(|| {
                (0..10).try_for_each(|_| positions.par_iter().try_for_each(|position| db.outcome(position).map(drop)))
            })?;
            println!(
                "results a second on {threads} threads: {:.0}",
                (10 * PROBES) as f64 / began.elapsed().as_secs_f64()
            );
        }
        let (batch, began) = (random_positions(BATCH), Instant::now());
        db.outcomes(&batch).into_iter().try_for_each(|outcome| outcome.map(drop))?;
        println!("{BATCH} results in one call: {:.2?}", began.elapsed());
    }
    report(
        "the results of all moves",
        times(&positions[..BOARDS], |p| db.outcome(p).and_then(|_| db.move_outcomes(p)))?,
    );
    if db.exact_value(&positions[0]).is_ok() {
        report(
            "the plies of all moves",
            times(&positions[..BOARDS / 4], |p| db.exact_value(p).and_then(|_| db.exact_moves(p)))?,
        );
    }
    Ok(())
}

/// Every number of every table is as likely as any other.
fn random_positions(count: usize) -> Vec<Position> {
    let (rules, mut rng) = (Rules::default(), fastrand::Rng::with_seed(1));
    let mut tables = Vec::new();
    let mut total = 0;
    for &table in rules.tables() {
        let index = Index::new(rules, table);
        tables.push((total, index));
        total += index.size();
    }
    let pick = |number: u64| {
        let (first, index) = tables[tables.partition_point(|&(first, _)| first <= number) - 1];
        index.position(number - first)
    };
    (0..count).filter_map(|_| pick(rng.u64(..total))).collect()
}

/// The mean time of a probe in the published scheme, whose blocks are made here from ours.
fn baseline(directory: &Directory, positions: &[Position], outcomes: &[Outcome]) -> Result<Duration, Box<dyn Error>> {
    let place = |position: &Position| {
        Index::new(position.rules(), position.table()).number(position).map(|n| n as usize).ok_or("no number")
    };
    let mut blocks = Vec::new();
    for position in positions {
        let file = directory.require(position.rules(), position.table(), Metric::Results)?;
        let (first, mut values) = (place(position)? / BASELINE_BLOCK * BASELINE_BLOCK / BLOCK, Vec::new());
        for number in (first as u64..file.index().blocks()).take(BASELINE_BLOCK / BLOCK) {
            values.extend(file.results(number)?.values(None).map(|value| value.outcome() as u8));
        }
        let bytes: Vec<u8> =
            values.chunks(4).map(|four| four.iter().rev().fold(0, |byte, value| byte << 2 | value)).collect();
        blocks.push(zstd::bulk::compress(&bytes, 1)?);
    }
    let (mut decoder, mut bytes, began) =
        (zstd::bulk::Decompressor::new()?, vec![0; BASELINE_BLOCK / 4], Instant::now());
    for ((position, block), &outcome) in positions.iter().zip(&blocks).zip(outcomes) {
        let at = place(position)? % BASELINE_BLOCK;
        decoder.decompress_to_buffer(block, &mut bytes[..])?;
        assert_eq!(bytes[at / 4] >> (2 * (at % 4)) & 3, outcome as u8);
    }
    Ok(began.elapsed() / positions.len() as u32)
}

fn times<T>(
    positions: &[Position],
    probe: impl Fn(&Position) -> Result<T, morris_db::Error>,
) -> Result<Vec<Duration>, morris_db::Error> {
    let time = |position: &Position| {
        let began = Instant::now();
        black_box(probe(position)?);
        Ok(began.elapsed())
    };
    positions.iter().map(time).collect()
}

fn mean(times: &[Duration]) -> Duration {
    times.iter().sum::<Duration>() / times.len() as u32
}

fn report(what: &str, mut times: Vec<Duration>) {
    times.sort_unstable();
    let [median, most, all] = [50, 99, 100].map(|percent| times[times.len() * percent / 100 - 1]);
    println!("a position with {what}: median {median:.2?}, 99 of 100 within {most:.2?}, slowest {all:.2?}");
}
