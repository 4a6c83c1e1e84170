//! Draws a theme's pictures, and gathers them into a manifest.

mod lobby;
mod sprites;

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

use resvg::tiny_skia::Pixmap;

use crate::atlas::{self, Group, Sprite};
use crate::draw::{Easel, Fit, Fonts, pixels};
use crate::folder::extension;
use crate::manifest::*;
use crate::packed::Output;
use crate::{Folder, PackError, Packed, Problem, Theme, sound};

/// The side of a cell, in design pixels.
const CELL: u32 = 160;
/// SVG is drawn by recursion.
const STACK_BYTES: usize = 32 << 20;

/// A picture's two encodings and its size.
struct Encoded(Vec<u8>, Vec<u8>, u32, u32);

struct Painter<'a> {
    theme: &'a Theme,
    easel: Easel<'a>,
    sprites: Vec<Sprite>,
    output: Output,
    problems: Vec<Problem>,
}

impl Theme {
    /// Draws the theme, on all cores. The same theme gives the same files.
    pub fn pack(&self) -> Result<Packed, PackError> {
        pack(self)
    }
}

/// Draws one picture, small and with no fonts, at rest and in motion. For tests and the fuzzer.
pub fn try_picture(folder: &Folder, path: &str) -> Result<(), PackError> {
    let easel = Easel { folder, fonts: &Fonts::default(), colors: &BTreeMap::new(), frames: 0.into() };
    let draw = |path: &&str| {
        let moments = [None].into_iter().chain(easel.duration(path)?.map(|seconds| Some(seconds / 3.0)));
        moments
            .map(|seconds| easel.open(path, seconds)?.render(32, 32, Fit::Contain))
            .try_for_each(|drawn| drawn.map(drop))
    };
    Ok(on_all_cores(&[path], draw).swap_remove(0)?)
}

fn pack(theme: &Theme) -> Result<Packed, PackError> {
    let easel =
        Easel { folder: &theme.folder, fonts: &theme.fonts, colors: &theme.spec.colors, frames: 0.into() };
    let mut painter =
        Painter { theme, easel, sprites: Vec::new(), output: Output::default(), problems: Vec::new() };
    let spec = &theme.spec;
    let symbols = painter.draw(theme.symbols.iter().map(|(name, art)| (name, art)), sprites::symbol);
    let backgrounds = painter.draw(&spec.backgrounds, sprites::backdrop);
    let particles = painter.draw(&spec.particles, sprites::particle);
    let props = painter.draw(&spec.props, sprites::prop);
    let panels = painter.draw(&spec.panels, sprites::panel);
    let logo = "logo".to_string();
    painter.draw(spec.logo.iter().map(|path| (&logo, path)), sprites::logo);
    PackError::check(std::mem::take(&mut painter.problems))?;

    let symbols = symbols.into_iter().map(|(name, (art, encoded))| {
        let picture = encoded.store(&mut painter.output, &format!("symbol-{name}"));
        (name, SymbolArt { picture, ..art })
    });
    let symbols = symbols.collect();
    let lobby = painter.lobby()?;
    let bundles = painter.bundles()?;
    let fonts = painter.fonts();
    let Painter { mut output, .. } = painter;
    let audio = sound::pack(spec, &theme.folder, &mut output);
    output.add("notices", "txt", theme.notices.clone().into_bytes());
    let panel = |name: &str| panels[name].clone();
    let manifest = ThemeManifest {
        format: MANIFEST_FORMAT,
        game: theme.subject.id.clone(),
        colors: colors(theme),
        fonts,
        symbol_size: CELL,
        symbols,
        backgrounds,
        logo,
        panels: Panels {
            frame: panel("frame"),
            reel: panel("reel"),
            anticipation: panel("anticipation"),
            banner: panel("banner"),
        },
        particles,
        props,
        lobby,
        bundles,
        audio,
        messages: spec.messages.clone(),
        files: output.entries(),
    };
    Ok(Packed { manifest, output })
}

fn colors(theme: &Theme) -> ThemeColors {
    let token = |name: &str| theme.spec.colors[name].clone();
    ThemeColors {
        background: token("background"),
        surface: token("surface"),
        text: token("text"),
        muted: token("muted"),
        accent: token("accent"),
        accent_text: token("accentText"),
        action: token("action"),
        action_text: token("actionText"),
        win: token("win"),
        outline: token("outline"),
        danger: token("danger"),
        lines: theme.spec.line_colors.clone(),
    }
}

/// Draws one named thing: adds its sprites, and gives its entry of the manifest.
type Draw<T, R> = fn(&Easel, &str, &T, &mut Vec<Sprite>) -> Result<R, Problem>;

impl<'a> Painter<'a> {
    fn draw<'i, T: Sync + 'i, R: Send>(
        &mut self,
        items: impl IntoIterator<Item = (&'i String, &'i T)>,
        draw: Draw<T, R>,
    ) -> BTreeMap<String, R> {
        let items: Vec<_> = items.into_iter().collect();
        let results = on_all_cores(&items, |&(name, item)| {
            let mut sprites = Vec::new();
            Ok((draw(&self.easel, name, item, &mut sprites)?, sprites))
        });
        let mut entries = BTreeMap::new();
        for ((name, _), result) in items.into_iter().zip(results) {
            match result {
                Ok((entry, sprites)) => {
                    entries.insert(name.clone(), entry);
                    self.sprites.extend(sprites);
                }
                Err(problem) => self.problems.push(problem),
            }
        }
        entries
    }

    fn lobby(&mut self) -> Result<Picture, Problem> {
        let draw = |_: &()| Encoded::new(&lobby::draw(self.theme, &self.easel, &self.sprites)?, 84.0);
        Ok(on_all_cores(&[()], draw).swap_remove(0)?.store(&mut self.output, "lobby"))
    }

    fn bundles(&mut self) -> Result<BTreeMap<String, Vec<Atlas>>, Problem> {
        let mut groups: BTreeMap<(&str, &str), (&Group, Vec<&Sprite>)> = BTreeMap::new();
        for sprite in &self.sprites {
            let group = &sprite.group;
            groups.entry((&group.bundle, group.name)).or_insert((group, Vec::new())).1.push(sprite);
        }
        let lay_out =
            |(group, sprites)| atlas::lay_out(group, sprites).into_iter().map(move |sheet| (group, sheet));
        let sheets: Vec<_> = groups.into_values().flat_map(lay_out).collect();
        let encoded = on_all_cores(&sheets, |(group, sheet)| {
            group
                .scales
                .iter()
                .map(|&scale| Encoded::new(&sheet.draw(scale), group.quality))
                .collect::<Result<Vec<_>, _>>()
        });

        let mut bundles: BTreeMap<String, Vec<Atlas>> = [("animations".into(), Vec::new())].into();
        for ((group, sheet), encoded) in sheets.iter().zip(encoded) {
            let variant = |(&scale, encoded): (&f64, Encoded)| AtlasVariant {
                scale,
                picture: encoded
                    .store(&mut self.output, &format!("{}-{}-{scale}x", group.bundle, group.name)),
                frames: sheet.frames(scale).collect(),
            };
            let variants = group.scales.iter().zip(encoded?).map(variant).collect();
            bundles.entry(group.bundle.clone()).or_default().push(Atlas { variants });
        }
        Ok(bundles)
    }

    fn fonts(&mut self) -> ThemeFonts {
        let Theme { spec, folder, .. } = self.theme;
        let families = |role: &str| {
            let own = spec.fonts.iter().filter(|font| font.role == role).map(|font| font.family.clone());
            own.chain(["sans-serif".into()]).collect()
        };
        let mut faces = Vec::new();
        for font in &spec.fonts {
            let file = self.output.add(
                &font.family,
                &extension(&font.file),
                folder.get(&font.file).unwrap_or_default().into(),
            );
            let face = FontFile { family: font.family.clone(), file, script: font.script.clone() };
            if !faces.contains(&face) {
                faces.push(face);
            }
        }
        ThemeFonts { display: families("display"), body: families("body"), faces }
    }
}

impl Encoded {
    fn new(pixmap: &Pixmap, quality: f32) -> Result<Self, Problem> {
        let failed = |why| Problem::new("the theme", format!("a picture could not be encoded: {why}"));
        let (webp, png) = pixels::encode(pixmap, quality).map_err(failed)?;
        Ok(Self(webp, png, pixmap.width(), pixmap.height()))
    }

    fn store(self, output: &mut Output, label: &str) -> Picture {
        let Self(webp, png, width, height) = self;
        Picture { webp: output.add(label, "webp", webp), png: output.add(label, "png", png), width, height }
    }
}

/// Maps in order. A panic in a drawing library becomes a problem.
fn on_all_cores<T: Sync, R: Send>(
    items: &[T],
    work: impl Fn(&T) -> Result<R, Problem> + Sync,
) -> Vec<Result<R, Problem>> {
    let next = AtomicUsize::new(0);
    let worker = || {
        let taken = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
        taken.map_while(|index| Some((index, work(items.get(index)?)))).collect::<Vec<_>>()
    };
    let workers = thread::available_parallelism().map_or(1, usize::from).min(items.len());
    let mut done: BTreeMap<usize, Result<R, Problem>> = thread::scope(|scope| {
        let spawn = |_| thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, worker).ok();
        let handles: Vec<_> = (0..workers).filter_map(spawn).collect();
        handles.into_iter().flat_map(|handle| handle.join().unwrap_or_default()).collect()
    });
    let lost = || {
        Err(Problem::new(
            "the theme",
            "the renderer failed on a picture. Export the SVGs that changed as PNG.",
        ))
    };
    (0..items.len()).map(|index| done.remove(&index).unwrap_or_else(lost)).collect()
}
