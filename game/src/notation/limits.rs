//! The limits that keep the readers within bounded memory.

/// The bytes that a line may have.
pub const LONGEST_LINE: usize = 1 << 20;
/// The depth to which variations may be nested.
pub const DEEPEST_NESTING: usize = 256;
/// The moves and move numbers that the main line of a game may have, together.
pub const MOST_WORDS: usize = 50_000;
/// The tags that a game may have. Together they may be as long as a [line](LONGEST_LINE).
pub const MOST_TAGS: usize = 1000;
