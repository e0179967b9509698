//! A running `morris serve`, and as much of HTTP as it takes to talk to it.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::path::Path;
use std::process::{Child, Stdio};

use serde_json::Value;

use crate::harness::command;

/// A server on a free port, which ends when this is dropped.
pub struct Server {
    child: Child,
    /// As in `127.0.0.1:8080`.
    pub address: String,
}

#[derive(Debug)]
pub struct Response {
    pub status: u16,
    head: String,
    pub body: String,
}

impl Server {
    pub fn start(db: &Path, rules: &str) -> Self {
        Self::with_options(db, &["--rules", rules])
    }

    pub fn with_options(db: &Path, options: &[&str]) -> Self {
        let child = command(db).args(["serve", "--port", "0"]).args(options).stdout(Stdio::piped()).spawn().unwrap();
        let mut server = Self { child, address: String::new() };
        let mut greeting = String::new();
        BufReader::new(server.child.stdout.as_mut().unwrap()).read_line(&mut greeting).unwrap();
        server.address = greeting.strip_prefix("Serving on http://").unwrap().trim_end_matches(['/', '\n']).into();
        server
    }

    /// Spaces in `target` are encoded, and nothing else is.
    pub fn get(&self, target: &str) -> Response {
        self.send("GET", target, &self.address, "")
    }

    pub fn post(&self, target: &str, body: &str) -> Response {
        self.send("POST", target, &self.address, body)
    }

    pub fn send(&self, method: &str, target: &str, host: &str, body: &str) -> Response {
        Response::read(self.begin(method, target, &format!("Host: {host}"), body))
    }

    /// Sends a request, and leaves its answer unread.
    pub fn begin(&self, method: &str, target: &str, headers: &str, body: &str) -> TcpStream {
        let (target, length) = (target.replace(' ', "+"), body.len());
        let head = format!("{method} {target} HTTP/1.1\r\n{headers}\r\nConnection: close\r\nContent-Length: {length}");
        let mut stream = TcpStream::connect(&self.address).unwrap();
        stream.write_all(format!("{head}\r\n\r\n{body}").as_bytes()).unwrap();
        stream
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        // It may have ended already, and then a test has failed for that.
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

impl Response {
    pub fn read(mut stream: TcpStream) -> Self {
        let mut text = String::new();
        stream.read_to_string(&mut text).unwrap();
        let (head, body) = text.split_once("\r\n\r\n").unwrap();
        Self { status: head.split(' ').nth(1).unwrap().parse().unwrap(), head: head.into(), body: body.into() }
    }

    pub fn header(&self, name: &str) -> Option<&str> {
        self.head.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix(": "))
    }

    /// The body of a request that must have succeeded.
    #[track_caller]
    pub fn json(&self) -> Value {
        self.body_with(200)
    }

    /// Asserts the status, the kind of the error, and a part of its message.
    #[track_caller]
    pub fn fails(&self, status: u16, kind: &str, message: &str) {
        let error = &self.body_with(status)["error"];
        assert!(error["kind"] == kind && error["message"].as_str().unwrap().contains(message), "{self:#?}");
    }

    #[track_caller]
    fn body_with(&self, status: u16) -> Value {
        assert_eq!((self.status, self.header("content-type")), (status, Some("application/json")), "{self:#?}");
        serde_json::from_str(&self.body).unwrap()
    }
}
