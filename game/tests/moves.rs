//! The moves that are generated and those that are allowed: case by case, and against each other in random games.

use std::collections::BTreeSet;

use morris_game::notation::read_position;
use morris_game::{End, Move, MoveError, Outcome, Position, Rules, SetupError, Side};

fn position(rules: &str, text: &str) -> Position {
    read_position(rules.parse().unwrap(), text).unwrap().0
}

/// The legal moves whose spelling begins with `start`.
fn moves(rules: &str, text: &str, start: &str) -> String {
    let names = position(rules, text).moves().into_iter().map(|mv| mv.to_string());
    names.filter(|name| name.starts_with(start)).collect::<Vec<String>>().join(" ")
}

#[test]
fn stones_in_mills_are_taken_as_the_rules_say() {
    let (one_loose, all_in_mills) = ("a7,d7,b4 a1,d1,g1,f6 5 5 w", "a7,d7 a1,d1,g1 6 6 w");
    for (rule, with_one_loose, with_all_in_mills) in [
        ("if-no-other", "g7xf6", "g7xa1 g7xd1 g7xg1"),
        ("never", "g7xf6", "g7"),
        ("always", "g7xa1 g7xd1 g7xf6 g7xg1", "g7xa1 g7xd1 g7xg1"),
    ] {
        let rules = format!("nine,from-mills={rule}");
        assert_eq!(moves(&rules, one_loose, "g7"), with_one_loose, "{rule}");
        assert_eq!(moves(&rules, all_in_mills, "g7"), with_all_in_mills, "{rule}");
    }
}

#[test]
fn the_second_capture_is_chosen_on_the_board_that_the_first_left() {
    let text = "a7,d7,g4,g1 b2,d2,f2,d5 5 5 w";
    assert_eq!(moves("nine", text, "g7"), "g7xd5");
    assert_eq!(moves("tournament", text, "g7"), "g7xd5xb2 g7xd5xd2 g7xd5xf2");
    assert_eq!(moves("tournament,from-mills=never", text, "g7"), "g7xd5");
    assert_eq!(moves("tournament", "a7,d7,g4,g1 b2,d2,f2 5 5 w", "g7"), "g7xb2xd2 g7xb2xf2 g7xd2xf2");
}

#[test]
fn three_stones_fly_if_the_rules_let_them() {
    let text = "a7,d7,g1 a4,d6,g4,d1 0 0 w";
    assert_eq!(position("nine", text).moves().iter().filter(|mv| !mv.is_capture()).count(), 3 * 17 - 1);
    assert_eq!(moves("nine,flying=no", text, ""), "d7-g7");
    assert_eq!(moves("lasker", "a7,d7 a4,d6,g4 1 0 w", "a7-").split(' ').count(), 19);
    assert_eq!(moves("lasker", "a7,d7 a4,d6,g4 2 0 w", "a7-"), "");
}

#[test]
fn games_end_blocked_or_on_a_full_board() {
    assert_eq!(position("nine", "a7,g7,a1,g1 d7,a4,g4,d1 0 0 w").ended(), Some(Outcome::Loss));
    let full = "a3,c3,b2,b1,a2 b3,c2,a1,c1 0 1 b";
    assert_eq!(position("three,stones=5", full).ended(), Some(Outcome::Draw));
    assert_eq!(position("three,stones=5,full-board=loss", full).ended(), Some(Outcome::Loss));
}

#[test]
fn an_illegal_move_is_refused_for_its_own_reason() {
    let (placing, moving) = ("a7,d7,b4 a1,d1,g1,f6 5 5 w", "a7,d7,g4,b4 a1,d1,g1,f6 0 0 w");
    for (text, mv, reason) in [
        (placing, "d4", "\"d4\" is not a point of this board"),
        (placing, "d6-", "\"d6-\" is not a move: write d6, d6-d5, d6xa1 or d6-d5xa1"),
        (placing, "a1", "a1 is occupied"),
        (placing, "b4-b6", "White must place a stone, and may not move one yet"),
        (placing, "g7", "White has closed a mill, and must take a stone"),
        (placing, "g7xa1", "a1 stands in a mill, and may not be taken"),
        (placing, "g7xb4", "b4 is White's own stone"),
        (placing, "g7xd5", "there is no stone on d5"),
        (placing, "d6xf6", "no mill gives the right to take f6"),
        (moving, "d6", "White has no stone left to place"),
        (moving, "f6-f4", "White is to move, and f6 is Black's"),
        (moving, "b4-d5", "b4 and d5 are not neighbours, and White may not fly"),
        ("a7,d7 a1,d1,g1 0 0 w", "d7-g7", "the game is over"),
    ] {
        let position = position("nine", text);
        assert_eq!(position.parse_move(mv).and_then(|mv| position.play(mv)).unwrap_err().to_string(), reason);
    }
}

/// The position after these moves, or why the last of them is refused.
fn after(rules: &str, text: &str, moves: &str) -> Result<Position, MoveError> {
    moves.split_whitespace().try_fold(position(rules, text), |position, mv| position.play(position.parse_move(mv)?))
}

const BLOCKED: &str = "a7,g7,a1,g1 d7,a4,g4,d1 0 0 w";
/// White has a mill on the top line, and Black has two stones that can go to and fro.
const MILL: &str = "a7,d7,g7,d5 a1,g1,b2,f2 0 0 w";

#[test]
fn a_blocked_side_loses_draws_or_passes() {
    for (rule, outcome) in [("loss", Some(Outcome::Loss)), ("draw", Some(Outcome::Draw)), ("pass", None)] {
        let blocked = position(&format!("nine,blocked={rule}"), BLOCKED);
        assert_eq!((blocked.ended(), blocked.end()), (outcome, outcome.and(Some(End::Blocked(Side::White)))));
    }
    assert_eq!(moves("nine,blocked=pass", BLOCKED, ""), "pass");
    assert_eq!(after("nine,blocked=pass", BLOCKED, "pass").unwrap().to_move(), Side::Black);
    assert_eq!(after("nine,blocked=pass", MILL, "pass"), Err(MoveError::NotBlocked(Side::White)));
    assert_eq!(after("nine", MILL, "pass"), Err(MoveError::NoPassing));
}

#[test]
fn the_clock_counts_under_a_limit_and_the_older_endings_come_first() {
    let rules = "nine,no-capture-limit=3";
    assert_eq!(after("nine", MILL, "d7-d6 a1-a4").unwrap().clock(), 0);
    assert_eq!(after(rules, MILL, "d7-d6 a1-a4").unwrap().clock(), 2);
    assert_eq!(after(rules, MILL, "d7-d6 a1-a4 d6-d7xa4").unwrap().clock(), 0);
    let drawn = after(rules, MILL, "d7-d6 a1-a4 d5-e5").unwrap();
    assert_eq!((drawn.end(), drawn.ended(), drawn.moves()), (Some(End::Limit(3)), Some(Outcome::Draw), vec![]));
    assert_eq!(position(rules, BLOCKED).with_clock(3).unwrap().ended(), Some(Outcome::Loss));
    let passing = position("nine,no-capture-limit=3,blocked=pass", BLOCKED);
    assert_eq!(passing.play(Move::pass()).unwrap().clock(), 1);
    assert_eq!(passing.with_clock(3).unwrap().ended(), Some(Outcome::Draw));
}

#[test]
fn a_stone_rests_for_one_turn() {
    let rules = "nine,same-stone=no";
    let d6 = Rules::default().board().point("d6").unwrap();
    assert_eq!(after(rules, MILL, "d7-d6 a1-a4 d6-d7xa4"), Err(MoveError::Resting(d6)));
    let closed = after(rules, MILL, "d7-d6 a1-a4 d5-e5 b2-d2 d6-d7xd2").unwrap();
    assert_eq!(closed.to_string(), "a7,d7,e5,g7 a4,f2,g1 0 0 b resting=d7");
}

#[test]
fn a_reclosed_mill_is_new_only_when_two_of_its_stones_have_moved() {
    let rules = "nine,reclosing=two-moved";
    let a4 = Rules::default().board().point("a4").unwrap();
    assert_eq!(after(rules, MILL, "d7-d6 a1-a4 d6-d7xa4"), Err(MoveError::Reclosed(a4)));
    let reclosed = after(rules, MILL, "d7-d6 a1-d1 d6-d7 d1-a1").unwrap();
    assert_eq!(reclosed.to_string(), "a7,d5,d7,g7 a1,b2,f2,g1 0 0 w marks=d7:a7-g7");
    let by_a_second_stone = "d7-d6 a1-d1 d6-d7 d1-a1 a7-a4 a1-d1";
    assert!(after(rules, MILL, by_a_second_stone).unwrap().memory().marks().is_empty());
    assert!(after(rules, MILL, &format!("{by_a_second_stone} a4-a7xd1")).is_ok());
}

#[test]
fn a_memory_must_fit_its_rules_and_stones() {
    let all = "nine,no-capture-limit=9,same-stone=no,reclosing=two-moved";
    let memory = after(all, MILL, "d7-d6 a1-a4").unwrap().memory();
    let (resting, marks) = (memory.with_marks(Default::default()), memory.with_resting(Default::default()));
    let refusal = |rules: &str, text: &str, memory| position(rules, text).with_memory(memory).unwrap_err().to_string();
    assert!(refusal("nine", MILL, memory).ends_with("needs the option no-capture-limit=N"));
    assert!(refusal("nine", MILL, resting.with_clock(0)).ends_with("needs the option same-stone=no"));
    assert!(refusal("nine", MILL, marks.with_clock(0)).ends_with("needs the option reclosing=two-moved"));
    assert_eq!(position(all, MILL).with_clock(10), Err(SetupError::PastLimit(10, 9)));
    assert_eq!(refusal(all, MILL, resting), "there is no stone on d6 to rest");
    assert_eq!(refusal(all, "a4,d6,g7 a1,g1,b2 w", resting), "White has more than one resting stone");
    assert!(refusal(all, "a7,d7,d5 g7,g1,b2 w", marks).starts_with("the mark d7:a7-g7 needs two stones"));
    assert!(refusal(all, "a7,g7 a1,g1 7 7 w", marks).starts_with("White cannot have moved a stone yet"));
}

/// The moves that `play` allows, found by proposing every step and then every capture that it asks for.
fn allowed(position: &Position) -> BTreeSet<Move> {
    let points = position.rules().board().points();
    let shifts = points.iter().flat_map(|&from| points.iter().map(move |&to| Move::shift(from, to)));
    let mut proposed: Vec<Move> =
        points.iter().flat_map(|&p| [Move::place(p), Move::capture(p)]).chain(shifts).chain([Move::pass()]).collect();
    let mut allowed = BTreeSet::new();
    while let Some(mv) = proposed.pop() {
        match position.play(mv) {
            Ok(_) => allowed.extend([position.normalize(mv)]),
            Err(MoveError::MustCapture(_)) => proposed.extend(points.iter().filter_map(|&point| mv.capturing(point))),
            Err(_) => {}
        }
    }
    allowed
}

fn assert_consistent(position: &Position) {
    let (rules, moves) = (position.rules(), position.moves());
    assert_eq!(Position::new(rules, position.setup()).unwrap().with_memory(position.memory()), Ok(*position));
    assert_eq!(moves, Vec::from_iter(allowed(position)), "{position:?}");
    assert!(moves.iter().map(Move::to_string).is_sorted(), "{position:?}");
    assert_eq!(position.ended().is_some(), moves.is_empty(), "{position:?}");
    for (mv, next) in position.successors() {
        assert_eq!(position.parse_move(&mv.to_string()).and_then(|mv| position.play(mv)), Ok(next));
        let counted = position.table().successors(rules).any(|table| table == next.table());
        assert!(counted || next.table().is_lost() || position.pending() > 0, "{position:?} {mv}");
    }
    for image in position.images() {
        assert_eq!(image.with_memory(image.memory()), Ok(image));
        assert_eq!(image.moves().len(), moves.len(), "{position:?}");
    }
}

fn random_rules(rng: &mut fastrand::Rng) -> Rules {
    let stones = format!("stones={}:{}", rng.u8(3..=12), rng.u8(3..=12));
    let choices: [&[&str]; 11] = [
        &["nine", "twelve", "six", "three", "three,diagonals=no"],
        &[&stones],
        &["double-mill=1", "double-mill=2"],
        &["early-moves=no", "early-moves=yes"],
        &["flying=no", "flying=yes"],
        &["from-mills=if-no-other", "from-mills=never", "from-mills=always"],
        &["full-board=draw", "full-board=loss"],
        &["no-capture-limit=0", "no-capture-limit=0", "no-capture-limit=7"],
        &["same-stone=yes", "same-stone=no"],
        &["reclosing=free", "reclosing=two-moved"],
        &["blocked=loss", "blocked=draw", "blocked=pass"],
    ];
    choices.map(|options| options[rng.usize(..options.len())]).join(",").parse().unwrap()
}

#[test]
fn generated_moves_are_the_allowed_ones_in_random_games() {
    let mut rng = fastrand::Rng::with_seed(5);
    let (mut double_captures, mut endings) = (0, 0);
    for _ in 0..150 {
        let mut position = Position::start(random_rules(&mut rng));
        for _ in 0..40 {
            assert_consistent(&position);
            // Open mills must pile up before two can be closed at once, so single captures are mostly put off.
            let appeal = |mv: &Move| rng.u32(..100) + [40, 0, 200][mv.captures().count()];
            let Some(mv) = position.moves().into_iter().max_by_key(appeal) else { break };
            if let Some(to) = mv.to().filter(|_| mv.is_capture()) {
                let step = mv.from().map_or(Move::place(to), |from| Move::shift(from, to));
                assert_consistent(&position.play_partial(step).unwrap());
            }
            double_captures += usize::from(mv.captures().count() == 2);
            position = position.play(mv).unwrap();
        }
        endings += usize::from(position.ended().is_some());
    }
    assert!(double_captures >= 10 && endings >= 30, "{double_captures} double captures, {endings} endings");
}
