//! Files with a predictor, beside every other kind of file of the same table.

use std::fs;

use morris_db::storage::{
    BLOCK, Block, Coverage, Digest, Directory, Header, NewFile, Results, StoredTable, Summary, encode_block, halve,
    rewrite,
};
use morris_db::{Database, Error, Form, Index, Metric};
use morris_game::{Outcome, Rules, Side, Value};
use morris_sets::is_odd;
use tempfile::TempDir;

/// Table 3-3 of `nine` with made-up values: several blocks, rows that straddle segments, and a short last segment.
struct MadeUp {
    index: Index,
    values: Vec<Value>,
    directory: Directory,
    _scratch: TempDir,
}

impl MadeUp {
    fn new() -> Self {
        let index = Index::new(Rules::default(), "3-3".parse().unwrap());
        let mut rng = fastrand::Rng::with_seed(1);
        let value = |number: u64| {
            // Most values follow from the stones, so that a predictor is worth having.
            let position = index.position(number).unwrap();
            let in_corners = (position.stones(Side::White).bits() & 0x55_5555).count_ones() as u16;
            match rng.u8(..50) {
                // Whole segments of one result, without lengths.
                _ if number < 5000 => Outcome::Draw.into(),
                0 => Value::in_plies(rng.u16(..2000)),
                _ if in_corners == 0 => Outcome::Draw.into(),
                _ => Value::in_plies(21 * in_corners + 2 * rng.u16(..2)),
            }
        };
        let scratch = tempfile::tempdir().unwrap();
        let directory = Directory::new(scratch.path());
        Self { index, values: (0..index.size()).map(value).collect(), directory, _scratch: scratch }
    }

    fn block(&self, number: u64, metric: Metric, coverage: Coverage) -> Block {
        let (results, lengths) = Results::from_values(self.values.chunks(BLOCK).nth(number as usize).unwrap());
        let lengths = (metric == Metric::Plies).then_some(lengths);
        match coverage {
            Coverage::EvenRows => halve(&self.index, number, &results, lengths.as_ref()),
            _ => (results, lengths),
        }
    }

    fn plain_file(&self, metric: Metric, coverage: Coverage) -> NewFile {
        let mut header = Header::new(self.index.rules(), self.index.table(), metric);
        header.coverage = coverage;
        header.digest = (coverage != Coverage::All).then_some(Digest([0; 16]));
        let mut pieces = Vec::new();
        for number in 0..self.index.blocks() {
            let (results, lengths) = self.block(number, metric, coverage);
            header.summary = header.summary.merge(Summary::of_block(&self.index, number, &results, lengths.as_ref()));
            pieces.extend(encode_block(&header, &results, lengths.as_ref()));
        }
        NewFile::new(header, pieces)
    }

    fn tiny_file(&self, metric: Metric, coverage: Coverage) -> NewFile {
        for metric in [Metric::Results, Metric::Plies] {
            self.directory.store(&self.plain_file(metric, Coverage::All)).unwrap();
        }
        let mut header = self.plain_file(metric, coverage).header;
        header.form = Form::Tiny;
        let file = rewrite(&self.open(metric), header).unwrap();
        assert!(!file.model.is_empty(), "the predictor pays for itself");
        file
    }

    fn open(&self, metric: Metric) -> StoredTable {
        StoredTable::open(&self.directory, self.index.rules(), self.index.table(), metric).unwrap()
    }

    /// What is wrong with a file of results, by the words of the error.
    fn fault(&self, bytes: &[u8]) -> String {
        fs::write(self.directory.path(self.index.rules(), self.index.table(), Metric::Results), bytes).unwrap();
        let database = Database::open(self.directory.root()).unwrap();
        let errors =
            [database.outcome(&self.index.position(0).unwrap()).err(), self.open(Metric::Results).block(0).err()];
        let [probed, decoded] = errors.map(|error| match error {
            Some(Error::Damaged { reason, .. } | Error::Inconsistent { reason, .. }) => reason,
            other => panic!("{other:?}"),
        });
        assert_eq!(probed, decoded);
        probed
    }
}

#[test]
fn predicted_files_give_their_values_beside_files_of_any_kind() {
    let table = MadeUp::new();
    let index = table.index;
    let kinds = |metric: Metric| {
        [Coverage::All, Coverage::EvenRows]
            .map(|coverage| [table.plain_file(metric, coverage), table.tiny_file(metric, coverage)])
            .concat()
    };
    let (all_results, all_plies) = (kinds(Metric::Results), kinds(Metric::Plies));
    let mut rng = fastrand::Rng::with_seed(2);
    for results in &all_results {
        for plies in all_plies.iter().filter(|plies| plies.header.coverage <= results.header.coverage) {
            let coverage = plies.header.coverage;
            table.directory.store(results).unwrap();
            table.directory.store(plies).unwrap();
            let stored = table.open(Metric::Plies);
            for number in 0..index.blocks() {
                assert!(stored.covered_block(number).unwrap() == table.block(number, Metric::Plies, coverage));
            }

            // Some segments are met once and some again, with a cache and without.
            let numbers = (0..300).map(|_| rng.u64(..index.size())).chain([0, 1023, 1024, index.size() - 1]);
            let mut positions: Vec<_> = numbers.map(|number| index.position(number).unwrap()).collect();
            let all = index.rules().board().all();
            positions.retain(|position| coverage == Coverage::All || !is_odd(all - position.empty_points()));
            let expected: Vec<Value> =
                positions.iter().map(|position| table.values[index.number(position).unwrap() as usize]).collect();
            for cache in [0, Database::DEFAULT_CACHE] {
                let database = Database::with_cache(table.directory.root(), cache).unwrap();
                assert!(positions.iter().map(|position| database.exact_value(position).unwrap()).eq(expected.clone()));
                assert!(database.values(&positions).into_iter().map(Result::unwrap).eq(expected.clone()));
            }
        }
    }
}

#[test]
fn a_damaged_model_or_block_is_an_error_that_says_so() {
    let table = MadeUp::new();
    let file = table.tiny_file(Metric::Results, Coverage::All);
    let bytes = file.to_bytes();
    for (part, reason) in
        [(&file.model, "its model fails its checksum"), (&file.pieces[0], "block 0: it fails its checksum")]
    {
        let start = bytes.windows(part.len()).position(|window| window == &part[..]).unwrap();
        for at in [start, start + part.len() / 2, start + part.len() - 1] {
            let mut spoilt = bytes.clone();
            spoilt[at] ^= 4;
            assert_eq!(table.fault(&spoilt), reason);
        }
    }

    let with_sound_checksums = |change: fn(&mut NewFile)| {
        let mut file = file.clone();
        change(&mut file);
        table.fault(&file.to_bytes())
    };
    assert_eq!(with_sound_checksums(|file| file.model.truncate(2)), "its model: it is too short");
    assert_eq!(with_sound_checksums(|file| file.model[3] = 1), "its model: it is too long");
    assert_eq!(with_sound_checksums(|file| file.model[0] ^= 1), "its model: a stream does not decode to its size");
    assert_eq!(with_sound_checksums(|file| file.pieces[0].truncate(100)), "block 0: it is too short");
}
