//! Reports, retention, reconciliation, backups and migrations.

use serde_json::{Value, json};

use super::harness::*;
use crate::wire::ProblemCode::*;
use crate::wire::ReportKind;
use crate::world::DAY;
use crate::{Database, Statement};

on_both_stores! {
    reports_are_trimmed_stored_and_counted,
    retention_deletes_only_what_is_old_and_play_money,
    reconcile_finds_each_kind_of_damage_to_the_ledger,
    reconcile_finds_each_kind_of_damage_to_a_statement,
    a_backup_of_a_live_database_serves_the_same_player,
    a_newer_or_foreign_database_is_refused,
    a_reseeded_database_does_not_draw_the_promised_rounds,
}

async fn reports_are_trimmed_stored_and_counted(place: Place) {
    let rig = Rig::new(place).await;
    let token = &rig.launch(json!({})).await;
    let batch = json!({ "timings": { "spin": [20, 40], "own": [1] }, "fps": [58.5], "errors": ["too_soon", "\"}"], "device": { "cores": 8 } });
    rig.ok("telemetry", token, batch).await;
    assert_eq!(code(rig.call("telemetry", token, json!({ "fps": vec![60; 201] })).await), TooLarge);
    assert_eq!(code(rig.call("telemetry", "stranger", json!({})).await), Unauthorized);
    let crumbs: Vec<Value> = (0..60).map(|at| json!({ "at": at, "message": "é".repeat(300) })).collect();
    let stack = format!("at f (https://example.com/play/boxes#token={token}:1:2)");
    rig.ok("crash", token, json!({ "message": "a\0b", "stack": stack, "breadcrumbs": crumbs })).await;
    rig.ok("crash", "", json!({ "message": "before any session" })).await;

    let crashes = rig.ok("reports", "acme", json!({ "kind": "crash" })).await["reports"].take();
    let [crash] = crashes.as_array().unwrap().as_slice() else { panic!("{crashes}") };
    assert_eq!(
        (&crash["stack"], &crash["game"]),
        (&json!("at f (https://example.com/play/boxes:1:2)"), &json!("boxes"))
    );
    assert_eq!(crash["breadcrumbs"][0], json!({ "at": 10.0, "message": "é".repeat(200) }));
    assert_eq!(
        rig.ok("reports", "acme", json!({ "kind": "crash", "after": crash["id"] })).await["reports"],
        json!([])
    );
    assert_eq!(
        rig.ok("reports", "acme", json!({ "kind": "telemetry" })).await["reports"][0]["device"]["cores"],
        8.0
    );
    assert_eq!(Database(rig.engine.store.clone()).reports(ReportKind::Crash, None).await.unwrap().len(), 2);

    let metrics = rig.engine.context.metrics.render();
    for line in [
        r#"oddsmith_client_seconds_bucket{game="boxes",name="spin",le="0.025"} 1"#,
        r#"oddsmith_client_seconds_count{game="boxes",name="spin"} 2"#,
        r#"oddsmith_client_fps_sum{game="boxes"} 58.5"#,
        r#"oddsmith_client_errors_total{game="boxes",code="too_soon"} 1"#,
        r#"oddsmith_client_errors_total{game="boxes",code="other"} 1"#,
    ] {
        assert!(metrics.lines().any(|found| found == line), "{line} is not in {metrics}");
    }
    assert!(!metrics.contains("own"));
}

async fn retention_deletes_only_what_is_old_and_play_money(place: Place) {
    let rig = Rig::with(place, json!({ "retention": { "maxReports": 1 } })).await;
    let (idle, regular) = (&rig.guest("boxes").await, &rig.guest("boxes").await);
    // More rounds than one deletion takes.
    for _ in 0..201 {
        rig.play(idle, stake()).await;
    }
    for token in [regular, &rig.launch(json!({})).await] {
        rig.play(token, stake()).await;
        rig.ok("crash", token, json!({ "message": "old" })).await;
    }
    rig.engine.purge().await.unwrap();
    rig.assert_square(203).await;
    assert!(rig.count("SELECT COUNT(*) FROM replies").await >= 203);

    rig.world.pass(29 * DAY);
    let regular = &text(&rig.ok("openSession", regular, json!({ "game": "boxes" })).await["token"]);
    rig.ok("spin", regular, buy()).await;
    rig.ok("crash", regular, json!({ "message": "new" })).await;
    rig.engine.purge().await.unwrap();
    assert_eq!(rig.count("SELECT COUNT(*) FROM reports").await, 2);
    rig.world.pass(2 * DAY);
    rig.engine.purge().await.unwrap();
    assert_eq!(code(rig.call("openSession", idle, json!({ "game": "boxes" })).await), Unauthorized);
    for (query, left) in [
        ("SELECT COUNT(*) FROM players", 2),
        ("SELECT COUNT(*) FROM seats", 2),
        ("SELECT COUNT(*) FROM replies", 1),
        ("SELECT COUNT(*) FROM reports", 1),
    ] {
        assert_eq!(rig.count(query).await, left, "{query}");
    }
    rig.assert_square(3).await;
}

async fn reconcile_finds_each_kind_of_damage_to_the_ledger(place: Place) {
    let rig = Rig::new(place).await;
    rig.play(&rig.guest("boxes").await, buy()).await;
    for (damage, repair, finding) in [
        (
            "UPDATE accounts SET balance = balance + 1",
            "UPDATE accounts SET balance = balance - 1",
            "differs from the ledger by 0.000001",
        ),
        (
            "UPDATE rounds SET price = price + 1",
            "UPDATE rounds SET price = price - 1",
            "bet of 10.000001 is booked as 10.00",
        ),
        (
            "UPDATE rounds SET payout = payout + 1",
            "UPDATE rounds SET payout = payout - 1",
            "it replays to a win of",
        ),
        (
            "UPDATE rounds SET status = 'cancelled'",
            "UPDATE rounds SET status = 'settled'",
            "rollback of 10.00 is booked 0 times",
        ),
        (
            "UPDATE rounds SET currency = 'EUR'",
            "UPDATE rounds SET currency = 'FUN'",
            "another account or currency",
        ),
        ("UPDATE rounds SET id = 'f' || id", "UPDATE rounds SET id = substr(id, 2)", "it has no such round"),
    ] {
        rig.assert_square(1).await;
        rig.sql(damage).await.unwrap();
        let found = rig.reconcile().await.mismatches;
        assert!(found.iter().any(|mismatch| mismatch.message.contains(finding)), "{damage}: {found:?}");
        rig.sql(repair).await.unwrap();
    }
}

async fn reconcile_finds_each_kind_of_damage_to_a_statement(place: Place) {
    let rig = Rig::new(place).await;
    rig.play(&rig.launch(json!({})).await, buy()).await;
    let honest = json!(rig.network.bank.lock().unwrap().statement())["transactions"].take();
    let (bet, win) = (&honest[0], &honest[1]);
    let changed = |field: &str, value: Value| {
        let mut line = win.clone();
        line[field] = value;
        line
    };
    let check = async |text: String| {
        let path = rig.place.folder.path().join("statement.json");
        std::fs::write(&path, text).unwrap();
        reconcile(rig.engine.store.clone(), Statement::read(&path).unwrap()).await
    };
    for (lines, finding) in [
        (json!([bet]), "is booked 0 times"),
        (json!([bet, win, win]), "is booked 2 times"),
        (json!([bet, changed("amount", json!(1))]), "is booked as 0.00001"),
        (json!([bet, changed("supplier_user", json!("bob"))]), "another account"),
        (json!([bet, win, changed("round", json!("unheard of"))]), "no such round"),
    ] {
        let found = check(lines.to_string()).await.mismatches;
        assert!(found.len() == 1 && found[0].message.contains(finding), "{finding}: {found:?}");
    }
    let as_text = changed("amount", json!(format!("{}.0", win["amount"])));
    for saved in [format!("\u{feff}{bet}\r\n{win}\r\n"), format!("// Monday\n[{bet}, {as_text},]")] {
        let result = check(saved).await;
        assert_eq!((result.mismatch_count, result.unchecked), (0, 0));
    }
    let earlier = check(json!({ "to": START, "transactions": [] }).to_string()).await;
    assert_eq!((earlier.mismatch_count, earlier.unchecked), (0, 1));
}

async fn a_backup_of_a_live_database_serves_the_same_player(place: Place) {
    let rig = Rig::new(place).await;
    let token = &rig.guest("boxes").await;
    let open = rig.ok("spin", token, buy()).await;
    let mut restored = if rig.place.is_postgres() { Place::postgres().unwrap() } else { Place::sqlite() };
    let file = restored.folder.path().join("backup");
    Database::backup(&rig.place.location, &file).unwrap();
    assert!(Database::backup(&rig.place.location, &file).unwrap_err().to_string().contains("already exists"));
    let ending = rig.finish(token, open.clone()).await;

    if restored.is_postgres() {
        let pg_restore = oddsmith_testkit::Postgres::shared("").unwrap().programs().join("pg_restore");
        assert!(
            std::process::Command::new(pg_restore)
                .args(["--dbname", &restored.location])
                .arg(file)
                .status()
                .unwrap()
                .success()
        );
    } else {
        restored.location = file.display().to_string();
    }
    let copy = Rig::new(restored).await;
    assert_eq!(copy.finish(token, open).await, ending);
    copy.assert_square(1).await;
    if !copy.place.is_postgres() {
        assert_ne!(
            copy.get("fairness", token).await["nextCommitment"],
            rig.get("fairness", token).await["nextCommitment"]
        );
    }
}

async fn a_newer_or_foreign_database_is_refused(place: Place) {
    assert!(Database::open_existing(&place.location).await.is_err());
    let rig = Rig::new(place).await;
    Database::open_existing(&rig.place.location).await.unwrap();
    rig.sql("INSERT INTO migrations VALUES (999)").await.unwrap();
    assert!(
        Database::open(&rig.place.location)
            .await
            .is_err_and(|why| why.to_string().contains("use a newer release"))
    );
}

async fn a_reseeded_database_does_not_draw_the_promised_rounds(place: Place) {
    let rig = Rig::new(place).await;
    let token = &rig.guest("boxes").await;
    let open = rig.ok("spin", token, buy()).await;
    let before = rig.get("fairness", token).await;
    assert_eq!(Database(rig.engine.store.clone()).reseed().await.unwrap(), 1);
    let after = rig.get("fairness", token).await;
    assert!(after["previous"].is_null() && after["nextCommitment"] != before["nextCommitment"]);
    let earlier = json!({ "roundId": rig.finish(token, open).await["roundId"] });
    let later = json!({ "roundId": rig.play(token, stake()).await["roundId"] });
    assert_eq!(rig.ok("round", token, later).await["proof"]["commitment"], after["nextCommitment"]);
    super::fairness::verify(&rig.ok("exportRound", token, earlier).await, None).unwrap();
}
