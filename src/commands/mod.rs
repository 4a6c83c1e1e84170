//! The command line: one module a command.

mod analyze;
mod check;
mod completions;
mod figures;
mod import;
mod lab;
mod list;
mod migrate;
mod new;
mod pack;
mod par;
mod rng;
mod schema;
mod server;
mod simulate;
mod studio;
mod symbolicate;
mod tune;

use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use crate::Registry;

/// An engine for browser games of chance and numbers. With no command, it serves the shipped games.
#[derive(Parser)]
#[command(
    name = "oddsmith",
    version,
    after_help = "Example:\n  oddsmith new my-slot && oddsmith analyze my-slot && oddsmith serve my-slot"
)]
struct CommandLine {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    #[command(flatten)]
    Server(server::Command),
    /// List the shipped games
    List(list::Args),
    /// Start a working game in a new folder
    New(new::Args),
    /// Write a game file from CSV or XLSX tables
    Import(import::Args),
    /// Rewrite a slot's file in the current format, under the current names
    Migrate(migrate::Args),
    /// Report every error and warning in a game file
    Check(check::Args),
    /// Work out a slot's exact RTP, volatility and win distribution
    Analyze(analyze::Args),
    /// Play many rounds, fast, and report the figures with their intervals
    Simulate(simulate::Args),
    #[command(flatten)]
    Lab(lab::Command),
    /// Change the strips to reach an RTP, a hit rate and other targets
    Tune(tune::Args),
    /// Write the PAR sheet, as a workbook and a printable page
    Par(par::Args),
    /// Store the RTP and odds that a slot's players are shown, so that a server need not simulate them
    Figures(figures::Args),
    /// Edit a game in the browser, and watch its math change
    Studio(studio::Args),
    /// Turn a theme into atlases and a signed manifest
    Pack(pack::Args),
    /// Print the JSON Schema of a game file
    Schema(schema::Args),
    /// Stream the live generator's raw bytes, or test its scaled draws
    Rng(rng::Args),
    /// Turn the minified stacks in crash reports into source files and lines
    Symbolicate(symbolicate::Args),
    /// Print a completion script for a shell
    Completions(completions::Args),
}

impl Command {
    fn run(self, registry: &Registry) -> miette::Result<()> {
        match self {
            Self::Server(command) => command.run(registry),
            Self::Lab(command) => command.run(registry),
            Self::List(args) => list::run(args, registry),
            Self::New(args) => new::run(args, registry),
            Self::Migrate(args) => migrate::run(args, registry),
            Self::Check(args) => check::run(args, registry),
            Self::Pack(args) => pack::run(args, registry),
            Self::Analyze(args) => analyze::run(args, registry),
            Self::Simulate(args) => simulate::run(args, registry),
            Self::Schema(args) => schema::run(args, registry),
            Self::Import(args) => import::run(args, registry),
            Self::Rng(args) => rng::run(args),
            Self::Symbolicate(args) => symbolicate::run(args),
            Self::Completions(args) => completions::run(args),
            Self::Tune(args) => tune::run(args, registry),
            Self::Figures(args) => figures::run(args, registry),
            Self::Studio(args) => studio::run(args, registry),
            Self::Par(args) => par::run(args, registry),
        }
    }
}

/// The description of every command and flag.
pub fn command_line() -> clap::Command {
    CommandLine::command()
}

/// Runs the command in this process's arguments, with the games and features of `registry`.
pub fn main(registry: &Registry) -> ExitCode {
    let mut arguments: Vec<_> = std::env::args_os().collect();
    if arguments.len() == 1 {
        arguments.push("serve".into());
    }
    match CommandLine::parse_from(arguments).command.run(registry) {
        Ok(()) => ExitCode::SUCCESS,
        Err(report) => {
            crate::output::note(crate::output::describe_error(&report));
            ExitCode::FAILURE
        }
    }
}
