//! What has changed between two views, as a JSON Patch (RFC 6902). A general diff would compare lists place by place,
//! and so rewrite every entry when the oldest one goes.

use serde_json::Value;

use crate::wire::{PatchOp, PatchStep};

/// How far down a list an entry is looked for. It keeps the cost in proportion to the list.
const LOOK_AHEAD: usize = 32;

pub(super) fn between(old: &Value, new: &Value) -> Vec<PatchStep> {
    let mut steps = Vec::new();
    compare(old, new, "", &mut steps);
    steps
}

fn step(op: PatchOp, path: &str, value: Option<&Value>) -> PatchStep {
    PatchStep { op, path: path.into(), value: value.cloned() }
}

fn compare(old: &Value, new: &Value, path: &str, steps: &mut Vec<PatchStep>) {
    match (old, new) {
        _ if old == new => {}
        (Value::Object(old), Value::Object(new)) if old.keys().eq(new.keys()) => {
            for ((key, old), new) in old.iter().zip(new.values()).filter(|((_, old), new)| old != new) {
                compare(old, new, &format!("{path}/{}", key.replace('~', "~0").replace('/', "~1")), steps);
            }
        }
        (Value::Array(old), Value::Array(new)) => compare_lists(old, new, path, steps),
        _ => steps.push(step(PatchOp::Replace, path, Some(new))),
    }
}

fn compare_lists(mut old: &[Value], new: &[Value], path: &str, steps: &mut Vec<PatchStep>) {
    let removals = |count, path: &str| std::iter::repeat_n(step(PatchOp::Remove, path, None), count);
    for (place, entry) in new.iter().enumerate() {
        let path = format!("{path}/{place}");
        let is_same =
            |other: &Value| entry.get("id").map_or(other == entry, |id| other.get("id") == Some(id));
        let gone = old.iter().take(LOOK_AHEAD).position(is_same).unwrap_or(0);
        steps.extend(removals(gone, &path));
        match old[gone..].split_first() {
            Some((before, rest)) => {
                compare(before, entry, &path, steps);
                old = rest;
            }
            None => steps.push(step(PatchOp::Add, &path, Some(entry))),
        }
    }
    steps.extend(removals(old.len(), &format!("{path}/{}", new.len())));
}

#[cfg(test)]
mod tests {
    use oddsmith_core::{Dice, Seed};
    use serde_json::json;

    use super::*;

    fn apply(view: &mut Value, PatchStep { op, path, value }: PatchStep) {
        let Some((list, place)) = path.rsplit_once('/').filter(|_| op != PatchOp::Replace) else {
            return *view.pointer_mut(&path).unwrap() = value.unwrap();
        };
        let (list, place) = (view.pointer_mut(list).unwrap().as_array_mut().unwrap(), place.parse().unwrap());
        match value {
            Some(value) => list.insert(place, value),
            None => drop(list.remove(place)),
        }
    }

    fn any_value(dice: &mut Dice, depth: u64) -> Value {
        match dice.below(4).min(depth) {
            0 => [Value::Null, json!(1), json!(2)][dice.below(3) as usize].clone(),
            1 => json!({ "id": dice.below(4), "a/~b": any_value(dice, depth - 1) }),
            _ => (0..dice.below(5)).map(|_| any_value(dice, depth - 1)).collect(),
        }
    }

    #[test]
    fn a_patch_turns_the_old_view_into_the_new() {
        let mut dice = Dice::new(&Seed::from(1));
        for _ in 0..2000 {
            let (mut view, new) = (any_value(&mut dice, 3), any_value(&mut dice, 3));
            between(&view, &new).into_iter().for_each(|step| apply(&mut view, step));
            assert_eq!(view, new);
        }
    }

    #[test]
    fn an_entry_that_leaves_a_list_does_not_rewrite_the_rest() {
        let old = json!([{ "id": 1, "health": 5 }, { "id": 2, "health": 7 }, { "id": 3, "health": 9 }]);
        let new = json!([{ "id": 2, "health": 6 }, { "id": 3, "health": 9 }, null]);
        let expected = json!([
            { "op": "remove", "path": "/0" },
            { "op": "replace", "path": "/0/health", "value": 6 },
            { "op": "add", "path": "/2", "value": null },
        ]);
        assert_eq!(json!(between(&old, &new)), expected);
    }
}
