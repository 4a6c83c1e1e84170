//! A theme that has been checked and completed.

use sha2::{Digest, Sha256};

use crate::draw::Fonts;
use crate::folder::{IMAGES, folded};
use crate::spec::{Findings, Font, MAX_MEMBERS, Spec, Symbol};
use crate::{Folder, PackError, Packages, Problem, Role, Subject, generated, packages, sound};

/// Raise it when the same folder would pack differently, so that caches let go of what they hold.
const PACKER_REVISION: u32 = 3;
const MAX_BACKGROUNDS: usize = 16;

/// A theme with everything that its game needs, ready to be drawn.
pub struct Theme {
    pub(crate) subject: Subject,
    pub(crate) folder: Folder,
    pub(crate) spec: Spec,
    /// In the subject's order. Only a blank has no image.
    pub(crate) symbols: Vec<(String, Symbol)>,
    pub(crate) fonts: Fonts,
    pub(crate) notices: String,
    warnings: Vec<Problem>,
}

impl Theme {
    /// Checks everything that can be checked without drawing, and reports every mistake at once.
    pub fn open(mut folder: Folder, mut subject: Subject, packages: &Packages) -> Result<Self, PackError> {
        let mut references = packages::references(&folder);
        references.extend(generated::references(&subject));
        packages.supply(&mut folder, references);
        generated::add_defaults(&mut folder);

        let mut findings = Findings::default();
        let mut spec = Spec::read(&folder, &mut findings);
        if subject.symbols.is_empty() {
            subject.symbols = spec.symbols.keys().map(|name| (name.clone(), Role::Paying)).collect();
        }
        for (kind, count, most) in [
            ("symbols", subject.symbols.len().max(spec.symbols.len()), MAX_MEMBERS),
            ("particles", spec.particles.len(), MAX_MEMBERS),
            ("props", spec.props.len(), MAX_MEMBERS),
            ("cues", spec.cues.len(), MAX_MEMBERS),
            ("backgrounds", spec.backgrounds.len(), MAX_BACKGROUNDS),
        ] {
            if count > most {
                findings
                    .errors
                    .push(folder.problem(kind, format!("a theme has at most {most}. Remove some.")));
            }
        }
        let fonts = load_fonts(&mut spec, &folder, &mut findings);
        sound::check(&spec, &folder, &mut findings);
        PackError::check(std::mem::take(&mut findings.errors))?;

        let mut symbols = match_symbols(&spec, &subject, &folder, &mut findings);
        generated::add_symbols(&mut symbols, &subject, &fonts, &mut folder);
        spec.logo.get_or_insert_with(|| generated::add_logo(&subject, &fonts, &mut folder));
        let notices = packages.notices(&folder);
        Ok(Self { subject, folder, spec, symbols, fonts, notices, warnings: findings.warnings })
    }

    /// What is probably a mistake, though the theme works.
    pub fn warnings(&self) -> &[Problem] {
        &self.warnings
    }

    /// The symbols that have no art of their own and are no blanks.
    pub fn generated_symbols(&self) -> Vec<&str> {
        let is_generated = |art: &Symbol| art.image.as_ref().is_some_and(|path| path.starts_with("builtin:"));
        self.symbols.iter().filter(|(_, art)| is_generated(art)).map(|(name, _)| name.as_str()).collect()
    }

    /// A hash of all that [`Theme::pack`] depends on.
    pub(crate) fn fingerprint(&self) -> String {
        let mut hash = Sha256::new();
        let version = env!("CARGO_PKG_VERSION");
        hash.update(format!("{version} {PACKER_REVISION} {:?} {:?}", self.subject, self.notices));
        for (path, bytes) in &self.folder.files {
            hash.update(format!("{path:?} {}", bytes.len()));
            hash.update(bytes);
        }
        hex::encode(hash.finalize())
    }
}

/// Each role gets the built-in Latin and Arabic faces where the theme brings none.
fn load_fonts(spec: &mut Spec, folder: &Folder, findings: &mut Findings) -> Fonts {
    for role in ["display", "body"] {
        for (family, file, script) in generated::FONTS {
            if !spec.fonts.iter().any(|font| font.role == role && font.script.as_deref() == script) {
                spec.fonts.push(Font {
                    role,
                    family: family.into(),
                    file: file.into(),
                    script: script.map(Into::into),
                });
            }
        }
    }
    spec.fonts.sort_by_key(|font| font.script.is_some());
    let mut fonts = Fonts::default();
    for Font { role, family, file, .. } in &spec.fonts {
        let message = match folder.get(file).map(|bytes| fonts.add(family, role, bytes)) {
            Some(Some(())) => continue,
            Some(None) => "it is not a WOFF2, WOFF, TrueType or OpenType font. Name another file.",
            None => {
                "this build has no default fonts. Build with the `web` feature, or install this package near the theme."
            }
        };
        findings.errors.push(folder.problem(file, message));
    }
    fonts
}

/// Finds each of the game's symbols in the theme. Case counts only to break a tie.
fn match_symbols(
    spec: &Spec,
    subject: &Subject,
    folder: &Folder,
    findings: &mut Findings,
) -> Vec<(String, Symbol)> {
    let names = || subject.symbols.iter().map(|(name, _)| name.as_str());
    let same = |a: &str, b: &str| folded(a) == folded(b);
    for unused in spec.symbols.keys().filter(|key| !names().any(|name| same(name, key))) {
        let near = oddsmith_gamefile::nearest(unused, names());
        let fix = near.map_or("Rename or remove it.".into(), |near| format!("Did you mean {near:?}?"));
        findings
            .warnings
            .push(folder.problem("symbols", format!("the game has no symbol {unused:?}. {fix}")));
    }
    let art = |name: &str| {
        let unclaimed = |key: &str| same(name, key) && !names().any(|other| other == key);
        spec.symbols
            .get(name)
            .or_else(|| spec.symbols.iter().find(|(key, _)| unclaimed(key)).map(|(_, art)| art))
    };
    let complete = |(name, role): &(String, Role)| {
        let mut symbol = art(name).cloned().unwrap_or_default();
        // Pictures are often dropped straight into the theme's folder.
        let loose = || folder.named(name, IMAGES).into_iter().next();
        symbol.image = symbol.image.or_else(loose);
        if symbol.blank.unwrap_or(*role == Role::Idle && generated::names_a_gap(name)) {
            symbol = Symbol { label: symbol.label, blank: Some(true), ..Symbol::default() };
        }
        (name.clone(), symbol)
    };
    subject.symbols.iter().map(complete).collect()
}
