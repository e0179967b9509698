//! The routes of the page's files.

use axum::Router;
use axum::http::header;
use axum::routing::get;

pub(super) fn router<S: Clone + Send + Sync + 'static>() -> Router<S> {
    let mut router = Router::new();
    for (name, content) in morris_page::for_server() {
        let path = format!("/{}", name.trim_end_matches("index.html"));
        let media_type = format!("{}; charset=utf-8", mime_guess::from_path(&name).first_or_octet_stream());
        router = router.route(&path, get(([(header::CONTENT_TYPE, media_type)], content)));
    }
    router
}
