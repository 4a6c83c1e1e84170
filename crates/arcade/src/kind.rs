//! From a file's text to a game.

use std::sync::Arc;

use oddsmith_core::{AnyGame, Game, GameInfo, erase};
use oddsmith_gamefile::{Data, Identity, Node, Problem, Problems, Reader, Source, check_format};
use schemars::JsonSchema;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use crate::Faults;
use crate::shape::Shape;

/// The newest version of the fields that all kinds share.
const FORMAT: u64 = 1;
const SHARED_FIELDS: [&str; 6] = ["$schema", "format", "kind", "id", "title", "intentions"];

/// What every game file has, whatever its kind.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Header {
    /// With the kind, id and title set. The game sets the rest.
    pub info: GameInfo,
    /// For [`Game::definition`].
    pub definition: String,
}

/// A game that is built from a file.
pub trait FileGame: Game {
    /// The `kind` in its files.
    const KIND: &'static str;
    /// A working file, for `oddsmith new`. Its id and title are replaced.
    const TEMPLATE: &'static str;
    /// The file, less `$schema`, `format`, `kind`, `id`, `title` and `intentions`. The ranges and lengths in its schema
    /// are enforced.
    type File: DeserializeOwned + JsonSchema;

    /// Makes the game. It is thrown away if `faults` gets an error, so `None` is only for giving up early.
    fn build(file: Self::File, header: Header, faults: &mut Faults<'_>) -> Option<Self>;
}

type Build = fn(Value, Header, &mut Faults<'_>) -> Option<Arc<dyn AnyGame>>;

/// A [`FileGame`] with its types hidden, for a registry.
#[derive(Debug, Clone, Copy)]
pub struct Kind {
    name: &'static str,
    template: &'static str,
    schema: fn() -> Value,
    build: Build,
}

impl Kind {
    /// The kind of `G`.
    pub fn of<G: FileGame>() -> Self {
        Self {
            name: G::KIND,
            template: G::TEMPLATE,
            schema: || schemars::schema_for!(G::File).to_value(),
            build: |fields, header, faults| build::<G>(fields, header, faults).map(erase),
        }
    }

    /// Reads a file as `G` itself, for tests and benchmarks.
    pub fn load<G: FileGame>(text: &str) -> Result<G, Problems> {
        let source = Source::new("game.json", text);
        let (game, problems) = Self::of::<G>().read_with(&source, &source.parse()?, build::<G>);
        game.ok_or(problems)
    }

    /// The `kind` in its files.
    #[doc(hidden)]
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// Builds a game from `root`, the parsed text of `source`. There is none if a problem is an error.
    #[doc(hidden)]
    pub fn read(&self, source: &Source, root: &Node) -> (Option<Arc<dyn AnyGame>>, Problems) {
        self.read_with(source, root, self.build)
    }

    /// The template under another id, with its comments and layout.
    #[doc(hidden)]
    pub fn template(&self, id: &str) -> String {
        let mut text = Source::new("", self.template).text;
        for (key, value) in [("id", id.to_owned()), ("title", Identity::title_from_id(id))] {
            let root = Source::new("", &text).parse().ok();
            if let Some(span) = root.as_ref().and_then(|root| root.get(key)).map(|node| node.span) {
                text.replace_range(span.start..span.end, &Value::from(value).to_string());
            }
        }
        text
    }

    /// The JSON Schema of the whole file.
    #[doc(hidden)]
    pub fn schema(&self) -> Value {
        let mut schema = (self.schema)();
        let mut fields = json!({
            "$schema": { "type": "string" },
            "format": { "description": "The version of the file format.", "const": FORMAT },
            "kind": { "const": self.name },
            "id": { "description": "Names the game in addresses.", "type": "string" },
            "title": { "description": "The name that players see.", "type": "string" },
            "intentions": { "description": "What the design must achieve, for the lab to check." },
        });
        for (key, field) in schema["properties"].as_object().into_iter().flatten() {
            fields[key] = field.clone();
        }
        let required = schema["required"].as_array().into_iter().flatten().cloned();
        schema["required"] = required.chain(["kind".into()]).collect();
        schema["properties"] = fields;
        schema["title"] = format!("Oddsmith {} file", self.name).into();
        schema
    }

    fn read_with<T>(
        &self,
        source: &Source,
        root: &Node,
        build: fn(Value, Header, &mut Faults<'_>) -> Option<T>,
    ) -> (Option<T>, Problems) {
        let mut reader = Reader::default();
        let game = self.read_fields(source, root, &mut reader).and_then(|(fields, header)| {
            let mut faults = Faults { root, reader: &mut reader };
            let game = build(fields, header, &mut faults);
            if game.is_none() && !faults.any() {
                faults.error("", "the rules cannot use this file", "compare it with one from `oddsmith new`");
            }
            game
        });
        (game.filter(|_| reader.errors() == 0), Problems::new(source.clone(), reader.finish()))
    }

    fn read_fields(&self, source: &Source, root: &Node, reader: &mut Reader) -> Option<(Value, Header)> {
        check_format(reader, root, FORMAT)?;
        let members = reader.members(root, "a game file")?;
        let identity = Identity::read(reader, source, root);
        let own = members.iter().filter(|member| !SHARED_FIELDS.contains(&member.key.as_str()));
        let own = Node { span: root.span, data: Data::Object(own.cloned().collect()) };
        let schema = (self.schema)();
        let fields = Shape::new(&schema).read(reader, &own, &SHARED_FIELDS)?;
        let identity = identity?;

        let mut whole = json!({ "kind": self.name });
        // Not the intentions: editing them changes no rule.
        if let Some(title) = root.get("title") {
            whole["title"] = title.to_json();
        }
        for (key, value) in fields.as_object().into_iter().flatten() {
            whole[key] = value.clone();
        }
        let definition = identity.definition(FORMAT, whole);
        let mut info = GameInfo::new(self.name, &identity.id);
        info.title = identity.title;
        Some((fields, Header { info, definition }))
    }
}

fn build<G: FileGame>(fields: Value, header: Header, faults: &mut Faults<'_>) -> Option<G> {
    match serde_json::from_value(fields) {
        Ok(file) => G::build(file, header, faults),
        Err(error) => {
            let fix = "compare the file with one from `oddsmith new`";
            faults.reader.report(Problem::error(None, error.to_string(), fix));
            None
        }
    }
}
