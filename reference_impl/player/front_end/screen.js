// The pictures of all the runs, and the pointer and keys on them.
//
// `tools` (the reader's turn, the explorer's edits) get each gesture first. A tool may have `press`,
// `drag` and `release`, `click` and `key`, which return true to take it, and `highlights` to draw.
import { watchTheme } from "./colors.js";
import { make } from "./dom.js";
import { Inspector } from "./inspector.js";
import { Picture } from "./picture.js";
import { nearestPlace } from "./places.js";

const REACH = { mouse: 12, pen: 14, touch: 22 }; // page pixels

export class Screen {
  constructor(signal) {
    Object.assign(this, { pictures: [], titles: [], tools: [], facts: null });
    this.inspector = new Inspector(this);
    this.row = make("div", { class: "cp-pictures" });
    this.element = make("div", { class: "cp-screen" }, this.row, this.inspector.tooltip);
    const refresh = () => this.pictures.forEach((picture) => void picture.refresh());
    const watcher = new ResizeObserver(([{ contentRect }]) => {
      if (contentRect.width !== this.width || document.fullscreenElement) requestAnimationFrame(refresh);
      this.width = contentRect.width;
    });
    watcher.observe(this.row);
    signal.addEventListener("abort", () => watcher.disconnect());
    visualViewport?.addEventListener("resize", refresh, { signal }); // a zoom
    watchTheme(this.element, refresh, signal);
  }

  setRuns(titles) {
    if (JSON.stringify(titles) === JSON.stringify(this.titles)) return;
    this.titles = titles;
    this.pictures = titles.map((title) => new Picture(title, () => this.decorate()));
    this.pictures.forEach((picture, run) => void this.listen(picture, run));
    this.inspector.source = { run: 0, panel: 0 };
    this.row.replaceChildren(...this.pictures.map(({ element }) => element));
  }

  get isDrawn() {
    return this.pictures.length > 0 && this.pictures.every(({ drawing, layout }) => drawing && layout);
  }

  decorate() {
    if (!this.isDrawn) return;
    this.pictures.forEach((picture, run) => {
      const marks = [...this.tools, this.inspector].flatMap((tool) => tool.highlights(picture, run));
      if (marks.length || picture.overlay.firstChild) picture.overlay.replaceChildren(...marks);
    });
    this.inspector.update();
  }

  listen(picture, run) {
    const { surface, canvas } = picture;
    const gesture = (event) => {
      const at = picture.under(event);
      const reach = (REACH[event.pointerType] ?? REACH.mouse) / picture.scale;
      const place = nearestPlace(picture.drawing, at, reach);
      const isOnPlace = Boolean(place) && Math.hypot(place.x - at[0], place.y - at[1]) < 0.6 * reach;
      return { event, picture, at, place, isOnPlace };
    };
    let press = null;
    surface.onpointerdown = (event) => {
      if (event.button || !this.isDrawn) return;
      const start = gesture(event);
      press = { event, start, tool: this.tools.find((tool) => tool.press?.(start)), hasMoved: false };
      if (press.tool) surface.setPointerCapture(event.pointerId);
    };
    // A finger scrolls the page, unless it has come down on something to drag.
    canvas.addEventListener("touchstart", (event) => press?.tool && event.preventDefault(), {
      passive: false,
    });
    surface.onpointermove = (event) => {
      if (!this.isDrawn) return;
      if (press)
        press.hasMoved ||=
          Math.hypot(event.clientX - press.event.clientX, event.clientY - press.event.clientY) > 4;
      if (press?.tool && press.hasMoved) press.tool.drag(gesture(event), press.start);
      else if (event.pointerType !== "touch")
        this.inspector.hover(event.target === canvas ? gesture(event).place : null, run);
    };
    surface.onpointerup = surface.onpointercancel = (event) => {
      const { tool, hasMoved, start } = press ?? {};
      press = null;
      if (hasMoved) tool?.release?.();
      else if (start && event.type === "pointerup") this.click(start, run);
    };
    surface.onpointerleave = () => this.inspector.hover(null);
  }

  click(gesture, run) {
    if (this.tools.some((tool) => tool.click(gesture))) return;
    const { inspector } = this;
    const { place } = gesture;
    if (place) inspector.source = { run, panel: place.panel };
    inspector.choose(
      place && (place.row !== inspector.chosen || inspector.ownFacts?.sounds) ? place.row : null,
    );
    inspector.play();
  }

  key(event) {
    if (!this.isDrawn) return false;
    if (this.tools.some((tool) => tool.key(event, this.inspector.chosen))) return true;
    if (event.shiftKey || event.ctrlKey || event.metaKey || event.altKey) return false;
    const direction = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (direction) this.inspector.next(direction);
    else if (event.key === "Escape" && this.inspector.row !== null) this.inspector.choose(null);
    else return false;
    return true;
  }
}
