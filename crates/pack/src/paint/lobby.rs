//! The lobby's picture: the theme's own, or its background, best symbols and logo.

use resvg::tiny_skia::{FilterQuality, Pixmap, PixmapPaint, Transform};

use crate::atlas::Sprite;
use crate::draw::{Drawing, Easel, Fit, pixels};
use crate::{Problem, Theme};

const WIDTH: u32 = 720;
const HEIGHT: u32 = 480;
/// From the back: the symbol's rank, its centre, its side and its tilt in degrees.
const FAN: [(usize, f32, f32, f32, f32); 3] =
    [(1, 170.0, 200.0, 205.0, -11.0), (2, 550.0, 200.0, 205.0, 11.0), (0, 360.0, 175.0, 275.0, 0.0)];

pub(super) fn draw(theme: &Theme, easel: &Easel, sprites: &[Sprite]) -> Result<Pixmap, Problem> {
    if let Some(path) = &theme.spec.lobby {
        return easel.open(path, None)?.render(WIDTH, HEIGHT, Fit::Cover);
    }
    let find = |id: &str| sprites.iter().find(|sprite| sprite.id == id).map(|sprite| &sprite.pixmap);
    let background = find("background/base/landscape").cloned().unwrap_or_else(|| pixels::blank(1, 1));
    let mut picture = Drawing::Raster(background).render(WIDTH, HEIGHT, Fit::Cover)?;
    let shown: Vec<_> =
        theme.symbols.iter().filter(|(_, art)| art.image.is_some()).map(|(name, _)| name).collect();
    for (rank, x, y, side, tilt) in FAN {
        for (kind, spread) in [("glow", 1.45), ("symbol", 1.0)] {
            if let Some(pixmap) = shown.get(rank).and_then(|name| find(&format!("{kind}/{name}"))) {
                place(&mut picture, pixmap, (x, y), (side * spread, side * spread), tilt);
            }
        }
    }
    if let Some(logo) = find("logo") {
        place(&mut picture, logo, (360.0, 385.0), (680.0, 150.0), 0.0);
    }
    Ok(picture)
}

fn place(picture: &mut Pixmap, piece: &Pixmap, (x, y): (f32, f32), room: (f32, f32), tilt: f32) {
    let scale = (room.0 / piece.width() as f32).min(room.1 / piece.height() as f32);
    let (width, height) = (piece.width() as f32 * scale, piece.height() as f32 * scale);
    let piece = pixels::resize(piece, (width as u32).max(1), (height as u32).max(1));
    let transform =
        Transform::from_translate(x, y).pre_rotate(tilt).pre_translate(-width / 2.0, -height / 2.0);
    let paint = PixmapPaint { quality: FilterQuality::Bicubic, ..PixmapPaint::default() };
    picture.draw_pixmap(0, 0, piece.as_ref(), &paint, transform, None);
}
