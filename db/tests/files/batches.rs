//! A batch gives what single probes give.

use morris_db::{Batch, Database, Index};
use morris_game::notation::read_position;
use morris_game::{Position, Rules, Setup, Value};

use crate::specimen::Specimen;

fn with_colours_swapped(position: Position) -> Position {
    let Setup { stones: [white, black], hands, to_move, pending } = position.setup();
    Position::new(position.rules(), Setup { stones: [black, white], hands, to_move: !to_move, pending }).unwrap()
}

#[test]
fn a_batch_answers_every_kind_of_position_in_its_place() {
    let mut rng = fastrand::Rng::with_seed(1);
    let specimen = Specimen::new("5-5", |_| Value::in_plies(rng.u16(..40)));
    let (rules, index) = (specimen.rules, Index::new(specimen.rules, specimen.table));
    let database = Database::over(specimen.directory.clone(), Database::DEFAULT_CACHE);

    // White's positions alone are more than are unpacked at once.
    let mut stored = std::iter::repeat_with(|| index.position(rng.u64(..index.size())).unwrap());
    let mut positions: Vec<Position> = stored.by_ref().take(140_000).collect();
    positions.extend(stored.take(5_000).map(with_colours_swapped));
    let lost = read_position(rules, "a1,a3 e1,e3,c5 w").unwrap().0;
    let capturing = read_position(rules, "a1,a3,a5 e1,e3,c5 w x").unwrap().0;
    let not_stored = Position::start(rules);
    let of_another_game = Position::start(Rules::default());
    positions.extend([lost, capturing, not_stored, of_another_game].repeat(50));
    rng.shuffle(&mut positions);

    let mut batch = Batch::new(rules);
    positions.iter().for_each(|&position| batch.push(position));
    assert!(batch.bytes() < 9 * positions.len());
    let told = |value: Result<Value, morris_db::Error>| value.map_err(|error| error.to_string());
    let together: Vec<_> = batch.values(&database).map(told).collect();
    let singly: Vec<_> = positions.iter().map(|position| told(database.value(position))).collect();
    assert!(together == singly);
    assert_eq!(together.iter().filter(|value| value.is_err()).count(), 100);
}

#[test]
fn an_empty_batch_has_no_values() {
    let specimen = Specimen::regular();
    let database = Database::over(specimen.directory.clone(), 0);
    assert_eq!(Batch::new(specimen.rules).values(&database).count(), 0);
}
