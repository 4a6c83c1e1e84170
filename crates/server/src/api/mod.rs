//! The engine's calls over HTTP and over a WebSocket.

mod headers;
pub(crate) mod http;
mod impatient;
mod limits;
mod line;
pub(crate) mod listen;
pub(crate) mod openapi;
pub(crate) mod operations;
mod origins;
pub(crate) mod room;
mod socket;

use std::net::IpAddr;
use std::num::NonZeroU32;
use std::sync::Arc;
use std::time::Instant;

use oddsmith_entropy::EntropyPool;
use tokio::sync::watch;

use self::limits::Limiter;
use self::operations::{Audience, Caller, Operation, Params};
use self::room::Room;
use crate::engine::{Engine, Reply, UploadRoom};
use crate::wire::ProblemCode;
use crate::{Config, metrics};

/// One call, however it arrived.
pub(crate) struct Request {
    pub operation: &'static Operation,
    pub address: IpAddr,
    pub bearer: Option<String>,
    pub key: Option<String>,
    pub params: Params,
}

pub(crate) struct Api {
    pub engine: Engine,
    entropy: EntropyPool,
    limiter: Limiter,
    pub connections: Arc<Room>,
    sockets: Arc<Room>,
    upload_room: UploadRoom,
    /// True once the server is stopping. It waits for every receiver to be dropped, so work holds one.
    pub stopping: watch::Sender<bool>,
}

fn require_token(token: Option<&str>) -> Reply<&str> {
    let detail = "send the session's token as `Authorization: Bearer TOKEN`";
    token.ok_or_else(|| ProblemCode::Unauthorized.because(detail))
}

impl Api {
    pub fn new(engine: Engine, entropy: EntropyPool, rate_limits: bool) -> Self {
        let Config { limits, proxy_hops, .. } = &engine.context.config;
        let per_address = |most: NonZeroU32| rate_limits.then_some(most.get());
        // Behind a proxy, every connection comes from the proxy.
        let direct = per_address(limits.connections_per_address).filter(|_| *proxy_hops == 0);
        let connections = Room::of_connections(limits.connections.get(), direct);
        let sockets = Room::of_sockets(limits.sockets.get(), per_address(limits.sockets_per_address));
        let limiter = Limiter::new(limits.clone(), rate_limits);
        Self {
            engine,
            entropy,
            limiter,
            connections,
            sockets,
            upload_room: UploadRoom::default(),
            stopping: watch::Sender::new(false),
        }
    }

    async fn admit_and_run(&self, request: Request) -> Reply<String> {
        let Request { operation, address, bearer, key, params } = request;
        let token = bearer.as_deref();
        self.limiter.admit(operation, address, token, Instant::now())?;
        let who = match operation.audience {
            Audience::Anyone | Audience::Visitor => "",
            Audience::Player => require_token(token)?,
            Audience::Operator => &self.engine.operator_of(token.unwrap_or_default())?.id,
        };
        (operation.run)(&self.engine, Caller { token, who, key: key.as_deref() }, params).await
    }

    async fn timed(&self, call: &'static str, work: impl Future<Output = Reply<String>>) -> Reply<String> {
        let began = Instant::now();
        let reply = work.await;
        let code = reply.as_ref().map_or_else(|problem| problem.code.name(), |_| "ok".into());
        let seconds = began.elapsed().as_secs_f64();
        self.engine.context.metrics.record(metrics::CALLS, &[call, &code], seconds);
        tracing::debug!(call, code, seconds, "answered a call");
        reply
    }

    /// Runs a call on a task of its own, so that a round is seen through even if its player hangs up.
    async fn call(self: &Arc<Self>, request: Request) -> Reply<String> {
        let (api, at_work) = (self.clone(), self.stopping.subscribe());
        let task = tokio::spawn(async move {
            let reply = api.timed(request.operation.name, api.admit_and_run(request)).await;
            drop((api, at_work));
            reply
        });
        task.await
            .unwrap_or_else(|_| Err(ProblemCode::Internal.because("the call failed; see the server's log")))
    }

    async fn render_metrics(&self) -> String {
        let mut text = self.engine.context.metrics.render();
        let entropy = self.entropy.stats();
        let mut gauges = vec![
            ("oddsmith_connections", "Open HTTP connections", self.connections.count()),
            ("oddsmith_sockets", "Open WebSockets", self.sockets.count()),
            ("oddsmith_runs_live", "Runs being played on this server", self.engine.context.leases.count()),
            ("oddsmith_entropy_buffered_bytes", "Bytes in the entropy pool", entropy.buffered as u64),
            ("oddsmith_entropy_failures_total", "Failed fetches from the entropy source", entropy.failures),
            (
                "oddsmith_entropy_unbuffered_seeds_total",
                "Seeds made while the pool was empty",
                entropy.unbuffered_seeds,
            ),
        ];
        if let Ok((unconfirmed, owed)) = self.engine.backlog().await {
            gauges.push((
                "oddsmith_rounds_unconfirmed",
                "Rounds that wait on a wallet, on all servers",
                unconfirmed,
            ));
            gauges.push((
                "oddsmith_rounds_owed",
                "Rounds whose win a wallet has refused, on all servers",
                owed,
            ));
        }
        for (name, help, value) in gauges {
            metrics::append(&mut text, name, help, value);
        }
        text
    }
}

/// Resolves once the server is stopping.
pub(crate) async fn stopped(stopping: &mut watch::Receiver<bool>) {
    let _ = stopping.wait_for(|is_stopping| *is_stopping).await;
}
