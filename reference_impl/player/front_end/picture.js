// One run's picture: a canvas that keeps sharp, moves between steps, and stacks on a narrow screen.
import { isOnDarkPaper, themed } from "./colors.js";
import { make, makeSvg } from "./dom.js";
import { Motion, mixNumbers } from "./motion.js";
import { operationsOf, paint } from "./paint.js";
import { isInside, placesIn } from "./places.js";

const NARROW = 560; // page pixels, below which panels stack
const TITLE_HEIGHT = 26;

/** Put a scene's pieces one under another. Small ones, the entries of its key, share a row. */
function stacked(pieces) {
  const width = Math.max(...pieces.map((piece) => piece[2]));
  let [x, y, bottom] = [0, 0, 0];
  const placed = pieces.map((box) => {
    const isPanel = box[3] > 60;
    if (isPanel || x + box[2] > width) [x, y] = [0, bottom];
    const at = [isPanel ? (width - box[2]) / 2 : x, y];
    [x, bottom] = [isPanel ? width : x + box[2] + 8, Math.max(bottom, y + box[3])];
    return { box, at };
  });
  return { size: [width, bottom], pieces: placed };
}

export class Picture {
  /** `changed` is called whenever things have moved on the page. */
  constructor(title, changed) {
    Object.assign(this, { changed, progress: 1 });
    this.canvas = make("canvas", { role: "img" });
    this.overlay = makeSvg("svg", { class: "cp-overlay", "aria-hidden": "true" });
    this.surface = make("div", { class: "cp-surface" }, this.canvas, this.overlay);
    this.element = make(
      "div",
      { class: "cp-picture" },
      make("div", { class: "cp-title" }, title),
      this.surface,
    );
  }

  /** Show a drawing, taking so many milliseconds to get there. */
  show(drawing, duration = 0) {
    const from = this.drawing;
    Object.assign(this, { drawing, preview: null });
    this.canvas.setAttribute("aria-label", drawing.alt);
    this.refresh(duration && from ? { from, duration } : null);
  }

  /** Put other operations in the first panel, and fade the rest, which is out of date. */
  showPreview(operations) {
    this.preview = operations;
    this.refresh();
  }

  /** Paint again, to fit the present size, zoom and theme. */
  refresh(move = null) {
    cancelAnimationFrame(this.request);
    Object.assign(this, { motion: null, progress: 1 });
    if (!this.drawing || !this.fit()) return;
    if (move) {
      this.motion = new Motion(move.from, this.drawing, (operations) => this.layer(operations));
      this.began = performance.now() - 16;
      this.duration = move.duration;
    }
    this.tick();
  }

  fit() {
    const { size, pieces } = this.drawing.scene;
    const isNarrow = this.element.parentElement?.clientWidth < NARROW && pieces.length > 0;
    this.layout = isNarrow ? stacked(pieces) : { size, pieces: [{ box: [0, 0, ...size], at: [0, 0] }] };
    const [width, height] = this.layout.size;
    this.element.style.setProperty("--cp-shape", width / height);
    const across = this.surface.clientWidth;
    if (!across) return false;
    const density = Math.min(4, devicePixelRatio * (visualViewport?.scale ?? 1));
    this.scale = across / width;
    this.zoom = this.scale * density;
    const pixels = [width, height].map((side) => Math.round(side * this.zoom));
    if (this.canvas.width !== pixels[0] || this.canvas.height !== pixels[1])
      [this.canvas.width, this.canvas.height] = pixels;
    this.isDark = isOnDarkPaper(this.element);
    return true;
  }

  tick() {
    const time = this.motion ? Math.min(1, (performance.now() - this.began) / this.duration) : 1;
    this.progress = 1 - (1 - time) ** 2;
    if (time < 1) this.request = requestAnimationFrame(() => this.tick());
    else this.motion = null;
    const isWhole = this.layout.pieces.length === 1;
    const context = isWhole ? this.canvas.getContext("2d") : this.layer([]).getContext("2d");
    context.resetTransform();
    // A scene may cover only part of the last row of pixels, where the old frame would show through.
    context.clearRect(0, 0, context.canvas.width, context.canvas.height);
    context.setTransform(this.zoom, 0, 0, this.zoom, 0, 0);
    if (this.motion) this.motion.paint(context, this.progress, this.isDark);
    else paint(context, this.operations(), this.isDark);
    if (this.preview) this.paintPreview(context);
    if (!isWhole) this.copyPieces(context.canvas);
    this.canvas.toggleAttribute("data-moving", Boolean(this.motion));
    this.changed();
  }

  operations() {
    return [...this.drawing.scene.operations, ...operationsOf(this.drawing.marks)];
  }

  layer(operations) {
    const sides = this.drawing.scene.size.map((side) => Math.round(side * this.zoom));
    const context = new OffscreenCanvas(...sides).getContext("2d");
    context.scale(this.zoom, this.zoom);
    paint(context, operations, this.isDark);
    return context.canvas;
  }

  paintPreview(context) {
    const { size, panels } = this.drawing.scene;
    const [left, top, width, height] = panels[0].box;
    context.fillStyle = themed("#ffffffb0", this.isDark);
    context.fillRect(left + width, 0, size[0], size[1]);
    context.fillRect(0, top + height + 42, left + width, size[1]);
    context.fillStyle = themed("#ffffffff", this.isDark);
    context.fillRect(left, top, width, height);
    context.fillRect(0, top - TITLE_HEIGHT, left + width + 8, TITLE_HEIGHT - 4);
    paint(context, this.preview, this.isDark);
  }

  copyPieces(whole) {
    const context = this.canvas.getContext("2d");
    context.resetTransform();
    context.fillStyle = themed("#ffffffff", this.isDark);
    context.fillRect(0, 0, this.canvas.width, this.canvas.height);
    for (const { box, at } of this.layout.pieces) {
      const [left, top, width, height, x, y] = [...box, ...at].map((length) =>
        Math.round(length * this.zoom),
      );
      context.drawImage(whole, left, top, width, height, x, y, width, height);
    }
  }

  /** Where a pixel of the scene is on the surface. */
  onSurface(at) {
    const piece = this.layout.pieces.find(({ box }) => isInside(box, at)) ?? this.layout.pieces[0];
    return at.map((value, j) => (value - piece.box[j] + piece.at[j]) * this.scale);
  }

  /** The pixel of the scene under the pointer. A drag stays with the piece that holds `near`. */
  under({ clientX, clientY }, near = null) {
    const { left, top, width } = this.surface.getBoundingClientRect();
    const at = [clientX - left, clientY - top].map((value) => (value * this.layout.size[0]) / width);
    const holds = (piece) =>
      near ? isInside(piece.box, near) : isInside([...piece.at, ...piece.box.slice(2)], at);
    const piece = this.layout.pieces.find(holds) ?? this.layout.pieces[0];
    return at.map((value, j) => value - piece.at[j] + piece.box[j]);
  }

  /** Where some rows are at this instant, each as `{ row, panel, at, end }` on the surface. */
  placesOf(isWanted) {
    if (!this.layout || !this.scale) return [];
    const before = this.motion && placesIn(this.motion.from);
    return [...placesIn(this.drawing)]
      .filter(([, { row }]) => isWanted(row))
      .map(([key, { row, panel, x, y, end }]) => {
        const old = !end && before?.get(key);
        const at = old ? mixNumbers([old.x, old.y], [x, y], this.progress) : [x, y];
        return { row, panel, at: this.onSurface(at), end: end && this.onSurface(end) };
      });
  }

  /** Rings or bands over some rows, in the style of a class. */
  highlights(isWanted, kind, radius = 9) {
    return this.placesOf(isWanted).map(({ at: [x, y], end }) =>
      end
        ? makeSvg("line", { class: `cp-band ${kind}`, x1: x, y1: y, x2: end[0], y2: end[1] })
        : makeSvg("circle", { class: `cp-ring ${kind}`, cx: x, cy: y, r: radius }),
    );
  }
}
