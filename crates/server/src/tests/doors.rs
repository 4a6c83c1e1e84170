//! Who gets in: connections, other origins and other names.

use oddsmith_entropy::EntropyPool;
use serde_json::json;
use tokio::net::TcpStream;

use super::harness::{config, eventually};
use super::http::Live;
use crate::Options;

#[tokio::test]
async fn an_address_with_too_many_connections_is_told_so_unless_it_is_a_proxy() {
    for (hops, status) in [(0, 429), (1, 200)] {
        let live = Live::start(json!({ "proxyHops": hops, "limits": { "connectionsPerAddress": 1 } })).await;
        let silent = TcpStream::connect(live.address()).await.unwrap();
        let response = live.request("GET /healthz", "").send().await.unwrap();
        assert_eq!(response.status(), status);
        assert_eq!(
            response.text().await.unwrap().contains("this address has 1 open connections"),
            status == 429
        );
        drop(silent);
        eventually(async || live.request("GET /healthz", "").send().await.unwrap().status() == 200).await;
    }
}

#[tokio::test]
async fn a_silent_connection_gives_way_when_the_server_is_full() {
    let live = Live::start(json!({ "limits": { "connections": 1 } })).await;
    let silent = TcpStream::connect(live.address()).await.unwrap();
    while live.request("GET /healthz", "").send().await.unwrap().status() != 200 {
        tokio::time::sleep(std::time::Duration::from_millis(200)).await;
    }
    assert_eq!(silent.peek(&mut [0]).await.unwrap(), 0);
}

#[test]
fn connections_and_sockets_are_held_within_the_open_files() {
    for (open_files, expected) in [
        (1 << 20, (false, 10_000, 8_000)),
        (20_000, (false, 8333, 6666)),
        (1024, (true, 426, 341)),
        (0, (true, 1, 1)),
    ] {
        let mut limits = config(&json!({})).limits;
        assert_eq!((limits.fit(open_files), limits.connections.get(), limits.sockets.get()), expected);
    }
}

#[tokio::test]
async fn only_listed_origins_may_read_replies_and_never_an_operators() {
    let closed = Live::start(json!({})).await;
    let open =
        Live::start(json!({ "corsOrigins": ["https://Games.example", "https://*.cdn.example"] })).await;
    for (live, route, origin, expected) in [
        (&closed, "GET /v1/games", "https://games.example", (200, false)),
        (&open, "GET /v1/games", "https://games.example", (200, true)),
        (&open, "GET /v1/session", "https://a.cdn.example", (401, true)),
        (&open, "GET /", "https://games.example", (200, true)),
        (&open, "OPTIONS /v1/spin", "https://games.example", (204, true)),
        (&open, "OPTIONS /v1/spin", "https://evilcdn.example", (405, false)),
        (&open, "GET /v1/games", "http://games.example", (200, false)),
        (&open, "GET /v1/games", "https://games.example.evil.example", (200, false)),
        (&open, "OPTIONS /v1/operator/games", "https://games.example", (405, false)),
        (&open, "GET /metrics", "https://games.example", (200, false)),
    ] {
        let response = live.request(route, "").header("Origin", origin).send().await.unwrap();
        let is_allowed =
            response.headers().get("access-control-allow-origin").is_some_and(|allowed| allowed == origin);
        assert_eq!((response.status().as_u16(), is_allowed), expected, "{route} from {origin}");
    }
}

#[tokio::test]
async fn a_development_server_answers_only_to_local_names() {
    for dev in [true, false] {
        let live =
            Live::with(Options { dev, ..Options::new(config(&json!({})), EntropyPool::system().unwrap()) })
                .await;
        for (host, is_local) in [
            ("localhost:8080", true),
            ("[::1]", true),
            ("[::1]:80", true),
            ("phone.test", true),
            ("rebound.example:8080", false),
            ("localhost.example", false),
            ("127.0.0.1.example", false),
        ] {
            let status = live.request("GET /", "").header("Host", host).send().await.unwrap().status();
            assert_eq!(status, if dev && !is_local { 403 } else { 200 }, "{host}");
        }
    }
}
