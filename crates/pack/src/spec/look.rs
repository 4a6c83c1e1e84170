//! The colours, fonts and pictures of `theme.json`.

use oddsmith_gamefile::{Data, Node, Object, quoted};

use super::{Background, Clip, File, Font, Panel, Spec, Symbol};

pub(super) const PANELS: &[&str] = &["frame", "reel", "anticipation", "banner"];
const COLORS: &[&str] = &[
    "background",
    "surface",
    "text",
    "muted",
    "accent",
    "accentText",
    "action",
    "actionText",
    "win",
    "outline",
    "danger",
    "lines",
];

impl File<'_> {
    pub(super) fn look(&mut self, theme: Object, spec: &mut Spec) {
        self.colors(theme, spec);
        self.fonts(theme, spec);
        let mut by_convention = std::mem::take(&mut spec.symbols);
        for (name, node) in self.named(theme, "symbols") {
            let mut symbol = by_convention.remove(&super::key_like(&by_convention, name)).unwrap_or_default();
            self.symbol(node, &mut symbol);
            spec.symbols.insert(name.into(), symbol);
        }
        spec.symbols.append(&mut by_convention);
        for (name, node) in self.named(theme, "backgrounds") {
            spec.backgrounds.extend(self.background(node).map(|background| (name.into(), background)));
        }
        for (key, image) in [("logo", &mut spec.logo), ("lobby", &mut spec.lobby)] {
            *image = theme.get(key).and_then(|node| self.file(node)).or(image.take());
        }
        if let Some(panels) = theme.get("panels").and_then(|node| self.reader.object(node, "panels", PANELS))
        {
            for name in PANELS {
                let panel = panels.get(name).and_then(|node| self.panel(node));
                spec.panels.extend(panel.map(|panel| (name.to_string(), panel)));
            }
        }
        for (name, node) in self.named(theme, "particles") {
            spec.particles.extend(self.clip(node).map(|clip| (name.into(), clip)));
        }
        for (name, node) in self.named(theme, "props") {
            spec.props.extend(self.file(node).map(|image| (name.into(), image)));
        }
    }

    fn colors(&mut self, theme: Object, spec: &mut Spec) -> Option<()> {
        let colors = self.reader.object(theme.get("colors")?, "colors", COLORS)?;
        for &name in COLORS.iter().filter(|&&name| name != "lines") {
            spec.colors
                .extend(colors.get(name).and_then(|node| self.color(node)).map(|color| (name.into(), color)));
        }
        let lines = self.reader.list(colors.get("lines")?, "lines", 1..=100)?;
        spec.line_colors = lines.iter().filter_map(|node| self.color(node)).collect();
        Some(())
    }

    fn color(&mut self, node: &Node) -> Option<String> {
        let written = self.reader.text(node, "a colour")?;
        let digits = written.trim().trim_start_matches('#').to_ascii_lowercase();
        match digits.len() {
            3 | 6 if digits.bytes().all(|digit| digit.is_ascii_hexdigit()) => {
                let repeats = 6 / digits.len();
                Some(format!(
                    "#{}",
                    digits.chars().flat_map(|digit| vec![digit; repeats]).collect::<String>()
                ))
            }
            _ => self.reader.error(
                node.span,
                format!("{} is not a colour", quoted(written)),
                "write it as \"#rrggbb\"",
            ),
        }
    }

    fn fonts(&mut self, theme: Object, spec: &mut Spec) -> Option<()> {
        let fonts = self.reader.object(theme.get("fonts")?, "fonts", &["display", "body"])?;
        for role in ["display", "body"] {
            let faces = match fonts.get(role) {
                Some(node @ Node { data: Data::List(_), .. }) => {
                    self.reader.list(node, role, 1..=8).unwrap_or_default()
                }
                other => other.map(std::slice::from_ref).unwrap_or_default(),
            };
            spec.fonts.extend(faces.iter().filter_map(|node| self.font(role, node)));
        }
        Some(())
    }

    fn font(&mut self, role: &'static str, node: &Node) -> Option<Font> {
        let font = self.reader.object(node, "a font", &["family", "file", "script"])?;
        let file =
            self.reader.required(font, "file", "\"fonts/name.woff2\"").and_then(|node| self.file(node));
        // Both go into style sheets.
        let is_code = |text: &str| text.len() == 4 && text.bytes().all(|byte| byte.is_ascii_alphabetic());
        let is_name =
            |text: &str| text.len() <= 64 && text.chars().all(|c| c.is_alphanumeric() || " -_".contains(c));
        let script = font
            .get("script")
            .and_then(|node| self.word(node, is_code, "use a four-letter code such as \"Arab\""));
        let family = self.reader.required(font, "family", "\"My Font\"")?;
        let family = self.word(family, is_name, "use up to 64 letters, digits, spaces and dashes")?;
        let script = script.map(|code| code[..1].to_uppercase() + &code[1..].to_lowercase());
        Some(Font { role, family, file: file?, script })
    }

    fn word(&mut self, node: &Node, fits: impl Fn(&str) -> bool, fix: &str) -> Option<String> {
        let text = self.reader.text(node, "a name")?.trim();
        if fits(text) && !text.is_empty() {
            return Some(text.into());
        }
        self.reader.error(node.span, format!("{} cannot be used here", quoted(text)), fix)
    }

    fn symbol(&mut self, node: &Node, symbol: &mut Symbol) -> Option<()> {
        if node.as_text().is_some() {
            symbol.image = self.file(node);
            return Some(());
        }
        let fields = self.reader.object(node, "a symbol", &["image", "label", "glow", "blank", "win"])?;
        let is_short = |text: &str| text.chars().count() <= 80;
        symbol.image = fields.get("image").and_then(|node| self.file(node)).or(symbol.image.take());
        symbol.label =
            fields.get("label").and_then(|node| self.word(node, is_short, "use 1 to 80 characters"));
        symbol.glow = fields.get("glow").and_then(|node| self.color(node));
        symbol.blank = fields.get("blank").and_then(|node| self.reader.flag(node, "blank"));
        symbol.win = fields.get("win").and_then(|node| self.clip(node)).or(symbol.win.take());
        Some(())
    }

    fn image_of(&mut self, fields: Object) -> Option<String> {
        let node = self.reader.required(fields, "image", "\"picture.png\"")?;
        self.file(node)
    }

    fn clip(&mut self, node: &Node) -> Option<Clip> {
        if node.as_text().is_some() {
            return Some(Clip { image: self.file(node)?, ..Clip::default() });
        }
        let fields = self.reader.object(node, "an animation", &["image", "columns", "frames", "fps"])?;
        let most = super::MAX_FRAMES.into();
        let (columns, frames) =
            (self.whole(fields, "columns", 1..=most), self.whole(fields, "frames", 1..=most));
        let fps = self.whole(fields, "fps", 1..=60);
        Some(Clip { image: self.image_of(fields)?, columns, frames, fps })
    }

    fn background(&mut self, node: &Node) -> Option<Background> {
        if node.as_text().is_some() {
            return Some(Background { landscape: Some(self.file(node)?), portrait: None });
        }
        let fields = self.reader.object(node, "a background", &["landscape", "portrait"])?;
        let portrait = fields.get("portrait").and_then(|node| self.file(node));
        let landscape = self.reader.required(fields, "landscape", "\"picture.png\"")?;
        Some(Background { landscape: Some(self.file(landscape)?), portrait })
    }

    fn panel(&mut self, node: &Node) -> Option<Panel> {
        if node.as_text().is_some() {
            return Some(Panel { image: self.file(node)?, corner: None, outset: None, scale: 1.0 });
        }
        let fields = self.reader.object(node, "a panel", &["image", "corner", "outset", "scale"])?;
        let (corner, outset) =
            (self.number(fields, "corner", 0.0..=4000.0), self.number(fields, "outset", 0.0..=4000.0));
        let scale = self.number(fields, "scale", 0.25..=16.0).unwrap_or(1.0);
        Some(Panel { image: self.image_of(fields)?, corner, outset, scale })
    }
}
