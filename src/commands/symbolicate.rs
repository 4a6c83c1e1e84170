//! `oddsmith symbolicate`: turns the minified stacks of crash reports back into source positions.

use std::collections::{BTreeMap, BTreeSet};
use std::io::Read;
use std::path::{Path, PathBuf};

use miette::{IntoDiagnostic, WrapErr, miette};
use oddsmith_report::text::counted;
use serde_json::Value;
use sourcemap::SourceMap;

use crate::{embedded, output};

const MAX_INPUT_BYTES: u64 = 256 << 20;

#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:\n  oddsmith symbolicate crashes.jsonl\n  \
                        oddsmith symbolicate crash.json --maps web/dist/maps --json")]
pub struct Args {
    /// A JSON object, a list of them or JSON Lines, each with a "stack" [default: standard input]
    file: Option<PathBuf>,
    /// A folder of source maps, for a build other than the one in this program; may be repeated
    #[arg(long, value_name = "DIR")]
    maps: Vec<PathBuf>,
    /// Print one JSON object, with each stack replaced and the original kept as "minifiedStack"
    #[arg(long)]
    json: bool,
}

/// One line of a stack: `at f (URL:1:2)` or `at URL:1:2` from Chrome, `f@URL:1:2` from Firefox and Safari.
struct Frame<'a> {
    function: &'a str,
    script: &'a str,
    line: u32,
    column: u32,
}

impl<'a> Frame<'a> {
    fn parse(text: &'a str) -> Option<Self> {
        let text = text.trim();
        let (function, place) = match text.strip_prefix("at ") {
            Some(rest) => rest.strip_suffix(')').and_then(|rest| rest.split_once(" (")).unwrap_or(("", rest)),
            None => {
                text.split_once('@').filter(|(function, _)| !function.contains("://")).unwrap_or(("", text))
            }
        };
        let (rest, column) = place.rsplit_once(':')?;
        let (url, line) = rest.rsplit_once(':')?;
        // Only the last part of the path is used, so a report cannot name a file outside the maps' folders.
        let script = url.split(['?', '#']).next()?.rsplit(['/', '\\', ':']).next()?;
        let is_script = script.ends_with(".js") || script.ends_with(".mjs");
        is_script.then_some(Self { function, script, line: line.parse().ok()?, column: column.parse().ok()? })
    }
}

struct Maps {
    folders: Vec<PathBuf>,
    by_script: BTreeMap<String, Option<SourceMap>>,
    /// For each script that has a map, the lines and columns that it does not cover.
    outside: BTreeMap<String, BTreeSet<(u32, u32)>>,
}

impl Maps {
    fn load(&self, script: &str) -> miette::Result<Option<SourceMap>> {
        let name = format!("{script}.map");
        let mut paths =
            self.folders.iter().flat_map(|folder| [folder.join(&name), folder.join("maps").join(&name)]);
        let bytes = match paths.find(|path| path.is_file()) {
            Some(path) => Some(std::fs::read(path).into_diagnostic()?),
            None => embedded::source_maps()
                .iter()
                .find(|(built, _)| *built == name)
                .map(|(_, bytes)| bytes.to_vec()),
        };
        bytes.map(|bytes| SourceMap::from_slice(&bytes).into_diagnostic()).transpose()
    }

    /// The frame in the source's terms, if a map covers it.
    fn locate(&mut self, frame: &Frame) -> miette::Result<Option<String>> {
        if !self.by_script.contains_key(frame.script) {
            let map =
                self.load(frame.script).wrap_err_with(|| format!("cannot read {}.map", frame.script))?;
            self.by_script.insert(frame.script.to_owned(), map);
        }
        let Some(map) = &self.by_script[frame.script] else { return Ok(None) };
        // Browsers count from 1, and maps from 0.
        let (line, column) = (frame.line.checked_sub(1), frame.column.saturating_sub(1));
        let token = line.and_then(|line| map.lookup_token(line, column));
        let located = token.filter(|token| Some(token.get_dst_line()) == line).and_then(|token| {
            let source = token.get_source()?.trim_start_matches("../");
            let [line, column] = [token.get_src_line(), token.get_src_col()].map(|at| u64::from(at) + 1);
            let place = format!("{source}:{line}:{column}");
            let call =
                if frame.function.is_empty() { place } else { format!("{} ({place})", frame.function) };
            let code = token.get_source_view().and_then(|view| view.get_line(token.get_src_line()));
            let code: String = code.unwrap_or_default().trim().chars().take(100).collect();
            Some(format!("    at {call}\n        {code}").trim_end().to_owned())
        });
        if located.is_none() {
            self.outside.entry(frame.script.to_owned()).or_default().insert((frame.line, frame.column));
        }
        Ok(located)
    }

    fn rewrite(&mut self, stack: &str) -> miette::Result<String> {
        let mut lines = Vec::new();
        for line in stack.lines() {
            let located = Frame::parse(line).map(|frame| self.locate(&frame)).transpose()?.flatten();
            lines.push(located.unwrap_or_else(|| line.to_owned()));
        }
        Ok(lines.join("\n"))
    }
}

/// Every object with a stack, however an export has wrapped it.
fn collect_reports(value: Value, reports: &mut Vec<Value>) {
    match value {
        Value::Object(_) if value["stack"].is_string() => reports.push(value),
        Value::Object(members) => members.into_iter().for_each(|(_, inner)| collect_reports(inner, reports)),
        Value::Array(items) => items.into_iter().for_each(|inner| collect_reports(inner, reports)),
        _ => {}
    }
}

fn read_reports(file: Option<&Path>) -> miette::Result<Vec<Value>> {
    let name = file.map_or("standard input".into(), |path| path.display().to_string());
    let mut bytes = Vec::new();
    match file {
        Some(path) => {
            std::fs::File::open(path).and_then(|file| file.take(MAX_INPUT_BYTES).read_to_end(&mut bytes))
        }
        None => std::io::stdin().take(MAX_INPUT_BYTES).read_to_end(&mut bytes),
    }
    .map_err(|error| miette!("cannot read {name}: {error}"))?;
    if bytes.len() as u64 == MAX_INPUT_BYTES {
        return Err(miette!(
            help = "split it into smaller files",
            "{name} is larger than the limit of 256 MiB"
        ));
    }
    let text = oddsmith_gamefile::decode_text(&bytes)
        .map_err(|_| miette!(help = "save it as UTF-8", "{name} is not UTF-8 or UTF-16 text"))?;
    let help = "give a JSON object, a list of them or JSON Lines, each with a \"stack\" string";
    let mut reports = Vec::new();
    for value in serde_json::Deserializer::from_str(&text).into_iter() {
        collect_reports(
            value.map_err(|error| miette!(help = help, "{name} is not JSON: {error}"))?,
            &mut reports,
        );
    }
    if reports.is_empty() { Err(miette!(help = help, "{name} holds no crash report")) } else { Ok(reports) }
}

pub fn run(args: Args) -> miette::Result<()> {
    if let Some(folder) = args.maps.iter().find(|folder| !folder.is_dir()) {
        return Err(miette!(
            help = "name the folder that holds the .js.map files",
            "{} is not a folder",
            folder.display()
        ));
    }
    let mut reports = read_reports(args.file.as_deref().filter(|path| path.as_os_str() != "-"))?;
    let mut maps = Maps { folders: args.maps, by_script: BTreeMap::new(), outside: BTreeMap::new() };
    let mut text = String::new();
    for (number, report) in (1..).zip(&mut reports) {
        let stack = maps.rewrite(report["stack"].as_str().unwrap_or_default())?;
        text +=
            &format!("Report {number}: {}\n{stack}\n\n", report["message"].as_str().unwrap_or("no message"));
        report["minifiedStack"] = std::mem::replace(&mut report["stack"], stack.into());
    }
    let unmapped: BTreeSet<_> =
        maps.by_script.iter().filter(|(_, map)| map.is_none()).map(|(name, _)| name).collect();
    for script in unmapped {
        output::note(format_args!(
            "warning: no source map for {script:?}; give that build's maps with --maps DIR"
        ));
    }
    for (script, places) in &maps.outside {
        let Some((line, column)) = places.first() else { continue };
        let more = match places.len() - 1 {
            0 => String::new(),
            more => format!(" and {}", counted(more, "other position")),
        };
        output::note(format_args!(
            "warning: the source map for {script:?} has no source for {line}:{column}{more}; \
             check that it is from the build that crashed"
        ));
    }
    if args.json {
        output::print_json(&serde_json::json!({ "reports": reports }))
    } else {
        output::print(text.trim_end())
    }
}
