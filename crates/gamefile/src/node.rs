//! JSON values that remember their place in the text.

use serde_json::Value;

use crate::{Span, quoted};

/// A JSON value and its place.
#[derive(Debug, Clone, PartialEq)]
pub struct Node {
    /// Where it stands.
    pub span: Span,
    /// The value.
    pub data: Data,
}

/// The kinds of JSON value.
#[derive(Debug, Clone, PartialEq)]
pub enum Data {
    /// `null`.
    Null,
    /// `true` or `false`.
    Bool(bool),
    /// A number as it was written, so that no digit is lost.
    Number(String),
    /// A string.
    Text(String),
    /// An array.
    List(Vec<Node>),
    /// An object, in the file's order, with no key twice.
    Object(Vec<Member>),
}

/// A key and its value.
#[derive(Debug, Clone, PartialEq)]
pub struct Member {
    /// The key.
    pub key: String,
    /// Where the key stands.
    pub key_span: Span,
    /// The value.
    pub value: Node,
}

impl Node {
    /// A value from elsewhere, such as a table, that messages will place at `span`.
    pub fn from_json(value: &Value, span: Span) -> Node {
        let data = match value {
            Value::Null => Data::Null,
            Value::Bool(flag) => Data::Bool(*flag),
            Value::Number(number) => Data::Number(number.to_string()),
            Value::String(text) => Data::Text(text.clone()),
            Value::Array(items) => Data::List(items.iter().map(|item| Self::from_json(item, span)).collect()),
            Value::Object(members) => Data::Object(
                members
                    .iter()
                    .map(|(key, value)| Member {
                        key: key.clone(),
                        key_span: span,
                        value: Self::from_json(value, span),
                    })
                    .collect(),
            ),
        };
        Node { span, data }
    }

    /// The plain value. A number too large for JSON libraries becomes a string.
    pub fn to_json(&self) -> Value {
        match &self.data {
            Data::Null => Value::Null,
            Data::Bool(flag) => Value::Bool(*flag),
            Data::Number(digits) => {
                digits.parse().map_or_else(|_| Value::String(digits.clone()), Value::Number)
            }
            Data::Text(text) => Value::String(text.clone()),
            Data::List(items) => items.iter().map(Node::to_json).collect(),
            Data::Object(members) => {
                members.iter().map(|member| (member.key.clone(), member.value.to_json())).collect()
            }
        }
    }

    /// An object's value for `key`. A `null` counts as absent.
    pub fn get(&self, key: &str) -> Option<&Node> {
        let Data::Object(members) = &self.data else { return None };
        members
            .iter()
            .find(|member| member.key == key && member.value.data != Data::Null)
            .map(|member| &member.value)
    }

    /// The place of the value at `path`, whose steps are keys and indexes, or of as much of the path as exists.
    pub fn locate(&self, path: impl IntoIterator<Item = impl AsRef<str>>) -> Span {
        let (mut node, mut span) = (self, self.span);
        for step in path {
            let step = step.as_ref();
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

    /// An object's value for `key`, to be changed.
    #[doc(hidden)]
    pub fn get_mut(&mut self, key: &str) -> Option<&mut Node> {
        let Data::Object(members) = &mut self.data else { return None };
        members.iter_mut().find(|member| member.key == key).map(|member| &mut member.value)
    }

    /// Adds or replaces an object's value for `key`. Anything but an object stays as it is.
    #[doc(hidden)]
    pub fn set(&mut self, key: &str, value: Node) {
        if let Some(old) = self.get_mut(key) {
            *old = value;
        } else if let Data::Object(members) = &mut self.data {
            members.push(Member { key: key.into(), key_span: value.span, value });
        }
    }

    /// A list's items, or an object's values.
    pub fn children(&self) -> Box<dyn Iterator<Item = &Node> + '_> {
        match &self.data {
            Data::List(items) => Box::new(items.iter()),
            Data::Object(members) => Box::new(members.iter().map(|member| &member.value)),
            _ => Box::new(std::iter::empty()),
        }
    }

    /// A list's items, or an object's values, to be changed.
    #[doc(hidden)]
    pub fn children_mut(&mut self) -> Box<dyn Iterator<Item = &mut Node> + '_> {
        match &mut self.data {
            Data::List(items) => Box::new(items.iter_mut()),
            Data::Object(members) => Box::new(members.iter_mut().map(|member| &mut member.value)),
            _ => Box::new(std::iter::empty()),
        }
    }

    /// The string, if this is one.
    pub fn as_text(&self) -> Option<&str> {
        if let Data::Text(text) = &self.data { Some(text) } else { None }
    }

    /// The exact value of a number that is not negative, as `(numerator, denominator)` with a power of ten below.
    pub fn as_decimal(&self) -> Option<(u128, u128)> {
        let Data::Number(written) = &self.data else { return None };
        Self::decimal(written)
    }

    /// The value of a whole number of either sign. `5.0` and `1e3` are whole.
    pub fn as_integer(&self) -> Option<i128> {
        let Data::Number(written) = &self.data else { return None };
        let (sign, digits) = written.strip_prefix('-').map_or((1, written.as_str()), |digits| (-1, digits));
        let (numerator, denominator) = Self::decimal(digits).filter(|(above, below)| above % below == 0)?;
        Some(sign * i128::try_from(numerator / denominator).ok()?)
    }

    fn decimal(written: &str) -> Option<(u128, u128)> {
        let (digits, exponent) = written.split_once(['e', 'E']).unwrap_or((written, "0"));
        let (whole, decimals) = digits.split_once('.').unwrap_or((digits, ""));
        let decimals = decimals.trim_end_matches('0');
        let numerator: u128 = format!("{whole}{decimals}").parse().ok()?;
        let exponent = exponent.parse::<i32>().ok()?.checked_sub(decimals.len().try_into().ok()?)?;
        let scale = 10u128.checked_pow(exponent.unsigned_abs())?;
        if exponent < 0 { Some((numerator, scale)) } else { Some((numerator.checked_mul(scale)?, 1)) }
    }

    /// A short description of the value, for a message.
    pub fn describe(&self) -> String {
        match &self.data {
            Data::Null => "null".into(),
            Data::Bool(flag) => flag.to_string(),
            Data::Number(digits) => digits.chars().take(40).collect(),
            Data::Text(text) => format!("the text {}", quoted(text)),
            Data::List(_) => "a list".into(),
            Data::Object(_) => "an object".into(),
        }
    }
}
