//! Lays sprites out on sheets, and writes each sheet at several resolutions.

use resvg::tiny_skia::Pixmap;

use crate::draw::pixels;

/// Every WebGL2 device takes a texture of this size.
const MAX_SHEET_PIXELS: f64 = 2048.0;
/// Keeps filtering from reaching a neighbour. Even, so that every scale starts on a whole pixel.
const GAP: u32 = 4;

/// Sprites that are loaded together, at the same resolutions.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Group {
    pub bundle: String,
    pub name: &'static str,
    /// Ascending.
    pub scales: &'static [f64],
    /// Of WebP.
    pub quality: f32,
}

impl Group {
    pub fn best_scale(&self) -> f64 {
        self.scales.last().copied().unwrap_or(1.0)
    }
}

/// One texture, drawn at its group's best scale.
pub(crate) struct Sprite {
    pub id: String,
    pub group: Group,
    /// In design pixels; even.
    pub size: (u32, u32),
    pub pixmap: Pixmap,
}

/// Sprites with their places, in design pixels.
#[derive(Default)]
pub(crate) struct Sheet<'a> {
    size: (u32, u32),
    places: Vec<(u32, u32, &'a Sprite)>,
}

pub(crate) fn scaled(length: u32, scale: f64) -> u32 {
    (f64::from(length) * scale).round() as u32
}

/// Fills shelves, tallest sprites first.
pub(crate) fn lay_out<'a>(group: &Group, mut sprites: Vec<&'a Sprite>) -> Vec<Sheet<'a>> {
    let limit = (MAX_SHEET_PIXELS / group.best_scale()) as u32;
    let area: u32 = sprites.iter().map(|sprite| (sprite.size.0 + GAP) * (sprite.size.1 + GAP)).sum();
    let widest = sprites.iter().map(|sprite| sprite.size.0).max().unwrap_or(0);
    let width = (area.isqrt() * 5 / 4).min(limit).max(widest);
    sprites.sort_by_key(|sprite| std::cmp::Reverse(sprite.size.1));

    let (mut sheets, mut sheet) = (Vec::new(), Sheet::default());
    let (mut x, mut y) = (0, 0);
    for sprite in sprites {
        if x + sprite.size.0 > width {
            (x, y) = (0, sheet.size.1 + GAP);
        }
        if y > 0 && y + sprite.size.1 > limit {
            sheets.push(std::mem::take(&mut sheet));
            (x, y) = (0, 0);
        }
        sheet.size = (sheet.size.0.max(x + sprite.size.0), sheet.size.1.max(y + sprite.size.1));
        sheet.places.push((x, y, sprite));
        x += sprite.size.0 + GAP;
    }
    sheets.push(sheet);
    sheets
}

impl Sheet<'_> {
    /// Each sprite's id and `[x, y, width, height]` in real pixels.
    pub fn frames(&self, scale: f64) -> impl Iterator<Item = (String, [u32; 4])> {
        self.places.iter().map(move |&(x, y, sprite)| {
            (sprite.id.clone(), [x, y, sprite.size.0, sprite.size.1].map(|length| scaled(length, scale)))
        })
    }

    pub fn draw(&self, scale: f64) -> Pixmap {
        let mut pixmap = pixels::blank(scaled(self.size.0, scale), scaled(self.size.1, scale));
        for ((_, [x, y, width, height]), (.., sprite)) in self.frames(scale).zip(&self.places) {
            if (sprite.pixmap.width(), sprite.pixmap.height()) == (width, height) {
                pixels::paste(&mut pixmap, &sprite.pixmap, x, y);
            } else {
                pixels::paste(&mut pixmap, &pixels::resize(&sprite.pixmap, width, height), x, y);
            }
        }
        pixmap
    }
}
