//! Accepts connections, with a bound on their number and on how long they may say nothing.

use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use hyper::service::{Service, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::net::TcpListener;
use tokio::sync::{Semaphore, watch};

use super::http::Peer;
use super::stopped;

/// Longer than the minute for which proxies commonly keep an idle connection, so that they hang up first.
const IDLE_TIMEOUT: Duration = Duration::from_secs(65);
const MAX_HEAD_BYTES: usize = 64 * 1024;

/// Runs until `stopping` turns true. Each connection holds a receiver of it until its last reply is sent.
pub(crate) async fn accept(
    listener: TcpListener,
    router: Router,
    most: u32,
    mut stopping: watch::Receiver<bool>,
) {
    let room = Arc::new(Semaphore::new(most as usize));
    loop {
        let next = async { (room.clone().acquire_owned().await, listener.accept().await) };
        let (permit, accepted) = tokio::select! {
            next = next => next,
            () = stopped(&mut stopping) => return,
        };
        let (stream, peer) = match accepted {
            Ok(accepted) => accepted,
            Err(error) => {
                tracing::error!(%error, "cannot accept a connection; is the limit on open files too low?");
                tokio::time::sleep(Duration::from_millis(250)).await;
                continue;
            }
        };
        let _ = stream.set_nodelay(true);
        let (routes, mut stopping) = (TowerToHyperService::new(router.clone()), stopping.clone());
        let service = service_fn(move |mut request: hyper::Request<hyper::body::Incoming>| {
            request.extensions_mut().insert(Peer(peer));
            routes.call(request)
        });
        tokio::spawn(async move {
            let mut http = hyper::server::conn::http1::Builder::new();
            http.timer(TokioTimer::new()).header_read_timeout(IDLE_TIMEOUT).max_buf_size(MAX_HEAD_BYTES);
            let mut connection =
                std::pin::pin!(http.serve_connection(TokioIo::new(stream), service).with_upgrades());
            tokio::select! {
                _ = connection.as_mut() => {}
                () = stopped(&mut stopping) => {
                    connection.as_mut().graceful_shutdown();
                    let _ = connection.await;
                }
            }
            drop(permit);
        });
    }
}
