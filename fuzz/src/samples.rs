//! The repository's own files, as seeds.

use std::fs;
use std::path::{Path, PathBuf};

use oddsmith_gamefile::Source;
use serde_json::Value;

pub fn repo_path(relative: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(relative)
}

/// Every file below these folders whose name ends in `ending`, in order.
pub fn paths(folders: &[&str], ending: &str) -> Vec<PathBuf> {
    let (mut due, mut found): (Vec<_>, _) = (folders.iter().copied().map(repo_path).collect(), Vec::new());
    while let Some(path) = due.pop() {
        match fs::read_dir(&path) {
            Ok(entries) => due.extend(entries.flatten().map(|entry| entry.path())),
            Err(_) => found.push(path),
        }
    }
    found.retain(|path| path.to_string_lossy().ends_with(ending));
    found.sort();
    found
}

fn parsed(text: &str) -> Option<Value> {
    Some(Source::new("", text).parse().ok()?.to_json())
}

pub fn json_files(folders: &[&str], ending: &str) -> Vec<Value> {
    paths(folders, ending).iter().filter_map(|path| parsed(&fs::read_to_string(path).ok()?)).collect()
}

/// The JSON examples on a page of the manual.
pub fn examples(page: &str) -> Vec<Value> {
    let text = fs::read_to_string(repo_path(page)).unwrap();
    text.split("```json").skip(1).filter_map(|rest| parsed(rest.split("```").next()?)).collect()
}

pub fn as_bytes(values: impl IntoIterator<Item = Value>) -> Vec<Vec<u8>> {
    values.into_iter().map(|value| value.to_string().into_bytes()).collect()
}
