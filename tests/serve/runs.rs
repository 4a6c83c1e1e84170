//! The shipped arcade games on the real program.

use std::path::Path;

use serde_json::{Value, json};

use crate::socket::Socket;
use crate::support::{Process, oddsmith};
use crate::{run, run_json};

fn serve(folder: &Path, game: &str) -> Process {
    Process::start(oddsmith(folder, &["serve", game, "--dev"]))
}

#[tokio::test]
async fn kill_9_after_an_acknowledged_purchase_or_rebirth_loses_neither() {
    let folder = tempfile::tempdir().unwrap();
    let rich = json!({ "world": { "coins": "1000000000000", "lifetime": "1000000000000" } });
    let (mut token, mut kept) = (Value::Null, Value::Null);
    for next in [Some("buy"), Some("buy"), Some("rebirth"), None] {
        let server = serve(folder.path(), "chests");
        let mut socket = Socket::open(&server.address, "chests").await;
        let mut play = json!({ "choices": true });
        if token.is_null() {
            (token, play["carry"]) = (socket.token.clone(), rich.clone());
        }
        socket.token = token.clone();
        assert_eq!(socket.call("play", play).await["result"], json!({}));
        let owned = |socket: &Socket| {
            json!(
                ["coins", "upgrades", "rebirths", "stars"]
                    .map(|field| &socket.latest["view"]["world"][field])
            )
        };
        let before = owned(&socket);
        assert!(kept.is_null() || before == kept, "{kept} became {before}");

        let Some(kind) = next else { break };
        let choices = socket.latest["choices"].as_array().unwrap();
        socket.input(choices.iter().find(|choice| choice["type"] == kind).unwrap().clone()).await;
        assert_eq!(socket.reply().await["result"], json!({}));
        drop(server);
        kept = owned(&socket);
        assert_ne!(kept, before);
    }
    assert_eq!(kept[2], 1);
}

#[tokio::test]
async fn a_run_is_exported_and_checked_offline() {
    let folder = tempfile::tempdir().unwrap();
    let (server, folder) = (serve(folder.path(), "pebbles"), folder.path());
    let mut socket = Socket::open(&server.address, "pebbles").await;
    socket.call("play", json!({ "speed": 100 })).await;
    let (id, commitment) = (socket.latest["run"]["id"].clone(), socket.latest["run"]["commitment"].clone());
    while socket.latest.get("end").is_none() {
        socket.input(json!({ "type": "drop", "x": 270 })).await;
        socket.reply().await;
        if socket.latest.get("end").is_none() {
            socket.read().await;
        }
    }
    let score = socket.latest["end"]["entry"]["score"].clone();
    assert_eq!(socket.call("leaderboard", json!({})).await["result"]["you"]["score"], score);
    let mut export = socket.call("exportRun", json!({ "runId": id })).await["result"].take();
    drop(server);

    let save = |name: &str, file: &Value| std::fs::write(folder.join(name), file.to_string()).unwrap();
    save("run.json", &export);
    save("transcript.json", &export["transcript"]);
    let verified = run_json(folder, &["verify", "run.json", "--commitment", commitment.as_str().unwrap()]);
    assert_eq!((&verified["verified"], &verified["score"]), (&json!(true), &score));
    let replayed = run_json(folder, &["replay", "transcript.json"]);
    assert!(replayed["score"] == score && replayed["events"].as_array().unwrap().len() > 10);

    let refusal = |arguments: &[&str]| run(folder, arguments).unwrap_err().replace(['\n', '│'], "");
    assert!(refusal(&["verify", "run.json", "--commitment", "1"]).contains("commitment"));
    assert!(refusal(&["verify", "run.json", "--game", "numbers"]).contains("rules"));
    export["run"]["score"] = "999999".into();
    save("run.json", &export);
    assert!(refusal(&["verify", "run.json"]).contains("rejected"));
}
