//! A browser tab that plays or watches a run, with no socket in between.

use std::time::Duration;

use serde_json::{Value, json};
use tokio::sync::{mpsc, watch};

use super::harness::{Rig, int, text};
use super::tapper::TICK_MS;
use crate::engine::{Reply, Stream};

pub struct Tab {
    stream: Option<Stream>,
    frames: mpsc::Receiver<String>,
    /// Every update so far.
    pub updates: Vec<Value>,
    pub stopping: watch::Sender<bool>,
    seq: i64,
}

impl Tab {
    pub async fn open(rig: &Rig, method: &str, token: &str, params: Value) -> Reply<Self> {
        let ((outbox, frames), stopping) = (mpsc::channel(4096), watch::Sender::new(false));
        let stream = if method == "play" {
            rig.engine
                .play(token, serde_json::from_value(params).unwrap(), outbox, stopping.subscribe())
                .await?
        } else {
            rig.engine
                .watch(token, serde_json::from_value(params).unwrap(), Default::default(), outbox)
                .await?
        };
        let mut tab = Self { stream: Some(stream), frames, updates: Vec::new(), stopping, seq: 0 };
        tab.seq = int(&tab.until(|_| true).await["seq"]);
        Ok(tab)
    }

    pub async fn play(rig: &Rig, token: &str, params: Value) -> Self {
        Self::open(rig, "play", token, params).await.unwrap()
    }

    pub fn latest(&self, field: &str) -> Value {
        self.updates.iter().rev().find_map(|update| update.get(field)).cloned().unwrap_or_default()
    }

    pub fn id(&self) -> String {
        text(&self.latest("run")["id"])
    }

    pub fn events(&self) -> Vec<Value> {
        self.updates.iter().filter_map(|update| update["events"].as_array()).flatten().cloned().collect()
    }

    async fn read(&mut self) -> Value {
        let frame = tokio::time::timeout(Duration::from_secs(60), self.frames.recv()).await;
        let frame: Value =
            serde_json::from_str(&frame.expect("nothing came").expect("the stream ended")).unwrap();
        self.updates.extend(frame.get("update").cloned());
        frame
    }

    /// The latest update, once it is one that `is_wanted`.
    pub async fn until(&mut self, is_wanted: impl Fn(&Value) -> bool) -> Value {
        while !self.updates.last().is_some_and(&is_wanted) {
            self.read().await;
        }
        self.updates[self.updates.len() - 1].clone()
    }

    pub async fn end(&mut self) -> Value {
        self.until(|update| update.get("end").is_some()).await["end"].take()
    }

    /// Lets two to ten ticks pass, and waits to hear of them.
    pub async fn pass(&mut self, rig: &Rig, ticks: i64) {
        let tick = int(&self.latest("tick")) + ticks;
        rig.world.pass(ticks * TICK_MS);
        self.until(|update| int(&update["tick"]) >= tick).await;
    }

    pub fn queue(&self, input: Value) -> Reply<()> {
        self.stream.as_ref().unwrap().send(7, serde_json::from_value(input).unwrap())
    }

    /// `"ok"`, or the code of the refusal.
    pub async fn send(&mut self, input: Value) -> String {
        if let Err(problem) = self.queue(input) {
            return problem.code.name();
        }
        loop {
            let frame = self.read().await;
            if frame["id"] == 7 {
                return frame["error"]["code"].as_str().unwrap_or("ok").into();
            }
        }
    }

    /// The next input, at the tick on screen.
    pub fn input(&mut self, action: &str) -> Value {
        self.seq += 1;
        json!({ "run": self.id(), "seq": self.seq, "tick": self.latest("tick"), "action": action })
    }

    pub async fn try_act(&mut self, action: &str) -> String {
        let input = self.input(action);
        self.send(input).await
    }

    /// Plays actions that are parted by spaces.
    pub async fn act(&mut self, actions: &str) {
        for action in actions.split_whitespace() {
            assert_eq!(self.try_act(action).await, "ok", "{action}");
        }
    }

    pub async fn leave(&mut self) {
        self.stream.take().unwrap().leave().await;
    }
}

/// Plays a whole run, and gives its end.
pub async fn play_through(rig: &Rig, token: &str, params: Value, actions: &str) -> Value {
    let mut tab = Tab::play(rig, token, params).await;
    tab.act(actions).await;
    tab.act("stop").await;
    tab.end().await
}
