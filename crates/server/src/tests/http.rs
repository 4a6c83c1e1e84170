//! A listening server, through real HTTP and WebSocket clients.

use std::sync::Arc;

use futures_util::{SinkExt, StreamExt};
use oddsmith_core::{Money, Seed};
use oddsmith_entropy::{EntropyPool, ErisConfig};
use reqwest::{Client, Method, RequestBuilder};
use serde_json::{Value, json};
use tokio::net::TcpListener;
use tokio::sync::oneshot;
use tokio::task::JoinHandle;
use tokio_tungstenite::connect_async;
use tokio_tungstenite::tungstenite::Message;

use super::games;
use super::harness::{Place, UNIT, buy, config, eventually, fixture, stake, text};
use crate::world::hash_of;
use crate::{Database, DevWallet, Faults, Options, ServedGame, Server};

pub struct Live {
    url: String,
    client: Client,
    stop: oneshot::Sender<()>,
    running: JoinHandle<()>,
    place: Place,
}

async fn listener() -> (TcpListener, String) {
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let url = format!("http://{}", listener.local_addr().unwrap());
    (listener, url)
}

impl Live {
    pub async fn start(settings: Value) -> Self {
        Self::with(Options::new(config(&settings), EntropyPool::system().unwrap())).await
    }

    pub async fn with(options: Options) -> Self {
        let (place, (listener, url), (stop, stopped)) =
            (Place::sqlite(), listener().await, oneshot::channel());
        let games = games::standard()
            .into_iter()
            .map(|game| ServedGame::new(game).with_figures(|profile| json!({ "of": profile })));
        let database = Database::open(&place.location).await.unwrap();
        let server =
            Server::start(games.collect(), Arc::new(games::Loader), database, options).await.unwrap();
        let site = axum::Router::new().route("/", axum::routing::get(async || "lobby"));
        let running = tokio::spawn(server.serve(listener, site, async { drop(stopped.await) }));
        crate::world::prepare_tls();
        Self {
            url,
            client: Client::builder().no_proxy().tls_certs_only([]).build().unwrap(),
            stop,
            running,
            place,
        }
    }

    pub fn request(&self, route: &str, token: &str) -> RequestBuilder {
        let (method, path) = route.split_once(' ').unwrap();
        let request = self.client.request(method.parse::<Method>().unwrap(), format!("{}{path}", self.url));
        if token.is_empty() { request } else { request.bearer_auth(token) }
    }

    fn spin(&self, token: &str, key: &str, spin: Value) -> RequestBuilder {
        self.request("POST /v1/spin", token).header("Idempotency-Key", key).body(spin.to_string())
    }

    async fn guest(&self) -> String {
        text(&send(self.request("POST /v1/sessions", "").body(r#"{"game":"boxes"}"#)).await["token"])
    }

    pub fn address(&self) -> &str {
        self.url.trim_start_matches("http://")
    }

    pub fn socket_url(&self) -> String {
        self.url.replace("http", "ws") + "/v1/ws"
    }
}

/// The body, once a refusal has been checked to be a well-formed problem.
async fn send(request: RequestBuilder) -> Value {
    let response = request.send().await.unwrap();
    let (status, kind) = (response.status(), response.headers()["content-type"].clone());
    let body: Value = serde_json::from_slice(&response.bytes().await.unwrap()).unwrap();
    assert!(
        status.is_success() || (kind == "application/problem+json" && body["status"] == status.as_u16()),
        "{body}"
    );
    body
}

/// A server whose operator `acme` has a development wallet, and a launched player's token.
async fn with_wallet(faults: Faults) -> (Live, String, String) {
    let (listener, wallet_url) = listener().await;
    let wallet =
        DevWallet::new(Money::from_units(100), Some(&fixture("test-key.pub.pem")), faults, &Seed::default());
    tokio::spawn(wallet.unwrap().serve(listener, std::future::pending()));
    let wallet = json!({ "url": wallet_url, "signingKey": fixture("test-key.pem"), "timeoutMs": 20_000 });
    let live = Live::start(
        json!({ "operators": [{ "id": "acme", "apiKeyHashes": [hash_of("key")], "wallet": wallet }] }),
    )
    .await;
    let launch = json!({ "player": "ann", "game": "boxes", "currency": "EUR", "walletToken": "ticket" });
    let token = text(
        &send(live.request("POST /v1/operator/sessions", "key").body(launch.to_string())).await["token"],
    );
    (live, token, wallet_url)
}

#[tokio::test]
async fn every_refusal_is_a_problem_with_a_code() {
    let live = Live::start(json!({})).await;
    let token = &live.guest().await;
    let spin =
        |body: &[u8]| live.request("POST /v1/spin", token).header("Idempotency-Key", "k").body(body.to_vec());
    for (request, expected) in [
        (live.request("GET /v1/session", ""), "unauthorized"),
        (live.request("GET /v1/operator/games", token), "unauthorized"),
        (live.request("GET /v1/session", "acme"), "unauthorized"),
        (live.request("GET /v1/nothing", ""), "not_found"),
        (live.request("GET /v1/spin", token), "method_not_allowed"),
        (live.request("GET /v1/ws", ""), "bad_request"),
        (live.request("GET /v1/rounds?limit=many", token), "bad_request"),
        (live.request("GET /v1/rounds/%00&roundId=1", token), "not_found"),
        (live.spin(token, "", stake()), "idempotency_key_required"),
        (spin(b"{\"stake\":"), "bad_request"),
        (spin(b"[1000000]"), "bad_request"),
        (spin(b"{} {}"), "bad_request"),
        (spin(b"{\"stake\":1,\"stake\":1000000}"), "bad_request"),
        (spin(b"{\"mode\":\"\xff\"}"), "bad_request"),
        (spin(&vec![b' '; 1 << 20]), "too_large"),
        (
            live.request("POST /v1/act", token).body(format!("{{\"choice\":{}", "[".repeat(50_000))),
            "bad_request",
        ),
        (live.spin(token, "k", json!({ "stake": UNIT, "seed": "1" })), "forbidden"),
    ] {
        let described = format!("{request:?}");
        assert_eq!(send(request).await["code"], expected, "{described}");
    }
    let round = send(spin("\u{feff} {\"stake\": 1000000.0}\r\n".as_bytes())).await;
    let details = send(live.request(&format!("GET /v1/rounds/{}", text(&round["roundId"])), token)).await;
    assert_eq!(details["round"]["events"], round["events"]);
    assert_eq!(send(live.request("GET /v1/game", token)).await["figures"], json!({ "of": null }));
}

#[tokio::test]
async fn a_socket_makes_the_same_calls_and_shares_their_keys() {
    let live = Live::start(json!({ "limits": { "socketsPerAddress": 1 } })).await;
    let (mut socket, _) = connect_async(live.socket_url()).await.unwrap();
    assert!(connect_async(live.socket_url()).await.is_err());
    let token = &live.guest().await;
    let over_http = send(live.spin(token, "k", buy())).await;
    for frame in [
        json!({ "id": 7, "method": "spin", "token": token, "key": "k", "params": buy() }),
        json!({ "id": 8, "method": "act", "token": token, "key": "l", "params": { "choice": 1 } }),
        json!({ "id": 9, "method": "session" }),
        json!({ "id": 10, "method": "dance" }),
        json!("nonsense"),
    ] {
        socket.send(Message::text(frame.to_string())).await.unwrap();
    }
    let read =
        |message: Result<Message, _>| serde_json::from_slice::<Value>(&message.unwrap().into_data()).unwrap();
    let replies: Vec<Value> = socket.by_ref().take(5).map(read).collect().await;
    assert_eq!(replies[0], json!({ "id": 7, "result": over_http }));
    assert_eq!(replies[1]["result"]["choices"], json!([0, 2]));
    let refusals: Vec<Value> =
        replies[2..].iter().map(|reply| json!([reply["id"], reply["error"]["code"]])).collect();
    assert_eq!(json!(refusals), json!([[9, "unauthorized"], [10, "not_found"], [null, "bad_request"]]));

    let _ = socket.send(Message::text(" ".repeat(70_000))).await;
    assert!(!matches!(socket.next().await, Some(Ok(Message::Text(_)))));
    eventually(async || connect_async(live.socket_url()).await.is_ok()).await;
}

#[tokio::test]
async fn pages_carry_secure_headers_and_only_listed_origins_may_frame_them() {
    for (origins, ancestors) in
        [(json!([]), "'self'"), (json!(["https://casino.example"]), "'self' https://casino.example")]
    {
        let live = Live::start(json!({ "frameOrigins": origins })).await;
        for route in ["GET /", "GET /healthz", "GET /missing"] {
            let response = live.request(route, "").send().await.unwrap();
            let policy = response.headers()["content-security-policy"].to_str().unwrap();
            assert!(
                policy.contains("script-src 'self';")
                    && policy.ends_with(&format!("frame-ancestors {ancestors}"))
            );
            assert_eq!(response.headers()["x-content-type-options"], "nosniff");
            assert_eq!(response.headers().contains_key("x-frame-options"), ancestors == "'self'");
        }
    }
}

#[tokio::test]
async fn rates_are_limited_by_the_address_that_a_trusted_proxy_saw() {
    for (hops, is_limited, expected) in
        [(0, true, [200, 429, 429]), (1, true, [200, 429, 200]), (0, false, [200; 3])]
    {
        let config = config(&json!({ "proxyHops": hops, "limits": { "sessionsPerMinutePerAddress": 1 } }));
        let live = Live::with(Options {
            rate_limits: is_limited,
            ..Options::new(config, EntropyPool::system().unwrap())
        })
        .await;
        for (forwarded, status) in
            ["192.0.2.1", "192.0.2.9, 192.0.2.1", "192.0.2.2"].into_iter().zip(expected)
        {
            let request = live.request("POST /v1/sessions", "").header("X-Forwarded-For", forwarded);
            let response = request.body(r#"{"game":"boxes"}"#).send().await.unwrap();
            assert_eq!(
                (response.status().as_u16(), response.headers().contains_key("retry-after")),
                (status, status == 429)
            );
        }
    }
}

#[tokio::test]
async fn metrics_count_rounds_and_are_not_public() {
    let live = Live::start(json!({})).await;
    send(live.spin(&live.guest().await, "k", buy())).await;
    let metrics = live.request("GET /metrics", "").send().await.unwrap().text().await.unwrap();
    assert!(
        metrics.contains("oddsmith_call_seconds_count{call=\"spin\",code=\"ok\"} 1\n")
            && metrics.contains("oddsmith_rounds_owed 0\n")
    );
    assert_eq!(
        send(live.request("GET /metrics", "").header("X-Forwarded-For", "192.0.2.1")).await["code"],
        "unauthorized"
    );

    let keyed = Live::start(json!({ "metricsKeyHash": hash_of("scraper") })).await;
    for (key, status) in [("", 401), ("acme", 401), ("scraper", 200)] {
        assert_eq!(keyed.request("GET /metrics", key).send().await.unwrap().status(), status);
    }
}

#[tokio::test]
async fn a_silent_entropy_source_does_not_stall_play() {
    let (_never_answers, url) = listener().await;
    let live = Live::with(Options::new(
        config(&json!({})),
        EntropyPool::with_eris(ErisConfig::new(url, "key")).unwrap(),
    ))
    .await;
    let token = &live.guest().await;
    assert_eq!(send(live.spin(token, "k", buy())).await["status"], "open");
}

#[tokio::test]
async fn the_development_wallet_checks_signatures_and_injects_faults() {
    let (live, token, wallet) = with_wallet(Faults::default()).await;
    assert_eq!(send(live.request("GET /v1/session", &token)).await["balance"], 100 * UNIT);
    let bet = json!({ "token": "t", "request_uuid": "r", "supplier_user": "ann", "game_code": "g", "currency": "EUR" });
    assert_eq!(
        send(live.client.post(format!("{wallet}/transaction/bet")).body(bet.to_string())).await["status"],
        "RS_ERROR_INVALID_SIGNATURE"
    );

    let set_faults =
        |faults: Value| send(live.client.put(format!("{wallet}/faults")).body(faults.to_string()));
    for faults in [json!({ "garble": 1 }), json!({ "fail": 1 })] {
        set_faults(faults.clone()).await;
        assert_eq!(send(live.spin(&token, &faults.to_string(), buy())).await["code"], "round_cancelled");
        set_faults(json!({})).await;
        eventually(async || {
            send(live.request("GET /v1/operator/unsettled", "key")).await["rounds"] == json!([])
        })
        .await;
    }
    assert_eq!(send(live.spin(&token, "sound", buy())).await["balance"], 90 * UNIT);
    let statement = send(live.client.get(format!("{wallet}/statement"))).await;
    let kinds: Vec<String> =
        statement["transactions"].as_array().unwrap().iter().map(|line| text(&line["type"])).collect();
    assert_eq!(kinds, ["bet", "rollback", "bet"]);
}

#[tokio::test]
async fn a_round_is_seen_through_when_its_player_hangs_up_and_the_server_stops() {
    let (live, token, _) = with_wallet(Faults { latency_ms: 700, ..Faults::default() }).await;
    let (mut socket, _) = connect_async(live.socket_url()).await.unwrap();
    let waiting = tokio::spawn(send(live.spin(&token, "k", buy())));
    eventually(async || send(live.request("GET /v1/rounds", &token)).await["rounds"] != json!([])).await;
    waiting.abort();
    live.stop.send(()).unwrap();
    assert!(
        matches!(socket.next().await, Some(Ok(Message::Close(Some(frame)))) if u16::from(frame.code) == 1012)
    );
    live.running.await.unwrap();
    assert!(live.client.get(format!("{}/healthz", live.url)).send().await.is_err());

    let result =
        Database::open(&live.place.location).await.unwrap().reconcile(Default::default()).await.unwrap();
    assert_eq!((result.rounds, result.open, result.owed.len()), (1, 1, 0));
}

#[tokio::test]
async fn a_missing_body_does_not_clear_the_remote_config() {
    let live =
        Live::start(json!({ "operators": [{ "id": "acme", "apiKeyHashes": [hash_of("key")] }] })).await;
    let put = |body: &'static str| send(live.request("PUT /v1/operator/config", "key").body(body));
    assert_eq!(put("").await["status"], 400);
    assert_eq!(put("{}").await["status"], Value::Null);
}

#[tokio::test]
async fn only_play_money_may_leave_out_the_idempotency_key() {
    let (live, launched, _) = with_wallet(Faults::default()).await;
    let guest = live.guest().await;
    let keyless = |token| send(live.request("POST /v1/spin", token).body(stake().to_string()));
    assert_eq!(keyless(&launched).await["code"], "idempotency_key_required");
    assert!(keyless(&guest).await["roundId"].is_string());
}
