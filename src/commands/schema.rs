//! `oddsmith schema`

use miette::miette;
use oddsmith_slots::Slot;

use crate::{Registry, output};

#[derive(clap::Args)]
#[command(after_help = "Example:\n  oddsmith schema > slot.schema.json")]
pub struct Args {
    /// The kind of game
    #[arg(long, default_value = Slot::KIND)]
    kind: String,
}

pub fn run(args: Args, registry: &Registry) -> miette::Result<()> {
    let schema = registry.kind_for_flag(&args.kind)?.schema();
    let none = || miette!(help = "start from `oddsmith new --kind`", "the kind {} has no schema", args.kind);
    output::print(schema.ok_or_else(none)?)
}
