//! Work on premultiplied pixels: resizing, the baked blur and glow, and encoding.

use resvg::tiny_skia::{BlendMode, Pixmap, PixmapPaint, Transform};

pub(crate) fn blank(width: u32, height: u32) -> Pixmap {
    Pixmap::new(width.max(1), height.max(1)).expect("sizes are bounded before drawing")
}

pub(crate) fn is_empty(pixmap: &Pixmap) -> bool {
    pixmap.pixels().iter().all(|pixel| pixel.alpha() == 0)
}

pub(crate) fn paste(onto: &mut Pixmap, piece: &Pixmap, x: u32, y: u32) {
    let paint = PixmapPaint { blend_mode: BlendMode::Source, ..PixmapPaint::default() };
    onto.draw_pixmap(x as i32, y as i32, piece.as_ref(), &paint, Transform::identity(), None);
}

/// The pixmap in the middle of one that is no smaller.
pub(crate) fn centred(piece: Pixmap, width: u32, height: u32) -> Pixmap {
    if (piece.width(), piece.height()) == (width, height) {
        return piece;
    }
    let mut pixmap = blank(width, height);
    paste(&mut pixmap, &piece, (width - piece.width()) / 2, (height - piece.height()) / 2);
    pixmap
}

/// For each output pixel along one axis: the first source pixel, and the weights from there on.
type Taps = Vec<(usize, Vec<f32>)>;

/// A tent filter that takes `count` pixels from the span at `start`, and reads nothing outside it.
fn taps(start: f32, span: f32, source: u32, count: u32, radius: f32) -> Taps {
    let step = span / count as f32;
    let radius = radius.max(step * 0.8).max(1.0);
    let lowest = (start.round() as usize).min(source as usize - 1);
    let highest = ((start + span).round() as usize).clamp(lowest + 1, source as usize) - 1;
    let tap = |index: u32| {
        let centre = start + (index as f32 + 0.5) * step - 0.5;
        let first = ((centre - radius).ceil() as usize).clamp(lowest, highest);
        let last = ((centre + radius) as usize).clamp(first, highest);
        let weights: Vec<f32> =
            (first..=last).map(|at| (radius - (at as f32 - centre).abs()).max(1e-4)).collect();
        let sum: f32 = weights.iter().sum();
        (first, weights.iter().map(|weight| weight / sum).collect())
    };
    (0..count).map(tap).collect()
}

fn convolve(source: &Pixmap, across: &Taps, down: &Taps) -> Pixmap {
    let stride = source.width() as usize * 4;
    let mut result = blank(across.len() as u32, down.len() as u32);
    let mut row = vec![0f32; stride];
    for ((top, weights), out) in down.iter().zip(result.data_mut().chunks_exact_mut(across.len() * 4)) {
        row.fill(0.0);
        for (line, weight) in source.data().chunks_exact(stride).skip(*top).zip(weights) {
            row.iter_mut().zip(line).for_each(|(sum, &value)| *sum += f32::from(value) * weight);
        }
        for ((left, weights), out) in across.iter().zip(out.as_chunks_mut::<4>().0) {
            let mut sum = [0.5f32; 4];
            for (pixel, weight) in row.as_chunks::<4>().0[*left..].iter().zip(weights) {
                sum = std::array::from_fn(|channel| sum[channel] + pixel[channel] * weight);
            }
            *out = sum.map(|value| value.min(sum[3]) as u8);
        }
    }
    result
}

/// The part `[x, y, width, height]` at a new size.
pub(crate) fn resample(source: &Pixmap, [x, y, across, down]: [f32; 4], width: u32, height: u32) -> Pixmap {
    convolve(
        source,
        &taps(x, across, source.width(), width, 0.0),
        &taps(y, down, source.height(), height, 0.0),
    )
}

pub(crate) fn resize(source: &Pixmap, width: u32, height: u32) -> Pixmap {
    resample(source, [0.0, 0.0, source.width() as f32, source.height() as f32], width, height)
}

/// Blurs by a radius for each axis.
pub(crate) fn blur(source: &Pixmap, across: f32, down: f32) -> Pixmap {
    let axis = |side: u32, radius: f32| taps(0.0, side as f32, side, side, radius);
    convolve(source, &axis(source.width(), across), &axis(source.height(), down))
}

/// A soft halo in the shape of the picture.
pub(crate) fn halo(source: &Pixmap, radius: f32, [red, green, blue]: [u8; 3]) -> Pixmap {
    let mut halo = blur(source, radius, radius);
    for pixel in halo.data_mut().as_chunks_mut::<4>().0 {
        let strength = 1.0 - (1.0 - f32::from(pixel[3]) / 255.0).powi(2);
        *pixel = [red, green, blue, 255].map(|channel| (f32::from(channel) * strength) as u8);
    }
    halo
}

/// The picture as WebP and as PNG.
pub(crate) fn encode(pixmap: &Pixmap, quality: f32) -> Result<(Vec<u8>, Vec<u8>), String> {
    let (width, height) = (pixmap.width(), pixmap.height());
    let straight = pixmap.pixels().iter().map(|pixel| pixel.demultiply());
    let rgba: Vec<u8> =
        straight.flat_map(|color| [color.red(), color.green(), color.blue(), color.alpha()]).collect();

    let mut config = webp::WebPConfig::new().map_err(|()| "the WebP encoder did not start")?;
    config.quality = quality;
    // Higher methods take several times as long for a few per cent, and a theme is packed while its player waits.
    config.method = 2;
    let webp = webp::Encoder::from_rgba(&rgba, width, height).encode_advanced(&config);
    let webp = webp.map_err(|error| format!("{error:?}"))?.to_vec();

    let mut png = Vec::new();
    let mut encoder = png::Encoder::new(&mut png, width, height);
    encoder.set_color(png::ColorType::Rgba);
    encoder.set_compression(png::Compression::Fast);
    encoder
        .write_header()
        .and_then(|mut writer| writer.write_image_data(&rgba))
        .map_err(|error| error.to_string())?;
    Ok((webp, png))
}
