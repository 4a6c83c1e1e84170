//! Opens a theme's image files.

mod animate;
mod bounds;
mod drawing;
mod effort;
mod fonts;
pub(crate) mod pixels;
mod svg;

use std::collections::BTreeMap;
use std::sync::atomic::AtomicU32;
use std::sync::{Arc, Mutex};

use resvg::usvg::{self, ImageHrefResolver, ImageKind, Tree};

pub(crate) use drawing::{Drawing, Fit};
pub(crate) use fonts::Fonts;
pub(crate) use svg::escape;

use crate::{Folder, Problem};

const MAX_SIDE: usize = 16_384;
const MAX_PIXELS: usize = 36_000_000;
const MAX_NESTED_FILES: usize = 4;
/// Pictures that one picture takes in, at any depth.
const MAX_LINKS: usize = 500;
const MAX_LINKED_BYTES: usize = 128 << 20;

/// How many pictures one picture has taken in, and their bytes.
type Links = Mutex<(usize, usize)>;

/// Opens a theme's images.
pub(crate) struct Easel<'a> {
    pub folder: &'a Folder,
    pub fonts: &'a Fonts,
    /// What `var(--NAME)` stands for.
    pub colors: &'a BTreeMap<String, String>,
    /// The frames of animation so far, which are all held in memory.
    pub frames: AtomicU32,
}

impl Easel<'_> {
    /// Opens an image, at rest or at a moment of its animation.
    pub fn open(&self, path: &str, seconds: Option<f64>) -> Result<Drawing, Problem> {
        let Some((_, width, height)) = self.raster(path)? else {
            return Ok(self.vector(path, self.tree(path, seconds, 0, &Links::default())?));
        };
        // resvg holds the decoders, and offers them only through an SVG.
        let wrapper = svg::document(width, height, r#"<image href="it"/>"#);
        let tree =
            self.parse(path, &wrapper, &|_| self.raster(path).ok().flatten().map(|(kind, ..)| kind))?;
        let pixmap = self.vector(path, tree).render(width, height, Fit::Contain)?;
        if pixels::is_empty(&pixmap) {
            let message =
                "it is damaged, or wholly transparent. Export it again; for a gap, set \"blank\": true.";
            return Err(self.folder.problem(path, message));
        }
        Ok(Drawing::Raster(pixmap))
    }

    fn vector(&self, path: &str, tree: Tree) -> Drawing {
        Drawing::Vector(Box::new(tree), self.folder.problem(path, "").place)
    }

    /// How long the image's SMIL animation lasts, if it has one.
    pub fn duration(&self, path: &str) -> Result<Option<f64>, Problem> {
        if self.raster(path)?.is_some() {
            return Ok(None);
        }
        animate::duration(&svg::assemble(self, path)?).map_err(|message| self.folder.problem(path, message))
    }

    /// The content decides the format: files are often saved under the wrong extension.
    fn raster(&self, path: &str) -> Result<Option<(ImageKind, u32, u32)>, Problem> {
        let bytes = self.folder.get(path).unwrap_or_default();
        let kind = match bytes {
            [0x89, b'P', b'N', b'G', ..] => ImageKind::PNG,
            [0xff, 0xd8, 0xff, ..] => ImageKind::JPEG,
            [b'R', b'I', b'F', b'F', ..] => ImageKind::WEBP,
            _ => return Ok(None),
        };
        let (width, height) = raster_size(bytes).map_err(|message| self.folder.problem(path, message))?;
        Ok(Some((kind(Arc::new(bytes.to_vec())), width, height)))
    }

    fn tree(&self, path: &str, seconds: Option<f64>, depth: usize, links: &Links) -> Result<Tree, Problem> {
        let refuse = |message: String| self.folder.problem(path, message);
        let mut text = svg::assemble(self, path)?;
        if let Some(seconds) = seconds {
            text = animate::freeze(&text, seconds).map_err(refuse)?;
        }
        let failure = Mutex::new(None);
        let link = |href: &str| {
            let target = self.folder.resolve(path, &svg::percent_decode(href)).map_err(refuse)?;
            let (count, bytes) = links.lock().map_or((usize::MAX, 0), |mut so_far| {
                *so_far = (so_far.0 + 1, so_far.1 + self.folder.get(&target).map_or(0, <[u8]>::len));
                *so_far
            });
            if depth >= MAX_NESTED_FILES || count > MAX_LINKS || bytes > MAX_LINKED_BYTES {
                return Err(refuse(format!(
                    "its pictures nest over {MAX_NESTED_FILES} deep, number over {MAX_LINKS} or hold over 128 MB. Does it show itself?"
                )));
            }
            match self.raster(&target)? {
                Some((kind, ..)) => Ok(kind),
                None => self.tree(&target, seconds, depth + 1, links).map(ImageKind::SVG),
            }
        };
        let tree = self.parse(path, &text, &|href| {
            link(href)
                .map_err(|problem| failure.lock().map(|mut first| first.get_or_insert(problem).clone()).ok())
                .ok()
        })?;
        failure.into_inner().ok().flatten().map_or(Ok(tree), Err)
    }

    fn parse(
        &self,
        path: &str,
        text: &str,
        link: &(dyn Fn(&str) -> Option<ImageKind> + Sync),
    ) -> Result<Tree, Problem> {
        check_svg(text).map_err(|message| self.folder.problem(path, message))?;
        let refusal = Mutex::new(None);
        let inline = ImageHrefResolver::default_data_resolver();
        let image_href = ImageHrefResolver {
            resolve_string: Box::new(|href, _, _| link(href)),
            resolve_data: Box::new(|mime, bytes, options, resolvers| {
                let checked = match imagesize::image_type(&bytes) {
                    Ok(_) => raster_size(&bytes).map(drop),
                    Err(_) => str::from_utf8(&bytes)
                        .ok()
                        .filter(|text| text.contains("<svg"))
                        .map_or(Ok(()), check_svg),
                };
                if let Err(message) = checked {
                    *refusal.lock().ok()? = Some(format!("a picture inside it is refused: {message}"));
                    return None;
                }
                inline(mime, bytes, options, resolvers)
            }),
        };
        let tree = Tree::from_str(
            text,
            &usvg::Options::default(),
            &usvg::Resolvers { image_href, font: self.fonts },
        )
        .map_err(|error| {
            format!("it cannot be drawn: {error}. Give the <svg> a viewBox, or export it again.")
        });
        let refusal = refusal.into_inner().ok().flatten();
        refusal.map_or(tree, Err).map_err(|message| self.folder.problem(path, message))
    }
}

fn check_svg(text: &str) -> Result<(), String> {
    bounds::check_references(&svg::parse(text)?)
}

fn raster_size(bytes: &[u8]) -> Result<(u32, u32), String> {
    let size = imagesize::blob_size(bytes).ok().filter(|size| size.width > 0 && size.height > 0);
    let imagesize::ImageSize { width, height } = size.ok_or("it is damaged. Export it again.")?;
    if width.max(height) > MAX_SIDE || width * height > MAX_PIXELS {
        let megapixels = MAX_PIXELS / 1_000_000;
        return Err(format!(
            "it is {width} x {height} pixels; the limit is {MAX_SIDE} a side and {megapixels} megapixels. Export it smaller."
        ));
    }
    Ok((width as u32, height as u32))
}
