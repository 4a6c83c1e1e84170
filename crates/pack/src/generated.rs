//! What a game is given where its theme has nothing.

use crate::draw::{Fonts, escape};
use crate::spec::Symbol;
use crate::{Folder, Role, Subject};

/// Family, file and script.
pub(crate) const FONTS: [(&str, &str, Option<&str>); 2] = [
    ("Lilita One", "npm:@fontsource/lilita-one/files/lilita-one-latin-400-normal.woff2", None),
    ("Lalezar", "npm:@fontsource/lalezar/files/lalezar-arabic-400-normal.woff2", Some("Arab")),
];

macro_rules! files {
    ($($name:literal)*) => {
        [$((concat!("builtin:/", $name), include_str!(concat!("../defaults/", $name)))),*]
    };
}

/// Symbols' usual names, and the icons that the icon set knows by others.
const ICON_NAMES: &str = "apple=red-apple beer=beer-mug bolt=high-voltage book=open-book cheese=cheese-wedge \
    cherry=cherries chicken=poultry-leg clover=four-leaf-clover diamond=gem-stone dog=dog-face eggs=egg gem=gem-stone \
    gift=wrapped-gift grape=grapes heart=heart-suit horse=horse-face melon=watermelon moon=crescent-moon \
    orange=tangerine planet=ringed-planet shell=spiral-shell steak=cut-of-meat tiger=tiger-face";

/// Neighbours differ in hue, as do the symbols that get the same one of [`GEMS`].
const HUES: [u32; 11] = [350, 88, 205, 280, 14, 135, 228, 318, 32, 178, 255];
/// A gem's corners and its turn in degrees, so that colour is not the only difference.
const GEMS: [(u32, f32); 6] = [(6, 0.0), (4, 0.0), (8, 22.5), (5, 0.0), (4, 45.0), (12, 15.0)];

pub(crate) fn add_defaults(folder: &mut Folder) {
    let files = files!("theme.json" "parts.svg" "background.svg" "feature.svg" "frame.svg" "reel.svg"
        "anticipation.svg" "banner.svg" "coin.svg" "spark.svg" "ambient.svg" "pick.svg" "picked.svg" "ball.svg"
        "lock.svg" "pointer.svg" "hub.svg" "held.svg" "tile.svg");
    for (path, text) in files {
        folder.insert(path, text.as_bytes());
    }
}

pub(crate) fn references(subject: &Subject) -> impl Iterator<Item = String> {
    let fonts = FONTS.map(|(_, file, _)| file.to_string());
    subject.symbols.iter().map(|(name, _)| icon(name)).chain(fonts)
}

fn icon(name: &str) -> String {
    let slug = name.to_lowercase().replace(|c: char| !c.is_ascii_alphanumeric(), "-");
    let known = ICON_NAMES.split(' ').find_map(|pair| pair.strip_prefix(&slug)?.strip_prefix('='));
    format!("npm:@iconify-json/noto#{}", known.unwrap_or(&slug))
}

pub(crate) fn names_a_gap(name: &str) -> bool {
    let letters: String = name.chars().filter(|c| c.is_alphabetic()).flat_map(char::to_lowercase).collect();
    name.chars().all(|c| c.is_ascii_punctuation() || c.is_whitespace() || "–—·".contains(c))
        || ["blank", "bl", "blk", "empty", "none", "nothing", "space", "gap"].contains(&letters.as_str())
}

/// Gives an image to every symbol that has none and is no blank.
pub(crate) fn add_symbols(
    symbols: &mut [(String, Symbol)],
    subject: &Subject,
    fonts: &Fonts,
    folder: &mut Folder,
) {
    for (index, ((name, symbol), (_, role))) in symbols.iter_mut().zip(&subject.symbols).enumerate() {
        if symbol.image.is_none() && symbol.blank != Some(true) {
            let icon = Some(icon(name)).filter(|icon| folder.get(icon).is_some());
            let text = writable(name, fonts).unwrap_or_else(|| format!("#{}", index + 1));
            let body = Badge { fonts, index, text: &text, icon }.draw(*role);
            symbol.image = Some(add_svg(folder, &format!("symbol-{index}"), 160.0, 160.0, &body));
        }
    }
}

pub(crate) fn add_logo(subject: &Subject, fonts: &Fonts, folder: &mut Folder) -> String {
    let title = writable(&subject.title, fonts).or_else(|| writable(&subject.id, fonts)).unwrap_or_default();
    let width = (fonts.width(&title, "display") * 96.0).clamp(200.0, 700.0);
    let text = lettering(fonts, &title, (width / 2.0 + 30.0, 62.0), (width, 96.0), "url(#gold)");
    add_svg(folder, "logo", width + 60.0, 130.0, &text)
}

fn add_svg(folder: &mut Folder, name: &str, width: f32, height: f32, body: &str) -> String {
    let path = format!("builtin:/{name}.svg");
    let start = format!(r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}">"#);
    folder.insert(&path, format!(r##"{start}<use href="parts.svg#parts"/>{body}</svg>"##).into_bytes());
    path
}

/// The text in capitals, unless the fonts lack some of it.
fn writable(text: &str, fonts: &Fonts) -> Option<String> {
    let words: Vec<&str> =
        text.split(|c: char| c == '_' || c.is_whitespace()).filter(|word| !word.is_empty()).collect();
    let text: String = words.join(" ").to_uppercase().chars().take(48).collect();
    (!text.is_empty() && text.chars().all(|c| fonts.can_write(c))).then_some(text)
}

/// Outlined text around a centre, as large as fits a width and a font size.
fn lettering(fonts: &Fonts, text: &str, (x, y): (f32, f32), (width, size): (f32, f32), fill: &str) -> String {
    let size = size.min(width / fonts.width(text, "display").max(0.1));
    let (y, edge, text) = (y + size * 0.35, (size * 0.16).min(12.0), escape(text));
    format!(
        r#"<g font-family="display" font-size="{size}" text-anchor="middle" stroke-linejoin="round" stroke-width="{edge}">
        <text x="{x}" y="{}" stroke="var(--outline)" fill="var(--outline)">{text}</text>
        <text x="{x}" y="{y}" stroke="var(--outline)" fill="{fill}" paint-order="stroke">{text}</text></g>"#,
        y + edge / 3.0
    )
}

struct Badge<'a> {
    fonts: &'a Fonts,
    index: usize,
    text: &'a str,
    icon: Option<String>,
}

impl Badge<'_> {
    fn draw(&self, role: Role) -> String {
        let is_rank = matches!(self.text, "A" | "K" | "Q" | "J" | "T")
            || self.text.parse::<u8>().is_ok_and(|n| n < 100);
        match role {
            Role::Wild => self.marked("wild", "WILD"),
            Role::Scatter => {
                self.marked("scatter", if self.text.contains("BONUS") { "BONUS" } else { "SCATTER" })
            }
            Role::Coin => r##"<use href="#medal"/>"##.into(),
            _ if self.text.contains("MYSTERY") => {
                let mark = lettering(self.fonts, "?", (80.0, 76.0), (100.0, 112.0), "url(#gold)");
                format!(r##"<use href="#scatter"/>{mark}"##)
            }
            _ if is_rank => self.rank(self.text),
            _ if self.text == "SEVEN" => self.rank("7"),
            _ => match &self.icon {
                Some(icon) => format!(
                    r#"<image href="{icon}" x="16" y="14" width="128" height="128" filter="url(#lift)"/>"#
                ),
                None => self.gem(),
            },
        }
    }

    fn color(&self, lightness: u32) -> String {
        let hue = if matches!(self.text, "7" | "SEVEN") { 355 } else { HUES[self.index % HUES.len()] };
        format!("hsl({hue}, 88%, {lightness}%)")
    }

    /// A plate that names the role. It shows the symbol's own name too, as a game may have several wilds.
    fn marked(&self, plate: &str, mark: &str) -> String {
        let middle = match &self.icon {
            Some(icon) => {
                format!(r#"<image href="{icon}" x="34" y="16" width="92" height="92" filter="url(#lift)"/>"#)
            }
            None if self.text == mark => r##"<use href="#star" transform="translate(80 66)"/>"##.into(),
            None => self.name((80.0, 66.0), (112.0, 62.0)),
        };
        let mark = lettering(self.fonts, mark, (80.0, 124.0), (132.0, 46.0), "url(#gold)");
        format!(r##"<use href="#{plate}"/>{middle}{mark}"##)
    }

    fn rank(&self, text: &str) -> String {
        let (light, middle, dark) = (self.color(82), self.color(58), self.color(40));
        let text = lettering(self.fonts, text, (80.0, 78.0), (124.0, 140.0), "url(#own)");
        format!(
            r#"<linearGradient id="own" x2="0" y2="1"><stop offset=".2" stop-color="{light}"/>
            <stop offset=".5" stop-color="{middle}"/><stop offset=".8" stop-color="{dark}"/></linearGradient>{text}"#
        )
    }

    fn gem(&self) -> String {
        let (corners, turn) = GEMS[self.index % GEMS.len()];
        let angle = |corner: f32| (turn + corner * 360.0 / corners as f32).to_radians();
        let outer = if turn == 45.0 { 84.0 } else { 70.0 };
        let point = |corner: u32, radius: f32| {
            let (sin, cos) = angle(corner as f32).sin_cos();
            format!("{:.1},{:.1} ", 80.0 + radius * sin, 80.0 - radius * cos)
        };
        let ring = |radius: f32| (0..corners).map(|corner| point(corner, radius)).collect::<String>();
        let facet = |corner: u32| {
            let points = [(corner, outer), (corner + 1, outer), (corner + 1, 46.0), (corner, 46.0)];
            let light = 48.0 + 24.0 * (angle(corner as f32 + 0.5) + 0.6).cos();
            let points: String = points.map(|(corner, radius)| point(corner, radius)).concat();
            format!(r#"<polygon points="{points}" fill="{}"/>"#, self.color(light as u32))
        };
        let (rim, table, facets) = (ring(outer), ring(46.0), (0..corners).map(facet).collect::<String>());
        format!(
            r#"<polygon points="{rim}" stroke="url(#gold)" stroke-width="9" stroke-linejoin="round" filter="url(#lift)"/>
            {facets}<polygon points="{table}" fill="{}"/><polygon points="{table}" fill="url(#gloss)"/>{}"#,
            self.color(50),
            self.name((80.0, 80.0), (if self.text.len() > 3 { 136.0 } else { 84.0 }, 58.0)),
        )
    }

    /// The name on one line, or on two if it is long and has a space.
    fn name(&self, (x, y): (f32, f32), (width, size): (f32, f32)) -> String {
        let line = |text, y, size| lettering(self.fonts, text, (x, y), (width, size), "#fff");
        let middle =
            self.text.match_indices(' ').map(|(at, _)| at).min_by_key(|at| at.abs_diff(self.text.len() / 2));
        match middle.filter(|_| self.text.len() > 7) {
            Some(at) => line(&self.text[..at], y - 17.0, 32.0) + &line(&self.text[at + 1..], y + 17.0, 32.0),
            None => line(self.text, y, size),
        }
    }
}
