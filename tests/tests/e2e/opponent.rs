//! The opponent as a library: it keeps every value, sets traps, and follows its seed.

use std::collections::HashSet;
use std::num::NonZeroUsize;

use fastrand::Rng;
use morris_db::Database;
use morris_engine::game::Game;
use morris_engine::level::Level;
use morris_engine::opponent::{Error, Opponent};
use morris_game::notation::read_position;
use morris_game::{Move, Outcome, Position, Rules, Value};

use crate::harness::solved;

fn open(rules: &str) -> (Database, Position) {
    let db = Database::open(solved(&["--rules", rules, "--depth"])).unwrap();
    (db, Position::start(rules.parse().unwrap()))
}

/// The positions of random games, among them some with a capture pending and some that are over.
fn random_positions(start: Position, count: usize) -> Vec<Position> {
    let mut rng = Rng::with_seed(1);
    let next = |position: &Position| {
        let Some(mv) = rng.choice(position.moves()).filter(|_| rng.u8(..30) > 0) else { return Some(start) };
        let step = mv.to().map(|to| mv.from().map_or(Move::place(to), |from| Move::shift(from, to)));
        Some(position.play_partial(step.unwrap_or(mv)).unwrap())
    };
    std::iter::successors(Some(start), next).take(count).collect()
}

fn self_play(db: &Database, start: Position, seed: u64, limit: usize) -> Game {
    let (opponent, mut game) = (Opponent::new(db, &start, seed).unwrap(), Game::new(start));
    while game.ending(NonZeroUsize::new(limit)).is_none() {
        game.play(opponent.choose(&game).unwrap().unwrap().mv).unwrap();
    }
    game
}

#[test]
fn every_choice_has_the_value_of_its_position() {
    let mut kinds = HashSet::new();
    for rules in ["three", "five", "nine,stones=4"] {
        let (db, start) = open(rules);
        for (seed, position) in (0..).zip(random_positions(start, 250)) {
            let choice = Opponent::new(&db, &position, seed).unwrap().choose(&Game::new(position)).unwrap();
            assert_eq!(choice.is_none(), position.ended().is_some(), "{position:?}");
            let Some(choice) = choice else { continue };
            let after = db.exact_value(&position.play(choice.mv).unwrap()).unwrap().before_move();
            assert_eq!([choice.value.unwrap(), after], [db.exact_value(&position).unwrap(); 2], "{position:?}");
            assert!(choice.probes <= 4000, "{position:?}: {choice:?}");
            kinds.insert((after.outcome(), position.pending()));
        }
    }
    for kind in [(Outcome::Win, 0), (Outcome::Draw, 0), (Outcome::Loss, 0), (Outcome::Win, 1), (Outcome::Draw, 1)] {
        assert!(kinds.contains(&kind), "no position was a {kind:?}");
    }
}

#[test]
fn a_won_game_lasts_exactly_its_plies() {
    let (db, empty) = open("nine,stones=4");
    let (start, _) = read_position(empty.rules(), "d7,g7,g1 a7,a4,g4 w").unwrap();
    assert_eq!(db.exact_value(&start).unwrap(), Value::in_plies(25));
    for seed in 0..3 {
        let game = self_play(&db, start, seed, 0);
        assert_eq!((game.moves().len(), game.ending(None).unwrap().winner()), (25, Some(start.to_move())));
    }
}

#[test]
fn drawing_moves_leave_more_ways_to_go_wrong_than_chance_would() {
    let (db, start) = open("five");
    let losing_share = |position: &Position, mv: Move| {
        let replies = db.move_outcomes(&position.play(mv).unwrap()).unwrap();
        replies.iter().filter(|(_, outcome)| *outcome == Outcome::Loss).count() as f64 / replies.len() as f64
    };
    let (mut chosen, mut by_chance) = (0.0, 0.0);
    for position in random_positions(start, 400).into_iter().filter(|p| db.outcome(p).unwrap() == Outcome::Draw) {
        let choice = Opponent::new(&db, &position, 0).unwrap().choose(&Game::new(position)).unwrap().unwrap();
        let mut drawing = db.move_outcomes(&position).unwrap();
        drawing.retain(|(_, outcome)| *outcome == Outcome::Draw);
        chosen += losing_share(&position, choice.mv);
        by_chance += drawing.iter().map(|&(mv, _)| losing_share(&position, mv)).sum::<f64>() / drawing.len() as f64;
    }
    assert!(chosen > 1.5 * by_chance, "{chosen} against {by_chance}");
}

#[test]
fn a_seed_repeats_a_game_and_other_seeds_open_otherwise() {
    let (db, start) = open("five");
    let games: Vec<Game> = (0..8).map(|seed| self_play(&db, start, seed, 8)).collect();
    assert_eq!(self_play(&open("five").0, start, 5, 8), games[5]);
    assert!(games.iter().map(|game| &game.moves()[..4]).collect::<HashSet<_>>().len() >= 7);
}

#[test]
fn missing_tables_are_found_before_a_game() {
    let directory = solved(&["--rules", "nine,stones=4"]);
    let wanted: Rules = "nine,stones=5".parse().unwrap();
    let error = Opponent::new(&Database::open(&directory).unwrap(), &Position::start(wanted), 0).unwrap_err();
    assert!(matches!(error, Error::Unsolved { rules, .. } if rules == wanted), "{error:?}");
    let failure = morris_api::Failure::from(error).to_string();
    assert!(failure.contains("`morris solve --rules nine,stones=5 --db "), "{failure}");
}

#[test]
fn every_level_tells_the_true_value_of_its_move_and_the_lowest_errs_most() {
    let (db, start) = open("five");
    let positions = random_positions(start, 150);
    let mistakes = |number: u8| {
        let opponent = Opponent::new(&db, &start, 0).unwrap().with_level(Level::new(number).unwrap());
        let is_mistake = |position: &&Position| {
            let Some(choice) = opponent.choose(&Game::new(**position)).unwrap() else { return false };
            assert_eq!(choice.value.unwrap(), db.value(&position.play(choice.mv).unwrap()).unwrap().before_move());
            choice.value.unwrap().outcome() < db.outcome(position).unwrap()
        };
        positions.iter().filter(is_mistake).count()
    };
    let counts = [1, 6, 10].map(mistakes);
    assert!(counts[0] > counts[1] && counts[2] == 0, "{counts:?}");
}
