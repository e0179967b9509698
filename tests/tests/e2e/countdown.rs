//! Values under a limit that the tables do not know.

use morris_db::{Database, Index};
use morris_engine::countdown::Countdown;
use morris_game::{Outcome, Rules};

use crate::harness::solved;

#[test]
fn the_search_finds_what_the_distances_tell() {
    let rules: Rules = "five".parse().unwrap();
    let [distances, results, plies] = ["--distance", "--results-only", "--depth"]
        .map(|content| Database::open(solved(&["--rules", "five", content])).unwrap());
    let mut rng = fastrand::Rng::with_seed(25);
    let mut cut_short = 0;
    for _ in 0..400 {
        let index = Index::new(rules, rng.choice(rules.tables()).copied().unwrap());
        let position = index.position(rng.u64(..index.size())).unwrap();
        let plies_left = rng.usize(..=6);
        let outcomes = |db: &Database, plies_left: Option<usize>| {
            let moves = Countdown::new(db, plies_left).moves(&position).unwrap();
            assert!(moves.iter().all(|(_, prospect)| !prospect.is_in_doubt), "{position}");
            let mut outcomes: Vec<(_, Outcome)> =
                moves.iter().map(|(mv, prospect)| (*mv, prospect.value.outcome())).collect();
            outcomes.sort();
            outcomes
        };
        let expected = outcomes(&distances, Some(plies_left));
        for db in [&results, &plies] {
            assert_eq!(outcomes(db, Some(plies_left)), expected, "{position} with {plies_left} plies left");
        }
        cut_short += usize::from(plies_left > 0 && expected != outcomes(&distances, None));
    }
    assert!(cut_short > 20, "{cut_short}");
}
