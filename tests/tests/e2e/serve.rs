//! `morris serve`: its API and the files of its page. The page's behaviour is tested in `tests/browser`.

mod answers;
mod board;
mod changes;
mod client;
mod origins;
mod refusals;

use std::path::Path;

use self::client::Server;
use crate::harness::{files, morris};

#[test]
fn every_file_of_the_page_is_served_under_a_strict_policy() {
    let db = tempfile::tempdir().unwrap();
    let server = Server::start(db.path(), "nine");
    let page = Path::new(env!("CARGO_MANIFEST_DIR")).join("../page/app");
    for (name, content) in files(&page) {
        let target = format!("/{}", name.trim_end_matches("index.html"));
        let media_type = match name.rsplit('.').next() {
            Some("html") => "text/html",
            Some("js") => "text/javascript",
            Some("css") => "text/css",
            _ => "image/svg+xml",
        };
        let response = server.get(&target);
        assert_eq!(response.body.as_bytes(), content, "{target}");
        assert!(response.header("content-type").unwrap().starts_with(media_type), "{target}");
        let policy = response.header("content-security-policy").unwrap();
        assert!(policy.starts_with("default-src 'none'") && !policy.contains("unsafe"), "{policy}");
    }
}

#[test]
fn the_server_is_on_loopback_and_a_port_in_use_is_named() {
    let db = tempfile::tempdir().unwrap();
    let server = Server::start(db.path(), "nine");
    let port = server.address.strip_prefix("127.0.0.1:").unwrap();
    morris(db.path(), &["serve", "--port", port]).fails(4, &format!("cannot listen on {}", server.address));
}
