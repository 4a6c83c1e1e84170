//! `oddsmith schema`

#[derive(clap::Args)]
#[command(after_help = "Example:\n  oddsmith schema > slot.schema.json")]
pub struct Args {}

pub fn run(_args: Args) -> miette::Result<()> {
    crate::output::print(oddsmith_slots::SCHEMA.trim_end())
}
