//! What the caller sends: some JSON, and for some messages a payload of bytes.

use std::collections::BTreeMap;

use serde::Deserialize;

/// Each is answered with `{"answer": ...}`, with `{"error": ...}` as in the API, or with `{"wanted": [RANGE...]}`.
#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Message {
    /// Comes first.
    Open(Settings),
    /// The payload is a part of a file.
    Supply { name: String, offset: u64 },
    /// The payload is the body of a request.
    Ask(Request),
}

#[derive(Deserialize)]
pub(crate) struct Settings {
    /// The size of each file of the tables, by its name.
    pub(crate) files: BTreeMap<String, u64>,
    /// The rules of the requests that name none.
    pub(crate) rules: String,
    /// A bound on the probes that a search for one move may make.
    pub(crate) probes: Option<usize>,
}

#[derive(Deserialize)]
pub(crate) struct Request {
    pub(crate) route: String,
    pub(crate) query: String,
    /// It must stay the same while a request is repeated, or each try would want other ranges.
    pub(crate) seed: u64,
}
