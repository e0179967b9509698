//! The test of a sample, and which positions it takes.

use fastrand::Rng;
use rayon::prelude::*;

use crate::error::Error;
use crate::plain::Plain;
use crate::source::Values;
use crate::state::Memories;
use crate::table::Table;

/// Tests `count` positions of `tables`, but at least one of each and none twice. Gives the number tested.
pub(crate) fn test<V: Values<Error: Send> + Sync>(
    plain: &Plain<V>,
    tables: &[Table],
    count: u64,
    seed: u64,
    progress: impl Fn(Table, u64) + Sync,
) -> Result<u64, Error<V::Error>> {
    let sizes: Vec<u64> = tables.iter().map(|&table| plain.subject.index.size(table) as u64).collect();
    let shares = shares(&sizes, count);
    let mut seeds = Rng::with_seed(seed);
    for ((&table, &size), &share) in tables.iter().zip(&sizes).zip(&shares) {
        let seed = seeds.u64(..);
        let failure = (0..share).into_par_iter().find_map_first(|nth| {
            let tested = test_one(plain, table, draw(size, share, nth, seed) as usize, seed);
            progress(table, 1);
            tested.err()
        });
        failure.map_or(Ok(()), Err)?;
    }
    Ok(shares.iter().sum())
}

/// Tests one number. In a table with states, it tests those stones with an empty memory and with one at random.
fn test_one<V: Values>(plain: &Plain<V>, table: Table, number: usize, seed: u64) -> Result<(), Error<V::Error>> {
    let game = plain.subject.game;
    if !game.has_states(table) {
        return plain.test_number(table, number);
    }
    plain.test_files_agree(table, number)?;
    let mut position = plain.subject.index.position(table, number);
    plain.test_state(position)?;

    let mut random = Rng::with_seed(seed ^ number as u64);
    for side in [&mut position.mover, &mut position.waiter] {
        let memories = Memories::of(*side, game);
        side.memory = memories.get(random.u64(..memories.count() as u64) as usize);
    }
    plain.test_state(position)
}

/// How many positions a sample of `count` takes from tables of these sizes.
///
/// A tenth of it is shared out evenly, at least one for each table, and the rest in proportion to size.
fn shares(sizes: &[u64], count: u64) -> Vec<u64> {
    let even = (count / 10 / sizes.len().max(1) as u64).max(1);
    let left_over = |size: u64| u128::from(size.saturating_sub(even));
    let room: u128 = sizes.iter().map(|&size| left_over(size)).sum();
    let rest = u128::from(count.saturating_sub(sizes.iter().map(|&size| size.min(even)).sum())).min(room);
    // Rounding the running total, rather than each share, makes the shares add up.
    let running_total = |room_so_far: u128| (rest * room_so_far / room.max(1)) as u64;
    let mut room_so_far = 0;
    let share = |&size: &u64| {
        let before = running_total(room_so_far);
        room_so_far += left_over(size);
        size.min(even) + running_total(room_so_far) - before
    };
    sizes.iter().map(share).collect()
}

/// The `nth` of a table's `share` of a sample: a number at random from the `nth` of so many equal stretches.
///
/// So none is drawn twice, and none depends on which thread draws it.
fn draw(size: u64, share: u64, nth: u64, seed: u64) -> u64 {
    let [start, end] = [nth, nth + 1].map(|nth| (u128::from(size) * u128::from(nth) / u128::from(share)) as u64);
    Rng::with_seed(seed ^ nth).fork().u64(start..end)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shares_add_up_and_leave_no_table_out() {
        let sizes = [1, 50, 1_000_000, 3_000_000];
        assert_eq!(shares(&sizes, 1000), [1, 25, 256, 718]);
        assert_eq!(shares(&sizes, 2), [1, 1, 1, 1]);
        assert_eq!(shares(&sizes, u64::MAX), sizes);
        assert_eq!(shares(&sizes, 4_000_050).iter().sum::<u64>(), 4_000_050);
    }

    #[test]
    fn draws_are_distinct_and_follow_the_seed() {
        let numbers = |size, seed| (0..20).map(|nth| draw(size, 20, nth, seed)).collect::<Vec<_>>();
        assert_eq!(numbers(20, 1), Vec::from_iter(0..20));
        assert!(numbers(1000, 1).is_sorted_by(|a, b| a < b));
        assert_ne!(numbers(1000, 1), numbers(1000, 2));
    }
}
