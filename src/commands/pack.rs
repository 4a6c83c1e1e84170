//! `oddsmith pack`

use std::path::{Path, PathBuf};

use miette::miette;
use serde_json::json;

use crate::catalog::GAME_FILE;
use crate::site::packing::{self, KeyOption, ThemeSource};
use crate::{Registry, output};

/// What the scripts leave of the 1.5 MB that a page should load before its first spin.
const THEME_BUDGET_BYTES: u64 = 1_200_000;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  oddsmith pack my-slot --out public/themes/my-slot\n\n\
    `oddsmith serve` packs by itself. Use this to check a theme, or to host it elsewhere.")]
pub struct Args {
    /// A game file, its folder, a shipped game's id, or a folder of art with no game
    game: String,
    /// The folder to write; without it, the theme is only checked
    #[arg(long, short, value_name = "DIR")]
    out: Option<PathBuf>,
    #[command(flatten)]
    key: KeyOption,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args, registry: &Registry) -> miette::Result<()> {
    let source = source(&args.game, registry)?;
    if let (Some(out), Some(theme)) = (&args.out, source.on_disk())
        && real(out).starts_with(real(theme))
    {
        let help = "name a folder beside it, or the next pack would take in this one";
        return Err(miette!(help = help, "--out {} is inside the theme's folder", out.display()));
    }
    let theme = source.open().map_err(packing::report)?;
    let key = args.key.open()?;
    let packed = packing::pack(&theme).map_err(packing::report)?;
    if let Some(out) = &args.out {
        packed.write(out, &key).map_err(packing::report)?;
    }

    let (manifest, first_spin) = (packed.manifest(), packed.bytes_before_first_spin());
    if first_spin > THEME_BUDGET_BYTES {
        output::note(format_args!(
            "warning: over {} KB load before the first spin. Simpler backgrounds and smaller fonts help most.",
            THEME_BUDGET_BYTES / 1000
        ));
    }
    let bytes: u64 = manifest.files.values().map(|file| file.bytes).sum();
    if args.json {
        return output::print_json(&json!({
            "game": manifest.game,
            "out": args.out.as_ref().map(|out| out.to_string_lossy()),
            "key": key.public_hex(),
            "symbols": manifest.symbols.len(),
            "generatedSymbols": theme.generated_symbols(),
            "files": manifest.files.len(),
            "bytes": bytes,
            "bytesBeforeFirstSpin": first_spin,
            "warnings": theme.warnings().iter().map(ToString::to_string).collect::<Vec<_>>(),
        }));
    }
    let heading = match &args.out {
        Some(out) => format!("Packed the theme of {} into {}", manifest.game, out.display()),
        None => format!("The theme of {} packs. Add --out DIR to write it.", manifest.game),
    };
    let generated = match theme.generated_symbols() {
        names if names.is_empty() => String::new(),
        names => format!(", with generated art for {}", names.join(", ")),
    };
    output::print(format_args!(
        "{heading}\n  Symbols     {}{generated}\n  Files       {}, {} KB in all formats and sizes\n  \
         First spin  at most {} KB\n  Public key  {}\n  Key file    {}",
        manifest.symbols.len(),
        manifest.files.len(),
        bytes / 1000,
        first_spin / 1000,
        key.public_hex(),
        args.key.path().unwrap_or_default().display(),
    ))
}

/// Art with no game takes the name of its folder. A game's `theme` folder means that game.
fn source(name: &str, registry: &Registry) -> miette::Result<ThemeSource> {
    let path = Path::new(name);
    if !path.is_dir() || path.join(GAME_FILE).exists() {
        return Ok(ThemeSource::of(&registry.open_for_math(name)?));
    }
    let folder = real(path);
    if let Some(game) =
        folder.parent().filter(|game| folder.ends_with("theme") && game.join(GAME_FILE).exists())
    {
        return source(&game.to_string_lossy(), registry);
    }
    if !["theme.json", "symbols", "Symbols"].iter().any(|entry| path.join(entry).exists()) {
        let help = "put each symbol's picture in a folder named symbols, such as symbols/WILD.png";
        return Err(miette!(help = help, "{name} has no {GAME_FILE}, theme.json or symbols folder"));
    }
    Ok(ThemeSource::bare(path, &folder.file_name().unwrap_or_default().to_string_lossy()))
}

/// The path with links followed, as far as it exists.
fn real(path: &Path) -> PathBuf {
    let path = std::path::absolute(path).unwrap_or_else(|_| path.into());
    let resolve = |known: &Path| Some(known.canonicalize().ok()?.join(path.strip_prefix(known).ok()?));
    path.ancestors().find_map(resolve).unwrap_or_else(|| path.clone())
}
