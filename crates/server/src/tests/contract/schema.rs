//! Makes values from the schemas of `docs/openapi.json`, and holds values to them.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use oddsmith_core::Dice;
use serde_json::{Value, json};

pub static DOCUMENT: LazyLock<Value> = LazyLock::new(|| {
    serde_json::from_slice(&std::fs::read(oddsmith_testkit::repo_path("docs/openapi.json")).unwrap()).unwrap()
});

pub fn named(name: &str) -> &'static Value {
    DOCUMENT.pointer(&format!("/components/schemas/{name}")).unwrap()
}

fn resolve(schema: &Value) -> &Value {
    schema["$ref"].as_str().map_or(schema, |reference| DOCUMENT.pointer(&reference[1..]).unwrap())
}

fn listed(value: &Value) -> &[Value] {
    value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice)
}

fn has_type(value: &Value, name: &Value) -> bool {
    match name.as_str().unwrap() {
        "null" => value.is_null(),
        "boolean" => value.is_boolean(),
        "integer" => value.as_f64().is_some_and(|number| number.fract() == 0.0),
        "number" => value.is_number(),
        "string" => value.is_string(),
        "array" => value.is_array(),
        _ => value.is_object(),
    }
}

/// Whether a value is as its schema says, patterns aside.
pub fn fits(value: &Value, schema: &Value) -> bool {
    let Some(keywords) = schema.as_object() else { return schema == true };
    let members = || value.as_object().into_iter().flatten();
    let length = value.as_str().map(|text| text.chars().count() as u64);
    keywords.iter().all(|(keyword, terms)| match keyword.as_str() {
        "$ref" => fits(value, resolve(schema)),
        "type" => listed(terms).iter().any(|name| has_type(value, name)),
        "const" => value == terms,
        "enum" => listed(terms).contains(value),
        "oneOf" | "anyOf" => listed(terms).iter().any(|choice| fits(value, choice)),
        "minimum" => !value.is_number() || value.as_f64() >= terms.as_f64(),
        "maximum" => value.as_f64() <= terms.as_f64(),
        "minLength" => length.is_none() || length >= terms.as_u64(),
        "maxLength" => length <= terms.as_u64(),
        "maxItems" => value.as_array().map(|items| items.len() as u64) <= terms.as_u64(),
        "items" => value.as_array().into_iter().flatten().all(|item| fits(item, terms)),
        "required" => {
            !value.is_object() || listed(terms).iter().all(|name| members().any(|(key, _)| name == key))
        }
        "properties" => members().all(|(key, member)| terms.get(key).is_none_or(|own| fits(member, own))),
        "additionalProperties" => {
            members().all(|(key, member)| schema["properties"].get(key).is_some() || fits(member, terms))
        }
        "description" | "format" | "default" | "pattern" => true,
        unknown => panic!("teach this test the keyword {unknown}"),
    })
}

pub struct Maker {
    pub dice: Dice,
    /// Values that mean something to the server, by the name of their field.
    pub known: BTreeMap<String, Vec<Value>>,
}

impl Maker {
    pub fn pick<T: Clone>(&mut self, list: &[T]) -> T {
        list[self.dice.below(list.len() as u64) as usize].clone()
    }

    fn text(&mut self) -> String {
        let part = self.pick(&["", "a", "Z", "7", "-", " ", "\0", "'", "%", "../", "\u{202e}", "𝔛", "é"]);
        part.repeat(self.pick(&[1, 1, 3, 20, 21, 64, 65, 128, 129, 2100]))
    }

    fn integer(&mut self, schema: &Value) -> Value {
        let edges =
            [schema["minimum"].as_i64().unwrap_or(-1), schema["maximum"].as_i64().unwrap_or(i64::MAX)];
        let number =
            if self.dice.chance(1, 3) { self.pick(&edges) } else { self.pick(&[1, 2, 10, 1_000_000]) };
        number.saturating_add(self.pick(&[0, 0, 0, 0, 1, -1])).into()
    }

    /// A value of any type at all.
    fn wild(&mut self) -> Value {
        let nested = (0..100).fold(json!(0), |inner, _| json!([inner]));
        let values = json!([null, true, -1, 0.5, 1.0, 1e300, u64::MAX, i64::MIN, self.text(), [], {}, { "a": 1 }, nested]);
        self.pick(listed(&values))
    }

    /// A value that mostly fits the schema, and is now and then wrong in one place.
    pub fn make(&mut self, name: &str, schema: &Value) -> Value {
        let schema = resolve(schema);
        if self.dice.chance(1, 25) {
            return self.wild();
        }
        if let Some(known) = self.known.get(name).cloned().filter(|_| self.dice.chance(7, 8)) {
            return self.pick(&known);
        }
        if let Some(choices) = schema.get("oneOf").or(schema.get("anyOf")) {
            let choice = self.pick(listed(choices));
            return self.make(name, &choice);
        }
        if let Some(values) = schema.get("const").or(schema.get("enum")) {
            return self.pick(listed(values));
        }
        match listed(&schema["type"])[0].as_str() {
            Some("boolean") => self.dice.chance(1, 2).into(),
            Some("integer" | "number") => self.integer(schema),
            Some("string") => self.text().into(),
            Some("array") => (0..self.dice.below(3)).map(|_| self.make("", &schema["items"])).collect(),
            Some("object") => self.object(schema),
            _ => self.wild(),
        }
    }

    fn object(&mut self, schema: &Value) -> Value {
        let mut object = json!({});
        for (name, own) in schema["properties"].as_object().into_iter().flatten() {
            let is_required = listed(&schema["required"]).contains(&json!(name));
            if self.dice.chance(
                if is_required {
                    29
                } else if self.known.contains_key(name) {
                    20
                } else {
                    6
                },
                30,
            ) {
                object[name] = self.make(name, own);
            }
        }
        if self.dice.chance(1, if schema.get("properties").is_some() { 20 } else { 2 }) {
            let name = self.text();
            object[name] = self.make("", &schema["additionalProperties"]);
        }
        object
    }
}
