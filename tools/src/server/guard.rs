//! What holds for every request and every response.

use std::net::IpAddr;

use axum::extract::Request;
use axum::http::uri::Authority;
use axum::http::{HeaderName, HeaderValue, header};
use axum::middleware::Next;
use axum::response::Response;

use super::rejection::Rejection;

/// Room for the moves of a game as long as a review may be.
const URL_BYTES: usize = 32 << 10;

const POLICY: [(HeaderName, &str); 4] = [
    (
        header::CONTENT_SECURITY_POLICY,
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; \
         base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'",
    ),
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    (header::REFERRER_POLICY, "no-referrer"),
    // A solve changes the answers, and an upgrade the page.
    (header::CACHE_CONTROL, "no-cache"),
];

pub(super) async fn add_policy(mut response: Response) -> Response {
    response.headers_mut().extend(POLICY.map(|(name, value)| (name, HeaderValue::from_static(value))));
    response
}

pub(super) async fn short_urls(request: Request, next: Next) -> Result<Response, Rejection> {
    if request.uri().path_and_query().is_some_and(|url| url.as_str().len() > URL_BYTES) {
        return Err(Rejection::too_large(URL_BYTES, "bytes in its URL"));
    }
    Ok(next.run(request).await)
}

/// A web site can point a name of its own at the loopback address, and its scripts could then read our answers. Their
/// requests still carry that name.
pub(super) async fn local_hosts(request: Request, next: Next) -> Result<Response, Rejection> {
    let mut hosts = request.headers().get_all(header::HOST).iter().map(|host| String::from_utf8_lossy(host.as_bytes()));
    if let Some(host) = hosts.find(|host| !is_local(host)) {
        return Err(Rejection::ForeignHost(host.into()));
    }
    Ok(next.run(request).await)
}

/// Any port will do, since a tunnel may stand in between.
fn is_local(host: &str) -> bool {
    let Some(authority) = host.parse::<Authority>().ok().filter(|_| !host.contains('@')) else { return false };
    let name = authority.host().trim_matches(['[', ']']);
    name.eq_ignore_ascii_case("localhost") || name.parse::<IpAddr>().is_ok_and(|ip| ip.to_canonical().is_loopback())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_localhost_and_loopback_addresses_are_local() {
        for host in ["localhost", "LocalHost:80", "127.0.0.1:8080", "127.1.2.3", "[::1]:1", "[::ffff:127.0.0.1]"] {
            assert!(is_local(host), "{host}");
        }
        for host in ["", "a.example", "localhost.example", "127.0.0.1.example:80", "a.example@localhost", "192.0.2.1"] {
            assert!(!is_local(host), "{host}");
        }
    }
}
