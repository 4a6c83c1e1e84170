//! `oddsmith api-key`

use oddsmith_server::ApiKey;

use crate::output;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  oddsmith api-key --json")]
pub struct Args {
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> miette::Result<()> {
    let new = ApiKey::generate();
    if args.json {
        return output::print_json(&new);
    }
    output::print(format_args!(
        "key   {}\nhash  {}\n\nGive the key to the operator, and add the hash to its \"apiKeyHashes\". The key is not stored.",
        new.key, new.hash
    ))
}
