//! Claims that no decoder should make get an error that names the flaw.

use morris_verify::{Block, Claim, Error, Measure, Table, Value, Verifier};

/// The start of `three` and its three rows of replies, all drawn, but for what a test changes in the start.
struct Opening {
    size: u64,
    block: Block,
    /// The block without its lengths, if that is another.
    results: Option<Block>,
    value: Value,
}

const START: Table = Table { mover: 0, waiter: 0, mover_hand: 3, waiter_hand: 3 };

fn drawn() -> Block {
    let mut block = Block::default();
    (block.wins, block.losses) = (vec![0], vec![0]);
    block
}

impl Claim for Opening {
    type Error = &'static str;

    fn measure(&self) -> Measure {
        Measure::Plies
    }

    fn size(&self, table: Table) -> Result<u64, Self::Error> {
        match (table.mover, table.waiter) {
            (0, 0) => Ok(self.size),
            (0, 1) => Ok(3),
            _ => Err("no such file"),
        }
    }

    fn block(&self, table: Table, _: u64) -> Result<Block, Self::Error> {
        Ok(if table == START { self.block.clone() } else { drawn() })
    }

    fn results(&self, table: Table, block: u64) -> Result<Block, Self::Error> {
        self.results.clone().map_or_else(|| self.block(table, block), Ok)
    }

    fn value(&self, table: Table, _: u64) -> Result<Value, Self::Error> {
        Ok(if table == START { self.value } else { Value::Draw })
    }
}

fn opening(change: impl Fn(&mut Opening)) -> Opening {
    let mut opening = Opening { size: 1, block: drawn(), results: None, value: Value::Draw };
    change(&mut opening);
    opening
}

fn verifier() -> Verifier {
    Verifier::new("three".parse().unwrap()).unwrap()
}

#[track_caller]
fn assert_malformed<T: std::fmt::Debug>(result: Result<T, Error<&str>>, flaw: &str) {
    assert!(matches!(&result, Err(Error::Malformed { table: START, reason }) if reason.contains(flaw)), "{result:?}");
}

#[test]
fn a_proof_refuses_malformed_blocks() {
    let prove = |change: fn(&mut Opening)| verifier().prove(&opening(change), &[START], |_, _| ());
    assert_eq!(prove(|_| ()).unwrap(), Some(Value::Draw));
    assert_malformed(prove(|o| o.size = u64::MAX), "numbers, not 1");
    assert_malformed(prove(|o| o.block.wins.clear()), "wrong number of results");
    assert_malformed(prove(|o| o.block.losses.push(0)), "wrong number of results");
    assert_malformed(prove(|o| o.block.losses[0] = 2), "wrong number of results");
    assert_malformed(prove(|o| (o.block.wins[0], o.block.losses[0]) = (1, 1)), "both won and lost");
    assert_malformed(prove(|o| o.block.wins[0] = 1), "wrong number of lengths");
    assert_malformed(prove(|o| o.block.loss_lengths.push(0)), "wrong number of lengths");
    assert_malformed(
        prove(|o| (o.results, o.block.wins[0], o.block.win_lengths) = (Some(drawn()), 1, vec![1])),
        "other results",
    );
    assert_malformed(prove(|o| (o.block.wins[0], o.block.win_lengths) = (1, vec![u16::MAX])), "more plies than");
}

#[test]
fn a_sample_refuses_malformed_values() {
    let sample = |value| verifier().sample(&opening(|o| o.value = value), &[START], 5, 0, |_, _| ());
    assert_eq!(sample(Value::Draw).unwrap(), 1);
    assert_malformed(sample(Value::Win(Some(2))), "win in an even number");
    assert_malformed(sample(Value::Loss(Some(3))), "loss in an odd number");
    assert_malformed(sample(Value::Win(None)), "no plies");
    assert_malformed(sample(Value::Win(Some(u32::MAX))), "more plies than");
}

#[test]
fn missing_tables_are_refused_before_any_work() {
    let prove = |tables: &[Table]| verifier().prove(&opening(|_| ()), tables, |_, _| panic!("work was done"));
    let (reply, foreign) = (Table { waiter: 1, waiter_hand: 2, ..START }, Table { mover: 255, ..START });
    assert!(matches!(prove(&[START, reply]), Err(Error::Unreadable("no such file"))));
    assert!(matches!(prove(&[START, foreign]), Err(Error::NoSuchTable(table)) if table == foreign));
}
