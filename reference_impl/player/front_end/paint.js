// Paints the operations that `views/display_list.py` records.
import { darkenPixels, themed } from "./colors.js";

const SANS = '"DejaVu Sans", Verdana, sans-serif';
const MONO = '"DejaVu Sans Mono", Menlo, Consolas, monospace';

/** A style is one value for all, or a list. */
export function styleOf(style, i) {
  return Array.isArray(style) ? style[i] : style;
}

function outline(xy, codes, from = 0) {
  const path = new Path2D();
  for (let i = 0; i < codes.length; i++) {
    const at = from + 2 * i;
    if (codes[i] === "M") path.moveTo(xy[at], xy[at + 1]);
    else if (codes[i] === "L") path.lineTo(xy[at], xy[at + 1]);
    else if (codes[i] === "Z") path.closePath();
    else if (codes[i] === "Q") path.quadraticCurveTo(...xy.slice(at, at + 4));
    else path.bezierCurveTo(...xy.slice(at, at + 6));
    i += { Q: 1, C: 2 }[codes[i]] ?? 0;
  }
  return path;
}

function ink(context, path, operation, i, isDark, size = 1) {
  const fill = styleOf(operation.fill, i);
  const stroke = styleOf(operation.stroke, i);
  const width = styleOf(operation.width, i);
  if (fill) {
    context.fillStyle = themed(fill, isDark);
    context.fill(path);
  }
  if (stroke && width) {
    context.strokeStyle = themed(stroke, isDark);
    context.lineWidth = width / size;
    context.stroke(path);
  }
}

const PAINTERS = {
  paths(context, operation, isDark) {
    let from = 0;
    operation.codes.forEach((codes, i) => {
      ink(context, outline(operation.xy, codes, from), operation, i, isDark);
      from += 2 * codes.length;
    });
  },

  markers(context, operation, isDark) {
    const { xy } = operation;
    const shape = outline(operation.shape.xy, operation.shape.codes);
    const { a: zoom, e: left, f: top } = context.getTransform();
    for (let i = 0; 2 * i < xy.length; i++) {
      const size = Math.max(styleOf(operation.size, i) ?? 1, 0.005);
      context.setTransform(
        zoom * size,
        0,
        0,
        zoom * size,
        left + zoom * xy[2 * i],
        top + zoom * xy[2 * i + 1],
      );
      ink(context, shape, operation, i, isDark, size);
    }
  },

  /** Where matplotlib's font is missing, another is stretched to take the same room. */
  text(context, { text, xy, font, mono, length, angle, halo, fill }, isDark) {
    if (!fill) return;
    context.font = `${font} ${mono ? MONO : SANS}`;
    context.fillStyle = themed(fill, isDark);
    context.translate(...xy);
    context.rotate((-angle * Math.PI) / 180);
    if (text.length > 3)
      context.scale(Math.min(1.1, Math.max(0.75, length / context.measureText(text).width)), 1);
    Object.assign(context, { strokeStyle: themed("#ffffffff", isDark), lineWidth: 3.5, lineJoin: "round" });
    if (halo) context.strokeText(text, 0, 0);
    context.fillText(text, 0, 0);
  },

  image(context, operation, isDark) {
    context.transform(...operation.matrix);
    context.globalAlpha *= operation.alpha;
    context.imageSmoothingEnabled = operation.smooth;
    if (isDark) operation.dark ??= darkCopy(operation.image);
    context.drawImage(isDark ? operation.dark : operation.image, 0, 0);
  },
};

function darkCopy(image) {
  const context = new OffscreenCanvas(image.width, image.height).getContext("2d");
  context.drawImage(image, 0, 0);
  const pixels = context.getImageData(0, 0, image.width, image.height);
  darkenPixels(pixels.data);
  context.putImageData(pixels, 0, 0);
  return context.canvas;
}

export function paint(context, operations, isDark) {
  for (const operation of operations) {
    const { clip, pen } = operation;
    context.save();
    if (clip) context.clip(outline(clip.xy, clip.codes));
    if (pen) {
      Object.assign(context, { lineCap: pen.cap, lineJoin: pen.join });
      context.setLineDash(pen.dash);
    }
    PAINTERS[operation.type](context, operation, isDark && !operation.exact);
    context.restore();
  }
}

/** Images must be decoded before they can be painted. */
export function loadImages(operations) {
  const waiting = operations.filter((operation) => operation.png && !operation.image);
  return Promise.all(
    waiting.map(async (operation) => {
      operation.image = await createImageBitmap(await (await fetch(operation.png)).blob());
    }),
  );
}

export function operationsOf(marks) {
  return marks.flatMap((mark) => mark.operations);
}
