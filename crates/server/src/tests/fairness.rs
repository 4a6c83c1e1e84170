//! Commit and reveal, and exported rounds.

use oddsmith_core::{Digest, Seed};
use serde_json::{Value, json};

use super::games::Loader;
use super::harness::*;
use crate::{Error, ExportedRound};

on_both_stores! {
    a_round_verifies_against_the_commitment_published_before_it,
    seeds_rotate_by_themselves_and_no_nonce_is_reused,
}

pub fn verify(file: &Value, noted: Option<Digest>) -> Result<Digest, Error> {
    let round = ExportedRound(serde_json::from_value(file.clone()).unwrap());
    round.replay(round.game(&Loader)?.as_ref())?;
    round.verify_seed(None, noted)
}

async fn a_round_verifies_against_the_commitment_published_before_it(place: Place) {
    let rig = Rig::new(place).await;
    let token = &rig.launch(json!({})).await;
    let promised = rig.get("fairness", token).await["nextCommitment"].take();
    let fairness = rig.ok("rotateSeed", token, json!({ "clientSeed": "my own: seed" })).await;
    assert_eq!(fairness["commitment"], promised);
    let noted: Digest = text(&promised).parse().unwrap();
    rig.play(token, stake()).await;
    let id = json!({ "roundId": rig.play(token, buy()).await["roundId"] });
    let early = rig.ok("exportRound", token, id.clone()).await;
    assert!(verify(&early, None).unwrap_err().to_string().contains("not revealed yet"));

    let revealed: Seed = text(&rig.get("rotateSeed", token).await["previous"]["serverSeed"]).parse().unwrap();
    let file = rig.ok("exportRound", token, id.clone()).await;
    assert_eq!(verify(&file, Some(noted)).unwrap(), noted);
    assert_eq!(file["transcript"]["opening"]["seed"], revealed.for_round("my own: seed", 1).to_string());
    assert!(
        ExportedRound(serde_json::from_value(early).unwrap())
            .verify_seed(Some(revealed), Some(noted))
            .is_ok()
    );
    assert!(verify(&file, Some(Digest::default())).is_err());

    for (pointer, forged) in [
        ("/entry/payout", json!(int(&file["entry"]["payout"]) + 10)),
        ("/entry/price", json!(UNIT)),
        ("/entry/stake", json!(2 * UNIT)),
        ("/entry/profile", json!("tight")),
        ("/entry/game", json!("crates")),
        ("/entry/freeRounds", json!("gift")),
        ("/precision", json!(UNIT)),
        ("/events/1/credits", json!(99)),
        ("/events", json!([])),
        ("/transcript/inputs/1/action", json!(2)),
        ("/transcript/inputs", json!([])),
        ("/transcript/opening/seed", json!("1")),
        ("/transcript/opening/carry", json!(4)),
        ("/transcript/opening/stake", json!(2 * UNIT)),
        ("/transcript/fingerprint", json!("1")),
        ("/definition", json!(r#"{"id":"boxes","prize":14}"#)),
        ("/proof/nonce", json!(0)),
        ("/proof/clientSeed", json!("another")),
        ("/proof/serverSeed", json!("1")),
        ("/proof/commitment", json!("1")),
        ("/proof", Value::Null),
    ] {
        let mut tampered = file.clone();
        *tampered.pointer_mut(pointer).unwrap() = forged;
        assert!(verify(&tampered, None).is_err_and(|why| why.to_string().contains("rejected")), "{pointer}");
    }

    let private = rig.another(json!({ "shareGameFiles": false }), super::games::standard()).await;
    assert_eq!(private.ok("exportRound", token, id.clone()).await["definition"], Value::Null);
    assert_eq!(private.ok("operatorExport", "acme", id).await, file);
}

async fn seeds_rotate_by_themselves_and_no_nonce_is_reused(place: Place) {
    let rig = Rig::with(place, json!({ "rotateSeedAfterRounds": 3 })).await;
    let token = &rig.guest("boxes").await;
    let mut ids = Vec::new();
    for _ in 0..7 {
        ids.push(json!({ "roundId": rig.play(token, stake()).await["roundId"] }));
    }
    let mut seeds = std::collections::BTreeSet::new();
    for (at, id) in ids.into_iter().enumerate() {
        let file = rig.ok("exportRound", token, id).await;
        assert_eq!((&file["proof"]["nonce"], verify(&file, None).is_ok()), (&json!(at % 3), at < 6));
        assert!(seeds.insert(text(&file["transcript"]["opening"]["seed"])));
    }
}
