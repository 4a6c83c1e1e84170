//! Overrides numbers in a game file's text, so that the file's own checks still point at the right line.

use std::fmt;
use std::str::FromStr;

use oddsmith_gamefile::{Data, Node, Problem, Problems, Source, nearest, quoted};

/// A new value for one number or switch, written `PATH=VALUE`. The steps of a path are keys, positions counted from 0,
/// or the `id` or `name` of an item in a list: `cards.3.value`, `cards[3].value` and `cards.fig.value` all work.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Override {
    /// Where the value stands.
    pub path: String,
    /// A JSON number, `true` or `false`.
    pub value: String,
}

impl FromStr for Override {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (path, value) = text.rsplit_once('=').ok_or("expected PATH=VALUE, such as cards.3.value=5")?;
        let value = value.trim();
        if value.parse::<serde_json::Number>().is_err() && value.parse::<bool>().is_err() {
            return Err(format!("{} is not a number, true or false", quoted(value)));
        }
        Ok(Self { path: path.trim().into(), value: value.into() })
    }
}

impl fmt::Display for Override {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}={}", self.path, self.value)
    }
}

fn named_children(node: &Node) -> Vec<(String, &Node)> {
    match &node.data {
        Data::Object(members) => members.iter().map(|member| (member.key.clone(), &member.value)).collect(),
        Data::List(items) => {
            let by_name = items
                .iter()
                .filter_map(|item| Some((item.get("id").or(item.get("name"))?.as_text()?.to_owned(), item)));
            items.iter().enumerate().map(|(at, item)| (at.to_string(), item)).chain(by_name).collect()
        }
        _ => Vec::new(),
    }
}

fn choices(children: &[(String, &Node)]) -> String {
    let names: Vec<&str> = children.iter().rev().take(30).rev().map(|(name, _)| name.as_str()).collect();
    format!("use one of: {}{}", if children.len() > names.len() { "…, " } else { "" }, names.join(", "))
}

impl Override {
    fn find<'a>(&self, root: &'a Node) -> Result<&'a Node, Problem> {
        let mut node = root;
        let problem = |node: &Node, cause: String, fix: String| {
            Problem::error(node.span, format!("cannot set {}: {cause}", quoted(&self.path)), fix)
        };
        for step in self.path.split(['.', '[', ']']).filter(|step| !step.is_empty()) {
            let children = named_children(node);
            node =
                children.iter().find(|(name, _)| name == step).map(|&(_, child)| child).ok_or_else(|| {
                    let fix = match nearest(step, children.iter().map(|(name, _)| name.as_str())) {
                        _ if children.is_empty() => "end the path here".into(),
                        Some(near) => format!("did you mean {}?", quoted(near)),
                        None => choices(&children) + "; or add it to the file first",
                    };
                    problem(node, format!("there is no {} here", quoted(step)), fix)
                })?;
        }
        match node.data {
            Data::Number(_) | Data::Bool(_) => Ok(node),
            Data::Object(_) | Data::List(_) => Err(problem(
                node,
                format!("it is {}, not a number", node.describe()),
                format!("add a step; {}", choices(&named_children(node))),
            )),
            _ => Err(problem(
                node,
                format!("it is {}, not a number", node.describe()),
                "edit the file itself".into(),
            )),
        }
    }
}

/// The file with these values in place of its own.
pub fn with_overrides(source: &Source, overrides: &[Override]) -> Result<Source, Problems> {
    overrides.iter().try_fold(source.clone(), |mut source, edit| {
        let found = edit.find(&source.parse()?).map(|node| node.span);
        let span = found.map_err(|problem| Problems::new(source.clone(), vec![problem]))?;
        source.text.replace_range(span.start..span.end, &edit.value);
        Ok(source)
    })
}
