//! Rows of states that no decoder should make get an error that names the flaw.

use morris_verify::{Block, Claim, Error, Measure, StateRow, Table, Value, Verifier};

/// The start of a game in which a side may move at once, and its three rows of replies. All is drawn, but for what a
/// test changes in the replies' first row of states.
struct Opening(fn(&mut StateRow));

const START: Table = Table { mover: 0, waiter: 0, mover_hand: 3, waiter_hand: 3 };

impl Claim for Opening {
    type Error = &'static str;

    fn measure(&self) -> Measure {
        Measure::Plies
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
        (states.counts, states.values) = (vec![1], vec![Value::Draw]);
        if table != START && row == 0 {
            self.0(&mut states);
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

#[test]
fn a_proof_refuses_malformed_rows() {
    let prove = |change: fn(&mut StateRow)| verifier().prove(&Opening(change), &[START], |_, _| ());
    assert_eq!(prove(|_| ()).unwrap(), Some(Value::Draw));
    // The waiter's one stone rests or does not.
    assert!(prove(|row| (row.counts, row.values) = (vec![2], vec![Value::Draw; 2])).is_ok());
    assert_malformed(prove(|row| (row.counts, row.values) = (vec![3], vec![Value::Draw; 3])), "number of states");
    assert_malformed(prove(|row| (row.counts, row.values) = (vec![0], vec![])), "number of states");
    assert_malformed(prove(|row| *row = StateRow::default()), "number of columns");
    assert_malformed(prove(|row| row.values.push(Value::Draw)), "number of values");
    assert_malformed(prove(|row| row.values[0] = Value::Win(None)), "no plies");
}

#[test]
fn a_sample_refuses_a_claim_without_states() {
    assert_malformed(verifier().sample(&Opening(|_| ()), &[START], 1, 0, |_, _| ()), "it is missing");
}
