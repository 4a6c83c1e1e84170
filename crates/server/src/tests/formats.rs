//! What users have stored must open in every later release. Never remake a fixture: add one for the new format.

use oddsmith_gamefile::Source;
use serde_json::{Value, json};

use super::harness::*;
use crate::wallet::Call;
use crate::wallet::signing::{Signer, Verifier};
use crate::world::DAY;
use crate::{Config, ExportedRound, ExportedRun};

#[tokio::test]
async fn a_database_of_schema_1_opens_and_its_rounds_go_on() {
    let place = Place::sqlite();
    let dump = std::fs::read_to_string(fixture("database-1.sql")).unwrap();
    rusqlite::Connection::open(&place.location).unwrap().execute_batch(&dump).unwrap();
    let stored: Value =
        serde_json::from_str(&std::fs::read_to_string(fixture("database-1.json")).unwrap()).unwrap();
    let rig = Rig::new(place).await;
    for bet in stored["bets"].as_array().unwrap() {
        rig.network.bank.lock().unwrap().handle(Call::Bet, text(bet).as_bytes(), None);
    }
    let token = &text(&stored["token"]);
    assert_eq!(rig.keyed("spin", token, "first", stake()).await.unwrap(), stored["reply"]);
    assert_eq!(rig.get("session", token).await["openRound"]["choices"], json!([0, 1]));
    assert_eq!(rig.reconcile().await.owed.len(), 1);
    rig.later(DAY).await;
    assert_eq!(rig.count("SELECT COUNT(*) FROM rounds WHERE status = 'settled'").await, 3);
    rig.assert_square(3).await;
}

#[tokio::test]
async fn a_database_of_schema_2_opens_and_its_runs_go_on() {
    const TOKEN: &str = "87da6dbf1f736a2d499941ca097e5170bd685578611323120cebf296181ed4f5";
    let place = Place::sqlite();
    let dump = std::fs::read_to_string(fixture("database-2.sql")).unwrap();
    rusqlite::Connection::open(&place.location).unwrap().execute_batch(&dump).unwrap();
    let rig = Rig::new(place).await;
    let you = rig.get("leaderboard", TOKEN).await["you"].take();
    assert_eq!(json!([you["name"], you["score"]]), json!(["Ann", "2"]));
    let end = super::tab::play_through(&rig, TOKEN, json!({}), "tap").await;
    assert_eq!(end["carry"], json!({ "coins": 3, "earned": 5, "bought": 1 }));
    assert_eq!(end["entry"]["options"], json!({ "tutorial": "on" }));
}

#[test]
fn an_exported_run_of_format_1_verifies() {
    let run = ExportedRun::parse(&Source::read(&fixture("run-1.json")).unwrap()).unwrap().unwrap();
    let replay = run.replay(run.game(&super::games::Loader).unwrap().as_ref(), None).unwrap();
    assert_eq!((replay.events.len(), replay.objective), (6, 2));
}

#[test]
fn an_exported_round_of_format_1_verifies() {
    let round = ExportedRound::parse(&Source::read(&fixture("round-1.json")).unwrap()).unwrap();
    let replay = round.replay(round.game(&super::games::Loader).unwrap().as_ref()).unwrap();
    assert_eq!((replay.events.len(), replay.payout.micros()), (3, round.0.entry.payout));
    round.verify_seed(None, None).unwrap();
}

#[test]
fn a_configuration_of_format_1_is_read() {
    let config = Config::read(&fixture("config-1.json")).unwrap();
    assert_eq!(config.play_money.starting_balance.unwrap().0.to_string(), "500.50");
    assert_eq!(config.operators[0].wallet.as_ref().unwrap().signing_key, fixture("test-key.pem"));
    assert_eq!(config.jurisdictions.keys().collect::<Vec<_>>(), ["CA-ON", "DE", "GB", "SE", "XX"]);
    assert_eq!(config.remote_config("acme").toggles.keys().collect::<Vec<_>>(), ["bigWin", "tutorial"]);
    assert_eq!((config.smallest_unit("BHD").micros(), config.limits.sockets.get()), (1000, 4000));
}

#[test]
fn a_mistake_in_the_configuration_is_named_with_its_line() {
    for (field, finding) in [
        (r#""playmoney": {}"#, "unknown field `playmoney`"),
        (r#""format": 2"#, "reads format 1"),
        (r#""limits": { "sockets": 0 }"#, "limits.sockets"),
        (r#""playMoney": { "startingBalance": "1,000" }"#, "expected an amount"),
        (r#""playMoney": { "jurisdiction": "UK" }"#, "unknown jurisdiction"),
        (r#""frameOrigins": ["https://a.example; script-src *"]"#, "not an origin"),
        (r#""operators": [{ "id": "a", "apiKeyHashes": ["hunter2"] }]"#, "not the SHA-256 hash"),
        (r#""operators": [{ "id": "", "apiKeyHashes": [] }]"#, "cannot be an operator's id"),
        (r#""jurisdictions": { "XX": { "breakMinutes": 5 } }"#, "needs both"),
        (r#""jurisdictions": { "XX": { "stakeCaps": { "eur": 1 } } }"#, "not a currency code"),
        (r#""currencies": { "BTC": 8 }"#, "at most 5 decimals"),
    ] {
        let problems =
            Config::parse(&Source::new("server.json", &format!("{{\n// note\n{field},\n}}"))).unwrap_err();
        let found = &problems.to_json()[0];
        assert!(found["line"] == 3 && text(&found["message"]).contains(finding), "{field}: {found}");
    }
}

#[test]
fn signatures_match_openssl() {
    // From: printf '{"amount":20000}' | openssl dgst -sha256 -sign test-key.pem | base64
    let (body, signature) =
        (br#"{"amount":20000}"#, std::fs::read_to_string(fixture("test-signature.txt")).unwrap());
    assert_eq!(Signer::read(&fixture("test-key.pem")).unwrap().sign(body).unwrap(), signature);
    for key in ["test-key.pem", "test-key.pub.pem"] {
        let verifier = Verifier::read(&fixture(key)).unwrap();
        assert!(
            verifier.accepts(body, signature.as_bytes()) && !verifier.accepts(b"{}", signature.as_bytes())
        );
    }
    assert!(
        Signer::read(&fixture("test-key.pub.pem"))
            .is_err_and(|why| why.to_string().contains("openssl genpkey"))
    );
}

#[test]
fn the_openapi_document_is_current_and_whole() {
    let document = crate::api::openapi::openapi();
    let written = serde_json::to_string_pretty(&document).unwrap() + "\n";
    for reference in written.split("\"$ref\": \"#").skip(1).map(|rest| rest.split('"').next().unwrap()) {
        assert!(document.pointer(reference).is_some(), "{reference} leads nowhere");
    }
    let manual = std::fs::read_to_string(oddsmith_testkit::repo_path("docs/api.md")).unwrap();
    let routes = crate::api::operations::OPERATIONS
        .iter()
        .map(|operation| format!("`{} {}`", operation.method, operation.path));
    for name in routes.chain(crate::wire::ProblemCode::ALL.iter().map(|code| format!("`{}`", code.name()))) {
        assert!(manual.contains(&name), "docs/api.md does not mention {name}");
    }
    oddsmith_testkit::assert_committed("docs/openapi.json", &written);
}
