// A marker on a picture that the pointer drags and the arrow keys nudge.
import { make } from "./dom.js";
import { fromData, toData } from "./places.js";

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const STRIDE = 6; // pixels of the scene

/** The place in the data that an arrow key leads to from a pixel, or null for any other key. */
export function nudged(panel, at, key, strides = 1) {
  return ARROWS[key]
    ? toData(
        panel,
        ARROWS[key].map((way, j) => at[j] + way * strides * STRIDE),
      )
    : null;
}

export class Handle {
  /** `moved(place, isDone)` hears of each new place, in the data's units. */
  constructor(picture, { panel = 0, place, words, label, kind, alongX, moved }) {
    Object.assign(this, { picture, panelNumber: panel, place, alongX, moved });
    const name = !words || label.includes(words) ? label : `${label}: ${words}`;
    const title = `${name}. Drag it, or use the arrow keys.`;
    this.element = make(
      "button",
      { type: "button", class: `cp-handle ${kind}`, "aria-label": title, title },
      words,
    );
    this.element.onKey = (event) => this.key(event);
    this.element.onpointerdown = (event) => {
      event.stopPropagation();
      this.element.setPointerCapture(event.pointerId);
      this.grip = { x: event.clientX, y: event.clientY, hasMoved: false };
    };
    this.element.onpointermove = (event) => {
      if (!this.grip) return;
      event.stopPropagation();
      this.grip.hasMoved ||= Math.hypot(event.clientX - this.grip.x, event.clientY - this.grip.y) > 3;
      if (this.grip.hasMoved) this.move(toData(this.panel, picture.under(event, this.panel.box)), false);
    };
    this.element.onlostpointercapture = () => {
      const { hasMoved } = this.grip ?? {};
      this.grip = null;
      if (hasMoved) this.moved(this.place, true);
    };
    picture.surface.append(this.element);
    this.update();
  }

  get panel() {
    return this.picture.drawing.scene.panels[this.panelNumber];
  }

  move([x, y], isDone) {
    this.place = [x, this.alongX ? (this.place[1] ?? 0) : y];
    this.update();
    this.moved(this.place, isDone);
  }

  key({ key, shiftKey }) {
    const place = nudged(this.panel, fromData(this.panel, this.place), key, shiftKey ? 5 : 1);
    if (place) this.move(place, true);
    return Boolean(place);
  }

  update() {
    this.element.hidden = !this.panel?.units || !this.picture.scale;
    if (this.element.hidden) return;
    const [left, top] = this.picture.onSurface(fromData(this.panel, this.place));
    Object.assign(this.element.style, { left: `${left}px`, top: `${top}px` });
  }
}
