//! The paths that the server answers, and who answers each.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use axum::Router;
use axum::extract::{RawQuery, State};
use axum::http::{Method, Uri, header};
use axum::response::{IntoResponse, Response};
use axum::routing::{MethodRouter, get, post};
use morris_api::Failure;
use morris_api::routes::{Effort, Refusal, Route, Service};
use morris_db::Database;
use morris_game::Rules;
use serde::Serialize;

use super::directory::Served;
use super::page;
use super::rejection::Rejection;
use super::upload::Upload;
use super::workers::Workers;

/// What all requests share.
pub(super) struct Shared {
    pub(super) directory: Served,
    pub(super) database: Database,
    /// The rules of requests that name none.
    pub(super) rules: Rules,
    pub(super) workers: Workers,
}

type Answer = Result<Response, Rejection>;

pub(super) fn router(shared: Shared) -> Router {
    let mut router = page::router().route("/api/list", get(list)).route("/api/plan", get(plan));
    for &route in Route::ALL {
        router = router.route(&format!("/api/{}", route.name()), handler(route));
    }
    router
        .fallback(async |uri: Uri| Rejection::UnknownPath(uri.path().into()))
        .method_not_allowed_fallback(async |method: Method, uri: Uri| Rejection::WrongMethod(method, uri.path().into()))
        .with_state(Arc::new(shared))
}

fn handler(route: Route) -> MethodRouter<Arc<Shared>> {
    let handle = async move |State(shared): State<Arc<Shared>>, query: RawQuery, Upload(body): Upload| {
        let job = move |shared: &Shared, query: &str, stop| {
            Service::new(&shared.database.stoppable(stop), shared.rules, fastrand::u64(..)).answer(route, query, &body)
        };
        answer(shared, route.effort(), query, job).await
    };
    if route.takes_body() { post(handle) } else { get(handle) }
}

async fn list(State(shared): State<Arc<Shared>>, query: RawQuery) -> Answer {
    answer(shared, Effort::Slight, query, |shared, query, _| json(shared.directory.list(query))).await
}

async fn plan(State(shared): State<Arc<Shared>>, query: RawQuery) -> Answer {
    let job = |shared: &Shared, query: &str, stop| json(shared.directory.plan(shared.rules, query, stop));
    answer(shared, Effort::Bulk, query, job).await
}

fn json(answer: Result<impl Serialize, Failure>) -> Result<String, Refusal> {
    Ok(serde_json::to_string(&answer?).expect("answers are plain data, with strings for keys"))
}

/// Has a worker run `job`, and sends the JSON that it gives. Its flag is set when the client has gone.
async fn answer(
    shared: Arc<Shared>,
    effort: Effort,
    RawQuery(query): RawQuery,
    job: impl FnOnce(&Shared, &str, Arc<AtomicBool>) -> Result<String, Refusal> + Send + 'static,
) -> Answer {
    let theirs = Arc::clone(&shared);
    let work = move |stop| job(&theirs, &query.unwrap_or_default(), stop);
    let json = shared.workers.run(effort, work).await??;
    Ok(([(header::CONTENT_TYPE, "application/json")], json).into_response())
}
