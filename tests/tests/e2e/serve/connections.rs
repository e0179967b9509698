//! Who gets a connection, for how long, and which pages may read the answers.

use std::io::{ErrorKind, Read, Write};
use std::net::TcpStream;

use super::client::{Response, Server};
use crate::harness::morris;

#[test]
fn connections_without_a_header_are_closed_and_only_then_is_a_further_one_served() {
    let db = tempfile::tempdir().unwrap();
    let server = Server::with_options(db.path(), &["--max-connections", "2"]);
    let mut idle = [(); 2].map(|()| TcpStream::connect(&server.address).unwrap());
    idle[1].write_all(b"GET / HTTP/1.1\r\nHost: loc").unwrap();

    assert_eq!(server.get("/api/rules").json()["rules"], "nine");
    let is_open = |mut stream: &TcpStream| {
        stream.set_nonblocking(true).unwrap();
        stream.read_to_end(&mut Vec::new()).is_err_and(|error| error.kind() == ErrorKind::WouldBlock)
    };
    assert!(!idle.iter().all(is_open), "a third connection was served beside two");
    for mut stream in idle {
        stream.set_nonblocking(false).unwrap();
        stream.read_to_end(&mut Vec::new()).unwrap();
    }
}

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
