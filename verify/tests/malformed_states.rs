//! Rows of states that no decoder should make get an error that names the flaw.

use morris_verify::{Block, Claim, Error, Measure, StateRow, Table, Value, Verifier};

/// The start of a game in which a side may move at once, and its three rows of replies. All is drawn, but for what a
/// test changes in the replies' first row of states.
struct Opening(Measure, fn(&mut StateRow));

const START: Table = Table { mover: 0, waiter: 0, mover_hand: 3, waiter_hand: 3 };

impl Claim for Opening {
    type Error = &'static str;

    fn measure(&self) -> Measure {
        self.0
    }

    fn size(&self, table: Table) -> Result<u64, Self::Error> {
        Ok(if table == START { 1 } else { 3 })
    }

    fn block(&self, _: Table, _: u64) -> Result<Block, Self::Error> {
        let mut block = Block::default();
        (block.wins, block.losses) = (vec![0], vec![0]);
        Ok(block)
    }

    fn value(&self, _: Table, _: u64) -> Result<Value, Self::Error> {
        Ok(Value::Draw)
    }

    fn state_row(&self, table: Table, row: u64) -> Result<StateRow, Self::Error> {
        let mut states = StateRow::default();
        states.columns = vec![0, 0];
        if self.0 == Measure::Results {
            states.columns = vec![1];
        }
        if table != START && row == 0 {
            self.1(&mut states);
        }
        Ok(states)
    }
}

fn verifier() -> Verifier {
    Verifier::new("three,early-moves=yes,same-stone=no".parse().unwrap()).unwrap()
}

#[track_caller]
fn assert_malformed<T: std::fmt::Debug>(result: Result<T, Error<&str>>, flaw: &str) {
    assert!(matches!(&result, Err(Error::Malformed { reason, .. }) if reason.contains(flaw)), "{result:?}");
}

/// Makes the row's one column mixed, with this entry and this list.
fn mix(row: &mut StateRow, entry: &[u8], list: &[u8]) {
    (row.columns, row.lists) = (entry.to_vec(), list.to_vec());
}

#[test]
fn a_proof_refuses_malformed_rows_of_plies() {
    const MIXED: &[u8] = &i16::MIN.to_le_bytes();
    let prove = |change: fn(&mut StateRow)| verifier().prove(&Opening(Measure::Plies, change), &[START], |_, _| ());
    assert_eq!(prove(|_| ()).unwrap(), Some(Value::Draw));
    // The waiter's one stone rests or does not.
    assert!(prove(|row| mix(row, MIXED, &[0; 4])).is_ok());
    assert_malformed(prove(|row| mix(row, MIXED, &[0; 6])), "too many states");
    assert_malformed(prove(|row| mix(row, MIXED, &[0; 3])), "too few states");
    assert_malformed(prove(|row| mix(row, MIXED, &MIXED.repeat(2))), "no score");
    assert_malformed(prove(|row| mix(row, MIXED, &[0, 0, 2, 0])), "more plies than");
    assert_malformed(prove(|row| *row = StateRow::default()), "number of columns");
    assert_malformed(prove(|row| row.columns = i16::MAX.to_le_bytes().to_vec()), "win in an even number");
}

#[test]
fn a_proof_refuses_malformed_rows_of_results() {
    let prove = |change: fn(&mut StateRow)| verifier().prove(&Opening(Measure::Results, change), &[START], |_, _| ());
    assert!(prove(|row| mix(row, &[3], &[0x50, 0x50])).is_ok());
    assert_malformed(prove(|row| mix(row, &[3], &[0x50])), "too few states");
    assert_malformed(prove(|row| mix(row, &[3], &[0x50, 0x70])), "no score");
    assert_malformed(prove(|row| mix(row, &[3], &[0x50, 0x61])), "names a memory");

    let with_marks = Verifier::new("three,early-moves=yes,reclosing=two-moved".parse().unwrap()).unwrap();
    let prove = |change: fn(&mut StateRow)| with_marks.prove(&Opening(Measure::Results, change), &[START], |_, _| ());
    assert!(prove(|row| mix(row, &[3], &[1])).is_ok());
    assert_malformed(prove(|row| mix(row, &[3], &[3])), "no score");
}

#[test]
fn a_sample_refuses_a_claim_without_states() {
    assert_malformed(verifier().sample(&Opening(Measure::Plies, |_| ()), &[START], 1, 0, |_, _| ()), "it is missing");
}
