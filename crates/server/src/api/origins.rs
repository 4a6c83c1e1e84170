//! Which other sites' pages may call the server (CORS), and which names a development server answers to.

use std::net::IpAddr;
use std::sync::Arc;

use axum::extract::{Request, State};
use axum::http::{HeaderValue, Method, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

use crate::wire::ProblemCode;

const PREFLIGHT: [(header::HeaderName, &str); 3] = [
    (header::ACCESS_CONTROL_ALLOW_METHODS, "GET, POST, PUT, DELETE"),
    (header::ACCESS_CONTROL_ALLOW_HEADERS, "Authorization, Content-Type, Idempotency-Key"),
    (header::ACCESS_CONTROL_MAX_AGE, "7200"),
];

/// A pattern is an origin, `*`, or an origin with `*.` for any subdomain.
fn matches(pattern: &str, origin: &str) -> bool {
    let pattern = pattern.to_ascii_lowercase();
    match pattern.split_once('*') {
        Some((scheme, domain)) => origin.strip_prefix(scheme).is_some_and(|host| host.ends_with(domain)),
        None => pattern == origin,
    }
}

/// Lets the pages of `allowed` origins read what a player may. Tokens are not cookies, so no credentials are allowed.
pub(super) async fn share(State(allowed): State<Arc<[String]>>, request: Request, next: Next) -> Response {
    let path = request.uri().path();
    if path == "/metrics" || path.starts_with("/v1/operator/") {
        return next.run(request).await;
    }
    let is_allowed = |origin: &&HeaderValue| {
        origin.to_str().is_ok_and(|origin| allowed.iter().any(|pattern| matches(pattern, origin)))
    };
    let origin = request.headers().get(header::ORIGIN).filter(is_allowed).cloned();
    let mut response = match origin.is_some() && request.method() == Method::OPTIONS {
        true => (StatusCode::NO_CONTENT, PREFLIGHT).into_response(),
        false => next.run(request).await,
    };
    let headers = response.headers_mut();
    headers.append(header::VARY, HeaderValue::from_static("Origin"));
    if let Some(origin) = origin {
        headers.insert(header::ACCESS_CONTROL_ALLOW_ORIGIN, origin);
        headers.insert(header::ACCESS_CONTROL_EXPOSE_HEADERS, HeaderValue::from_static("Retry-After"));
    }
    response
}

/// An address, or a name that nobody can register.
fn is_local(host: &str) -> bool {
    let name = host.rsplit_once(':').filter(|(_, port)| !port.contains(']')).map_or(host, |(name, _)| name);
    let last = name.rsplit('.').next().unwrap_or_default().to_ascii_lowercase();
    name.trim_matches(['[', ']']).parse::<IpAddr>().is_ok() || last == "localhost" || last == "test"
}

/// A site elsewhere can point its own name at this machine (DNS rebinding), and would then read an unreleased game.
pub(super) async fn require_local_host(request: Request, next: Next) -> Response {
    if request.headers().get(header::HOST).is_none_or(|host| host.to_str().is_ok_and(is_local)) {
        return next.run(request).await;
    }
    let detail = "a development server on loopback answers only to localhost or its address; use one, or set proxyHops";
    ProblemCode::Forbidden.because(detail).into_response()
}
