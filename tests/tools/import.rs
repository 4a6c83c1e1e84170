use serde_json::{Value, json};

use crate::{Desk, assert_has};

fn game() -> Value {
    json!({
        "id": "g", "grid": { "reels": 3, "rows": 2 }, "symbols": ["A", "K", "SCATTER"],
        "reels": { "strips": [["A", "K", "SCATTER"], ["K", "A"], ["A", "A", "SCATTER"]] },
        "mechanics": { "type": "lines", "lines": [[0, 0, 0], [1, 0, 1]] },
        "cost": 4, "paytable": { "A": { "2": 15, "3": 40 }, "K": { "2": 1 } },
        "scatters": [{ "symbol": "SCATTER", "pays": { "2": 3 } }],
    })
}

fn desk_with_tables() -> Desk {
    let desk = Desk::new();
    desk.write("clean.json", game().to_string());
    desk.write("reels.csv", "\u{feff}Stop;Reel 1;Reel 2;Reel 3\r\n1;1;2;1\r\n2;2;1;1\r\n3;9;-1;9");
    desk.write("pays.csv", "Code;Symbol;X3;X2\n1;A;20;7,5\n2;K;n/a;0,5\n9;SCATTER;;3\n");
    desk.write("lines.csv", "Line,R1,R2,R3\n1,1,1,1\n2,2,1,2\n");
    desk
}

fn without_format(mut file: Value) -> Value {
    file.as_object_mut().unwrap().remove("format");
    file["reels"].as_object_mut().unwrap().remove("setId");
    file
}

#[test]
fn tables_named_in_a_game_give_the_game_that_was_typed() {
    let (desk, mut named) = (desk_with_tables(), game());
    (named["reels"]["strips"], named["paytable"], named["mechanics"]["lines"]) =
        (json!("reels.csv"), json!("pays.csv"), json!("lines.csv"));
    named["cost"] = Value::Null;
    desk.write("named.json", named.to_string());
    desk.run("import named.json --out whole.json");
    assert_eq!(without_format(desk.read_json("whole.json")), game());
    assert_eq!(desk.rtp("named.json"), desk.rtp("clean.json"));
}

#[test]
fn tables_alone_make_a_game_and_nothing_is_overwritten_unasked() {
    let desk = desk_with_tables();
    let import = "import reels.csv pays.csv lines.csv --rows 2 --out g";
    assert_has(&desk.run(import), &["base strips from reels.csv", "4 credits"]);
    assert_eq!(without_format(desk.read_json("g/game.json")), game());
    assert_has(&desk.refusal(import), &["exists already", "--force"]);
    desk.write("slip.csv", "R1,R2,R3\nA,K.,A\nK,A,K");
    let output = desk.command("import slip.csv pays.csv --lines 1 --out slip").output().unwrap();
    assert_has(&String::from_utf8_lossy(&output.stderr), &["cell B2", "did you mean \"K\"?"]);
    assert_has(&desk.refusal("import reels.csv pays.csv --out h"), &["no paylines", "--mechanic"]);
}

#[test]
fn decimal_pays_in_the_file_scale_every_profile_alike() {
    let (desk, mut decimal) = (desk_with_tables(), game());
    (decimal["cost"], decimal["paytable"]) =
        (json!(2), json!({ "A": { "2": 7.5, "3": 20 }, "K": { "2": 0.5 } }));
    decimal["profiles"] = json!({ "low": { "paytable": { "A": { "3": 0.2 } } } });
    desk.write("decimal.json", decimal.to_string());
    desk.run("import decimal.json --out whole.json");
    let whole = desk.read_json("whole.json");
    assert_eq!(
        [&whole["cost"], &whole["paytable"]["A"]["2"], &whole["profiles"]["low"]["paytable"]["A"]["3"]],
        [20, 75, 2]
    );
    assert_eq!(desk.rtp("decimal.json"), desk.rtp("clean.json"));
}

#[test]
fn a_fault_in_a_table_is_reported_once_at_its_cell() {
    let (desk, mut named) = (Desk::new(), game());
    named["reels"]["strips"] = json!("reels.csv");
    desk.write("named.json", named.to_string());
    assert_has(&desk.refusal("check named.json"), &["reels.csv: it cannot be read", "1 error"]);
    desk.write("reels.csv", "A,K,A\n\nK,SCATER,K\n");
    assert_has(
        &desk.refusal("check named.json"),
        &["reels.csv, cell B3", "did you mean \"SCATTER\"?", "1 error"],
    );
}

#[test]
fn counts_are_always_laid_out_the_same_way() {
    let (desk, mut counted) = (Desk::new(), game());
    desk.write("counts.csv", "Symbol,Reel 1,Reel 2,Reel 3\nK,4,3,2\nA,2,3,4\nSCATTER,2,0,1\n,8,6,7\n");
    for counts in [json!("counts.csv"), json!({ "A": [2, 3, 4], "K": [4, 3, 2], "SCATTER": [2, 0, 1] })] {
        counted["reels"] = json!({ "counts": counts });
        desk.write("counted.json", counted.to_string());
        desk.run("import counted.json --out whole.json --force");
        let strips: Vec<Vec<String>> =
            serde_json::from_value(desk.read_json("whole.json")["reels"]["strips"].take()).unwrap();
        let initials: Vec<String> =
            strips.iter().map(|strip| strip.iter().map(|name| &name[..1]).collect()).collect();
        assert_eq!(initials, ["SAKKSAKK", "KAKAKA", "KAASKAA"]);
    }
}

#[test]
fn a_games_intentions_come_along() {
    let (desk, mut game) = (Desk::new(), game());
    game["intentions"] = json!([{ "name": "a note to keep" }]);
    desk.write("game.json", game.to_string());
    desk.run("import game.json --out whole.json");
    assert_eq!(desk.read_json("whole.json")["intentions"], game["intentions"]);
}

#[test]
fn strips_may_be_a_json_file_of_their_own() {
    let (desk, mut named) = (desk_with_tables(), game());
    desk.write("base.json", named["reels"]["strips"].to_string().replace("\"K\"", "\"KING\""));
    (named["reels"]["strips"], named["aliases"]) =
        (json!("base.json"), json!({ "symbols": { "KING": "K" } }));
    desk.write("named.json", named.to_string());
    assert_eq!(desk.rtp("named.json"), desk.rtp("clean.json"));
    desk.write("base.json", "[[\"A\"],\n {}]");
    assert_has(&desk.refusal("check named.json"), &["named.json:1:", "base.json:2:2", "write the strips as"]);
    desk.write("base.json", "[[\"A\",\n \"KIGN\"]]");
    assert_has(&desk.refusal("check named.json"), &["base.json:2:2", "\"KIGN\" is not one", "\"KING\"?"]);
    for empty in ["// to come", ""] {
        desk.write("base.json", empty);
        assert_has(
            &desk.refusal("check named.json"),
            &["base.json: the file is empty", "write the strips as"],
        );
    }
    assert_has(&desk.refusal("import clean.json --strips base.json --out new.json"), &["it is JSON"]);
}
