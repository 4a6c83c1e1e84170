//! A player's place at one game: the seeds that their rounds are drawn from, and their meters.

use std::collections::BTreeMap;

use oddsmith_core::{Money, Seed};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{Player, StoredProof, to_json};
use crate::store::{Db, Stored, params};
use crate::wire::{Fairness, RevealedSeed};
use crate::world::{World, system_secret};

#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Seat {
    server_seed: Seed,
    /// Committed to in advance, so that the server cannot pick it to suit a new client seed.
    next_server_seed: Seed,
    client_seed: String,
    pub nonce: u64,
    /// Set after a restore: the player may have seen rounds on this seed that the database has forgotten.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_spent: bool,
    previous: Option<RevealedSeed>,
    /// How many rounds have been begun.
    pub rounds: i64,
    /// The latest round that was charged for.
    pub latest: Option<String>,
    /// How many of its events have been shown.
    pub shown: u32,
    /// By currency and stake, or a meter could be filled at a low stake and emptied at a high one.
    carry: BTreeMap<String, BTreeMap<String, Value>>,
}

impl Seat {
    pub fn new(world: &dyn World) -> Self {
        Self {
            server_seed: world.server_seed(),
            next_server_seed: world.server_seed(),
            client_seed: hex::encode(&world.secret()[..8]),
            nonce: 0,
            is_spent: false,
            previous: None,
            rounds: 0,
            latest: None,
            shown: 0,
            carry: BTreeMap::new(),
        }
    }

    /// Uses up a nonce.
    pub fn draw(&mut self) -> (Seed, StoredProof) {
        let proof = StoredProof {
            commitment: self.server_seed.commitment(),
            client_seed: self.client_seed.clone(),
            nonce: self.nonce,
        };
        self.nonce += 1;
        (self.server_seed.for_round(&proof.client_seed, proof.nonce), proof)
    }

    /// Reveals the server seed. No round on it may be open.
    pub fn rotate(
        &mut self,
        db: &mut dyn Db,
        world: &dyn World,
        player: &str,
        client_seed: Option<String>,
    ) -> Stored<()> {
        let revealed = RevealedSeed {
            server_seed: self.server_seed.to_string(),
            commitment: self.server_seed.commitment().to_string(),
            client_seed: self.client_seed.clone(),
            rounds: self.nonce,
        };
        if self.nonce > 0 {
            db.execute(
                "INSERT INTO revealed_seeds (player, commitment, seed) VALUES (?1, ?2, ?3)",
                params![player, &revealed.commitment, &revealed.server_seed],
            )?;
        }
        self.previous = Some(revealed);
        self.server_seed = std::mem::replace(&mut self.next_server_seed, world.server_seed());
        self.nonce = 0;
        self.is_spent = false;
        if let Some(client_seed) = client_seed {
            self.client_seed = client_seed;
        }
        Ok(())
    }

    /// Makes sure that no further round is drawn from either seed. The one in use is revealed before the next round,
    /// by when none on it is open.
    fn retire(&mut self) {
        self.next_server_seed = Seed(system_secret());
        self.is_spent = true;
    }

    /// Retires every seat's seeds, and gives the number of seats.
    pub fn retire_all(db: &mut dyn Db) -> Stored<u64> {
        let seats = db.query("SELECT player, game FROM seats ORDER BY player, game", &[])?;
        for key in &seats {
            let (player, game) = (key.text(0)?, key.text(1)?);
            Player::lock(db, player)?;
            let sql = "SELECT data FROM seats WHERE player = ?1 AND game = ?2";
            let Some(row) = db.first(sql, params![player, game])? else { continue };
            let mut seat: Self = row.json(0)?;
            seat.retire();
            let sql = "UPDATE seats SET data = ?3 WHERE player = ?1 AND game = ?2";
            db.execute(sql, params![player, game, &to_json(&seat)])?;
        }
        Ok(seats.len() as u64)
    }

    pub fn fairness(&self) -> Fairness {
        Fairness {
            commitment: self.server_seed.commitment().to_string(),
            next_commitment: self.next_server_seed.commitment().to_string(),
            client_seed: self.client_seed.clone(),
            nonce: self.nonce,
            previous: self.previous.clone(),
        }
    }

    pub fn carries(&self, currency: &str) -> BTreeMap<String, Value> {
        self.carry.get(currency).cloned().unwrap_or_default()
    }

    pub fn carry(&self, currency: &str, stake: Money) -> Value {
        let stored = self.carry.get(currency).and_then(|stakes| stakes.get(&stake.micros().to_string()));
        stored.cloned().unwrap_or_default()
    }

    pub fn keep_carry(&mut self, currency: &str, stake: Money, carry: Value) {
        if !carry.is_null() {
            self.carry.entry(currency.into()).or_default().insert(stake.micros().to_string(), carry);
        }
    }
}
