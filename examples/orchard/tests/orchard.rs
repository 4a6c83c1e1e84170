//! The example on its own program. The flaws are planted with `--set`, and sought with the default settings.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Command, Stdio};

use serde_json::Value;

fn command(words: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_orchard"));
    command.current_dir(env!("CARGO_MANIFEST_DIR")).args(words.split(' '));
    command
}

fn json(command: &mut Command) -> Value {
    let output = command.arg("--json").output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    serde_json::from_slice(&output.stdout).unwrap()
}

/// Each flaw as `kind subject`.
fn flaws(words: &str) -> Vec<String> {
    let report = json(&mut command(words));
    let flaws = report["findings"].as_array().unwrap().iter().filter(|finding| finding["isFlaw"] == true);
    flaws.map(|flaw| format!("{} {}", flaw["kind"], flaw["subject"]).replace('"', "")).collect()
}

#[test]
fn it_is_short_and_sound() {
    assert!(include_str!("../src/main.rs").lines().count() < 200);
    assert_eq!([flaws("exploits game"), flaws("audit game")].concat(), [""; 0]);
    assert_eq!(json(&mut command("intentions game"))["ok"], true);
}

#[test]
fn an_overpowered_tree_is_found() {
    assert_eq!(flaws("exploits game --set trees.fig.fruit=40")[0], "overpoweredOption rule:option:fig");
    assert_eq!(flaws("audit game --set trees.fig.fruit=40")[0], "bargain trees.fruit");
}

#[test]
fn a_rewarded_stall_is_found() {
    assert_eq!(flaws("exploits game --set restPay=60")[0], "idle idle");
}

#[test]
fn a_dead_tree_is_found() {
    assert_eq!(flaws("exploits game --set trees.cherry.fruit=0"), ["deadOption cherry"]);
}

#[test]
fn a_free_tree_is_found() {
    assert_eq!(flaws("audit game --set trees.plum.price=0"), ["free trees.fruit"]);
}

#[test]
fn clumping_weather_is_found() {
    assert_eq!(flaws("audit game --set stickyWeather=5"), ["clumping sun"]);
}

#[test]
fn a_run_replays_and_the_lab_writes_its_page() {
    let folder = tempfile::tempdir().unwrap();
    let (run, page) = (folder.path().join("run.json"), folder.path().join("lab.html"));
    let played = json(command("simulate game --bot search:16 --seed 1 --replay 5 --save").arg(&run));
    assert_eq!(json(command("verify --game game").arg(&run))["score"], played["objective"].to_string());
    json(command("lab game --budget 0.5 --out").arg(&page));
    let page = std::fs::read_to_string(page).unwrap();
    for chart in ["Progress:", "Outcomes:", "Convergence", "Feature hits:", "thirdTree"] {
        assert!(page.contains(chart), "{chart}");
    }
}

#[test]
fn it_is_served() {
    let folder = tempfile::tempdir().unwrap();
    let mut serve = command("serve game --port 0 --database");
    let mut server =
        serve.arg(folder.path().join("db")).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let mut lines = BufReader::new(server.stdout.take().unwrap()).lines().map_while(Result::ok);
    let address =
        lines.find_map(|line| Some(line.split_once("http://")?.1.split(['/', ' ']).next()?.to_owned()));
    let mut reply = String::new();
    if let Some(mut stream) = address.and_then(|address| std::net::TcpStream::connect(address).ok()) {
        let request = "GET /v1/games HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n";
        drop(stream.write_all(request.as_bytes()).and_then(|()| stream.read_to_string(&mut reply)));
    }
    server.kill().unwrap();
    server.wait().unwrap();
    assert!(reply.contains("\"orchard\""), "{reply}");
}
