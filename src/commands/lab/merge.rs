//! `oddsmith merge`

use std::io::Read;
use std::path::{Path, PathBuf};

use miette::miette;
use oddsmith_core::{GameLoader, Refusal};
use oddsmith_lab::ShardFile;

use crate::Registry;
use crate::commands::simulate::Presentation;

const MAX_SHARD_BYTES: u64 = 256 << 20;

#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  oddsmith simulate dragon-lanterns --rounds 1e9 --seed 5eed --shard 1/2 > 1.json\n  \
                        oddsmith simulate dragon-lanterns --rounds 1e9 --seed 5eed --shard 2/2 > 2.json\n  \
                        oddsmith merge 1.json 2.json"
)]
pub struct Args {
    /// Every shard of one simulation, in any order, or a folder whose .json files they are
    #[arg(required = true)]
    shards: Vec<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

struct Failure(miette::Report);

impl From<Refusal> for Failure {
    fn from(refusal: Refusal) -> Self {
        Self(miette!(
            help = "give each shard of one simulation once, and run again any that is missing or was stopped",
            "{refusal}"
        ))
    }
}

fn unreadable(path: &Path, error: &std::io::Error) -> miette::Report {
    miette!(help = "check its path and permissions", "cannot read {}: {error}", path.display())
}

fn read(path: &Path) -> miette::Result<(String, ShardFile)> {
    let (name, mut bytes) = (path.display().to_string(), Vec::new());
    let read = std::fs::File::open(path).and_then(|file| file.take(MAX_SHARD_BYTES).read_to_end(&mut bytes));
    read.map_err(|error| unreadable(path, &error))?;
    if bytes.len() as u64 == MAX_SHARD_BYTES {
        return Err(miette!(help = "check that it is the right file", "{name}: a shard is under 256 MB"));
    }
    // A shell may have written the shard's text as UTF-16.
    let text = oddsmith_gamefile::decode_text(&bytes).unwrap_or_default();
    let file = ShardFile::read(text.as_bytes()).map_err(|cause| miette!("{name}: {cause}"))?;
    Ok((name, file))
}

pub fn run(args: &Args, registry: &Registry) -> miette::Result<()> {
    let mut paths = Vec::new();
    for path in &args.shards {
        if !path.is_dir() {
            paths.push(path.clone());
            continue;
        }
        let files = std::fs::read_dir(path)
            .map_err(|error| unreadable(path, &error))?
            .flatten()
            .map(|file| file.path());
        paths.extend(files.filter(|file| file.extension().is_some_and(|end| end == "json")));
    }
    paths.sort();
    let (first, others) = paths
        .split_first()
        .ok_or_else(|| miette!(help = "name the shards' files", "the folder has no .json file"))?;
    let (name, first) = read(first)?;
    let game = registry
        .load_definition(&first.rules, &first.definition)
        .map_err(|reason| miette!("{name}: its game does not load: {reason}"))?;
    let presentation: Presentation = serde_json::from_value(first.context.clone()).unwrap_or_default();
    let others = others.iter().map(|path| read(path).map_err(Failure));
    let simulation =
        oddsmith_lab::merge(game.as_ref(), (name, first), others).map_err(|Failure(report)| report)?;
    presentation.print(game.as_ref(), &simulation, args.json)
}
