//! An opened image, drawn at any size.

use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::Tree;

use super::{effort, pixels};
use crate::Problem;

/// How a picture meets a box of another shape.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Fit {
    Contain,
    Cover,
}

/// An image file, opened.
pub(crate) enum Drawing {
    /// With its place, for messages.
    Vector(Box<Tree>, String),
    Raster(Pixmap),
}

impl Drawing {
    /// Its own size.
    pub fn size(&self) -> (f32, f32) {
        match self {
            Self::Vector(tree, _) => (tree.size().width(), tree.size().height()),
            Self::Raster(pixmap) => (pixmap.width() as f32, pixmap.height() as f32),
        }
    }

    pub fn render(&self, width: u32, height: u32, fit: Fit) -> Result<Pixmap, Problem> {
        let (own_width, own_height) = self.size();
        self.render_part([0.0, 0.0, own_width, own_height], width, height, fit)
    }

    /// Draws the part `[x, y, width, height]` in the middle of a new pixmap.
    pub fn render_part(&self, part: [f32; 4], width: u32, height: u32, fit: Fit) -> Result<Pixmap, Problem> {
        let [mut x, mut y, mut part_width, mut part_height] = part;
        let (across, down) = (width as f32 / part_width, height as f32 / part_height);
        let scale = if fit == Fit::Cover { across.max(down) } else { across.min(down) };
        let drawn = |side: f32, most: u32| ((side * scale).round() as u32).clamp(1, most);
        let (drawn_width, drawn_height) = (drawn(part_width, width), drawn(part_height, height));
        if fit == Fit::Cover {
            x += (part_width - width as f32 / scale) / 2.0;
            y += (part_height - height as f32 / scale) / 2.0;
            (part_width, part_height) = (width as f32 / scale, height as f32 / scale);
        }
        let drawn = match self {
            Self::Raster(pixmap) => {
                pixels::resample(pixmap, [x, y, part_width, part_height], drawn_width, drawn_height)
            }
            Self::Vector(tree, place) => {
                let transform = Transform::from_scale(scale, scale).pre_translate(-x, -y);
                if !effort::is_bearable(tree, transform, f64::from(drawn_width) * f64::from(drawn_height)) {
                    let message = "it would take too long to draw. Use fewer or smaller layers, filters, patterns and strokes, or export a PNG.";
                    return Err(Problem::new(place, message));
                }
                let mut pixmap = pixels::blank(drawn_width, drawn_height);
                resvg::render(tree, transform, &mut pixmap.as_mut());
                pixmap
            }
        };
        Ok(pixels::centred(drawn, width, height))
    }
}
