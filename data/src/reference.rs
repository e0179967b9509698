//! Right answers from other programs, as tab-separated text under a header. This may change in any release.
//!
//! Only the workspace's tests read them. They are constants, so a program that does not name them does not hold them.

/// For each game, a row for each table, as `morris stats --tsv` prints it. In a name, `stones=5-3` is `stones=5:3`.
pub const COUNTS: &[(&str, &str)] = files! { "counts":
    "five",
    "five,double-mill=2,flying=yes",
    "five,stones=5-3",
    "lasker,stones=5",
    "nine",
    "nine,stones=6,flying=no",
    "nine,stones=6,from-mills=always",
    "nine,stones=6,from-mills=never",
    "six",
    "three",
    "three,diagonals=no",
    "three,diagonals=no,flying=yes",
    "three,stones=4-6,full-board=loss",
    "three,stones=5",
    "tournament",
    "twelve,stones=6",
};

/// For each game, random positions with their values and their numbers of moves.
pub const POSITIONS: &[(&str, &str)] = files! { "positions":
    "five",
    "five,double-mill=2,flying=yes",
    "five,stones=5-3",
    "lasker,stones=5",
    "nine",
    "nine,stones=6,flying=no",
    "nine,stones=6,from-mills=always",
    "nine,stones=6,from-mills=never",
    "six",
    "three",
    "three,diagonals=no",
    "three,diagonals=no,flying=yes",
    "three,stones=4-6,full-board=loss",
    "three,stones=5",
    "twelve,stones=6",
};

/// For each game with a limit, a memory or a rule for blocked sides: moves from the start, with the value and the
/// numbers of moves of where they end.
pub const GAMES: &[(&str, &str)] = files! { "games":
    "five,blocked=draw",
    "five,blocked=pass",
    "five,no-capture-limit=8",
    "five,reclosing=two-moved",
    "five,same-stone=no",
    "five,stones=4,early-moves=yes,no-capture-limit=4",
    "five,stones=4,flying=yes,no-capture-limit=6",
    "five,stones=4,flying=yes,same-stone=no,reclosing=two-moved,blocked=pass",
    "nine,stones=3,no-capture-limit=10",
    "nine,stones=3,same-stone=no",
    "three,no-capture-limit=3",
    "three,same-stone=no",
    "three,stones=4,blocked=pass",
    "three,stones=4,reclosing=two-moved",
};

/// The values of the start, for many hands.
pub const STARTS: &str = include_str!("../starts.tsv");

/// Positions from papers.
pub const PUBLISHED: &str = include_str!("../published.tsv");

/// The numbers of move sequences from the start.
pub const PERFT: &str = include_str!("../perft.tsv");

/// The rules that a name in [`COUNTS`] or [`POSITIONS`] stands for.
pub fn rules_of(name: &str) -> String {
    let option = |text: &str| if text.starts_with("stones=") { text.replace('-', ":") } else { text.into() };
    name.split(',').map(option).collect::<Vec<String>>().join(",")
}

/// The cells of each row below the header.
pub fn rows(text: &str) -> impl Iterator<Item = Vec<&str>> {
    text.lines().skip(1).map(|line| line.split('\t').collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_file_is_embedded() {
        for (files, folder) in [(COUNTS, "counts"), (POSITIONS, "positions"), (GAMES, "games")] {
            assert_eq!(files.iter().map(|(name, _)| *name).collect::<Vec<&str>>(), crate::names_in(folder));
        }
    }
}
