//! What a serving process needs around it: a log, and a way to be stopped.

use tracing::Level;
use tracing_subscriber::prelude::*;

/// Starts listening for Ctrl-C and, on Unix, `SIGTERM`, and gives a future that resolves on either.
pub fn stop_signal() -> impl Future<Output = ()> {
    #[cfg(unix)]
    let terminate = tokio::signal::unix::signal(tokio::signal::unix::SignalKind::terminate());
    async {
        #[cfg(unix)]
        if let Ok(mut terminate) = terminate {
            return tokio::select! {
                _ = terminate.recv() => {}
                _ = tokio::signal::ctrl_c() => {}
            };
        }
        let _ = tokio::signal::ctrl_c().await;
    }
}

/// Sends the server's log to standard error; `verbose` adds a line for every call.
pub fn log_to_stderr(as_json: bool, verbose: bool) {
    // Libraries stay quiet: their detailed lines can quote headers and parameters.
    let ours = if verbose { Level::DEBUG } else { Level::INFO };
    let filter =
        tracing_subscriber::filter::Targets::new().with_default(Level::WARN).with_target("oddsmith", ours);
    let lines = tracing_subscriber::fmt::layer()
        .with_writer(std::io::stderr)
        .with_target(false)
        .log_internal_errors(false);
    let lines = if as_json { lines.json().flatten_event(true).boxed() } else { lines.boxed() };
    let _ = tracing_subscriber::registry().with(lines).with(filter).try_init();
}
