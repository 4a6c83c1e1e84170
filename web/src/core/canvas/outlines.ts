import {
  type BoundsData,
  type Circle,
  type Ellipse,
  type GraphicsContext,
  type GraphicsInstructions,
  type Polygon,
  type Rectangle,
  type RoundedRectangle,
  type ShapePrimitive,
  Texture,
} from "pixi.js";

/** One shape in one flat colour. It is filled unless it has a `pen`. */
export interface Outline {
  path: Path2D;
  color: string;
  alpha: number;
  pen: { width: number; cap: CanvasLineCap; join: CanvasLineJoin; miterLimit: number } | undefined;
}

/** What a mask lets through, and the box around that. */
export interface Aperture {
  path: Path2D;
  box: BoundsData;
}

interface Drawing {
  count: number;
  last: GraphicsInstructions | undefined;
  outlines: Outline[] | undefined;
  aperture: Aperture | undefined;
}

const drawings = new WeakMap<GraphicsContext, Drawing>();

/** A drawing as paths, which are kept until it changes. One with more than flat shapes has none. */
export function outlinesOf(context: GraphicsContext): Outline[] | undefined {
  return drawingOf(context).outlines;
}

/** A mask has one if it is made of fills alone. */
export function apertureOf(context: GraphicsContext): Aperture | undefined {
  const drawing = drawingOf(context);
  if (drawing.aperture || !drawing.outlines?.length || drawing.outlines.some(({ pen }) => pen)) return drawing.aperture;
  drawing.aperture = { path: new Path2D(), box: context.bounds.clone() };
  for (const { path } of drawing.outlines) drawing.aperture.path.addPath(path);
  return drawing.aperture;
}

function drawingOf(context: GraphicsContext): Drawing {
  const count = context.instructions.length;
  const last = context.instructions[count - 1];
  const known = drawings.get(context);
  // Instructions are only added or all cleared, but for a hole, which is cut into the last.
  if (known?.count === count && known.last === last && !(last && "hole" in last.data && last.data.hole)) return known;
  const drawing = { count, last, outlines: trace(context), aperture: undefined };
  drawings.set(context, drawing);
  return drawing;
}

function trace({ instructions }: GraphicsContext): Outline[] | undefined {
  const outlines: Outline[] = [];
  for (const instruction of instructions) {
    if (instruction.action === "texture") return undefined;
    const { style, path, hole } = instruction.data;
    const pen = instruction.action === "stroke" ? instruction.data.style : undefined;
    const isFlat = !style.fill && (!style.texture || style.texture === Texture.WHITE);
    if (!isFlat || hole || (pen && pen.alignment !== 0.5)) return undefined;
    const color = `#${style.color.toString(16).padStart(6, "0")}`;
    for (const { shape, transform, holes } of path.shapePath.shapePrimitives) {
      if (holes?.length || (transform && !transform.isIdentity())) return undefined;
      const traced = pathOf(shape);
      if (!traced) return undefined;
      outlines.push({ path: traced, color, alpha: style.alpha, pen });
    }
  }
  return outlines;
}

function pathOf(shape: ShapePrimitive): Path2D | undefined {
  const path = new Path2D();
  if (shape.type === "polygon") {
    const { points, closePath } = shape as Polygon;
    for (let index = 0; index < points.length; index += 2) path.lineTo(points[index] ?? 0, points[index + 1] ?? 0);
    if (closePath) path.closePath();
  } else if (shape.type === "rectangle") {
    const { x, y, width, height } = shape as Rectangle;
    path.rect(x, y, width, height);
  } else if (shape.type === "roundedRectangle") {
    const { x, y, width, height, radius } = shape as RoundedRectangle;
    path.roundRect(x, y, width, height, Math.max(0, radius));
  } else if (shape.type === "circle") {
    const { x, y, radius } = shape as Circle;
    path.arc(x, y, Math.abs(radius), 0, Math.PI * 2);
  } else if (shape.type === "ellipse") {
    const { x, y, halfWidth, halfHeight } = shape as Ellipse;
    path.ellipse(x, y, Math.abs(halfWidth), Math.abs(halfHeight), 0, 0, Math.PI * 2);
  } else return undefined;
  return path;
}
