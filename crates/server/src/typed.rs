//! Reads a typed value from a JSON file that people edit, and places any mistake on its line.

use oddsmith_gamefile::{Node, Problem, Problems, Reader, Source, check_format};
use serde::de::DeserializeOwned;
use serde_json::Value;
use serde_path_to_error::Segment;

/// Spreadsheets and scripts write a whole number as `5.0`.
pub(crate) fn make_whole(value: &mut Value) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(make_whole),
        Value::Object(members) => members.values_mut().for_each(make_whole),
        _ => {
            let is_whole = |number: &f64| value.is_f64() && number.fract() == 0.0 && number.abs() < 9e15;
            if let Some(number) = value.as_f64().filter(is_whole) {
                *value = (number as i64).into();
            }
        }
    }
}

/// A `format` above `newest` is refused first, since the other fields may then mean anything.
pub(crate) fn read<T: DeserializeOwned>(
    source: &Source,
    root: &Node,
    newest: u32,
    fix: &str,
) -> Result<T, Problems> {
    let mut reader = Reader::default();
    if check_format(&mut reader, root, newest.into()).is_none() {
        return Err(Problems::new(source.clone(), reader.finish()));
    }
    let mut value = root.to_json();
    make_whole(&mut value);
    serde_path_to_error::deserialize(value).map_err(|error| {
        let step = |segment: &Segment| match segment {
            Segment::Seq { index } => index.to_string(),
            other => other.to_string(),
        };
        let path: Vec<String> = error.path().iter().map(step).collect();
        let message = if path.is_empty() { error.inner().to_string() } else { error.to_string() };
        Problems::new(source.clone(), vec![Problem::error(root.locate(&path), message, fix)])
    })
}
