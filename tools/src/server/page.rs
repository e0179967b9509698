//! The files of the page, which are part of the command.

use axum::Router;
use axum::body::Bytes;
use axum::http::header;
use axum::routing::get;

#[derive(rust_embed::Embed)]
#[folder = "page"]
struct Page;

pub(super) fn router<S: Clone + Send + Sync + 'static>() -> Router<S> {
    let mut router = Router::new();
    for (name, file) in Page::iter().filter_map(|name| Page::get(&name).map(|file| (name, file))) {
        let path = format!("/{}", name.trim_end_matches("index.html"));
        let media_type = format!("{}; charset=utf-8", file.metadata.mimetype());
        let content = Bytes::from(file.data.into_owned());
        router = router.route(&path, get(([(header::CONTENT_TYPE, media_type)], content)));
    }
    router
}
