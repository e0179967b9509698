//! Why the engine has no position to answer for, in words or as Sanmill's JSON.

use morris_api::Failure;

use std::fmt;

use serde_json::{Value, json};

/// The version of Sanmill's JSON that we write.
pub(super) const PROTOCOL_VERSION: u8 = 1;

#[derive(Debug)]
pub(super) struct Refusal {
    code: &'static str,
    message: String,
    /// The action at fault, and its place among the moves from 0.
    action: Option<(usize, String)>,
}

impl Refusal {
    const UNSUPPORTED_RULES: &'static str = "rules_unsupported";

    pub(super) fn new(code: &'static str, message: impl fmt::Display) -> Self {
        Self { code, message: message.to_string(), action: None }
    }

    pub(super) fn of_rules(unmatched: &[String]) -> Self {
        Self::new(Self::UNSUPPORTED_RULES, format!("we have no rules with {}", unmatched.join(", ")))
    }

    pub(super) fn of_action(index: usize, token: &str, reason: impl fmt::Display) -> Self {
        let message = format!("move {}, {token:?}: {reason}", index + 1);
        Self { code: "position_history_illegal_action", message, action: Some((index, token.into())) }
    }

    pub(super) fn after_unreadable_line() -> Self {
        Self::new("position_unavailable", "a line could not be read: send the position again")
    }

    /// This refusal of `position`, as the answer to a later command.
    pub(super) fn of_earlier_position(self) -> Self {
        if self.code == Self::UNSUPPORTED_RULES {
            return self;
        }
        Self::new("position_unavailable", format!("the last position was refused: {}", self.message))
    }

    /// The line that a strict caller gets in place of the answer to `command`.
    pub(super) fn as_json(&self, command: &str) -> String {
        let mut error = self.with_status("error");
        error["command"] = command.into();
        if let Some((index, token)) = &self.action {
            error["action_index"] = json!(index);
            error["token"] = json!(token);
        }
        format!("info string sanmill_error {error}")
    }

    /// The answer to `statejson`.
    pub(super) fn as_state(&self) -> Value {
        self.with_status("position_unavailable")
    }

    fn with_status(&self, status: &str) -> Value {
        json!({ "protocol_version": PROTOCOL_VERSION, "status": status, "code": self.code, "message": self.message })
    }
}

impl From<Refusal> for Failure {
    fn from(refusal: Refusal) -> Self {
        Self::input(refusal.message)
    }
}
