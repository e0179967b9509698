//! `morris serve`: its API and the files of its page. The page's behaviour is tested in `tests/browser`.

mod answers;
mod board;
mod changes;
mod client;
mod refusals;

use std::fs;
use std::path::Path;

use self::client::Server;
use crate::harness::morris;

#[test]
fn every_file_of_the_page_is_served_under_a_strict_policy() {
    let db = tempfile::tempdir().unwrap();
    let server = Server::start(db.path(), "nine");
    let page = Path::new(env!("CARGO_MANIFEST_DIR")).join("../tools/page");
    let mut files = vec![("/".to_string(), page.join("index.html"), "text/html")];
    files.push(("/icon.svg".into(), page.join("icon.svg"), "image/svg+xml"));
    for (folder, media_type) in [("scripts", "text/javascript"), ("styles", "text/css")] {
        for entry in fs::read_dir(page.join(folder)).unwrap().map(Result::unwrap) {
            files.push((format!("/{folder}/{}", entry.file_name().display()), entry.path(), media_type));
        }
    }
    for (target, path, media_type) in files {
        let response = server.get(&target);
        assert_eq!(response.body, fs::read_to_string(path).unwrap(), "{target}");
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
