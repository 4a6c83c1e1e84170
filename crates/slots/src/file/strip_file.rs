//! Reel strips in a JSON file of their own: a list of symbols for each reel.

use std::path::Path;

use oddsmith_gamefile::{Data, Node, Source};

use super::size::{MAX_NAME_LENGTH, name_of};
use crate::limits::{MAX_REELS, MAX_STOPS};

pub(super) type Strips = Vec<Vec<String>>;

pub(super) fn is_one(file: &str) -> bool {
    Path::new(file).extension().is_some_and(|end| end.eq_ignore_ascii_case("json"))
}

fn list(node: &Node, most: usize) -> Result<&[Node], usize> {
    match &node.data {
        Data::List(items) if (1..=most).contains(&items.len()) => Ok(items),
        _ => Err(node.span.start),
    }
}

/// The error is the offset of what does not fit.
fn strips(root: &Node) -> Result<Strips, usize> {
    let name = |stop: &Node| {
        name_of(stop)
            .filter(|name| name.chars().count() <= MAX_NAME_LENGTH)
            .map(str::to_owned)
            .ok_or(stop.span.start)
    };
    list(root, MAX_REELS)?.iter().map(|reel| list(reel, MAX_STOPS)?.iter().map(name).collect()).collect()
}

/// The error is a message, with its place in that file, and a fix.
pub(super) fn read(path: &Path) -> Result<Strips, (String, String)> {
    let place = |source: &Source, offset: Option<usize>| match offset.map(|offset| source.position(offset)) {
        Some((line, column)) => format!("{}:{line}:{column}", source.name),
        None => source.name.clone(),
    };
    let (root, source) =
        Source::read(path).and_then(|source| Ok((source.parse()?, source))).map_err(|problems| {
            let described = problems.list().first().map(|first| {
                let place = place(problems.file(), first.span.map(|span| span.start));
                (format!("{place}: {}", first.message), first.fix.clone())
            });
            described.unwrap_or_default()
        })?;
    strips(&root).map_err(|offset| {
        let rule = format!("strips are 1 to {MAX_REELS} lists, each of 1 to {MAX_STOPS} symbols' names");
        (
            format!("{}: {rule}", place(&source, Some(offset))),
            r#"write them as [["A", "K"], ["K", "Q"]]"#.into(),
        )
    })
}
