//! What a theme asks for: the built-in defaults, then the files that are named by convention, then `theme.json`.

mod conventions;
mod look;
mod messages;
mod music;
mod notes;

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use oddsmith_gamefile::{self as gamefile, Data, Node, Object, Reader, Severity, Source};

use crate::folder::folded;
use crate::manifest::{Instrument, Score};
use crate::{Folder, Problem};

/// The newest version of `theme.json`.
const FORMAT: u64 = 1;
const DEFAULTS: &str = "builtin:/theme.json";
pub(crate) const MAX_MEMBERS: usize = 256;
pub(crate) const MAX_FRAMES: u32 = 64;
const FIELDS: &[&str] = &[
    "$schema",
    "format",
    "colors",
    "fonts",
    "symbols",
    "backgrounds",
    "logo",
    "lobby",
    "panels",
    "particles",
    "props",
    "cues",
    "instruments",
    "scores",
    "messages",
];

/// Every path is a key of the theme's [`Folder`].
#[derive(Debug, Default)]
pub(crate) struct Spec {
    pub colors: BTreeMap<String, String>,
    pub line_colors: Vec<String>,
    pub fonts: Vec<Font>,
    pub symbols: BTreeMap<String, Symbol>,
    pub backgrounds: BTreeMap<String, Background>,
    pub logo: Option<String>,
    pub lobby: Option<String>,
    pub panels: BTreeMap<String, Panel>,
    pub particles: BTreeMap<String, Clip>,
    pub props: BTreeMap<String, String>,
    pub cues: BTreeMap<String, Cue>,
    pub instruments: BTreeMap<String, Instrument>,
    pub scores: BTreeMap<String, Score>,
    pub messages: BTreeMap<String, BTreeMap<String, String>>,
}

#[derive(Debug)]
pub(crate) struct Font {
    pub role: &'static str,
    pub family: String,
    pub file: String,
    pub script: Option<String>,
}

#[derive(Debug, Default, Clone)]
pub(crate) struct Symbol {
    pub image: Option<String>,
    pub label: Option<String>,
    pub glow: Option<String>,
    pub blank: Option<bool>,
    pub win: Option<Clip>,
}

/// A still, a sprite sheet or an animated SVG.
#[derive(Debug, Default, Clone)]
pub(crate) struct Clip {
    pub image: String,
    pub columns: Option<u32>,
    pub frames: Option<u32>,
    pub fps: Option<u32>,
}

/// At least one is set.
#[derive(Debug, Default)]
pub(crate) struct Background {
    pub landscape: Option<String>,
    pub portrait: Option<String>,
}

/// Lengths are in the image's own pixels.
#[derive(Debug)]
pub(crate) struct Panel {
    pub image: String,
    pub corner: Option<f64>,
    pub outset: Option<f64>,
    /// The image's pixels to a design pixel.
    pub scale: f64,
}

#[derive(Debug, PartialEq)]
pub(crate) enum Cue {
    Silent,
    Score(String),
    /// A path, which may hold `%{index}`.
    Recording(String),
}

/// What was found while reading a theme.
#[derive(Default)]
pub(crate) struct Findings {
    pub errors: Vec<Problem>,
    pub warnings: Vec<Problem>,
}

impl Spec {
    pub fn read(folder: &Folder, findings: &mut Findings) -> Self {
        let mut spec = Self::default();
        spec.read_file(folder, DEFAULTS, findings);
        let built_in = spec.names();
        conventions::apply(&mut spec, folder, findings);
        if let Some(path) = folder.named("theme", &["json"]).first() {
            spec.read_file(folder, path, findings);
        }
        // A theme may add names of its own, so a slip of the pen can only be suspected.
        for ((kind, known), (_, names)) in built_in.iter().zip(spec.names()) {
            for name in names.iter().filter(|name| !known.contains(name)) {
                let alike =
                    known.iter().map(String::as_str).filter(|known| known.len().abs_diff(name.len()) <= 1);
                if let Some(near) = gamefile::nearest(name, alike) {
                    let message = format!("nothing built in uses {name:?}. Did you mean {near:?}?");
                    findings.warnings.push(folder.problem(kind, message));
                }
            }
        }
        spec
    }

    fn names(&self) -> [(&'static str, Vec<String>); 4] {
        [
            ("cues", self.cues.keys().cloned().collect()),
            ("backgrounds", self.backgrounds.keys().cloned().collect()),
            ("particles", self.particles.keys().cloned().collect()),
            ("props", self.props.keys().cloned().collect()),
        ]
    }

    fn read_file(&mut self, folder: &Folder, path: &str, findings: &mut Findings) {
        let parsed = Source::from_bytes(path, folder.get(path).unwrap_or_default())
            .and_then(|source| Ok((source.parse()?, source)));
        let (source, problems) = match parsed {
            Ok((root, source)) => {
                let mut file = File { folder, path, reader: Reader::default() };
                file.theme(&root, self);
                (source, file.reader.finish())
            }
            Err(problems) => (problems.file().clone(), problems.list().to_vec()),
        };
        for gamefile::Problem { severity, span, message, fix, .. } in problems {
            let mut problem =
                folder.problem(path, if fix.is_empty() { message } else { format!("{message}; {fix}") });
            if let Some((line, column)) = span.map(|span| source.position(span.start)) {
                problem.place += &format!(":{line}:{column}");
            }
            if severity == Severity::Warning { &mut findings.warnings } else { &mut findings.errors }
                .push(problem);
        }
    }
}

/// The key that `name` means. Case counts only to break a tie.
fn key_like<T>(entries: &BTreeMap<String, T>, name: &str) -> String {
    let wanted = folded(name);
    let alike = || entries.keys().find(|key| folded(key) == wanted);
    entries.get_key_value(name).map(|(key, _)| key).or_else(alike).map_or(name, String::as_str).into()
}

/// A `theme.json` that is being read. A value that does not fit is reported, and read as absent.
struct File<'a> {
    folder: &'a Folder,
    path: &'a str,
    reader: Reader,
}

impl File<'_> {
    fn theme(&mut self, root: &Node, spec: &mut Spec) -> Option<()> {
        if let Some(node) = root.get("format")
            && self.reader.whole(node, "the format", 1..=1000)? > FORMAT
        {
            let message = format!("this theme's format is newer than {FORMAT}");
            return self.reader.error(node.span, message, "install a newer Oddsmith");
        }
        let theme = self.reader.object(root, "the theme", FIELDS)?;
        self.look(theme, spec);
        self.sound(theme, spec);
        self.messages(theme, spec);
        Some(())
    }

    /// The members of an optional object whose keys are the author's to choose.
    fn named<'n>(
        &mut self,
        parent: Object<'n>,
        key: &str,
    ) -> impl Iterator<Item = (&'n str, &'n Node)> + use<'n> {
        self.members(parent.get(key), key)
    }

    fn members<'n>(
        &mut self,
        node: Option<&'n Node>,
        key: &str,
    ) -> impl Iterator<Item = (&'n str, &'n Node)> + use<'n> {
        let members = node.and_then(|node| self.reader.members(node, key)).unwrap_or_default();
        if let Some(extra) = members.get(MAX_MEMBERS) {
            self.reader.error::<()>(
                extra.key_span,
                format!("{key} has over {MAX_MEMBERS} entries"),
                "remove some",
            );
        }
        members.iter().take(MAX_MEMBERS).map(|member| (member.key.as_str(), &member.value))
    }

    fn file(&mut self, node: &Node) -> Option<String> {
        let written = self.reader.text(node, "a file's name")?;
        self.folder
            .resolve(self.path, written.trim())
            .map_err(|why| self.reader.error::<()>(node.span, why, ""))
            .ok()
    }

    fn number(&mut self, parent: Object, key: &str, range: RangeInclusive<f64>) -> Option<f64> {
        self.decimal(parent.get(key)?, key, range)
    }

    fn decimal(&mut self, node: &Node, what: &str, range: RangeInclusive<f64>) -> Option<f64> {
        let number = if let Data::Number(written) = &node.data { written.parse().ok() } else { None };
        number.filter(|number| range.contains(number)).or_else(|| {
            let message = format!(
                "{what} must be a number from {} to {}, not {}",
                range.start(),
                range.end(),
                node.describe()
            );
            self.reader.error(node.span, message, "use a number in that range, with no quotes")
        })
    }

    fn whole(&mut self, parent: Object, key: &str, range: RangeInclusive<u64>) -> Option<u32> {
        self.reader.whole(parent.get(key)?, key, range)?.try_into().ok()
    }
}
