//! The HTTP routes.

use std::net::{IpAddr, SocketAddr};
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::body::Bytes;
use axum::extract::{Request as HttpRequest, State};
use axum::http::{HeaderMap, HeaderValue, Method, StatusCode, header};
use axum::middleware::{from_fn, from_fn_with_state, map_response};
use axum::response::{IntoResponse, Response};
use axum::routing::{MethodFilter, get, on};

use super::operations::{OPERATIONS, Operation, Params};
use super::{Api, Request, headers, openapi, origins, socket};
use crate::engine::Reply;
use crate::records::to_json;
use crate::wire::{Problem, ProblemCode};
use crate::world::hash_of;

const BODY_TIMEOUT: Duration = Duration::from_secs(15);
const FORWARDED_FOR: &str = "x-forwarded-for";

/// The other end of a request's connection.
#[derive(Clone, Copy)]
pub(super) struct Peer(pub SocketAddr);

fn respond(status: StatusCode, content_type: &'static str, body: String) -> Response {
    let headers = [(header::CONTENT_TYPE, content_type), (header::CACHE_CONTROL, "no-store")];
    (status, headers.map(|(name, value)| (name, HeaderValue::from_static(value))), body).into_response()
}

fn json(body: String) -> Response {
    respond(StatusCode::OK, "application/json", body)
}

impl IntoResponse for Problem {
    fn into_response(self) -> Response {
        let status = StatusCode::from_u16(self.status).unwrap_or(StatusCode::INTERNAL_SERVER_ERROR);
        let mut response = respond(status, "application/problem+json", to_json(&self));
        if let Some(wait) = self.retry_after_ms {
            response.headers_mut().insert(header::RETRY_AFTER, wait.unsigned_abs().div_ceil(1000).into());
        }
        if status == StatusCode::UNAUTHORIZED {
            response.headers_mut().insert(header::WWW_AUTHENTICATE, HeaderValue::from_static("Bearer"));
        }
        response
    }
}

fn text(headers: &HeaderMap, name: &str) -> Option<String> {
    headers.get(name).map(|value| String::from_utf8_lossy(value.as_bytes()).into_owned())
}

fn bearer(headers: &HeaderMap) -> Option<String> {
    let value = text(headers, "authorization")?;
    let (scheme, token) = value.split_once(' ')?;
    scheme.eq_ignore_ascii_case("bearer").then(|| token.trim().into())
}

/// The client's address: the peer's, or the one that the first of the trusted proxies saw.
pub(super) fn client_address(api: &Api, request: &HttpRequest) -> IpAddr {
    let peer = request.extensions().get::<Peer>().map_or([0, 0, 0, 0].into(), |peer| peer.0.ip());
    let Some(skip) = api.engine.context.config.proxy_hops.checked_sub(1) else { return peer };
    let lists = request.headers().get_all(FORWARDED_FOR).iter().filter_map(|value| value.to_str().ok());
    let hop = lists.flat_map(|list| list.split(',')).rev().nth(skip.into()).unwrap_or_default().trim();
    hop.parse().or_else(|_| hop.parse().map(|with_port: SocketAddr| with_port.ip())).unwrap_or(peer)
}

async fn read_body(request: HttpRequest, limit: usize) -> Reply<Bytes> {
    let too_large = || ProblemCode::TooLarge.because(format!("send a whole body of at most {limit} bytes"));
    // A body a little too long is read first, so that its sender gets the answer and not a broken connection.
    let tolerated = limit.saturating_mul(64);
    if text(request.headers(), "content-length").and_then(|length| length.parse().ok()) > Some(tolerated) {
        return Err(too_large());
    }
    let reading = async {
        let (mut chunks, mut body, mut length) = (request.into_body().into_data_stream(), Vec::new(), 0);
        while let Some(chunk) = futures_util::StreamExt::next(&mut chunks).await {
            let chunk =
                chunk.map_err(|_| ProblemCode::BadRequest.because("the body broke off; send it again"))?;
            length += chunk.len();
            if length <= limit {
                body.extend_from_slice(&chunk);
            } else if length > tolerated {
                break;
            }
        }
        if length <= limit { Ok(body.into()) } else { Err(too_large()) }
    };
    let slow = || Err(ProblemCode::BadRequest.because("the body took more than 15 seconds to arrive"));
    tokio::time::timeout(BODY_TIMEOUT, reading).await.unwrap_or_else(|_| slow())
}

/// The path's parameters as a query, or else the query.
fn query(operation: &Operation, uri: &axum::http::Uri) -> String {
    let segments = operation.path.split('/').zip(uri.path().split('/'));
    let named: Vec<_> = segments
        .filter_map(|(name, value)| Some((name.strip_prefix('{')?.strip_suffix('}')?, value)))
        .collect();
    if named.is_empty() {
        uri.query().unwrap_or_default().into()
    } else {
        serde_urlencoded::to_string(named).unwrap_or_default()
    }
}

async fn handle(api: Arc<Api>, operation: &'static Operation, request: HttpRequest) -> Reply<Response> {
    let address = client_address(&api, &request);
    let (bearer, key) = (bearer(request.headers()), text(request.headers(), "idempotency-key"));
    let params = if operation.has_body() {
        let body = read_body(request, api.engine.context.config.limits.body_bytes.get() as usize).await?;
        // A PUT replaces what is stored, so a body that went missing must not pass for an empty object.
        if operation.method == "PUT" && body.trim_ascii().is_empty() {
            return Err(ProblemCode::BadRequest.because("the body is empty; send {} to clear everything"));
        }
        Params::Body(body)
    } else {
        Params::Query(query(operation, request.uri()))
    };
    api.call(Request { operation, address, bearer, key, params }).await.map(json)
}

async fn health(State(api): State<Arc<Api>>) -> Reply<Response> {
    api.engine.ping().await.map(|()| json(r#"{"status":"ok"}"#.into()))
}

async fn metrics(State(api): State<Arc<Api>>, request: HttpRequest) -> Reply<Response> {
    let (config, headers) = (&api.engine.context.config, request.headers());
    let is_allowed = match &config.metrics_key_hash {
        Some(hash) => bearer(headers).is_some_and(|key| hash.eq_ignore_ascii_case(&hash_of(&key))),
        None => {
            let is_proxied = config.proxy_hops > 0
                || headers.contains_key(FORWARDED_FOR)
                || headers.contains_key("forwarded");
            !is_proxied && client_address(&api, &request).to_canonical().is_loopback()
        }
    };
    if !is_allowed {
        let detail = "from another machine or behind a proxy, send the key whose hash is metricsKeyHash";
        return Err(ProblemCode::Unauthorized.because(detail));
    }
    Ok(respond(StatusCode::OK, "text/plain; version=0.0.4; charset=utf-8", api.render_metrics().await))
}

pub(crate) fn router(api: Arc<Api>, site: Router, is_on_loopback: bool) -> Router {
    let context = api.engine.context.clone();
    let document = to_json(&openapi::openapi());
    let mut routes = Router::new()
        .route("/healthz", get(health))
        .route("/metrics", get(metrics))
        .route("/v1/openapi.json", get(async move || json(document)))
        .route("/v1/ws", get(socket::upgrade));
    for operation in OPERATIONS {
        let method =
            operation.method.parse::<Method>().ok().and_then(|method| MethodFilter::try_from(method).ok());
        let handler = move |State(api), request| handle(api, operation, request);
        routes = routes.route(operation.path, on(method.expect("the table holds HTTP methods"), handler));
    }
    let secure = Arc::new(headers::secure(&context.config.frame_origins));
    let add_headers = move |mut response: Response| {
        for (name, value) in secure.iter() {
            response.headers_mut().entry(name).or_insert_with(|| value.clone());
        }
        std::future::ready(response)
    };
    let mut routes = routes
        .method_not_allowed_fallback(async || ProblemCode::MethodNotAllowed.because("see /v1/openapi.json"))
        .with_state(api)
        .merge(site)
        .fallback(async || ProblemCode::NotFound.because("there is no such route; see /v1/openapi.json"));
    if !context.config.cors_origins.is_empty() {
        routes =
            routes.layer(from_fn_with_state(Arc::from(context.config.cors_origins.clone()), origins::share));
    }
    if context.dev && is_on_loopback && context.config.proxy_hops == 0 {
        routes = routes.layer(from_fn(origins::require_local_host));
    }
    routes.layer(map_response(add_headers))
}
