//! Answering messages.

use morris_api::Failure;
use morris_api::routes::{Route, Service};
use morris_db::Database;
use morris_game::Rules;
use serde_json::json;

use crate::host;
use crate::message::{Message, Request, Settings};
use crate::ranges::Ranges;

const DONE: &str = r#"{"answer":null}"#;

/// All that an instance of the module remembers.
#[derive(Default)]
pub(crate) struct Session(Option<Opened>);

struct Opened {
    ranges: Ranges,
    database: Database,
    rules: Rules,
    most_probes: usize,
}

impl Session {
    /// The JSON that answers a [`Message`].
    pub(crate) fn handle(&mut self, json: &[u8], payload: &[u8]) -> String {
        self.reply(json, payload).unwrap_or_else(|failure| failure.to_json().to_string())
    }

    fn reply(&mut self, json: &[u8], payload: &[u8]) -> Result<String, Failure> {
        match serde_json::from_slice(json).map_err(Failure::input)? {
            Message::Open(settings) => self.0 = Some(Opened::new(settings)?),
            Message::Supply { name, offset } => self.opened()?.ranges.supply(&name, offset, payload),
            Message::Ask(request) => return self.opened()?.ask(&request, payload),
        }
        Ok(DONE.into())
    }

    fn opened(&self) -> Result<&Opened, Failure> {
        self.0.as_ref().ok_or_else(|| Failure::input("no tables have been opened"))
    }
}

impl Opened {
    fn new(Settings { files, rules, probes }: Settings) -> Result<Self, Failure> {
        let ranges = Ranges::new(files);
        Ok(Self {
            database: Database::over(ranges.clone(), Database::DEFAULT_CACHE),
            ranges,
            rules: rules.parse().map_err(Failure::input)?,
            most_probes: probes.unwrap_or(usize::MAX),
        })
    }

    fn ask(&self, Request { route, query, seed }: &Request, body: &[u8]) -> Result<String, Failure> {
        let route = Route::named(route).ok_or_else(|| Failure::input(format!("there is no route {route:?}")))?;
        let service =
            Service::new(&self.database, self.rules, *seed).with_probes(self.most_probes).with_timer(host::now);
        let answer = service.answer(route, query, body);
        // Even an answer is put off then, since a batch or a study has the errors of its parts inside it.
        let wanted = self.ranges.take_wanted();
        if !wanted.is_empty() {
            return Ok(json!({ "wanted": wanted }).to_string());
        }
        Ok(format!(r#"{{"answer":{}}}"#, answer.map_err(|refusal| refusal.to_failure())?))
    }
}
