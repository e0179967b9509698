//! Sound files give their values from every kind of source, and in every size of piece.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::io;
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};

use morris_db::storage::{BLOCK, Backend, Directory, Family, Memory, Source, StoredTable};
use morris_db::{Database, Error, Index, Metric};
use morris_game::{Outcome, Position, Value};

use crate::specimen::{METRICS, Specimen};

fn in_memory(specimen: &Specimen) -> Memory {
    let mut memory = Memory::default();
    for metric in METRICS {
        let name = Family::of(specimen.rules, specimen.table).file_name(specimen.table, metric);
        memory.insert(name, specimen.image(metric));
    }
    memory
}

fn noise(seed: u64) -> impl FnMut(u64) -> Value {
    let mut rng = fastrand::Rng::with_seed(seed);
    move |_| if rng.u8(..4) == 0 { Outcome::Draw.into() } else { Value::in_plies(rng.u16(..40)) }
}

/// Every 37th position with its value, where it is the first copy of itself.
fn many_samples(specimen: &Specimen) -> (Vec<Position>, Vec<Value>) {
    let index = Index::new(specimen.rules, specimen.table);
    let positions = (0..index.size()).step_by(37).map(|number| index.position(number).unwrap());
    positions.map(|position| (position, specimen.values[index.number(&position).unwrap() as usize])).unzip()
}

#[test]
fn every_source_and_size_of_piece_gives_the_same_values() {
    for [results_bits, plies_bits] in [[16, 16], [16, 9], [9, 16], [12, 10]] {
        let specimen = Specimen::with_headers("5-5", noise(1), |header| {
            header.piece_bits = if header.metric == Metric::Results { results_bits } else { plies_bits };
        });
        let (root, (positions, values)) = (specimen.directory.root(), many_samples(&specimen));
        for database in [
            Database::over(Directory::new(root), 0),
            Database::over(Directory::mapped(root), 1 << 20),
            Database::over(in_memory(&specimen), 1 << 20),
        ] {
            let together: Vec<Value> = database.values(&positions).into_iter().map(Result::unwrap).collect();
            assert_eq!(together, values);
            for (position, value) in positions.iter().zip(&values).step_by(11) {
                assert_eq!(database.exact_value(position).unwrap(), *value);
            }
            let table = StoredTable::open(database.backend(), specimen.rules, specimen.table, Metric::Plies).unwrap();
            for (number, values) in (0..).zip(specimen.values.chunks(BLOCK)) {
                let (results, lengths) = table.block(number).unwrap();
                assert!(results.values(lengths.as_ref()).eq(values.iter().copied()));
            }
        }
    }
}

/// Has only the ranges that it has been asked for before, like a page that fetches them between probes.
#[derive(Debug)]
struct Remote<T> {
    far: T,
    fetched: Arc<Mutex<BTreeSet<(u64, u64, usize)>>>,
}

impl Backend for Remote<Memory> {
    fn root(&self) -> &Path {
        Path::new("remote")
    }

    fn source(&self, name: &str) -> io::Result<Option<Box<dyn Source>>> {
        Ok(self.far.source(name)?.map(|far| Box::new(Remote { far, fetched: Arc::clone(&self.fetched) }) as _))
    }
}

impl Source for Remote<Box<dyn Source>> {
    fn size(&self) -> u64 {
        self.far.size()
    }

    fn read_at(&self, offset: u64, length: usize) -> io::Result<Cow<'_, [u8]>> {
        let is_new = self.fetched.lock().unwrap().insert((self.size(), offset, length));
        if is_new { Err(io::ErrorKind::WouldBlock.into()) } else { self.far.read_at(offset, length) }
    }
}

#[test]
fn a_source_may_ask_its_caller_to_come_back() {
    let specimen = Specimen::new("5-5", noise(3));
    let fetched = Arc::default();
    let database = Database::over(Remote { far: in_memory(&specimen), fetched: Arc::clone(&fetched) }, 1 << 20);
    let (position, value) = specimen.samples()[0];
    // For each file: its header, a part of its list, and one piece.
    for _ in 0..6 {
        let error = database.value(&position).unwrap_err();
        assert!(matches!(&error, Error::Io { source, .. } if source.kind() == io::ErrorKind::WouldBlock), "{error}");
    }
    assert_eq!(database.value(&position).unwrap(), value);
    assert_eq!(fetched.lock().unwrap().len(), 6);
}

#[test]
fn a_stopped_handle_fails_and_the_others_go_on() {
    let (specimen, stop) = (Specimen::regular(), Arc::new(AtomicBool::new(false)));
    let (database, (position, value)) = (specimen.database(), specimen.samples()[0]);
    let stoppable = database.stoppable(Arc::clone(&stop));
    assert_eq!(stoppable.value(&position).unwrap(), value);
    stop.store(true, Ordering::Relaxed);
    assert!(matches!(stoppable.value(&position), Err(Error::Stopped)));
    assert_eq!(database.value(&position).unwrap(), value);
}
