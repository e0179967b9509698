//! A program written against release 0.1. It must compile and pass in every later release, so never change it.

use std::error::Error;
use std::num::NonZeroUsize;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::sync::atomic::{AtomicU64, Ordering};

use morris_db::{Content, Database, Form, Index};
use morris_engine::game::Game;
use morris_engine::line::Line;
use morris_engine::opponent::Opponent;
use morris_engine::review::Review;
use morris_game::notation::{read_position, read_record};
use morris_game::{Move, Outcome, PointSet, Position, Rules, Setup, Side, Table, Value};
use morris_solver::{Kernel, Plan, Progress, Request};
use morris_verify::{Block, Claim, Depth, Verifier};

type Done = Result<(), Box<dyn Error>>;

fn solve_three(content: Content) -> Result<(tempfile::TempDir, Rules), Box<dyn Error>> {
    let (rules, directory): (Rules, _) = ("three".parse()?, tempfile::tempdir()?);
    let mut request = Request::new(rules, directory.path());
    request.tables = Vec::new();
    request.content = content;
    request.form = Some(Form::Small);
    request.kernel = Kernel::Portable;
    request.memory = Some(1 << 30);
    let plan = Plan::new(request)?;
    plan.check()?;
    assert_eq!((plan.tables(), plan.tables_to_solve().len()), (rules.tables(), 7));
    assert!(plan.memory() > 0 && plan.disk() > 0);
    let (work, done) = (plan.work(), AtomicU64::new(0));
    let report = plan.run(&|step| {
        if let Progress::Done(more) = step {
            done.fetch_add(more, Ordering::Relaxed);
        }
    })?;
    assert!(done.into_inner() == work && !report.phases.is_empty());
    Ok((directory, rules))
}

#[test]
fn the_exhaustive_types_have_all_their_parts() -> Done {
    let name = |content: Content| match content {
        Content::Results => "results",
        Content::Plies => "plies",
    };
    assert_eq!(name(Content::Plies), Content::Plies.to_string());
    let setup = Setup { stones: [PointSet::EMPTY; 2], hands: [9, 9], to_move: Side::White, pending: 0 };
    let start = Position::new(Rules::default(), setup)?;
    assert_eq!(start.table(), Table { mover: 0, waiter: 0, mover_hand: 9, waiter_hand: 9 });
    let index = Index::new(start.rules(), start.table());
    assert_eq!((index.size(), index.columns(), index.number(&start), index.position(0)), (1, 1, Some(0), Some(start)));
    assert_eq!(Index::classes(start.rules(), start.table()), 1);

    fn is_shareable<T: Send + Sync + Unpin>() {}
    fn is_plain<T: Copy + UnwindSafe + RefUnwindSafe>() {}
    is_shareable::<(Database, morris_db::Error, Plan, Request, morris_solver::Error)>();
    is_plain::<(Position, Rules, Move, Value, Index, Form)>();
    Ok(())
}

#[test]
fn probes_give_what_is_stored_and_name_what_is_not() -> Done {
    let (directory, rules) = solve_three(Content::Results)?;
    let (db, start) = (Database::with_cache(directory.path(), Database::DEFAULT_CACHE)?, Position::start(rules));
    assert_eq!(
        (db.path(), db.outcome(&start)?, db.value(&start)?),
        (directory.path(), Outcome::Win, Outcome::Win.into())
    );
    let centre = start.parse_move("b2")?;
    assert_eq!((db.move_outcomes(&start)?[0], db.moves(&start)?[0].0), ((centre, Outcome::Win), centre));
    match db.exact_value(&start) {
        Err(morris_db::Error::Missing { rules: asked, table, content: Content::Plies, directory: lacking }) => {
            assert_eq!((asked, table, lacking.as_path()), (rules, start.table(), directory.path()));
        }
        other => panic!("{other:?}"),
    }
    Ok(())
}

#[test]
fn lines_reviews_and_the_opponent_work_from_plies() -> Done {
    let (directory, rules) = solve_three(Content::Plies)?;
    let (db, start) = (Database::open(directory.path())?, Position::start(rules));
    assert_eq!((db.exact_value(&start)?, db.exact_moves(&start)?[0].1), (Value::in_plies(9), Value::in_plies(9)));
    let line = Line::new(&db, &read_position(rules, "b2")?.0)?;
    assert_eq!((line.value.plies(), line.steps.len(), line.repeats()), (Some(8), 8, false));

    let review = Review::new(&db, &read_record(rules, "a1 b2")?.0)?;
    assert!(review.turns[0].is_mistake());
    assert_eq!(review.turns[0].perfect_move(&db)?, Some(start.parse_move("b2")?));

    let (opponent, mut game) = (Opponent::new(&db, &start, 7)?, Game::new(start));
    while let Some(choice) = opponent.choose(&game)? {
        game.play(choice.mv)?;
    }
    assert_eq!(game.ending(NonZeroUsize::new(50)).and_then(|ending| ending.winner()), Some(Side::White));
    assert_eq!(game.moves().len(), 9);
    Ok(())
}

/// Says that every position is a draw.
struct AllDraws(Rules);

impl Claim for AllDraws {
    type Error = String;

    fn depth(&self) -> Depth {
        Depth::Results
    }

    fn size(&self, table: morris_verify::Table) -> Result<u64, String> {
        let morris_verify::Table { mover, waiter, mover_hand, waiter_hand } = table;
        Ok(Index::new(self.0, Table { mover, waiter, mover_hand, waiter_hand }).size())
    }

    fn block(&self, table: morris_verify::Table, _: u64) -> Result<Block, String> {
        let mut block = Block::default();
        block.wins = vec![0; self.size(table)?.div_ceil(64) as usize];
        block.losses = block.wins.clone();
        Ok(block)
    }

    fn value(&self, _: morris_verify::Table, _: u64) -> Result<morris_verify::Value, String> {
        Ok(morris_verify::Value::Draw)
    }
}

#[test]
fn a_claim_of_ones_own_can_be_verified() -> Done {
    let rules: Rules = "three".parse()?;
    let verifier = Verifier::new(rules).ok_or("unknown rules")?;
    let proof = verifier.prove(&AllDraws(rules), verifier.tables(), |_, _| {});
    assert!(matches!(proof, Err(morris_verify::Error::Mismatch(found)) if found.stored == morris_verify::Value::Draw));
    assert!(morris_data::digests("board24", "3-3").is_some_and(|known| known.plies.is_some()));
    Ok(())
}
