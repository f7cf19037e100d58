// The player: it joins the parts, and keeps them all on one step.
//
// `link` is its way to the kernel, or to a recording: `get`, `set` and `watch` a value, or `request`.
import { Controls } from "./controls.js";
import { button, make, takeKeys } from "./dom.js";
import { Editor } from "./editor.js";
import { Frames } from "./frames.js";
import { loadImages } from "./paint.js";
import { Screen } from "./screen.js";
import { Source } from "./source.js";
import { dress, Transport } from "./transport.js";
import { Turns } from "./turns.js";

const SHORT_RUN = 60; // frames: a run this short is fetched whole
const PATIENCE_MS = 700; // before admitting to a wait
const MOTION_MS = 550;
const KEYS =
  "← and → step, Home and End jump, and Space plays. ↓ and ↑ go through the points, and Escape lets go of one. " +
  "Where points can be changed, Shift with an arrow moves the chosen one, Delete removes it, and Ctrl+Z undoes.";

export class Player {
  constructor(link, signal) {
    Object.assign(this, { link, position: 0, direction: 1, inSight: false, shown: null, numbers: [] });
    this.screen = new Screen(signal);
    this.source = new Source();
    this.transport = new Transport(this);
    this.controls = new Controls(link, (reply) => this.answered(reply));
    this.editor = new Editor(this.screen, this.controls);
    this.turns = new Turns(this.screen, (number) =>
      this.transport.go(number === undefined ? this.position + 1 : this.numbers.indexOf(number)),
    );
    this.screen.tools = [this.turns, this.editor];
    this.build();
    takeKeys(this.element, (event) => this.key(event), signal);
    const watcher = new IntersectionObserver((entries) => {
      this.inSight = entries.at(-1).isIntersecting;
      this.fetch();
    });
    watcher.observe(this.element);
    signal.addEventListener("abort", () => {
      watcher.disconnect();
      this.transport.setPlaying(false);
    });
    link.watch("outline", () => this.load());
    link.watch("step", () => this.follow());
    link.watch("message", () => this.explain());
    link.watch("controls", () => this.answered({}));
    this.controls.show();
    this.load();
  }

  build() {
    this.caption = make("div", { class: "cp-caption", role: "status" });
    this.message = make("div", { class: "cp-message", role: "alert" });
    this.note = make("div", { class: "cp-note" });
    this.waiting = make(
      "div",
      { class: "cp-waiting", hidden: "" },
      "Waiting for the kernel. If it was restarted, run this cell again.",
    );
    this.screen.element.append(this.waiting);
    const enlarge = () =>
      document.fullscreenElement ? document.exitFullscreen() : this.element.requestFullscreen();
    if (document.fullscreenEnabled) this.transport.element.append(dress(button("", enlarge), "Full screen"));
    const keys = make("details", { class: "cp-keys" }, make("summary", {}, "keys"), KEYS);
    const tools = make("div", { class: "cp-tools" }, this.screen.inspector.element, keys);
    this.playback = make(
      "div",
      { class: "cp-playback" },
      this.screen.element,
      this.transport.element,
      this.turns.element,
      this.caption,
    );
    const main = make(
      "div",
      { class: "cp-main" },
      this.controls.element,
      this.message,
      this.note,
      this.playback,
    );
    this.side = make("div", { class: "cp-side" }, this.source.element, tools);
    const about = { class: "clustering-player", tabindex: "0", role: "group", "aria-label": "Step player" };
    this.element = make(
      "div",
      { ...about, onpointerenter: () => this.fetch() },
      make("div", { class: "cp-layout" }, main, this.side),
    );
    this.element.addEventListener("focusin", () => this.fetch());
  }

  load() {
    this.outline = this.link.get("outline");
    const { numbers = [], phases = [], titles = [], edition, opening, note, turns } = this.outline;
    this.numbers = numbers;
    this.playback.hidden = this.side.hidden = !numbers.length;
    this.transport.load(phases);
    this.turns.load(turns);
    this.screen.setRuns(titles);
    this.screen.facts = null;
    const frames = new Frames(this.link, edition, () => frames === this.frames && this.update());
    this.frames = frames;
    if (opening) frames.add(opening);
    this.note.replaceChildren(note?.text ?? "");
    if (Number.isInteger(note?.number))
      this.note.append(
        " ",
        button("Show that step", () => this.transport.go(numbers.indexOf(note.number))),
      );
    this.follow();
  }

  /** Take up the step that Python holds. */
  follow() {
    this.position = Math.max(0, this.numbers.indexOf(this.link.get("step")));
    this.update();
  }

  go(wanted) {
    const position = Math.max(0, Math.min(this.numbers.length - 1, wanted));
    if (position === this.position) return;
    Object.assign(this, { direction: Math.sign(position - this.position), position });
    this.update();
    clearTimeout(this.reporting); // Python hears of it once the picture is up
    this.reporting = setTimeout(() => this.link.set("step", this.numbers[this.position]), 30);
  }

  get isReady() {
    return this.frames.held.has(this.numbers[this.position]);
  }

  get isAsking() {
    return this.turns.standsAt(this.numbers[this.position]);
  }

  key(event) {
    const { target, key } = event;
    if (target.onKey?.(event)) return true;
    const isTyping = target.matches("input, select") && target !== this.transport.slider;
    const isPressing =
      (key === " " || key === "Enter") &&
      target.matches("button, summary") &&
      !(key === " " && target.closest(".cp-bar"));
    const isScrolling = target.closest(".cp-pane") && ["ArrowUp", "ArrowDown"].includes(key);
    if (isTyping || isPressing || isScrolling) {
      if (!event.shiftKey && !event.ctrlKey && !event.metaKey) event.stopPropagation();
      return false;
    }
    return this.screen.key(event) || this.transport.key(event);
  }

  update() {
    const number = this.numbers[this.position];
    const frame = this.frames.held.get(number);
    this.transport.slider.value = this.position;
    if (frame && frame !== this.shown?.frame) this.show(frame);
    this.explain();
    this.fetch();
  }

  show(frame) {
    const { position, numbers, outline, transport } = this;
    const isNeighbour = this.shown?.outline === outline && Math.abs(position - this.shown.position) === 1;
    const isCalm = matchMedia("(prefers-reduced-motion: reduce)").matches;
    const duration =
      isNeighbour && !isCalm ? Math.min(MOTION_MS, transport.playing ? 0.8 * transport.pace : MOTION_MS) : 0;
    this.shown = { frame, position, outline };
    this.problem = null;
    frame.pictures.forEach((drawing, run) => void this.screen.pictures[run].show(drawing, duration));
    transport.say(`step ${frame.number} of ${numbers.at(-1)} · ${outline.phases[position]}`);
    this.tell(frame.captions);
    this.source.show(frame, outline);
    if (this.screen.isDrawn) this.turns.show(frame.number);
    this.editor.update();
    Object.assign(this.element.dataset, {
      step: frame.number,
      last: numbers.at(-1),
      edition: outline.edition,
    });
  }

  tell(captions) {
    this.caption.replaceChildren(...captions.map((text) => make("p", {}, text)));
  }

  /** The kernel has answered a control or a drag. */
  async answered({ preview, error }) {
    this.problem = error;
    this.controls.show();
    this.editor.update();
    this.explain();
    this.fetch();
    if (!preview) return;
    const { frames } = this;
    await loadImages(preview.panels.filter(Boolean).flat());
    if (frames !== this.frames) return;
    preview.panels.forEach(
      (operations, run) => void (operations && this.screen.pictures[run].showPreview(operations)),
    );
    this.tell(preview.captions);
    this.transport.say(`step ${preview.number} of the new run`);
  }

  explain() {
    const { failed, mode } = this.controls.state;
    const error = this.shown?.frame.error ?? this.problem;
    const text = [this.link.get("message"), error].filter(Boolean).join(" ");
    if (this.message.textContent !== text) this.message.textContent = text;
    this.screen.row.classList.toggle("cp-stale", Boolean(failed || error));
    this.screen.row.classList.toggle("cp-clickable", Boolean(mode));
    const isWaiting = this.controls.busy || (this.numbers.length > 0 && !this.isReady);
    if (this.element.getAttribute("aria-busy") === `${isWaiting}`) return;
    this.element.setAttribute("aria-busy", isWaiting);
    clearTimeout(this.admitting);
    if (isWaiting) this.admitting = setTimeout(() => this.waiting.removeAttribute("hidden"), PATIENCE_MS);
    else this.waiting.hidden = true;
  }

  async fetch() {
    const { numbers, position, direction, frames } = this;
    if (!numbers.length || this.controls.busy) return;
    const near = this.inSight ? [0, 1, 2, -1, 3, 4, 5, -2] : [0];
    const wishes = near
      .map((offset) => numbers[position + direction * offset])
      .filter((n) => n !== undefined);
    const isInUse = this.element.matches(":focus-within, :hover");
    const isExplorer = "knobs" in this.controls.state; // whose run may be replaced at any moment
    frames.want(isInUse && !isExplorer && numbers.length <= SHORT_RUN ? [...wishes, ...numbers] : wishes);
    if (!isInUse || this.screen.facts) return;
    const facts = await frames.facts();
    if (frames !== this.frames || this.screen.facts) return;
    this.screen.facts = facts;
    this.screen.decorate();
  }
}
