//! `oddsmith studio`

use std::io::IsTerminal;
use std::net::Ipv4Addr;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use axum::serve::ListenerExt;
use miette::IntoDiagnostic;

use super::server::{block_on, listen};
use crate::studio::{Document, Studio};
use crate::{Registry, output};

#[derive(clap::Args)]
#[command(after_help = "Example:\n  oddsmith studio my-slot")]
pub struct Args {
    /// A game's folder, or its file
    dir: PathBuf,
    /// The port on 127.0.0.1; 0 for any free one
    #[arg(long, value_name = "N", default_value_t = 8090)]
    port: u16,
    /// Only print the address; from a terminal, a browser is otherwise opened
    #[arg(long)]
    no_open: bool,
    /// Play the game on your own build of the pages
    #[arg(long, value_name = "DIR", env = "ODDSMITH_WEB_DIR")]
    web_dir: Option<PathBuf>,
}

/// The address is printed as well, so a machine with no browser loses nothing.
fn open_browser(address: &str) {
    let opener = match std::env::consts::OS {
        "macos" => "open",
        "windows" => "explorer",
        _ => "xdg-open",
    };
    let mut command = Command::new(opener);
    command.arg(address).stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
    std::thread::spawn(move || command.status());
}

pub fn run(args: Args, registry: &Registry) -> miette::Result<()> {
    let document = Document::open(&args.dir)?;
    block_on(async {
        let (listener, address) = listen(Ipv4Addr::LOCALHOST.into(), args.port).await?;
        let (port, stop) = (listener.local_addr().into_diagnostic()?.port(), super::server::stop_signal());
        output::print(format_args!("The studio for {} is at {address}", document.file.display()))?;
        if !args.no_open && std::io::stdout().is_terminal() {
            open_browser(&address);
        }
        let router = Studio::new(document, registry.clone(), port, args.web_dir).router();
        // A job's reply comes in small pieces, which must not wait for each other.
        let listener = listener.tap_io(|stream| drop(stream.set_nodelay(true)));
        tokio::select! {
            served = axum::serve(listener, router) => served.into_diagnostic(),
            () = stop => Ok(()),
        }
    })
}
