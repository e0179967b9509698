//! Which pages may read the answers.

use super::client::{Response, Server};
use crate::harness::morris;

#[test]
fn only_the_named_origins_may_read_answers_and_errors() {
    let db = tempfile::tempdir().unwrap();
    let allowed = |server: &Server, method: &str, target: &str, origin: &str| {
        let headers = format!("Host: localhost\r\nOrigin: {origin}\r\nAccess-Control-Request-Method: POST");
        let response = Response::read(server.begin(method, target, &headers, ""));
        response.header("access-control-allow-origin").map(String::from)
    };
    let origins = ["--allow-origin", "https://Club.example/", "--allow-origin", "http://localhost:3000"];
    let (open, closed) = (Server::with_options(db.path(), &origins), Server::start(db.path(), "nine"));
    for (method, target) in [("GET", "/api/board"), ("GET", "/api/probe"), ("OPTIONS", "/api/batch")] {
        for origin in ["https://club.example", "http://localhost:3000"] {
            assert_eq!(allowed(&open, method, target, origin).as_deref(), Some(origin));
            assert_eq!(allowed(&closed, method, target, origin), None);
        }
        assert_eq!(allowed(&open, method, target, "http://club.example"), None);
    }
    morris(db.path(), &["serve", "--allow-origin", "*"]).fails(2, "a scheme and one host");
}
