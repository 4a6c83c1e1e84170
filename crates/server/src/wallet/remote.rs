//! An operator's own wallet, over signed Hub88-style HTTP calls.

use std::sync::Arc;
use std::time::Duration;

use futures_util::future::BoxFuture;
use oddsmith_core::Money;
use serde::{Deserialize, Serialize};

use super::signing::{SIGNATURE_HEADER, Signer};
use super::{Answer, Call, Order, Posted, Wallet};
use crate::Error;
use crate::config::WalletConfig;
use crate::records::to_json;
use crate::store::Db;
use crate::wire::{Problem, ProblemCode};
use crate::world::derived_id;

/// The wallet counts 100,000 to the currency unit.
pub(crate) const MICROS_PER_AMOUNT: i64 = 10;
const MAX_REPLY_BYTES: usize = 64 * 1024;

impl Call {
    pub fn path(self) -> String {
        format!("{}/{}", if self == Self::Balance { "user" } else { "transaction" }, self.name())
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Message {
    pub token: String,
    pub request_uuid: String,
    pub supplier_user: String,
    pub game_code: String,
    pub currency: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub transaction_uuid: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reference_transaction_uuid: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub round: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub round_closed: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub amount: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub is_free: Option<bool>,
}

#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct Receipt {
    pub status: String,
    pub request_uuid: Option<String>,
    pub user: Option<String>,
    pub currency: Option<String>,
    pub balance: Option<i64>,
}

/// The network between the server and a wallet.
pub(crate) trait Transport: Send + Sync {
    /// The reply's body, or why there is none.
    fn send<'a>(&'a self, call: Call, body: &'a str) -> BoxFuture<'a, Result<Vec<u8>, String>>;
}

pub(crate) struct HttpTransport {
    client: reqwest::Client,
    base: String,
    signer: Arc<Signer>,
}

impl HttpTransport {
    pub fn new(config: &WalletConfig) -> Result<Self, Error> {
        crate::world::prepare_tls();
        let mut builder = reqwest::Client::builder()
            .timeout(Duration::from_millis(config.timeout_ms.into()))
            .redirect(reqwest::redirect::Policy::none());
        if config.url.starts_with("http:") {
            // Plain HTTP needs no root certificates, and is for a wallet close by.
            builder = builder.no_proxy().tls_certs_only([]);
        }
        Ok(Self {
            client: builder
                .build()
                .map_err(|error| Error::new(format!("cannot make an HTTP client: {error}")))?,
            base: config.url.trim_end_matches('/').into(),
            signer: Arc::new(Signer::read(&config.signing_key)?),
        })
    }
}

impl Transport for HttpTransport {
    fn send<'a>(&'a self, call: Call, body: &'a str) -> BoxFuture<'a, Result<Vec<u8>, String>> {
        let describe = |error: reqwest::Error| match error.is_timeout() {
            true => "the wallet did not answer in time".to_owned(),
            false => {
                // Only the innermost cause tells a bad certificate from a refused connection.
                let error: &dyn std::error::Error = &error.without_url();
                let cause =
                    std::iter::successors(Some(error), |error| error.source()).last().unwrap_or(error);
                format!("the wallet could not be reached: {cause}")
            }
        };
        Box::pin(async move {
            // A signature takes about a millisecond, which is too long for a thread that serves sockets.
            let (signer, bytes) = (self.signer.clone(), body.to_owned());
            let signature = tokio::task::spawn_blocking(move || signer.sign(bytes.as_bytes())).await;
            let request = self.client.post(format!("{}/{}", self.base, call.path()));
            let request = request
                .header("content-type", "application/json")
                .header(SIGNATURE_HEADER, signature.ok().flatten().ok_or("the call could not be signed")?);
            let mut response = request.body(body.to_owned()).send().await.map_err(describe)?;
            if !response.status().is_success() {
                return Err(format!("the wallet answered with HTTP {}", response.status()));
            }
            let mut reply = Vec::new();
            while let Some(chunk) = response.chunk().await.map_err(describe)? {
                reply.extend_from_slice(&chunk);
                if reply.len() > MAX_REPLY_BYTES {
                    return Err("the wallet's reply is longer than 64 KiB".into());
                }
            }
            Ok(reply)
        })
    }
}

pub(crate) struct RemoteWallet {
    pub transport: Arc<dyn Transport>,
    pub timeout_ms: i64,
}

/// The id that the wallet knows a round's bet, win or rollback by.
pub(crate) fn transaction_id(round: &str, call: Call) -> String {
    derived_id(round, call.name())
}

fn interpret(call: Call, sent: &str, reply: &[u8]) -> Answer {
    let (Ok(sent), Ok(receipt)) =
        (serde_json::from_str::<Message>(sent), serde_json::from_slice::<Receipt>(reply))
    else {
        return Answer::Unknown("the wallet's reply is garbled".into());
    };
    let is_ok = receipt.status == "RS_OK";
    // A wallet that rejects a call unread cannot echo its id.
    if receipt.request_uuid.as_ref().map_or(is_ok, |echoed| *echoed != sent.request_uuid) {
        return Answer::Unknown("the wallet's reply is to another request".into());
    }
    if is_ok && receipt.currency.is_some_and(|currency| currency != sent.currency) {
        return Answer::Unknown("the wallet's reply is in another currency".into());
    }
    let micros = receipt.balance.map(|amount| i128::from(amount) * i128::from(MICROS_PER_AMOUNT));
    let balance = micros.and_then(|micros| Money::from_micros(micros).ok());
    let said = format!("the wallet answered {:.64}", receipt.status);
    match receipt.status.strip_prefix("RS_ERROR_") {
        None if is_ok => Answer::Done(balance),
        Some("TRANSACTION_DOES_NOT_EXIST") if call == Call::Rollback => Answer::Done(None),
        None | Some("UNKNOWN") => Answer::Unknown(said),
        Some("NOT_ENOUGH_MONEY") => Answer::Refused(ProblemCode::InsufficientFunds.because(said)),
        Some("TOKEN_EXPIRED" | "INVALID_TOKEN") => Answer::Refused(ProblemCode::SessionExpired.because(said)),
        Some(_) => Answer::Refused(ProblemCode::WalletRefused.because(said)),
    }
}

impl Wallet for RemoteWallet {
    fn post(&self, _db: &mut dyn Db, order: &Order) -> Result<Posted, Problem> {
        let Order { call, account, reference, .. } = *order;
        let (is_transfer, has_amount) = (call != Call::Balance, matches!(call, Call::Bet | Call::Win));
        // Even a lost round is closed by a win of 0: a bet that closed it would tell the wallet the outcome
        // while it could still refuse the stake.
        let closes = matches!(call, Call::Win | Call::Rollback);
        Ok(Posted::Message(to_json(&Message {
            token: account.token.into(),
            request_uuid: derived_id(reference, &format!("{}/request", call.name())),
            supplier_user: account.name.into(),
            game_code: account.game.into(),
            currency: account.currency.into(),
            transaction_uuid: is_transfer.then(|| transaction_id(reference, call)),
            reference_transaction_uuid: closes.then(|| transaction_id(reference, Call::Bet)),
            round: is_transfer.then(|| reference.into()),
            round_closed: is_transfer.then_some(closes),
            amount: has_amount.then_some(order.amount.micros() / MICROS_PER_AMOUNT),
            is_free: has_amount.then_some(order.is_free),
        })))
    }

    fn deliver<'a>(&'a self, call: Call, message: &'a str) -> BoxFuture<'a, Answer> {
        Box::pin(async move {
            match self.transport.send(call, message).await {
                Ok(reply) => interpret(call, message, &reply),
                Err(reason) => Answer::Unknown(reason),
            }
        })
    }

    fn timeout_ms(&self) -> i64 {
        self.timeout_ms
    }
}
