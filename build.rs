//! Builds the pages, and lists the files that `src/embedded.rs` puts into the binary.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, io};

/// Listed singly: watching all of `web/` would take in `node_modules`. Each is in `include` of Cargo.toml too.
const PAGE_INPUTS: [&str; 11] = [
    ".npmrc",
    "arcade.html",
    "index.html",
    "package-lock.json",
    "package.json",
    "play.html",
    "src",
    "studio.html",
    "tooling",
    "tsconfig.json",
    "vite.config.ts",
];

/// Set to 1 to keep the pages of the last build, while they are served from elsewhere with `--web-dir`.
const SKIP_PAGES: &str = "ODDSMITH_SKIP_WEB_BUILD";

fn main() {
    if let Err(message) = build() {
        println!("cargo::error={message}");
    }
}

fn build() -> Result<(), Box<dyn std::error::Error>> {
    let out = PathBuf::from(env::var_os("OUT_DIR").ok_or("OUT_DIR is not set")?);
    let (work, packages) = (out.join("web"), out.join("packages"));
    println!("cargo::rerun-if-changed=build");
    println!("cargo::rerun-if-changed=games");
    println!("cargo::rerun-if-env-changed={SKIP_PAGES}");
    println!("cargo::rerun-if-env-changed=DOCS_RS");

    // docs.rs builds with no network.
    if env::var_os("CARGO_FEATURE_WEB").is_some() && env::var_os("DOCS_RS").is_none() {
        let modules = if env::var(SKIP_PAGES).is_ok_and(|value| value == "1") {
            PathBuf::from("web/node_modules")
        } else {
            build_pages(&work)?;
            work.join("node_modules")
        };
        if modules.is_dir() {
            run(Command::new("node").arg("build/packages.mjs").arg(modules).arg(&packages))?;
        }
    }

    let is_map = |name: &str| name.ends_with(".map");
    let tables = [
        table("GAMES", "CARGO_MANIFEST_DIR", "games", |_| true)?,
        table("PAGES", "OUT_DIR", "web/dist", |name| !is_map(name))?,
        table("SOURCE_MAPS", "OUT_DIR", "web/dist/maps", is_map)?,
        table("PACKAGES", "OUT_DIR", "packages", |_| true)?,
    ];
    Ok(fs::write(out.join("embedded.rs"), tables.concat())?)
}

fn build_pages(work: &Path) -> Result<(), String> {
    for input in PAGE_INPUTS.map(|input| Path::new("web").join(input)).iter().filter(|path| path.exists()) {
        println!("cargo::rerun-if-changed={}", input.display());
    }
    require_node()?;
    run(Command::new("node").arg("build/pages.mjs").arg(work).args(PAGE_INPUTS))
}

fn require_node() -> Result<(), String> {
    let output = Command::new("node").arg("--version").output();
    let version = output.map(|output| String::from_utf8_lossy(&output.stdout).trim().to_owned());
    let version = version.unwrap_or_else(|_| "none".into());
    let numbers: Vec<u32> =
        version.trim_start_matches('v').split('.').map_while(|n| n.parse().ok()).collect();
    match (numbers.first(), numbers.get(1)) {
        (Some(20), Some(19..)) | (Some(22), Some(12..)) | (Some(23..), _) => Ok(()),
        _ => Err(format!(
            "the pages need Node 20.19+ or 22.12+ (found: {version}): install it, or add --no-default-features to build without them"
        )),
    }
}

fn run(command: &mut Command) -> Result<(), String> {
    let output = command.output().map_err(|error| format!("cannot run Node: {error}"))?;
    if output.status.success() {
        return Ok(());
    }
    for line in String::from_utf8_lossy(&output.stderr).lines().filter(|line| !line.trim().is_empty()) {
        println!("cargo::error={line}");
    }
    Err("the pages did not build: mend the above, or add --no-default-features to build without them".into())
}

/// The declaration of a static that holds the files of `folder`, inside the folder that the variable `base` names.
/// A missing folder has none. It holds no absolute path, as Cargo keeps it when the checkout is moved.
fn table(name: &str, base: &str, folder: &str, keep: impl Fn(&str) -> bool) -> io::Result<String> {
    let root = Path::new(&env::var_os(base).unwrap_or_default()).join(folder);
    let mut files = Vec::new();
    if root.is_dir() {
        list(&root, "", &mut files)?;
    }
    files.retain(|file| keep(file));
    files.sort();
    let row = |file: &String| {
        format!("({file:?}, include_bytes!(concat!(env!({base:?}), {:?}))),\n", format!("/{folder}/{file}"))
    };
    let rows: String = files.iter().map(row).collect();
    Ok(format!("static {name}: Files = &[\n{rows}];\n"))
}

fn list(folder: &Path, prefix: &str, files: &mut Vec<String>) -> io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().into_owned();
        if name.starts_with('.') {
            continue;
        }
        if entry.path().is_dir() {
            list(&entry.path(), &format!("{prefix}{name}/"), files)?;
        } else {
            files.push(format!("{prefix}{name}"));
        }
    }
    Ok(())
}
