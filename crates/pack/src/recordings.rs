//! The sound files that a cue names.

use std::collections::{BTreeMap, BTreeSet};

use crate::Folder;
use crate::folder::{SOUNDS, stem};

pub(crate) const INDEX: &str = "%{index}";

/// The sounds that a cue's path stands for, each by its id and with its encodings, best first.
pub(crate) fn recordings(folder: &Folder, path: &str) -> BTreeMap<String, Vec<String>> {
    let ids: BTreeSet<String> = match stem(path).to_lowercase().split_once(INDEX) {
        None => [path.into()].into(),
        Some((before, after)) => {
            let index = |file: &String| {
                stem(file).to_lowercase().strip_prefix(before)?.strip_suffix(after)?.parse::<u8>().ok()
            };
            folder
                .files
                .keys()
                .filter_map(index)
                .map(|index| path.replace(INDEX, &index.to_string()))
                .collect()
        }
    };
    let with_files = ids.into_iter().map(|id| (folder.named(stem(&id), SOUNDS), id));
    with_files.filter(|(files, _)| !files.is_empty()).map(|(files, id)| (id, files)).collect()
}
