//! The fonts of an SVG's text. Only the theme's are used, so that every machine draws the same picture.

use resvg::usvg::{self, Font, FontData, FontFamily, FontKey, FontResolver};
use skrifa::{FontRef, MetadataProvider};

use super::svg::{document, escape};

struct Face {
    family: String,
    /// `display` or `body`.
    role: &'static str,
    data: FontData,
}

#[derive(Default)]
pub(crate) struct Fonts(Vec<Face>);

impl Fonts {
    /// Adds a WOFF2, WOFF, TrueType or OpenType file, unless it is none of them.
    pub fn add(&mut self, family: &str, role: &'static str, bytes: &[u8]) -> Option<()> {
        let bytes = match bytes {
            [b'w', b'O', b'F', b'2', ..] => wuff::decompress_woff2(bytes).ok()?,
            [b'w', b'O', b'F', b'F', ..] => wuff::decompress_woff1(bytes).ok()?,
            _ => bytes.to_vec(),
        };
        FontRef::new(&bytes).ok().filter(|font| font.charmap().has_map())?;
        self.0.push(Face { family: family.into(), role, data: FontData::new(bytes, 0) });
        Some(())
    }

    pub fn can_write(&self, c: char) -> bool {
        self.0.iter().any(|face| face.has(c))
    }

    /// The width of a text at a font size of 1.
    pub fn width(&self, text: &str, role: &str) -> f32 {
        let body = format!(r#"<text font-family="{role}" font-size="100">{}</text>"#, escape(text));
        let resolvers = usvg::Resolvers { font: self, ..usvg::Resolvers::default() };
        let tree = usvg::Tree::from_str(&document(1, 1, &body), &usvg::Options::default(), &resolvers);
        tree.map_or(0.0, |tree| tree.root().abs_bounding_box().map_or(0.0, |rect| rect.width() / 100.0))
    }

    fn first(&self, test: impl Fn(FontKey, &Face) -> bool) -> Option<FontKey> {
        (0..).map(FontKey).zip(&self.0).find(|(key, face)| test(*key, face)).map(|(key, _)| key)
    }
}

impl Face {
    fn has(&self, c: char) -> bool {
        FontRef::new(self.data.as_bytes()).is_ok_and(|font| font.charmap().map(c).is_some())
    }
}

impl FontResolver for Fonts {
    fn select_font(&self, font: &Font) -> Option<FontKey> {
        let named = |family: &FontFamily| match family {
            FontFamily::Named(name) => {
                self.first(|_, face| face.role == name || face.family.eq_ignore_ascii_case(name))
            }
            _ => None,
        };
        font.families().iter().find_map(named).or_else(|| self.first(|_, face| face.role == "body"))
    }

    fn select_fallback(&self, c: char, _: &Font, used: &[FontKey]) -> Option<FontKey> {
        self.first(|key, face| !used.contains(&key) && face.has(c))
    }

    fn load(&self, key: FontKey) -> Option<FontData> {
        self.0.get(key.0 as usize).map(|face| face.data.clone())
    }
}
