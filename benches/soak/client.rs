//! A player's line to the server: HTTP or a socket by turns, which drops at random and sends calls again.

use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock, Mutex};
use std::time::{Duration, Instant};

use futures_util::FutureExt;
use oddsmith::core::Dice;
use serde_json::{Value, json};
use tokio::sync::RwLock;

use crate::socket::Socket;
use crate::support::{API_KEY, Connection};

pub const HOME_KEY: &str = "the-key-of-home";
pub const KILLS: &str = "kills";
pub const PATIENCE: Duration = Duration::from_secs(180);
pub const PAUSE: Duration = Duration::from_millis(50);

/// The HTTP route of each call, by its name on a socket.
static ROUTES: LazyLock<BTreeMap<String, String>> = LazyLock::new(|| {
    let document = std::fs::read(oddsmith_testkit::repo_path("docs/openapi.json")).unwrap();
    let (document, mut routes) = (serde_json::from_slice::<Value>(&document).unwrap(), BTreeMap::new());
    for (path, methods) in document["paths"].as_object().unwrap() {
        for (method, operation) in methods.as_object().unwrap() {
            routes.insert(text(&operation["operationId"]), format!("{} {path}", method.to_uppercase()));
        }
    }
    routes
});

#[track_caller]
pub fn text(value: &Value) -> String {
    value.as_str().unwrap_or_else(|| panic!("{value} is not text")).into()
}

#[track_caller]
pub fn int(value: &Value) -> i64 {
    value.as_i64().unwrap_or_else(|| panic!("{value} is not an integer"))
}

/// What all the players share.
#[derive(Default)]
pub struct Floor {
    /// `None` while the server is down. It is held while connecting, so that the server cannot go meanwhile.
    pub address: RwLock<Option<String>>,
    counts: Mutex<BTreeMap<String, u64>>,
}

impl Floor {
    pub fn count(&self, what: &str) {
        *self.counts.lock().unwrap().entry(what.into()).or_default() += 1;
    }

    pub fn counted(&self, what: &str) -> u64 {
        self.counts.lock().unwrap().get(what).copied().unwrap_or(0)
    }

    pub fn report(&self) {
        self.counts.lock().unwrap().iter().for_each(|(what, count)| println!("{count:>9}  {what}"));
    }
}

/// Where a player's money is.
#[derive(Clone, Copy, PartialEq)]
pub enum Purse {
    PlayMoney,
    Ledger,
    Wallet,
}

impl Purse {
    pub const ALL: [Self; 3] = [Self::PlayMoney, Self::Ledger, Self::Wallet];
}

enum Line {
    Http(Connection),
    Socket(Box<Socket>),
}

impl Line {
    /// The result or the problem, or `None` if the line breaks.
    async fn exchange(
        &mut self,
        token: &str,
        name: &str,
        key: &str,
        params: &Value,
    ) -> Option<Result<Value, Value>> {
        let connection = match self {
            Self::Http(connection) => connection,
            Self::Socket(socket) => {
                socket.token = Some(token).filter(|token| !token.is_empty()).into();
                socket.try_send(name, Some(key), params).await?;
                let mut reply = socket.try_reply().await?;
                return Some(reply.get_mut("result").map(Value::take).ok_or_else(|| reply["error"].take()));
            }
        };
        let (mut route, mut body) = (ROUTES[name].clone(), params.to_string());
        if route.starts_with("GET") {
            let mut query = String::new();
            for (name, value) in params.as_object().unwrap().iter().filter(|(_, value)| !value.is_null()) {
                let value = value.as_str().map_or_else(|| value.to_string(), String::from);
                route = route.replace(&format!("{{{name}}}"), &value);
                query += &format!("{name}={value}&");
            }
            (route, body) = (format!("{route}?{query}"), String::new());
        }
        let (status, reply) = connection.send(&route, token, key, &body).await.ok()?;
        let reply = serde_json::from_slice(reply).unwrap();
        Some(if status == 200 { Ok(reply) } else { Err(reply) })
    }
}

pub struct Client {
    pub floor: Arc<Floor>,
    pub dice: Dice,
    pub game: String,
    pub token: String,
    /// The operator's key, and its name for the player.
    pub patron: Option<(&'static str, String)>,
    line: Option<Line>,
}

impl Client {
    pub fn new(floor: Arc<Floor>, game: &str, number: u64) -> Self {
        let dice = Dice::new(&number.into());
        Self { floor, dice, game: game.into(), token: String::new(), patron: None, line: None }
    }

    pub async fn sit_down(floor: Arc<Floor>, game: &str, purse: Purse, number: u64) -> Self {
        let (mut client, name) = (Self::new(floor, game, number), format!("player{number}"));
        if purse == Purse::PlayMoney {
            client.token = text(&client.call("openSession", json!({ "game": game })).await["token"]);
            return client;
        }
        client.patron = Some((if purse == Purse::Wallet { API_KEY } else { HOME_KEY }, name.clone()));
        if purse == Purse::Ledger {
            client.as_operator("transfer", json!({ "id": name, "amount": 1_000_000_000_000_i64 })).await;
        }
        let launched = client.as_operator("launch", json!({ "game": game, "walletToken": name })).await;
        client.token = text(&launched["token"]);
        client
    }

    pub fn hang_up(&mut self) {
        self.line = None;
    }

    pub fn fresh_key(&mut self) -> String {
        format!("{:016x}{:016x}", self.dice.word(), self.dice.word())
    }

    pub fn pick(&mut self, list: &Value) -> Option<Value> {
        let list = list.as_array().filter(|list| !list.is_empty())?;
        Some(list[self.dice.below(list.len() as u64) as usize].clone())
    }

    pub async fn socket(&self) -> Option<Socket> {
        Socket::try_connect(self.floor.address.read().await.as_ref()?, json!(self.token)).await
    }

    async fn connect(&mut self) -> Option<Line> {
        if self.dice.chance(1, 2) {
            return Some(Line::Socket(Box::new(self.socket().await?)));
        }
        Connection::open(self.floor.address.read().await.as_ref()?).await.ok().map(Line::Http)
    }

    async fn attempt(&mut self, name: &str, key: &str, params: &Value) -> Option<Result<Value, Value>> {
        let mut line = match self.line.take() {
            Some(line) => line,
            None => self.connect().await?,
        };
        let exchange = line.exchange(&self.token, name, key, params);
        if self.dice.chance(1, 50) {
            // The call goes out, and nobody waits for its answer.
            exchange.now_or_never();
            self.floor.count("calls whose connection was dropped");
            return None;
        }
        let reply = tokio::time::timeout(PATIENCE, exchange).await.expect("a call hung");
        match reply {
            Some(_) => self.line = Some(line),
            None => self.floor.count("calls cut off by the server"),
        }
        reply
    }

    /// Sends a call until its answer is final.
    pub async fn keyed(&mut self, name: &str, key: &str, params: &Value) -> Result<Value, Value> {
        let began = Instant::now();
        loop {
            match self.attempt(name, key, params).await {
                Some(Err(problem)) if problem["status"] == 503 || problem["status"] == 429 => {
                    self.floor.count(&format!("answers of {}", text(&problem["code"])));
                    tokio::time::sleep(PAUSE * 4).await;
                }
                Some(reply) => return reply,
                // A retry at once can overtake the call that it repeats.
                None => tokio::time::sleep(PAUSE * self.dice.below(2) as u32).await,
            }
            assert!(began.elapsed() < PATIENCE, "{name} never got an answer");
        }
    }

    /// A call that must succeed.
    pub async fn call(&mut self, name: &str, params: Value) -> Value {
        let key = self.fresh_key();
        self.keyed(name, &key, &params).await.unwrap_or_else(|problem| panic!("{name} {params}: {problem}"))
    }

    /// A call by the player's operator, about them.
    pub async fn as_operator(&mut self, name: &str, mut params: Value) -> Value {
        let (key, player) = self.patron.clone().unwrap();
        (params["player"], params["currency"]) = (player.into(), "EUR".into());
        let token = std::mem::replace(&mut self.token, key.into());
        let reply = self.call(name, params).await;
        self.token = token;
        reply
    }
}
