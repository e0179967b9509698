//! Requests that get an error: one place maps each to its status.

use axum::http::{Method, StatusCode, header};
use axum::response::{IntoResponse, Response};
use morris_api::routes::Refusal;
use morris_api::{Failure, Kind};

#[derive(Debug)]
pub(super) enum Rejection {
    /// The API has refused it, as it would without HTTP.
    Refused(Refusal),
    /// The body has not arrived within so many seconds.
    TooSlow(u64),
    UnknownPath(String),
    WrongMethod(Method, String),
    ForeignHost(String),
}

impl Rejection {
    pub(super) fn too_large(limit: usize, of: &'static str) -> Self {
        Self::Refused(Refusal::TooLarge { limit, of })
    }

    fn status(&self) -> StatusCode {
        match self {
            Self::Refused(Refusal::TooLarge { .. }) => StatusCode::PAYLOAD_TOO_LARGE,
            Self::Refused(refusal) => match refusal.to_failure().kind {
                Kind::Input => StatusCode::BAD_REQUEST,
                Kind::Missing => StatusCode::NOT_FOUND,
                _ => StatusCode::INTERNAL_SERVER_ERROR,
            },
            Self::TooSlow(_) => StatusCode::REQUEST_TIMEOUT,
            Self::UnknownPath(_) => StatusCode::NOT_FOUND,
            Self::WrongMethod(..) => StatusCode::METHOD_NOT_ALLOWED,
            Self::ForeignHost(_) => StatusCode::FORBIDDEN,
        }
    }

    fn into_failure(self) -> Failure {
        match self {
            Self::Refused(refusal) => refusal.to_failure(),
            Self::TooSlow(seconds) => Failure::input(format!("the body did not arrive within {seconds} seconds")),
            Self::UnknownPath(path) => Failure::input(format!("there is no route {path:?}")),
            Self::WrongMethod(method, path) => Failure::input(format!("{path:?} does not take {method}")),
            Self::ForeignHost(host) => {
                Failure::input(format!("this server answers as localhost or a loopback address, and not as {host:?}"))
            }
        }
    }
}

impl<E: Into<Refusal>> From<E> for Rejection {
    fn from(error: E) -> Self {
        Self::Refused(error.into())
    }
}

impl IntoResponse for Rejection {
    fn into_response(self) -> Response {
        let status = self.status();
        let json = self.into_failure().to_json().to_string();
        (status, [(header::CONTENT_TYPE, "application/json")], json).into_response()
    }
}
