//! The test of a sample, and which positions it takes.

use std::iter;
use std::sync::atomic::{AtomicU64, Ordering};

use fastrand::Rng;
use rayon::prelude::*;

use crate::error::Error;
use crate::plain::Plain;
use crate::source::Values;
use crate::state::Memories;
use crate::subject::Subject;
use crate::table::Table;

/// How often a sample draws from a stretch of numbers, before it gives up on finding one within the bound.
const MOST_DRAWS: usize = 64;

/// Tests `count` positions of `tables`, but at least one of each and none twice. Gives the number tested, which is less
/// where it finds too few within the bound.
pub(crate) fn test<V: Values<Error: Send> + Sync>(
    plain: &Plain<V>,
    tables: &[Table],
    count: u64,
    seed: u64,
    progress: impl Fn(Table, u64) + Sync,
) -> Result<u64, Error<V::Error>> {
    let sizes: Vec<u64> = tables.iter().map(|&table| plain.subject.index.size(table) as u64).collect();
    let shares = shares(&sizes, count);
    let Subject { game, index, .. } = plain.subject;
    let (mut seeds, tested) = (Rng::with_seed(seed), AtomicU64::new(0));
    for ((&table, &size), &share) in tables.iter().zip(&sizes).zip(&shares) {
        let seed = seeds.u64(..);
        let failure = (0..share).into_par_iter().find_map_first(|nth| {
            progress(table, 1);
            let number = draws(size, share, nth, seed).find(|&number| game.keeps(index.position(table, number)))?;
            tested.fetch_add(1, Ordering::Relaxed);
            test_one(plain, table, number, seed).err()
        });
        failure.map_or(Ok(()), Err)?;
    }
    Ok(tested.into_inner())
}

/// Tests one number that is kept. In a table with states, it tests those stones with an empty memory and with one at random.
fn test_one<V: Values>(plain: &Plain<V>, table: Table, number: usize, seed: u64) -> Result<(), Error<V::Error>> {
    let game = plain.subject.game;
    if !game.has_states(table) {
        return plain.test_number(table, number);
    }
    plain.test_files_agree(table, number)?;
    let mut position = plain.subject.index.position(table, number);
    plain.test_state(position)?;

    let mut random = Rng::with_seed(seed ^ number as u64);
    let of_both = Memories::of_both(game, position);
    for (side, memories) in iter::zip([&mut position.mover, &mut position.waiter], of_both) {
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

/// The candidates for the `nth` of a table's `share` of a sample: numbers at random from the `nth` of so many
/// equal stretches.
///
/// So none is tested twice, and none depends on which thread draws it.
fn draws(size: u64, share: u64, nth: u64, seed: u64) -> impl Iterator<Item = usize> {
    let [start, end] = [nth, nth + 1].map(|nth| (u128::from(size) * u128::from(nth) / u128::from(share)) as u64);
    let mut random = Rng::with_seed(seed ^ nth).fork();
    iter::repeat_with(move || random.u64(start..end) as usize).take(MOST_DRAWS)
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
        let numbers = |size, seed| (0..20).flat_map(|nth| draws(size, 20, nth, seed).next()).collect::<Vec<_>>();
        assert_eq!(numbers(20, 1), Vec::from_iter(0..20));
        assert!(numbers(1000, 1).is_sorted_by(|a, b| a < b));
        assert_ne!(numbers(1000, 1), numbers(1000, 2));
    }
}
