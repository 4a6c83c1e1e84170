//! Runs the real program and speaks HTTP to it. The benchmarks use this too, so the client is a lean one.

use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::OnceLock;

use oddsmith::core::Digest;
use serde_json::{Value, json};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;

pub const API_KEY: &str = "the-key-of-acme";
pub const SIGNING_KEY: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/crates/server/fixtures/test-key.pem");

/// Another build of the program, to run in place of this one.
pub static OTHER_BUILD: OnceLock<PathBuf> = OnceLock::new();

/// The program, with all its files in `folder`.
pub fn oddsmith(folder: &Path, arguments: &[&str]) -> Command {
    let mut command =
        Command::new(OTHER_BUILD.get().map_or(env!("CARGO_BIN_EXE_oddsmith").as_ref(), PathBuf::as_path));
    for (name, _) in std::env::vars_os().filter(|(name, _)| name.to_string_lossy().starts_with("ODDSMITH_")) {
        command.env_remove(name);
    }
    command.current_dir(folder).args(arguments);
    for home in ["HOME", "XDG_CONFIG_HOME", "XDG_CACHE_HOME", "XDG_DATA_HOME"] {
        command.env(home, folder);
    }
    command
}

/// A server or a wallet. Dropping it is `kill -9`.
pub struct Process {
    pub child: Child,
    pub address: String,
}

impl Process {
    pub fn start(mut command: Command) -> Self {
        let mut child = command.args(["--port", "0"]).stdout(Stdio::piped()).spawn().unwrap();
        let mut greeting = String::new();
        BufReader::new(child.stdout.take().unwrap()).read_line(&mut greeting).unwrap();
        let address = greeting.split_once("http://").map(|(_, address)| address.trim().to_owned());
        let process = Self { child, address: address.unwrap_or_default() };
        assert!(!process.address.is_empty(), "{command:?} did not start");
        process
    }

    /// Sends `SIGTERM`, and says whether the program then ended well.
    #[cfg(unix)]
    pub fn stop(&mut self) -> bool {
        Command::new("sh").args(["-c", &format!("kill -TERM {}", self.child.id())]).status().unwrap();
        self.child.wait().unwrap().success()
    }

    /// `VmRSS` or `VmHWM`, in megabytes. Known only on Linux.
    #[allow(dead_code, reason = "only benchmarks measure")]
    pub fn memory(&self, field: &str) -> Option<f64> {
        let status = std::fs::read_to_string(format!("/proc/{}/status", self.child.id())).ok()?;
        let line = status.lines().find(|line| line.starts_with(field))?;
        Some(line.split_whitespace().nth(1)?.parse::<f64>().ok()? * 1024.0 / 1e6)
    }

    /// Known only on Linux, where a clock tick is a hundredth of a second.
    #[allow(dead_code, reason = "only benchmarks measure")]
    pub fn cpu_seconds(&self) -> Option<f64> {
        let stat = std::fs::read_to_string(format!("/proc/{}/stat", self.child.id())).ok()?;
        let times = stat.rsplit(')').next()?.split_whitespace().skip(11).take(2);
        Some(times.map(|ticks| ticks.parse::<f64>().ok()).sum::<Option<f64>>()? / 100.0)
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// Starts a development wallet, and writes a `server.json` in which it is the wallet of the operator `acme`.
pub fn start_wallet(folder: &Path, timeout_ms: u32, flags: &[&str]) -> Process {
    let wallet = Process::start(oddsmith(
        folder,
        &[&["wallet", "--balance", "100000", "--key", SIGNING_KEY], flags].concat(),
    ));
    let terms = json!({ "url": format!("http://{}", wallet.address), "signingKey": SIGNING_KEY, "timeoutMs": timeout_ms });
    let acme = json!({ "id": "acme", "apiKeyHashes": [Digest::of(API_KEY.as_bytes())], "wallet": terms });
    std::fs::write(folder.join("server.json"), json!({ "operators": [acme] }).to_string()).unwrap();
    wallet
}

pub struct Connection(TcpStream, Vec<u8>);

impl Connection {
    pub async fn open(address: &str) -> std::io::Result<Self> {
        let stream = TcpStream::connect(address).await?;
        stream.set_nodelay(true)?;
        Ok(Self(stream, Vec::with_capacity(16 * 1024)))
    }

    /// The status and the body.
    pub async fn send(
        &mut self,
        route: &str,
        token: &str,
        key: &str,
        body: &str,
    ) -> std::io::Result<(u16, &[u8])> {
        let Self(stream, received) = self;
        let length = body.len();
        let bearer =
            if token.is_empty() { String::new() } else { format!("Authorization: Bearer {token}\r\n") };
        let request = format!(
            "{route} HTTP/1.1\r\nHost: localhost\r\n{bearer}Idempotency-Key: {key}\r\n\
             Content-Type: application/json\r\nContent-Length: {length}\r\n\r\n{body}"
        );
        stream.write_all(request.as_bytes()).await?;
        received.clear();
        loop {
            if stream.read_buf(received).await? == 0 {
                return Err(std::io::ErrorKind::UnexpectedEof.into());
            }
            let Some((head, _)) =
                received.utf8_chunks().next().and_then(|text| text.valid().split_once("\r\n\r\n"))
            else {
                continue;
            };
            let length =
                head.lines().find_map(|line| line.strip_prefix("content-length: ")?.parse::<usize>().ok());
            let (status, start) = (head[9..12].parse().unwrap(), head.len() + 4);
            if received.len() >= start + length.unwrap() {
                return Ok((status, &received[start..]));
            }
        }
    }

    /// A call that must succeed.
    pub async fn call(&mut self, route: &str, token: &str, key: &str, body: Value) -> Value {
        let body = if body.is_null() { String::new() } else { body.to_string() };
        let (status, reply) = self.send(route, token, key, &body).await.unwrap();
        assert_eq!(status, 200, "{route}: {}", String::from_utf8_lossy(reply));
        serde_json::from_slice(reply).unwrap()
    }

    /// Seats a player of `acme` if they have a name, or else a play-money one. Gives the token and the session.
    pub async fn sit_down(&mut self, game: &str, name: Option<String>) -> (String, Value) {
        let opened = match name {
            None => self.call("POST /v1/sessions", "", "", json!({ "game": game })).await,
            Some(name) => {
                let launch = json!({ "player": name, "game": game, "currency": "EUR", "walletToken": name });
                self.call("POST /v1/operator/sessions", API_KEY, "", launch).await
            }
        };
        let token = opened["token"].as_str().unwrap().to_owned();
        let session = self.call("GET /v1/session", &token, "", Value::Null).await;
        (token, session)
    }
}
