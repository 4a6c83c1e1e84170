//! Lets in only the studio's own page. Any other site that the user visits can also send requests to loopback.

use axum::extract::{Request, State};
use axum::http::{HeaderValue, Method, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

/// The frames are the draft's game server and the lab's report.
const POLICY: &str = "default-src 'self'; frame-src 'self' http://127.0.0.1:*; object-src 'none'; base-uri 'none'; \
    form-action 'none'; frame-ancestors 'none'";

fn is_own(request: &Request, port: u16) -> bool {
    let value = |name: &str| request.headers().get(name).map(|value| value.to_str().unwrap_or_default());
    // Another name for this address is how DNS rebinding looks.
    let is_loopback = |host: &&str| {
        let (name, given) = host.split_once(':').unwrap_or((host, "80"));
        ["127.0.0.1", "localhost"].contains(&name) && given.parse() == Ok(port)
    };
    let Some(host) = value("host").filter(is_loopback) else { return false };
    let is_read = [Method::GET, Method::HEAD].contains(request.method());
    let is_followed_link =
        is_read && request.uri().path() == "/" && value("sec-fetch-dest") == Some("document");
    value("origin").is_none_or(|origin| origin.strip_prefix("http://") == Some(host))
        && (is_followed_link || value("sec-fetch-site").is_none_or(|site| ["same-origin", "none"].contains(&site)))
        // No other site can send this type without asking first.
        && (is_read || value("content-type").is_some_and(|kind| kind.starts_with("application/json")))
}

pub async fn guard(State(port): State<u16>, request: Request, next: Next) -> Response {
    if !is_own(&request, port) {
        let message = format!("The studio answers only its own page, at http://127.0.0.1:{port}/.");
        return (StatusCode::FORBIDDEN, message).into_response();
    }
    let mut response = next.run(request).await;
    for (name, value) in [
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::CACHE_CONTROL, "no-store"),
    ] {
        response.headers_mut().entry(name).or_insert(HeaderValue::from_static(value));
    }
    response
}
