//! Fonts and art from npm packages: `npm:PACKAGE/PATH` for a file, `npm:PACKAGE#NAME` for an Iconify icon.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use serde::Deserialize;

use crate::Folder;
use crate::folder::{extension, read_bounded};

const MAX_PACKAGE_FILE_BYTES: u64 = 128 << 20;

/// Where `npm:` references are looked up.
#[derive(Debug, Clone, Default)]
pub struct Packages {
    built_in: &'static [(&'static str, &'static [u8])],
    folders: Vec<PathBuf>,
}

#[derive(Deserialize)]
struct IconSet {
    width: Option<f64>,
    height: Option<f64>,
    icons: BTreeMap<String, Icon>,
}

#[derive(Deserialize)]
struct Icon {
    body: String,
    left: Option<f64>,
    top: Option<f64>,
    width: Option<f64>,
    height: Option<f64>,
}

impl Packages {
    /// Files by their paths in `node_modules`. They are tried first.
    pub fn built_in(files: &'static [(&'static str, &'static [u8])]) -> Self {
        Self { built_in: files, folders: Vec::new() }
    }

    /// Also looks where Node would from this folder.
    #[must_use]
    pub fn and_installed_near(mut self, folder: &Path) -> Self {
        let folder = std::path::absolute(folder).unwrap_or_default();
        self.folders
            .extend(folder.ancestors().map(|dir| dir.join("node_modules")).filter(|dir| dir.is_dir()));
        self
    }

    fn copies<'a>(&'a self, path: &'a str) -> impl Iterator<Item = Cow<'static, [u8]>> + 'a {
        let built_in =
            self.built_in.iter().filter(move |(name, _)| *name == path).map(|(_, bytes)| (*bytes).into());
        let installed =
            self.folders.iter().map(move |folder| folder.join(path)).filter(|path| path.is_file());
        built_in.chain(
            installed.filter_map(|path| read_bounded(&path, MAX_PACKAGE_FILE_BYTES).ok()).map(Cow::from),
        )
    }

    /// Adds the files that `references` name to the folder, under those names. What is not found is left out.
    pub(crate) fn supply(&self, folder: &mut Folder, references: BTreeSet<String>) {
        let mut icons: BTreeMap<&str, Vec<&str>> = BTreeMap::new();
        for reference in references.iter().filter(|reference| !reference.contains("..")) {
            let path = reference.trim_start_matches("npm:");
            if !path.starts_with(|first: char| first == '@' || first.is_ascii_alphanumeric()) {
                continue;
            }
            if let Some((package, icon)) = path.split_once('#') {
                icons.entry(package).or_default().push(icon);
            } else if let Some(bytes) = self.copies(path).next() {
                folder.insert(reference, bytes);
            }
        }
        for (package, names) in icons {
            let path = format!("{package}/icons.json");
            for set in self.copies(&path).filter_map(|bytes| serde_json::from_slice::<IconSet>(&bytes).ok()) {
                for (name, svg) in names.iter().filter_map(|name| Some((name, set.svg(name)?))) {
                    let path = format!("npm:{package}#{name}");
                    if folder.get(&path).is_none() {
                        folder.insert(&path, svg.into_bytes());
                    }
                }
            }
        }
    }

    /// The licences of the packages that the folder draws on, and its own `NOTICE.txt`.
    pub(crate) fn notices(&self, folder: &Folder) -> String {
        let packages: BTreeSet<String> = folder.files.keys().filter_map(|path| package_of(path)).collect();
        let of_package = |package: &String| {
            let text = ["LICENSE", "LICENSE.md", "LICENSE.txt", "info.json", "package.json"]
                .iter()
                .find_map(|name| self.copies(&format!("{package}/{name}")).next());
            format!("{package}\n\n{}\n", String::from_utf8_lossy(&text.unwrap_or_default()))
        };
        let own = folder.named("NOTICE", &["txt"]).into_iter().filter_map(|path| folder.text(&path).ok());
        own.chain(packages.iter().map(of_package)).collect::<Vec<_>>().join("\n--------\n")
    }
}

impl IconSet {
    fn svg(&self, name: &str) -> Option<String> {
        let Icon { body, left, top, width, height } = self.icons.get(name)?;
        let (left, top) = (left.unwrap_or(0.0), top.unwrap_or(0.0));
        let (width, height) = (width.or(self.width).unwrap_or(16.0), height.or(self.height).unwrap_or(16.0));
        Some(format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="{left} {top} {width} {height}">{body}</svg>"#
        ))
    }
}

fn package_of(reference: &str) -> Option<String> {
    let path = reference.strip_prefix("npm:")?;
    let parts = if path.starts_with('@') { 2 } else { 1 };
    Some(path.split(['/', '#']).take(parts).collect::<Vec<_>>().join("/"))
}

/// Every `npm:` reference in the folder's JSON and SVG files.
pub(crate) fn references(folder: &Folder) -> BTreeSet<String> {
    let is_text = |path: &&String| matches!(extension(path).as_str(), "json" | "svg");
    let ends = |c: char| !c.is_ascii_alphanumeric() && !"@/#._-".contains(c);
    let mut found = BTreeSet::new();
    for text in folder.files.keys().filter(is_text).filter_map(|path| folder.text(path).ok()) {
        let paths = text.split("npm:").skip(1).filter_map(|rest| rest.split(ends).next());
        found.extend(paths.map(|path| format!("npm:{path}")));
    }
    found
}
