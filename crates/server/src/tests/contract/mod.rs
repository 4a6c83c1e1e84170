//! Seeded calls made from the OpenAPI document, sound and unsound, over HTTP and as mangled socket messages. None may
//! fail the server, and every answer must be as the document says.

mod schema;

use std::collections::BTreeSet;
use std::sync::Arc;

use futures_util::{SinkExt, StreamExt};
use oddsmith_core::Dice;
use oddsmith_entropy::EntropyPool;
use serde_json::{Value, json};
use tokio_tungstenite::tungstenite::Message;

use self::schema::{DOCUMENT, Maker, fits, named};
use super::harness::*;
use super::tab::play_through;
use crate::api::{self, Api};
use crate::wallet::Call;

on_both_stores! { every_call_over_http_is_answered_as_the_document_says }

struct Stage {
    rig: Rig,
    address: String,
    maker: Maker,
    /// For a game with a stake, and for one without.
    tokens: [String; 2],
}

impl Stage {
    /// A server with a player, a run and two rounds, of which one is owed.
    async fn set(place: Place) -> Self {
        let (rig, listener) =
            (Rig::new(place).await, tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap());
        let api = Arc::new(Api::new(rig.engine.clone(), EntropyPool::system().unwrap(), false));
        let (address, router) =
            (listener.local_addr().unwrap(), api::http::router(api.clone(), Default::default(), true));
        tokio::spawn(api::listen::accept(
            listener,
            router,
            api.connections.clone(),
            api.stopping.subscribe(),
        ));

        let launched = rig.launch(json!({})).await;
        rig.network.strike(Call::Win, Fault::Refuse("RS_ERROR_USER_DISABLED"));
        let owed = rig.play(&launched, buy()).await;
        let tokens = [rig.guest("boxes").await, rig.guest("turns").await];
        let round = rig.play(&tokens[0], stake()).await;
        let run = play_through(&rig, &tokens[1], json!({}), "tap").await["entry"]["id"].take();
        let export = rig.ok("exportRun", &tokens[1], json!({ "runId": run })).await;
        let known = json!({
            "game": ["boxes", "boxes", "turns"], "player": ["ann"], "currency": ["EUR"], "walletToken": ["ticket"],
            "id": ["first", "second"], "name": ["Ann"], "stake": [UNIT], "mode": ["buy", null], "choice": [0, 1, 2],
            "roundId": [round["roundId"], owed["roundId"], null], "runId": [run, null], "transcript": [export, null],
            "action": ["tap", "tap", "buy", "stop"], "tick": [0], "at": [0], "rounds": [3],
        });
        let maker = Maker { dice: Dice::new(&1.into()), known: serde_json::from_value(known).unwrap() };
        Self { rig, address: address.to_string(), maker, tokens }
    }

    async fn bearer(&mut self, operation: &Value) -> String {
        match operation["operationId"].as_str() {
            Some("closeSession" | "openSession") => self.rig.guest("boxes").await,
            _ if operation["tags"][0] == "operators" => self.maker.pick(&["acme", "acme", "home"]).into(),
            _ => self.maker.pick(&self.tokens),
        }
    }

    /// The body, query and path parameters together, and their schema.
    fn params(&mut self, operation: &Value) -> (Value, Value) {
        let mut schema = json!({ "type": "object", "properties": {}, "required": [] });
        for parameter in operation["parameters"].as_array().into_iter().flatten() {
            schema["properties"][text(&parameter["name"])] = parameter["schema"].clone();
            if parameter["required"] == true {
                schema["required"].as_array_mut().unwrap().push(parameter["name"].clone());
            }
        }
        let schema =
            operation.pointer("/requestBody/content/application~1json/schema").cloned().unwrap_or(schema);
        (self.maker.make("", &schema), schema)
    }

    async fn assert_square(&self) {
        let result = self.rig.reconcile().await;
        assert!(result.rounds > 2 && result.mismatch_count == 0, "{result:#?}");
    }
}

fn operations() -> Vec<(&'static str, &'static str, &'static Value)> {
    let paths = DOCUMENT["paths"].as_object().unwrap().iter();
    let of_path = |(path, methods): (&'static String, &'static Value)| {
        methods
            .as_object()
            .unwrap()
            .iter()
            .map(|(method, operation)| (method.as_str(), path.as_str(), operation))
    };
    paths.flat_map(of_path).collect()
}

fn cases(usual: usize) -> usize {
    std::env::var("PROPTEST_CASES").map_or(usual, |cases| cases.parse().unwrap())
}

fn result_schema(operation: &Value) -> &Value {
    &operation["responses"]["200"]["content"]["application/json"]["schema"]
}

async fn every_call_over_http_is_answered_as_the_document_says(place: Place) {
    let (mut stage, operations, mut succeeded) = (Stage::set(place).await, operations(), BTreeSet::new());
    crate::world::prepare_tls();
    let client = reqwest::Client::builder().no_proxy().tls_certs_only([]).build().unwrap();
    for (number, (method, path, operation)) in
        operations.iter().cycle().take(cases(30) * operations.len()).enumerate()
    {
        let ((params, schema), has_body) = (stage.params(operation), operation.get("requestBody").is_some());
        let mut url = reqwest::Url::parse(&format!("http://{}", stage.address)).unwrap();
        // A head that is too long gets a bare 431, before any route sees it.
        let plain = |value: &Value| {
            format!("{:.300}", value.as_str().map_or_else(|| value.to_string(), String::from))
        };
        for segment in path.split('/').skip(1) {
            let name = segment.strip_prefix('{').map(|name| name.trim_end_matches('}'));
            let value = name.map(|name| plain(&params[name])).filter(|value| !value.is_empty());
            url.path_segments_mut().unwrap().push(value.as_deref().unwrap_or(segment));
        }
        for (name, value) in params.as_object().into_iter().flatten().filter(|_| !has_body) {
            url.query_pairs_mut().append_pair(name, &plain(value));
        }
        let request = client.request(method.to_uppercase().parse().unwrap(), url);
        let request = request.bearer_auth(stage.bearer(operation).await).header("Idempotency-Key", number);
        let response =
            if has_body { request.body(params.to_string()) } else { request }.send().await.unwrap();

        let (status, kind) = (response.status().as_u16(), response.headers()["content-type"].clone());
        let reply: Value = serde_json::from_slice(&response.bytes().await.unwrap()).unwrap();
        let case = format!("{method} {path} {:.600} gave {status} {reply}", params.to_string());
        let described = &operation["responses"][if status == 200 { "200" } else { "default" }]["content"];
        assert!(status < 500 && fits(&reply, &described[kind.to_str().unwrap()]["schema"]), "{case}");
        if status == 200 {
            assert!(!has_body || fits(&params, &schema), "the document forbids {case}");
            succeeded.insert(text(&operation["operationId"]));
        }
    }
    let names = operations.iter().map(|(_, _, operation)| text(&operation["operationId"]));
    assert_eq!(
        names.filter(|name| !succeeded.contains(name)).collect::<Vec<_>>(),
        [""; 0],
        "these were only refused"
    );
    stage.assert_square().await;
}

fn mangle(frame: &mut Vec<u8>, maker: &mut Maker) {
    let at = maker.dice.below(frame.len() as u64) as usize;
    match maker.dice.below(4) {
        0 => frame.truncate(at),
        1 => drop(frame.remove(at)),
        2 => frame[at] = maker.dice.word() as u8,
        _ => drop(
            frame.splice(at..at, maker.pick(&["[", "\"", "\\ud800", "-", "9e999", "null,", "\0"]).bytes()),
        ),
    }
}

#[tokio::test]
async fn every_socket_message_however_mangled_gets_one_reply_as_the_document_says() {
    let (mut stage, operations) = (Stage::set(Place::sqlite()).await, operations());
    let (mut socket, _) =
        tokio_tungstenite::connect_async(format!("ws://{}/v1/ws", stage.address)).await.unwrap();
    let live = [("play", "Play"), ("watch", "Watch"), ("upload", "Upload"), ("leave", "Empty")];
    let mut succeeded = BTreeSet::new();
    for id in 0..cases(30) * 50 {
        stage.maker.known.insert("seq".into(), vec![id.into()]);
        let (method, params, token, result) = if stage.maker.dice.chance(1, 3) {
            let (_, _, operation) = stage.maker.pick(&operations);
            let (params, token) = (stage.params(operation).0, stage.bearer(operation).await);
            (text(&operation["operationId"]), params, token, result_schema(operation))
        } else {
            let (method, schema) =
                if stage.maker.dice.chance(1, 2) { stage.maker.pick(&live) } else { ("input", "RunInput") };
            (method.into(), stage.maker.make("", named(schema)), stage.tokens[1].clone(), named("Empty"))
        };
        let frame =
            json!({ "id": id, "method": method, "token": token, "key": id.to_string(), "params": params });
        let (mut bytes, is_mangled) = (frame.to_string().into_bytes(), stage.maker.dice.chance(1, 4));
        if is_mangled {
            mangle(&mut bytes, &mut stage.maker);
        }
        let case = format!("{:.600}", String::from_utf8_lossy(&bytes));
        socket.send(Message::binary(bytes)).await.unwrap();
        let reply = loop {
            let Message::Text(heard) = socket.next().await.expect(&case).expect(&case) else { continue };
            let heard: Value = serde_json::from_str(&heard).unwrap();
            let Some(update) = heard.get("update") else { break heard };
            assert!(
                fits(&heard, named("SocketPush")) && update["end"]["error"]["status"].as_u64() < Some(500),
                "{heard}"
            );
            if let Some(run) = update.get("run") {
                stage.maker.known.insert("run".into(), vec![run["id"].clone()]);
            }
        };
        let is_sound = fits(&reply, named("SocketReply")) && reply["error"]["status"].as_u64() < Some(500);
        assert!(is_sound && (is_mangled || reply["id"] == id), "{case} gave {reply}");
        if let Some(given) = reply.get("result").filter(|_| !is_mangled) {
            assert!(fits(given, result), "{case} gave {reply}");
            succeeded.insert(method);
        }
    }
    assert!(
        ["play", "input", "watch", "upload", "spin"].iter().all(|name| succeeded.contains(*name)),
        "{succeeded:?}"
    );
    stage.assert_square().await;
}
