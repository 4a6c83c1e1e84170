//! Estimates the work of drawing an SVG, in pixels painted, since the renderer cannot be stopped once it has begun.

use resvg::tiny_skia::{Rect, Transform};
use resvg::usvg::{Group, ImageKind, Node, Paint, Path, Tree};

/// A picture may take this many times its own pixels, and a fixed amount more.
const MAX_OVERDRAW: f64 = 2000.0;
const ALLOWANCE: f64 = 1e9;
/// Of a pattern's tile, which is held in memory.
const MAX_TILE_PIXELS: f64 = 64e6;
/// The renderer cuts a layer to this many times the picture.
const MAX_LAYER: f64 = 25.0;
/// A stroke is outlined to the pixel, however little of it is in view.
const MAX_STROKE_PIXELS: f32 = 1e8;
const PER_NODE: f64 = 2000.0;
const PER_SEGMENT: f64 = 100.0;
const PER_DASH: f64 = 2000.0;
const PER_FILTERED_PIXEL: f64 = 10.0;
const PER_DECODED_PIXEL: f64 = 5.0;

/// Whether `tree` can be drawn on this many pixels in seconds.
pub(super) fn is_bearable(tree: &Tree, transform: Transform, pixels: f64) -> bool {
    Effort { left: ALLOWANCE + MAX_OVERDRAW * pixels }.group(tree.root(), transform, pixels).is_some()
}

/// Each step gives `None` once nothing is left.
struct Effort {
    left: f64,
}

fn area(rect: Option<Rect>, transform: Transform) -> f64 {
    let rect = rect.and_then(|rect| rect.transform(transform));
    rect.map_or(0.0, |rect| f64::from(rect.width()) * f64::from(rect.height()))
}

impl Effort {
    fn spend(&mut self, work: f64) -> Option<()> {
        self.left -= work;
        (self.left >= 0.0).then_some(())
    }

    fn group(&mut self, group: &Group, transform: Transform, pixels: f64) -> Option<()> {
        let transform = transform.pre_concat(group.transform());
        if group.should_isolate() {
            let layer = area(group.layer_bounding_box().map(|rect| rect.to_rect()), transform);
            let steps: usize = group.filters().iter().map(|filter| filter.nodes().len()).sum();
            self.spend(layer.min(MAX_LAYER * pixels) * (4.0 + PER_FILTERED_PIXEL * steps as f64))?;
        }
        group.children().iter().try_for_each(|node| self.node(node, transform, pixels))
    }

    fn node(&mut self, node: &Node, transform: Transform, pixels: f64) -> Option<()> {
        self.spend(PER_NODE)?;
        match node {
            Node::Path(path) => return self.path(path, transform, pixels),
            Node::Text(text) => return self.group(text.flattened(), transform, pixels),
            Node::Group(group) => self.group(group, transform, pixels)?,
            Node::Image(image) if matches!(image.kind(), ImageKind::SVG(_)) => self.spend(2.0 * pixels)?,
            Node::Image(image) => {
                let decoded = f64::from(image.size().width()) * f64::from(image.size().height());
                self.spend(PER_DECODED_PIXEL * decoded)?;
            }
        }
        let mut bearable = Some(());
        node.subroots(|root| bearable = bearable.and_then(|()| self.group(root, transform, pixels)));
        bearable
    }

    fn path(&mut self, path: &Path, transform: Transform, pixels: f64) -> Option<()> {
        let points = path.data().points();
        self.spend(
            area(path.stroke_bounding_box(), transform).min(pixels) + PER_SEGMENT * points.len() as f64,
        )?;
        if let Some(stroke) = path.stroke() {
            let (bounds, (across, down)) = (path.data().bounds(), transform.get_scale());
            let reach = (bounds.width() + bounds.height() + stroke.width().get()) * (across + down);
            (reach <= MAX_STROKE_PIXELS).then_some(())?;
        }
        if let Some(dashes) = path.stroke().and_then(|stroke| stroke.dasharray()) {
            let length: f32 = points.windows(2).map(|pair| pair[0].distance(pair[1])).sum();
            self.spend(PER_DASH * f64::from(length / dashes.iter().sum::<f32>()) * dashes.len() as f64)?;
        }
        for paint in
            path.fill().map(|fill| fill.paint()).into_iter().chain(path.stroke().map(|stroke| stroke.paint()))
        {
            let Paint::Pattern(pattern) = paint else { continue };
            let (across, down) = transform.pre_concat(pattern.transform()).get_scale();
            let (width, height) = (pattern.rect().width() * across, pattern.rect().height() * down);
            let tile = Some(f64::from(width.ceil()) * f64::from(height.ceil()))
                .filter(|&tile| tile <= MAX_TILE_PIXELS)?;
            self.spend(4.0 * tile)?;
            self.group(pattern.root(), Transform::from_scale(across, down), tile)?;
        }
        Some(())
    }
}
