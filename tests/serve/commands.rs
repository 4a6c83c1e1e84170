use serde_json::{Value, json};

use crate::support::{API_KEY, Connection, Process, oddsmith, start_wallet};
use crate::{folder_with_game, run, run_json};

#[tokio::test]
async fn a_served_round_is_exported_verified_backed_up_and_reconciled() {
    let folder = folder_with_game();
    let folder = folder.path();
    let server = Process::start(oddsmith(folder, &["serve", "tiny.json"]));
    let mut http = Connection::open(&server.address).await.unwrap();
    let (token, session) = &http.sit_down("tiny", None).await;
    let promised = http.call("GET /v1/fairness", token, "", Value::Null).await["commitment"].take();
    let round = http.call("POST /v1/spin", token, "1", json!({ "stake": session["stakes"][0] })).await;
    assert_eq!(round["stops"].as_array().unwrap().len(), 3);
    assert_eq!(http.call("GET /v1/game", token, "", Value::Null).await["kind"], "slot");
    http.call("POST /v1/crashes", token, "", json!({ "message": "boom", "stack": "at f (play.js:1:2)" }))
        .await;
    http.call("POST /v1/fairness/rotate", token, "", json!({})).await;
    let route = format!("GET /v1/rounds/{}/export", round["roundId"].as_str().unwrap());
    let mut file = http.call(&route, token, "", Value::Null).await;

    std::fs::write(folder.join("round.json"), format!("\u{feff}{file:#}").replace('\n', "\r\n")).unwrap();
    assert_eq!(run_json(folder, &["replay", "round.json"])["events"], round["events"]);
    let verify = ["verify", "round.json", "--game", "tiny.json", "--commitment", promised.as_str().unwrap()];
    assert!(run(folder, &verify).unwrap().contains("Verified"));
    assert!(
        run(folder, &["verify", "round.json", "--client-seed", "mine"]).unwrap_err().contains("client seed")
    );
    assert!(
        run(folder, &["verify", "round.json", "--game", "dragon-lanterns"])
            .unwrap_err()
            .contains("other rules")
    );
    file["entry"]["payout"] = 999.into();
    std::fs::write(folder.join("round.json"), file.to_string()).unwrap();
    for command in ["replay", "verify"] {
        assert!(run(folder, &[command, "round.json"]).unwrap_err().contains("not its payout"));
    }

    run(folder, &["backup", "copy.sqlite"]).unwrap();
    assert_eq!(run(folder, &["reseed", "--database", "copy.sqlite"]).unwrap(), "Seats with new seeds: 1\n");
    assert_eq!(run_json(folder, &["reconcile", "--database", "copy.sqlite", "--replay"])["rounds"], 1);
    let crash: Value = serde_json::from_str(&run(folder, &["reports", "crashes"]).unwrap()).unwrap();
    assert_eq!(crash["stack"], "at f (play.js:1:2)");
}

#[cfg(unix)]
#[tokio::test]
async fn a_refused_win_fails_reconcile_and_the_log_is_json_with_no_secret_in_it() {
    let folder = folder_with_game();
    let folder = folder.path();
    let _wallet = start_wallet(folder, 20_000, &["--refuse-wins"]);
    let mut command = oddsmith(
        folder,
        &[
            "serve",
            "tiny.json",
            "--config",
            "server.json",
            "--log-json",
            "--verbose",
            "--no-play-money",
            "--no-rate-limits",
        ],
    );
    command.stderr(std::fs::File::create(folder.join("log")).unwrap());
    let mut server = Process::start(command);
    let mut http = Connection::open(&server.address).await.unwrap();
    assert_eq!(http.send("POST /v1/sessions", "", "", r#"{"game":"tiny"}"#).await.unwrap().0, 403);
    let (token, session) = &http.sit_down("tiny", Some("secret-ticket".into())).await;
    for key in 0.. {
        if http.call("POST /v1/spin", token, &key.to_string(), json!({ "stake": session["stakes"][0] })).await
            ["payout"]
            != 0
        {
            break;
        }
    }
    assert!(server.stop());
    assert!(!folder.join("oddsmith.sqlite-wal").exists(), "a clean stop leaves one file");
    assert!(run(folder, &["reconcile"]).unwrap_err().contains("refused to pay"));

    let log = std::fs::read_to_string(folder.join("log")).unwrap();
    let lines: Vec<Value> = log.lines().map(|line| serde_json::from_str(line).expect(line)).collect();
    assert!(
        lines.iter().any(|line| line["call"] == "spin")
            && lines.iter().any(|line| line["operator"] == "acme")
    );
    assert!([token, API_KEY, "secret-ticket"].iter().all(|secret| !log.contains(secret)));
}

#[test]
fn a_server_that_cannot_start_says_why() {
    let folder = folder_with_game();
    let folder = folder.path();
    let taken = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let port = taken.local_addr().unwrap().port().to_string();
    assert!(
        run(folder, &["serve", "tiny.json", "--port", &port]).unwrap_err().contains("choose another port")
    );

    std::fs::write(folder.join("typo.json"), "{\n  \"operater\": []\n}").unwrap();
    std::fs::write(folder.join("profile.json"), r#"{ "playMoney": { "profiles": { "tiny": "94" } } }"#)
        .unwrap();
    for (flags, finding) in [
        (["--config", "typo.json"], "typo.json:2"),
        (["--config", "profile.json"], "tiny has no RTP profile"),
        (["--database", "tiny.json"], "not a database"),
        (["--database", "missing/rounds.sqlite"], "a folder that you can write to"),
        (["--database", "mysql://localhost/rounds"], "postgres:// URL"),
        (["--dev", "tiny.json"], "two of the games have the id"),
    ] {
        let error =
            run(folder, &[["serve", "tiny.json", "--port", "0"].as_slice(), &flags].concat()).unwrap_err();
        assert!(error.contains(finding), "{error}");
    }
    assert_eq!(std::fs::read_to_string(folder.join("tiny.json")).unwrap(), crate::GAME);
    assert!(
        run(folder, &["reconcile", "--database", "none.sqlite"])
            .unwrap_err()
            .contains("there is no database")
    );

    let key = run_json(folder, &["api-key"]);
    assert_eq!(key["hash"], oddsmith::core::Digest::of(key["key"].as_str().unwrap().as_bytes()).to_string());
}
