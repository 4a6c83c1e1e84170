//! Reads a typed value from a JSON file that people edit, and places any mistake on its line.

use oddsmith_gamefile::{Data, Node, Problem, Problems, Source, Span};
use serde::de::DeserializeOwned;
use serde_path_to_error::Segment;

/// The place of the value at `path`, or of as much of the path as exists.
pub(crate) fn locate<S: AsRef<str>>(mut node: &Node, path: &[S]) -> Span {
    let mut span = node.span;
    for step in path.iter().map(AsRef::as_ref) {
        let found = match &node.data {
            Data::Object(members) => members
                .iter()
                .find(|member| member.key == step)
                .map(|member| (&member.value, member.key_span)),
            Data::List(items) => {
                step.parse().ok().and_then(|at: usize| items.get(at)).map(|item| (item, item.span))
            }
            _ => None,
        };
        let Some(found) = found else { break };
        (node, span) = found;
    }
    span
}

pub(crate) fn read<T: DeserializeOwned>(source: &Source, root: &Node, fix: &str) -> Result<T, Problems> {
    serde_path_to_error::deserialize(root.to_json()).map_err(|error| {
        let step = |segment: &Segment| match segment {
            Segment::Seq { index } => index.to_string(),
            other => other.to_string(),
        };
        let path: Vec<String> = error.path().iter().map(step).collect();
        let message = if path.is_empty() { error.inner().to_string() } else { error.to_string() };
        Problems::new(source.clone(), vec![Problem::error(locate(root, &path), message, fix)])
    })
}
