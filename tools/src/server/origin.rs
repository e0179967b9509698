//! The web sites whose pages may use the API.

use std::str::FromStr;

use axum::http::{HeaderValue, Method, Uri, header};
use tower_http::cors::{AllowOrigin, CorsLayer};

/// A scheme, a host and a port, spelt as browsers spell them in the header `Origin`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Origin(HeaderValue);

impl FromStr for Origin {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        const FORM: &str = "an origin is a scheme and one host, with no path, as in http://localhost:3000";
        let uri: Uri = text.to_ascii_lowercase().parse().map_err(|_| FORM)?;
        let (scheme, authority) = uri.scheme_str().zip(uri.authority()).ok_or(FORM)?;
        let has_path = uri.path_and_query().is_some_and(|path| path != "/");
        if has_path || authority.as_str().contains(['*', '@']) {
            return Err(FORM);
        }
        let origin = match (scheme, authority.port_u16()) {
            ("http", Some(80)) | ("https", Some(443)) => format!("{scheme}://{}", authority.host()),
            _ => format!("{scheme}://{authority}"),
        };
        origin.parse().map(Self).map_err(|_| FORM)
    }
}

/// Tells browsers that pages from `origins` may read the answers.
pub(super) fn allow(origins: Vec<Origin>) -> CorsLayer {
    CorsLayer::new()
        .allow_origin(AllowOrigin::list(origins.into_iter().map(|Origin(value)| value)))
        .allow_methods([Method::GET, Method::POST])
        .allow_headers([header::CONTENT_TYPE])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn origins_are_spelt_as_browsers_spell_them() {
        for (text, origin) in [
            ("http://localhost:3000", "http://localhost:3000"),
            ("HTTPS://Club.Example/", "https://club.example"),
            ("https://club.example:443", "https://club.example"),
            ("http://[::1]:80", "http://[::1]"),
        ] {
            assert_eq!(text.parse(), Ok(Origin(HeaderValue::from_static(origin))));
        }
    }

    #[test]
    fn what_names_no_single_origin_is_refused() {
        for text in ["", "*", "null", "club.example", "https://*.example", "https://a.example/page", "http://a@b"] {
            assert!(text.parse::<Origin>().is_err(), "{text}");
        }
    }
}
