//! Runs the commands of the tutorial, and holds it to the output that it shows.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Stdio};

use crate::{Desk, assert_has, in_repo};

struct Server(Child);

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

fn post(address: &str, path: &str, token: &str, body: serde_json::Value) -> serde_json::Value {
    let (mut stream, mut reply, body) =
        (TcpStream::connect(address).unwrap(), String::new(), body.to_string());
    let authorization =
        if token.is_empty() { String::new() } else { format!("Authorization: Bearer {token}\r\n") };
    let headers = format!(
        "{authorization}Content-Type: application/json\r\nIdempotency-Key: first\r\nContent-Length: {}",
        body.len()
    );
    write!(stream, "POST {path} HTTP/1.0\r\nHost: {address}\r\n{headers}\r\n\r\n{body}").unwrap();
    stream.read_to_string(&mut reply).unwrap();
    serde_json::from_str(reply.split_once("\r\n\r\n").unwrap().1).unwrap()
}

fn play_a_round(desk: &Desk, words: &str) {
    let mut server =
        Server(desk.command(&format!("{words} --port 0")).stdout(Stdio::piped()).spawn().unwrap());
    let mut lines = BufReader::new(server.0.stdout.take().unwrap()).lines().map(Result::unwrap);
    let address =
        lines.find_map(|line| Some(line.split_once("http://")?.1.trim_end_matches('/').to_owned())).unwrap();
    let session = post(&address, "/v1/sessions", "", serde_json::json!({ "game": "orchard" }));
    let round = post(
        &address,
        "/v1/spin",
        session["token"].as_str().unwrap(),
        serde_json::json!({ "stake": session["stakes"][0] }),
    );
    assert_eq!(round["stops"].as_array().map(Vec::len), Some(5), "{round}");
}

#[test]
fn the_tutorial_goes_from_a_workbook_to_a_round_on_the_server() {
    let desk = Desk::new();
    std::fs::copy(in_repo("examples/tutorial/orchard.xlsx"), desk.path("orchard.xlsx")).unwrap();
    let tutorial = std::fs::read_to_string(in_repo("docs/tutorial.md")).unwrap();
    let squeezed = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
    let (mut printed, mut has_played) = (String::new(), false);
    for block in tutorial.split("```").skip(1).step_by(2) {
        for line in block.lines().skip(1) {
            match (block.lines().next(), line.strip_prefix("oddsmith ")) {
                (Some("sh"), Some(words)) if words.starts_with("serve") => {
                    play_a_round(&desk, words);
                    has_played = true;
                }
                (Some("sh"), Some(words)) => printed = squeezed(&desk.run(words)),
                (Some("text"), _) => assert_has(&printed, &[&squeezed(line)]),
                _ => panic!("the test cannot run {line:?}"),
            }
        }
    }
    assert!(has_played && (desk.rtp("orchard") - 0.96).abs() <= 0.000_05);
    assert!(desk.path("orchard-par.xlsx").exists() && desk.path("orchard-par.html").exists());
}
