//! An Eris-style source on loopback.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use base64::Engine;
use oddsmith_core::Dice;
use oddsmith_entropy::ErisConfig;

pub const KEY: &str = "key-that-must-stay-secret";

pub struct StandIn {
    pub url: String,
    requests: Arc<Mutex<Vec<String>>>,
}

impl StandIn {
    /// `answer` gets the number of the request and gives a whole HTTP reply, or `None` to hang.
    pub fn start(answer: impl Fn(u64) -> Option<String> + Send + 'static) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let url = format!("http://{}", listener.local_addr().unwrap());
        let requests = Arc::new(Mutex::new(Vec::new()));
        let seen = Arc::clone(&requests);
        std::thread::spawn(move || {
            let mut hanging = Vec::new();
            for (number, mut stream) in (0..).zip(listener.incoming().flatten()) {
                let lines = BufReader::new(&stream).lines().map_while(Result::ok);
                let head: Vec<_> = lines.take_while(|line| !line.is_empty()).collect();
                seen.lock().unwrap().push(head.join("\n"));
                match answer(number) {
                    Some(reply) => drop(stream.write_all(reply.as_bytes())),
                    None => hanging.push(stream),
                }
            }
        });
        Self { url, requests }
    }

    pub fn config(&self) -> ErisConfig {
        let mut config = ErisConfig::new(&self.url, KEY);
        config.pause = Duration::from_millis(2);
        config
    }

    pub fn requests(&self) -> Vec<String> {
        self.requests.lock().unwrap().clone()
    }
}

pub fn reply(status: &str, body: &str) -> String {
    format!("HTTP/1.1 {status}\r\nConnection: close\r\nContent-Length: {}\r\n\r\n{body}", body.len())
}

pub fn data(bytes: &[u8]) -> String {
    reply("200 OK", &format!(r#"{{"data":"{}"}}"#, base64::engine::general_purpose::STANDARD.encode(bytes)))
}

/// More bytes than the pool asks for, as the real service may send.
pub fn good_reply(seed: u64) -> String {
    let mut dice = Dice::new(&seed.into());
    data(&(0..6000).map(|_| dice.word() as u8).collect::<Vec<_>>())
}
