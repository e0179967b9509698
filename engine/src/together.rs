//! Probes that do not depend on each other.

use morris_db::Error;

/// What `probe` gives for each of `items`, or the first error.
///
/// It goes on past an error. Tables that are read over a network then learn of all the bytes that they have to fetch,
/// and fetch them together.
pub(crate) fn try_all<T, R>(items: &[T], probe: impl FnMut(&T) -> Result<R, Error>) -> Result<Vec<R>, Error> {
    let found: Vec<Result<R, Error>> = items.iter().map(probe).collect();
    found.into_iter().collect()
}
