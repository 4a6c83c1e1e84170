//! Accepts connections, with a bound on their number and on how long they may say or read nothing.

use std::sync::Arc;
use std::time::{Duration, Instant};

use axum::Router;
use hyper::service::{Service, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::io::AsyncWriteExt;
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::{Semaphore, watch};

use super::http::Peer;
use super::impatient::Impatient;
use super::room::{Pass, Room};
use super::stopped;
use crate::records::to_json;
use crate::wire::Problem;

/// Longer than the minute for which proxies commonly keep an idle connection, so that they hang up first.
const IDLE_TIMEOUT: Duration = Duration::from_secs(65);
const STALL_TIMEOUT: Duration = Duration::from_secs(30);
const MAX_HEAD_BYTES: usize = 32 * 1024;
/// While so many are being told that there is no room, further ones are only closed.
const MAX_REFUSALS: usize = 64;

/// Waits for the request, since clients reject an answer that comes before it. Reads on afterwards, since a close
/// with unread bytes would wipe the answer out.
async fn refuse(mut stream: TcpStream, problem: Problem) -> std::io::Result<u64> {
    let (body, seconds) = (to_json(&problem), problem.retry_after_ms.unwrap_or_default() / 1000);
    let answer = format!(
        "HTTP/1.1 429 Too Many Requests\r\ncontent-type: application/problem+json\r\nretry-after: {seconds}\r\n\
         connection: close\r\ncontent-length: {}\r\n\r\n{body}",
        body.len()
    );
    stream.peek(&mut [0]).await?;
    stream.write_all(answer.as_bytes()).await?;
    stream.shutdown().await?;
    tokio::io::copy(&mut stream, &mut tokio::io::sink()).await
}

async fn serve(
    stream: TcpStream,
    peer: Peer,
    pass: Pass,
    router: Router,
    mut stopping: watch::Receiver<bool>,
) {
    let _ = stream.set_nodelay(true);
    let routes = TowerToHyperService::new(router);
    let service = service_fn(|mut request: hyper::Request<hyper::body::Incoming>| {
        pass.touch(Instant::now());
        request.extensions_mut().insert(peer);
        routes.call(request)
    });
    let mut http = hyper::server::conn::http1::Builder::new();
    http.timer(TokioTimer::new())
        .header_read_timeout(IDLE_TIMEOUT)
        .max_buf_size(MAX_HEAD_BYTES)
        .max_header_size(MAX_HEAD_BYTES);
    let stream = TokioIo::new(Impatient::new(stream, STALL_TIMEOUT));
    let mut connection = std::pin::pin!(http.serve_connection(stream, service).with_upgrades());
    tokio::select! {
        _ = connection.as_mut() => {}
        // A call that is under way goes on, and a retry collects its reply.
        () = pass.dismissed() => {}
        () = stopped(&mut stopping) => {
            connection.as_mut().graceful_shutdown();
            let _ = connection.await;
        }
    }
}

/// Runs until `stopping` turns true. Each connection holds a receiver of it until its last reply is sent.
pub(crate) async fn accept(
    listener: TcpListener,
    router: Router,
    room: Arc<Room>,
    mut stopping: watch::Receiver<bool>,
) {
    let refusals = Arc::new(Semaphore::new(MAX_REFUSALS));
    loop {
        let accepted = tokio::select! {
            accepted = listener.accept() => accepted,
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
        match room.admit(peer.ip(), Instant::now()) {
            Ok(pass) => drop(tokio::spawn(serve(stream, Peer(peer), pass, router.clone(), stopping.clone()))),
            Err(problem) => {
                let Ok(permit) = refusals.clone().try_acquire_owned() else { continue };
                tokio::spawn(async move {
                    let _ = tokio::time::timeout(Duration::from_secs(3), refuse(stream, problem)).await;
                    drop(permit);
                });
            }
        }
    }
}
