//! Holds a file to the JSON Schema that `schemars` derives. Serde would stop at the first mistake, and not know its line.

use oddsmith_gamefile::{Data, Node, Reader, quoted};
use serde_json::{Map, Value};

/// For a list, a map or a text whose schema sets no limit.
const MAX_LENGTH: usize = 10_000;

pub(crate) struct Shape<'a> {
    schema: &'a Value,
}

fn items(value: &Value) -> impl Iterator<Item = &Value> {
    value.as_array().into_iter().flatten()
}

fn type_of(schema: &Value) -> Option<&str> {
    let mut listed = items(&schema["type"]).filter_map(Value::as_str);
    schema["type"].as_str().or_else(|| listed.find(|name| *name != "null"))
}

fn words(schema: &Value) -> impl Iterator<Item = &str> {
    items(&schema["enum"]).chain([&schema["const"]]).filter_map(Value::as_str)
}

fn fields(schema: &Value) -> impl Iterator<Item = (&String, &Value)> {
    schema["properties"].as_object().into_iter().flatten()
}

fn length(schema: &Value, least: &str, most: &str) -> std::ops::RangeInclusive<usize> {
    let bound = |key: &str| schema[key].as_u64().and_then(|bound| usize::try_from(bound).ok());
    bound(least).unwrap_or(0)..=bound(most).unwrap_or(MAX_LENGTH)
}

fn integer_range(schema: &Value) -> std::ops::RangeInclusive<i128> {
    let (least, most): (i128, i128) = match schema["format"].as_str() {
        Some("int32") => (i32::MIN.into(), i32::MAX.into()),
        Some("uint32") => (0, u32::MAX.into()),
        Some("uint64" | "uint" | "uint128") => (0, u64::MAX.into()),
        _ => (i64::MIN.into(), i64::MAX.into()),
    };
    let bound = |key: &str| schema[key].as_number().and_then(|n| n.as_i128().or(Some(n.as_f64()? as i128)));
    bound("minimum").unwrap_or(least)..=bound("maximum").unwrap_or(most)
}

fn child(path: &str, step: impl std::fmt::Display) -> String {
    if path.is_empty() { step.to_string() } else { format!("{path}.{step}") }
}

fn named(path: &str) -> String {
    if path.is_empty() { "the game".into() } else { quoted(path) }
}

impl<'a> Shape<'a> {
    pub(crate) fn new(schema: &'a Value) -> Self {
        Self { schema }
    }

    /// The file's values as serde expects them: `5.0` is 5, and a `null` is left out. A misspelt field may also be one
    /// of `read_elsewhere`.
    pub(crate) fn read(&self, reader: &mut Reader, root: &Node, read_elsewhere: &[&str]) -> Option<Value> {
        self.object(reader, root, &[self.schema], "", read_elsewhere)
    }

    fn resolved(&self, schema: &'a Value) -> &'a Value {
        let pointer = schema["$ref"].as_str().and_then(|reference| reference.strip_prefix('#'));
        pointer.and_then(|pointer| self.schema.pointer(pointer)).unwrap_or(schema)
    }

    fn variants(&self, schema: &'a Value) -> Vec<&'a Value> {
        let all = items(&schema["oneOf"]).chain(items(&schema["anyOf"]));
        all.filter(|variant| variant["type"] != "null").collect()
    }

    fn value(&self, reader: &mut Reader, node: &Node, schema: &'a Value, path: &str) -> Option<Value> {
        // A tagged variant that wraps a struct has its tag here, and its other fields behind the reference.
        let parts = [schema, self.resolved(schema)];
        let schema = parts[1];
        let what = named(path);
        let variants = self.variants(schema);
        if !variants.is_empty() {
            return self.variant(reader, node, schema, &variants, path);
        }
        let words: Vec<_> = words(schema).map(|word| (word, word)).collect();
        if !words.is_empty() {
            return reader.choice(node, &format!("value of {what}"), &words).map(Value::from);
        }
        match type_of(schema) {
            Some("object") => self.object(reader, node, &parts, path, &[]),
            Some("array") => self.list(reader, node, schema, path),
            Some("boolean") => reader.flag(node, &what).map(Value::from),
            Some("integer") => {
                let number = reader.integer(node, &what, integer_range(schema))?;
                serde_json::Number::from_i128(number).map(Value::from)
            }
            Some("string") => {
                let (text, allowed) = (reader.text(node, &what)?, length(schema, "minLength", "maxLength"));
                if allowed.contains(&text.chars().count()) {
                    return Some(text.into());
                }
                let rule = format!("{what} must have {} to {} characters", allowed.start(), allowed.end());
                reader.error(node.span, rule, "change its length")
            }
            _ => Some(node.to_json()),
        }
    }

    fn list(&self, reader: &mut Reader, node: &Node, schema: &'a Value, path: &str) -> Option<Value> {
        let entries = reader.list(node, &named(path), length(schema, "minItems", "maxItems"))?;
        let values = reader.each(entries, |reader, index, entry| {
            let schema = schema["prefixItems"].get(index).unwrap_or(&schema["items"]);
            self.value(reader, entry, schema, &child(path, index))
        });
        values.map(Value::from)
    }

    /// An object with the fields of all of `parts`.
    fn object(
        &self,
        reader: &mut Reader,
        node: &Node,
        parts: &[&'a Value],
        path: &str,
        read_elsewhere: &[&str],
    ) -> Option<Value> {
        let (what, errors) = (named(path), reader.errors());
        let members = reader.members(node, &what)?;
        let any_key = parts.iter().find_map(|part| {
            let patterned = part["patternProperties"].as_object().and_then(|all| all.values().next());
            patterned.or(Some(&part["additionalProperties"]).filter(|schema| schema.is_object()))
        });
        let declared: Vec<_> = parts.iter().flat_map(|part| fields(part)).collect();
        let schema_of = |key: &str| declared.iter().find(|(name, _)| *name == key).map(|&(_, schema)| schema);
        if members.len() > MAX_LENGTH {
            return reader.error(node.span, format!("{what} has over {MAX_LENGTH} entries"), "remove some");
        }
        if any_key.is_none() {
            let known: Vec<&str> = declared
                .iter()
                .map(|(name, _)| name.as_str())
                .chain(read_elsewhere.iter().copied())
                .collect();
            let object = reader.object(node, &what, &known)?;
            for key in parts.iter().flat_map(|part| items(&part["required"])).filter_map(Value::as_str) {
                reader.required(
                    object,
                    key,
                    &schema_of(key).map_or("…".into(), |schema| self.example(schema)),
                );
            }
        }
        let mut values = Map::new();
        for member in members.iter().filter(|member| member.value.data != Data::Null) {
            let value = schema_of(&member.key)
                .or(any_key)
                .and_then(|schema| self.value(reader, &member.value, schema, &child(path, &member.key)));
            values.extend(value.map(|value| (member.key.clone(), value)));
        }
        (reader.errors() == errors).then_some(values.into())
    }

    fn variant(
        &self,
        reader: &mut Reader,
        node: &Node,
        shared: &'a Value,
        variants: &[&'a Value],
        path: &str,
    ) -> Option<Value> {
        if let [only] = variants
            && fields(shared).next().is_none()
        {
            return self.value(reader, node, only, path);
        }
        let what = named(path);
        let tag_of = |variant: &'a Value| {
            fields(variant).find_map(|(key, field)| Some((key, field["const"].as_str()?)))
        };
        let tags: Option<Vec<_>> = variants.iter().map(|variant| tag_of(variant)).collect();
        if let Some(tags @ [(key, first), ..]) = tags.as_deref() {
            reader.members(node, &what)?;
            let Some(tag) = node.get(key) else {
                return reader.error(
                    node.span,
                    format!("{what} has no \"{key}\""),
                    format!("add \"{key}\": \"{first}\""),
                );
            };
            let options: Vec<_> = tags.iter().map(|&(_, word)| word).zip(variants.iter().copied()).collect();
            let chosen = reader.choice(tag, key, &options)?;
            return self.object(reader, node, &[shared, chosen, self.resolved(chosen)], path, &[]);
        }
        let words: Vec<_> =
            variants.iter().flat_map(|variant| words(variant)).map(|word| (word, word)).collect();
        let attempt = |reader: &mut Reader, variant: &'a Value| match fields(shared).next() {
            Some(_) => self.object(reader, node, &[shared, variant, self.resolved(variant)], path, &[]),
            None => self.value(reader, node, variant, path),
        };
        // The variant that the author most likely meant: of the same JSON type, and with the fewest mistakes.
        let misfit = |variant: &&'a Value| {
            let mut trial = Reader::default();
            attempt(&mut trial, variant);
            let is_object = matches!(node.data, Data::Object(_));
            (
                trial.errors() > 0,
                is_object != (type_of(self.resolved(variant)) == Some("object")),
                trial.errors(),
            )
        };
        let nearest = variants.iter().copied().min_by_key(misfit)?;
        if node.as_text().is_some() && !words.is_empty() && misfit(&nearest).0 {
            return reader.choice(node, &format!("value of {what}"), &words).map(Value::from);
        }
        attempt(reader, nearest)
    }

    /// A value of the right type, to show in a fix.
    fn example(&self, schema: &'a Value) -> String {
        let schema = self.resolved(schema);
        let schema = self.variants(schema).first().map_or(schema, |variant| self.resolved(variant));
        match (words(schema).next(), type_of(schema)) {
            (Some(word), _) => quoted(word),
            (_, Some("integer")) => {
                let range = integer_range(schema);
                1.max(*range.start()).min(*range.end()).to_string()
            }
            (_, Some("boolean")) => "false".into(),
            (_, Some("string")) => "\"…\"".into(),
            (_, Some("array")) => "[ … ]".into(),
            _ => "{ … }".into(),
        }
    }
}
