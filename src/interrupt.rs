//! Ctrl-C for the commands that compute: the first asks them to report what they have, and the second ends them.

use std::sync::Once;
use std::sync::atomic::{AtomicBool, Ordering};

#[cfg(unix)]
use tokio::signal::unix::{SignalKind, signal};

/// What shells expect of a program that Ctrl-C has ended.
const EXIT_CODE: i32 = 130;

static HEARD: AtomicBool = AtomicBool::new(false);

fn start() -> std::io::Result<()> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let mut presses = {
        let _inside = runtime.enter();
        #[cfg(unix)]
        let presses = signal(SignalKind::interrupt())?;
        #[cfg(windows)]
        let presses = tokio::signal::windows::ctrl_c()?;
        presses
    };
    let wait = async move {
        presses.recv().await;
        HEARD.store(true, Ordering::Relaxed);
        crate::output::note(
            "\nStopping early, to report what is finished. Press Ctrl-C again to leave at once.",
        );
        presses.recv().await;
        std::process::exit(EXIT_CODE)
    };
    std::thread::Builder::new().spawn(move || runtime.block_on(wait)).map(drop)
}

/// The flag that Ctrl-C sets from now on. If no handler can be set, Ctrl-C ends the program as usual.
pub fn listen() -> &'static AtomicBool {
    static STARTED: Once = Once::new();
    STARTED.call_once(|| drop(start()));
    &HEARD
}

/// Ends the program if Ctrl-C was pressed, so that no script takes a partial result for a whole one.
pub fn exit_if_heard() {
    if HEARD.load(Ordering::Relaxed) {
        std::process::exit(EXIT_CODE);
    }
}
