//! The routes, and the parameters that each takes.

use axum::Router;
use axum::extract::State;
use axum::http::{Method, Uri};
use axum::response::Response;
use axum::routing::{get, post};
use morris_db::storage::Directory;
use morris_engine::game::Game;
use morris_engine::opponent::Opponent;
use morris_game::Position;
use morris_game::notation::read_position;
use morris_upkeep::list::List;
use serde::Deserialize;

use super::board::Board;
use super::refusal::Refusal;
use super::request::{Parameters, Upload};
use super::workers::{Tables, Workers};
use super::{batch, page, review};
use crate::failure::Failure;
use crate::wire::line::Line;
use crate::wire::probe::{Probe, Reply};

pub(super) fn router(workers: Workers) -> Router {
    page::router()
        .route("/api/probe", get(probe))
        .route("/api/batch", post(batch))
        .route("/api/line", get(line))
        .route("/api/review", post(review))
        .route("/api/list", get(list))
        .route("/api/board", get(board))
        .route("/api/move", get(choose))
        .fallback(async |uri: Uri| Refusal::UnknownPath(uri.path().into()))
        .method_not_allowed_fallback(async |method: Method, uri: Uri| Refusal::WrongMethod(method, uri.path().into()))
        .with_state(workers)
}

type Answer = Result<Response, Refusal>;

// Unknown parameters are refused, or a misspelt `rules` would get a wrong answer.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Nothing {}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct OfRules {
    rules: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct OfPosition {
    rules: Option<String>,
    position: String,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct OfGame {
    rules: Option<String>,
    position: String,
    moves: String,
    seed: Option<u64>,
}

impl OfPosition {
    fn read(&self, tables: &Tables) -> Result<Position, Failure> {
        let rules = tables.rules(self.rules.as_deref())?;
        read_position(rules, &self.position).map(|(position, _)| position).map_err(Failure::input)
    }
}

impl OfGame {
    /// The game, and the notes on how its start was read.
    fn read(&self, tables: &Tables) -> Result<(Game, Vec<String>), Failure> {
        let rules = tables.rules(self.rules.as_deref())?;
        let (start, notes) = read_position(rules, &self.position).map_err(Failure::input)?;
        let mut game = Game::new(start);
        for (text, number) in self.moves.split_whitespace().zip(1..) {
            let played = game.position().parse_move(text).and_then(|mv| game.play(mv));
            played.map_err(|error| Failure::input(format!("move {number}, {text:?}: {error}")))?;
        }
        Ok((game, notes))
    }
}

async fn probe(State(workers): State<Workers>, Parameters(query): Parameters<OfPosition>) -> Answer {
    workers.answer(move |tables| Ok(Probe::new(&tables.database, &query.read(tables)?)?)).await
}

async fn batch(State(workers): State<Workers>, Parameters(query): Parameters<OfRules>, Upload(body): Upload) -> Answer {
    workers.answer(move |tables| batch::values(&tables.database, tables.rules(query.rules.as_deref())?, &body)).await
}

async fn line(State(workers): State<Workers>, Parameters(query): Parameters<OfPosition>) -> Answer {
    workers
        .answer(move |tables| {
            Ok(Line::from(
                &morris_engine::line::Line::new(&tables.database, &query.read(tables)?).map_err(Failure::from)?,
            ))
        })
        .await
}

async fn review(
    State(workers): State<Workers>,
    Parameters(query): Parameters<OfRules>,
    Upload(body): Upload,
) -> Answer {
    workers.answer(move |tables| review::games(&tables.database, tables.rules(query.rules.as_deref())?, &body)).await
}

async fn list(State(workers): State<Workers>, _: Parameters<Nothing>) -> Answer {
    workers.answer(|tables| Ok(List::new(&Directory::new(tables.database.path())).map_err(Failure::from)?)).await
}

async fn board(State(workers): State<Workers>, Parameters(query): Parameters<OfGame>) -> Answer {
    workers.answer(move |tables| Ok(query.read(tables).map(|(game, notes)| Board::new(&game, notes))?)).await
}

async fn choose(State(workers): State<Workers>, Parameters(query): Parameters<OfGame>) -> Answer {
    workers.answer(move |tables| Ok(engine_move(tables, &query)?)).await
}

fn engine_move(tables: &Tables, query: &OfGame) -> Result<Reply, Failure> {
    let (game, _) = query.read(tables)?;
    let position = game.position();
    let opponent = Opponent::new(&tables.database, &position, query.seed.unwrap_or_else(|| fastrand::u64(..)))?;
    let choice = opponent.choose(&game)?.ok_or_else(|| Failure::input("the game is over"))?;
    Ok(Reply { mv: choice.mv, value: choice.value, position: position.play(choice.mv).map_err(Failure::input)? })
}
