//! How each kind of picture becomes sprites.

use std::sync::atomic::Ordering;

use resvg::tiny_skia::Pixmap;

use super::{CELL, Encoded};
use crate::Problem;
use crate::atlas::{Group, Sprite, scaled};
use crate::draw::{Drawing, Easel, Fit, pixels};
use crate::manifest::{Backdrop, NineSlice, Picture, SpriteAnimation, SymbolArt};
use crate::spec::{Background, Clip, MAX_FRAMES, Panel, Symbol};

const BLUR_HEIGHT: u32 = 208;
const GLOW_SIDE: u32 = 232;
const PARTICLE_SIDE: u32 = 64;
const PROP_SIDE: u32 = 160;
const WHEEL_SIDE: u32 = 640;
const LOGO_BOX: (f32, f32) = (760.0, 150.0);
const MAX_PANEL_SIDE: f64 = 1024.0;
const MAX_FRAMES_IN_ALL: u32 = 2048;
const DEFAULT_FPS: u32 = 16;

fn sharp() -> Group {
    Group { bundle: "main".into(), name: "sharp", scales: &[1.0, 2.0], quality: 88.0 }
}

/// What is out of focus gains nothing from more pixels.
fn streak() -> Group {
    Group { bundle: "main".into(), name: "blur", scales: &[0.5, 1.0], quality: 75.0 }
}

fn halo() -> Group {
    Group { bundle: "main".into(), name: "glow", scales: &[0.5], quality: 75.0 }
}

fn moving() -> Group {
    Group { bundle: "animations".into(), name: "wins", scales: &[1.0, 1.5], quality: 72.0 }
}

fn even(length: f64) -> u32 {
    ((length / 2.0).round() as u32 * 2).max(2)
}

fn sprite(
    id: String,
    group: Group,
    size: (u32, u32),
    draw: impl FnOnce(u32, u32) -> Result<Pixmap, Problem>,
) -> Result<Sprite, Problem> {
    let pixmap = draw(scaled(size.0, group.best_scale()), scaled(size.1, group.best_scale()))?;
    Ok(Sprite { id, group, size, pixmap })
}

fn add(sprites: &mut Vec<Sprite>, sprite: Sprite) -> String {
    let id = sprite.id.clone();
    sprites.push(sprite);
    id
}

/// The entry's `picture` is left for the caller, who stores the encoded one.
pub(super) fn symbol(
    easel: &Easel,
    name: &str,
    symbol: &Symbol,
    sprites: &mut Vec<Sprite>,
) -> Result<(SymbolArt, Encoded), Problem> {
    let drawing = symbol.image.as_ref().map(|path| easel.open(path, None)).transpose()?;
    let still = sprite(format!("symbol/{name}"), sharp(), (CELL, CELL), |width, height| match &drawing {
        Some(drawing) => drawing.render(width, height, Fit::Contain),
        None => Ok(pixels::blank(width, height)),
    })?;
    let small = pixels::resize(&still.pixmap, CELL, CELL);
    let picture = Encoded::new(&pixels::resize(&still.pixmap, 192, 192), 85.0)?;
    let blur = sprite(format!("blur/{name}"), streak(), (CELL, BLUR_HEIGHT), |width, height| {
        Ok(pixels::blur(
            &pixels::centred(small.clone(), width, height),
            0.0,
            (BLUR_HEIGHT - CELL) as f32 / 2.0 - 2.0,
        ))
    })?;
    let mut color = [255; 3];
    let _ = hex::decode_to_slice(&symbol.glow.as_ref().unwrap_or(&easel.colors["win"])[1..], &mut color);
    let glow = sprite(format!("glow/{name}"), halo(), (GLOW_SIDE, GLOW_SIDE), |width, height| {
        let shape = pixels::resize(&pixels::centred(small, GLOW_SIDE, GLOW_SIDE), width, height);
        Ok(pixels::halo(&shape, (GLOW_SIDE - CELL) as f32 / 4.0 - 2.0, color))
    })?;

    // An image with an animation of its own is its own win loop.
    let own = match &symbol.image {
        Some(image) if easel.duration(image)?.is_some() => {
            Some(Clip { image: image.clone(), ..Clip::default() })
        }
        _ => None,
    };
    let clip = symbol.win.as_ref().or(own.as_ref());
    let win = clip
        .map(|clip| animation(easel, &format!("win/{name}"), clip, &moving(), CELL, sprites))
        .transpose()?;
    let art = SymbolArt {
        label: symbol.label.clone().unwrap_or_else(|| name.into()),
        blank: symbol.image.is_none(),
        still: add(sprites, still),
        blur: add(sprites, blur),
        glow: add(sprites, glow),
        win,
        picture: Picture { webp: String::new(), png: String::new(), width: 0, height: 0 },
    };
    Ok((art, picture))
}

pub(super) fn particle(
    easel: &Easel,
    name: &str,
    clip: &Clip,
    sprites: &mut Vec<Sprite>,
) -> Result<SpriteAnimation, Problem> {
    animation(easel, &format!("particle/{name}"), clip, &sharp(), PARTICLE_SIDE, sprites)
}

/// Props have a bundle of their own, which only a game with a feature that shows them loads.
pub(super) fn prop(
    easel: &Easel,
    name: &str,
    path: &impl AsRef<str>,
    sprites: &mut Vec<Sprite>,
) -> Result<String, Problem> {
    let drawing = easel.open(path.as_ref(), None)?;
    let side = if name == "wheel" { WHEEL_SIDE } else { PROP_SIDE };
    let group = Group { bundle: "props".into(), name: "props", ..sharp() };
    let draw = |width, height| drawing.render(width, height, Fit::Contain);
    Ok(add(sprites, sprite(format!("prop/{name}"), group, (side, side), draw)?))
}

fn reserve(easel: &Easel, clip: &Clip, count: u32) -> Result<(), Problem> {
    let message = if count > MAX_FRAMES {
        format!("it has {count} frames, and the limit is {MAX_FRAMES}. Drop some, or set \"frames\".")
    } else if easel.frames.fetch_add(count, Ordering::Relaxed) + count > MAX_FRAMES_IN_ALL {
        format!("with it the theme has over {MAX_FRAMES_IN_ALL} frames of animation. Drop some.")
    } else {
        return Ok(());
    };
    Err(easel.folder.problem(&clip.image, message))
}

fn animation(
    easel: &Easel,
    prefix: &str,
    clip: &Clip,
    group: &Group,
    side: u32,
    sprites: &mut Vec<Sprite>,
) -> Result<SpriteAnimation, Problem> {
    let mut fps = clip.fps.unwrap_or(DEFAULT_FPS);
    let mut frames = Vec::new();
    let mut add_frame = |drawing: &Drawing, part: Option<[f32; 4]>| {
        let (width, height) = drawing.size();
        let draw = |across, down| {
            drawing.render_part(part.unwrap_or([0.0, 0.0, width, height]), across, down, Fit::Contain)
        };
        frames.push(add(
            sprites,
            sprite(format!("{prefix}/{}", frames.len()), group.clone(), (side, side), draw)?,
        ));
        Ok::<_, Problem>(())
    };
    if let Some(seconds) = easel.duration(&clip.image)?.filter(|_| clip.columns.is_none()) {
        let count = clip.frames.unwrap_or((seconds * f64::from(fps)).round() as u32).clamp(1, MAX_FRAMES);
        reserve(easel, clip, count)?;
        fps = clip.fps.unwrap_or((f64::from(count) / seconds).round() as u32).clamp(1, 60);
        for index in 0..count {
            add_frame(&easel.open(&clip.image, Some(seconds * f64::from(index) / f64::from(count)))?, None)?;
        }
    } else {
        let sheet = easel.open(&clip.image, None)?;
        let (width, height) = sheet.size();
        // Unless told otherwise, a sheet is one row of square frames.
        let ratio = width / height;
        let in_a_row = if (ratio - ratio.round()).abs() < 0.01 { (ratio.round() as u32).max(1) } else { 1 };
        let columns = clip.columns.or(clip.frames).unwrap_or(in_a_row);
        let square_rows = ((columns as f32 / ratio).round() as u32).max(1);
        let count = clip.frames.unwrap_or(columns.saturating_mul(if clip.columns.is_some() {
            square_rows
        } else {
            1
        }));
        reserve(easel, clip, count)?;
        let (across, down) = (width / columns as f32, height / count.div_ceil(columns) as f32);
        for index in 0..count {
            add_frame(
                &sheet,
                Some([(index % columns) as f32 * across, (index / columns) as f32 * down, across, down]),
            )?;
        }
    }
    Ok(SpriteAnimation { frames, fps })
}

pub(super) fn backdrop(
    easel: &Easel,
    name: &str,
    background: &Background,
    sprites: &mut Vec<Sprite>,
) -> Result<Backdrop, Problem> {
    let Background { landscape, portrait } = background;
    let mut side = |orientation: &str, size, path: Option<&String>| {
        let drawing = easel.open(path.map_or("", String::as_str), None)?;
        let group = Group {
            bundle: format!("{name}/{orientation}"),
            name: "picture",
            scales: &[0.75, 1.5],
            quality: 86.0,
        };
        let id = format!("background/{name}/{orientation}");
        Ok(add(sprites, sprite(id, group, size, |width, height| drawing.render(width, height, Fit::Cover))?))
    };
    Ok(Backdrop {
        landscape: side("landscape", (1280, 720), landscape.as_ref().or(portrait.as_ref()))?,
        portrait: side("portrait", (720, 1280), portrait.as_ref().or(landscape.as_ref()))?,
    })
}

pub(super) fn logo(
    easel: &Easel,
    id: &str,
    path: &impl AsRef<str>,
    sprites: &mut Vec<Sprite>,
) -> Result<(), Problem> {
    let drawing = easel.open(path.as_ref(), None)?;
    let (width, height) = drawing.size();
    let scale = (LOGO_BOX.0 / width).min(LOGO_BOX.1 / height);
    let size = (even((width * scale).into()), even((height * scale).into()));
    sprites
        .push(sprite(id.into(), sharp(), size, |width, height| drawing.render(width, height, Fit::Contain))?);
    Ok(())
}

pub(super) fn panel(
    easel: &Easel,
    name: &str,
    panel: &Panel,
    sprites: &mut Vec<Sprite>,
) -> Result<NineSlice, Problem> {
    let drawing = easel.open(&panel.image, None)?;
    let (width, height) = (f64::from(drawing.size().0), f64::from(drawing.size().1));
    let refuse = |message: String| Err(easel.folder.problem(&panel.image, message));
    if width.max(height) / panel.scale > MAX_PANEL_SIDE {
        return refuse(format!(
            "a panel is at most {MAX_PANEL_SIDE} design pixels a side. Shrink it, or raise its \"scale\"."
        ));
    }
    let corner = panel.corner.unwrap_or(width.min(height) / 3.0);
    if corner * 2.0 >= width.min(height) {
        return refuse(format!(
            "corners of {corner} leave nothing of {width} x {height} to stretch. Lower \"corner\"."
        ));
    }
    let outset =
        panel.outset.unwrap_or(if matches!(name, "frame" | "anticipation") { corner / 2.0 } else { 0.0 });
    let size = (even(width / panel.scale), even(height / panel.scale));
    let texture = sprite(format!("panel/{name}"), sharp(), size, |width, height| {
        drawing.render(width, height, Fit::Cover)
    })?;
    let design = |length: f64| (length / panel.scale).round() as u32;
    Ok(NineSlice { texture: add(sprites, texture), corner: design(corner), outset: design(outset) })
}
