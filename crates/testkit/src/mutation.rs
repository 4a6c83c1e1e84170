//! Damages JSON the way that an edit might: the result still parses, so it reaches the code behind the parser.

use std::collections::BTreeMap;

use oddsmith_core::Dice;
use serde_json::{Value, json};

/// Mutates JSON with odd values, and with the parts of some sound examples.
pub struct Mutator {
    odd: Vec<Value>,
    /// Every part of the examples, by the key that it stands under. A list's items have its key and `[]`.
    parts: BTreeMap<String, Vec<Value>>,
    /// The keys that stand inside each of those.
    fields: BTreeMap<String, Vec<String>>,
}

fn any<'a, T>(items: &'a [T], dice: &mut Dice) -> Option<&'a T> {
    items.get(dice.below(items.len().max(1) as u64) as usize)
}

impl Mutator {
    /// One that draws on these examples.
    pub fn new<'a>(examples: impl IntoIterator<Item = &'a Value>) -> Self {
        let powers = [8, 16, 31, 32, 53, 63].into_iter().flat_map(|bits| [(1u64 << bits) - 1, 1 << bits]);
        let whole = [0, 1, 2, 3, 12, 13, 64, 100, 1000, 10_000, 1_000_000, 1_000_000_000, u64::MAX];
        let others =
            json!([null, true, -1, i64::MIN, 0.5, 1e-6, 1e300, "", "é", "0", "1e99", "1/0", [], [[]], {}]);
        let numbers = whole.into_iter().chain(powers).map(Value::from);
        let odd = numbers.chain(others.as_array().into_iter().flatten().cloned()).collect();
        let mut mutator = Self { odd, parts: BTreeMap::new(), fields: BTreeMap::new() };
        examples.into_iter().for_each(|example| mutator.learn("", example));
        mutator
    }

    fn learn(&mut self, key: &str, value: &Value) {
        let parts = self.parts.entry(key.into()).or_default();
        if !parts.contains(value) {
            parts.push(value.clone());
        }
        for item in value.as_array().into_iter().flatten() {
            self.learn(&format!("{key}[]"), item);
        }
        for (field, member) in value.as_object().into_iter().flatten() {
            self.fields.entry(key.into()).or_default().push(field.clone());
            self.learn(field, member);
        }
    }

    /// The keys of the examples, as a dictionary for a fuzzer.
    pub fn keys(&self) -> impl Iterator<Item = &str> {
        self.parts.keys().map(String::as_str).filter(|key| !key.is_empty() && !key.ends_with("[]"))
    }

    /// A copy of `value` with one to three changes.
    pub fn mutated(&self, value: &Value, dice: &mut Dice) -> Value {
        let mut value = value.clone();
        for _ in 0..=dice.below(3) * dice.below(2) {
            self.mutate("", &mut value, dice);
        }
        value
    }

    fn part(&self, key: &str, dice: &mut Dice) -> Value {
        let known = self.parts.get(key).filter(|_| dice.chance(3, 4));
        any(known.unwrap_or(&self.odd), dice).cloned().unwrap_or_default()
    }

    fn mutate(&self, key: &str, value: &mut Value, dice: &mut Dice) {
        let (step, goes_in) = (dice.below(12), key.is_empty() || dice.chance(15, 16));
        match value {
            Value::Array(items) if goes_in && !items.is_empty() => {
                let (key, at) = (format!("{key}[]"), dice.below(items.len() as u64) as usize);
                match step {
                    0 => drop(items.remove(at)),
                    1 => items.insert(at, items[at].clone()),
                    2 | 3 => items.push(self.part(&key, dice)),
                    _ => self.mutate(&key, &mut items[at], dice),
                }
            }
            Value::Object(members) if goes_in && !members.is_empty() => {
                let at = dice.below(members.len() as u64) as usize;
                let field = members.keys().nth(at).cloned().unwrap_or_default();
                match (step, self.fields.get(key).and_then(|fields| any(fields, dice))) {
                    (0, _) => drop(members.shift_remove(&field)),
                    (1 | 2, Some(other)) => drop(members.insert(other.clone(), self.part(other, dice))),
                    _ => self.mutate(&field, &mut members[&field], dice),
                }
            }
            Value::Number(number) if step < 8 => {
                let (number, odd) = (number.as_i64().unwrap_or(1), any(&self.odd, dice).cloned());
                let near =
                    [number.wrapping_add(1), number.wrapping_sub(1), number.wrapping_mul(10), number / 2];
                *value = near.get(step as usize).map_or(odd.unwrap_or_default(), |&near| near.into());
            }
            _ => *value = self.part(key, dice),
        }
    }
}
