//! A small operator wallet to develop against, which can inject faults. It keeps nothing on disk.

use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use axum::Router;
use axum::body::Bytes;
use axum::extract::State;
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use oddsmith_core::{Dice, Money, Seed};
use serde::{Deserialize, Serialize};
use tokio::net::TcpListener;

use super::Call;
use super::bank::Bank;
use super::remote::MICROS_PER_AMOUNT;
use super::signing::{SIGNATURE_HEADER, Verifier};
use crate::Error;
use crate::records::to_json;

/// Longer than any server waits.
const HANG: Duration = Duration::from_secs(70);

/// What goes wrong in a [`DevWallet`]. Shares are fractions of its calls.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Faults {
    /// Added to every call.
    pub latency_ms: u32,
    /// The share that is neither acted on nor answered.
    pub lose_requests: f64,
    /// The share that is acted on but never answered.
    pub lose_replies: f64,
    /// The share that is acted on and answered with half a reply.
    pub garble: f64,
    /// The share that gets HTTP 500 and is not acted on.
    pub fail: f64,
    /// Whether every win is refused with `RS_ERROR_USER_DISABLED`.
    pub refuse_wins: bool,
}

impl Faults {
    fn check(self) -> Result<Self, Error> {
        let shares = [self.lose_requests, self.lose_replies, self.garble, self.fail];
        if shares.iter().all(|share| (0.0..=1.0).contains(share)) {
            return Ok(self);
        }
        Err(Error::new("each share of faults must be from 0 to 1, such as 0.05"))
    }
}

struct Books {
    bank: Bank,
    faults: Faults,
    dice: Dice,
}

/// An operator's wallet that opens an account for any user it hears of.
pub struct DevWallet {
    verifier: Option<Verifier>,
    books: Mutex<Books>,
}

fn json(body: String) -> Response {
    ([(header::CONTENT_TYPE, "application/json")], body).into_response()
}

impl DevWallet {
    /// With `key`, a PEM file of the server's public or private key, it refuses calls that are not signed by it.
    /// `seed` decides which calls meet a fault.
    pub fn new(
        opening_balance: Money,
        key: Option<&Path>,
        faults: Faults,
        seed: &Seed,
    ) -> Result<Self, Error> {
        let bank = Bank::new(opening_balance.micros().max(0) / MICROS_PER_AMOUNT);
        let books = Mutex::new(Books { bank, faults: faults.check()?, dice: Dice::new(seed) });
        Ok(Self { verifier: key.map(Verifier::read).transpose()?, books })
    }

    fn books(&self) -> MutexGuard<'_, Books> {
        self.books.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn happens(&self, share: f64) -> bool {
        self.books().dice.chance((share * 1e6) as u64, 1_000_000)
    }

    async fn answer(&self, call: Call, headers: HeaderMap, body: Bytes) -> Response {
        let faults = self.books().faults.clone();
        tokio::time::sleep(Duration::from_millis(faults.latency_ms.into())).await;
        if self.happens(faults.fail) {
            return StatusCode::INTERNAL_SERVER_ERROR.into_response();
        }
        let signature = headers.get(SIGNATURE_HEADER).map(|value| value.as_bytes()).unwrap_or_default();
        let refusal = match &self.verifier {
            Some(verifier) if !verifier.accepts(&body, signature) => Some("RS_ERROR_INVALID_SIGNATURE"),
            _ => (faults.refuse_wins && call == Call::Win).then_some("RS_ERROR_USER_DISABLED"),
        };
        if !self.happens(faults.lose_requests) {
            let reply = to_json(&self.books().bank.handle(call, &body, refusal));
            if !self.happens(faults.lose_replies) {
                return json(if self.happens(faults.garble) {
                    reply.chars().take(20).collect()
                } else {
                    reply
                });
            }
        }
        tokio::time::sleep(HANG).await;
        StatusCode::GATEWAY_TIMEOUT.into_response()
    }

    /// Serves the four wallet calls, `GET /statement`, and `GET` and `PUT /faults`, until `stop` resolves.
    pub async fn serve(self, listener: TcpListener, stop: impl Future<Output = ()>) {
        type Wallet = State<Arc<DevWallet>>;
        let set_faults = async |State(wallet): Wallet, body: Bytes| {
            let faults = serde_json::from_slice(&body).map_err(|error| Error::new(error.to_string()));
            let faults = faults
                .and_then(Faults::check)
                .map_err(|error| (StatusCode::BAD_REQUEST, error.to_string()))?;
            wallet.books().faults = faults.clone();
            Ok::<_, (StatusCode, String)>(json(to_json(&faults)))
        };
        let mut router = Router::new()
            .route(
                "/statement",
                get(async |State(wallet): Wallet| json(to_json(&wallet.books().bank.statement()))),
            )
            .route(
                "/faults",
                get(async |State(wallet): Wallet| json(to_json(&wallet.books().faults))).put(set_faults),
            );
        for call in Call::ALL {
            let answer = async move |State(wallet): Wallet, headers: HeaderMap, body: Bytes| {
                wallet.answer(call, headers, body).await
            };
            router = router.route(&format!("/{}", call.path()), post(answer));
        }
        let (_running, stopping) = tokio::sync::watch::channel(false);
        let room = crate::api::room::Room::of_connections(10_000, None);
        tokio::select! {
            () = crate::api::listen::accept(listener, router.with_state(Arc::new(self)), room, stopping) => {}
            () = stop => {}
        }
    }
}
