// The buttons, slider and keys that move through a run.
import { make, makeSvg, menu } from "./dom.js";

const SPEEDS = { "0.5×": 2400, "1×": 1200, "2×": 600, "5×": 240, "20×": 60 }; // ms a step
const KEY_NAMES = { " ": "Space", ArrowLeft: "←", ArrowRight: "→" };
const ICONS = {
  "First step": "M3 3h2v10H3zM13 3v10L6 8z",
  "Previous phase": "M8 3v10L2 8zM14 3v10L8 8z",
  "Previous step": "M10.5 2.5 12 4 8 8l4 4-1.5 1.5L5 8z",
  Play: "M4 2v12l10-6z",
  Pause: "M4 3h3v10H4zM9 3h3v10H9z",
  "Next step": "M5.5 2.5 4 4l4 4-4 4 1.5 1.5L11 8z",
  "Next phase": "M8 3v10l6-5zM2 3v10l6-5z",
  "Last step": "M11 3h2v10h-2zM3 3v10l7-5z",
  "Full screen": "M2 2h5v2H4v3H2zM9 2h5v5h-2V4H9zM2 9h2v3h3v2H2zM12 9h2v5H9v-2h3z",
};

export function dress(element, name, key) {
  element.setAttribute("aria-label", name);
  element.title = key ? `${name} (${KEY_NAMES[key] ?? key})` : name;
  element.replaceChildren(
    makeSvg("svg", { viewBox: "0 0 16 16", "aria-hidden": "true" }, makeSvg("path", { d: ICONS[name] })),
  );
  return element;
}

export class Transport {
  /** `player` has `position`, `go(position)`, `isReady` and `isAsking`. */
  constructor(player) {
    Object.assign(this, { player, phases: [], playing: false });
    const step = (by) => () => this.go(player.position + by);
    this.moves = {
      Home: ["First step", () => this.go(0)],
      PageUp: ["Previous phase", () => this.go(this.phaseEdge(-1))],
      ArrowLeft: ["Previous step", step(-1)],
      " ": ["Play", () => this.setPlaying(!this.playing)],
      ArrowRight: ["Next step", step(1)],
      PageDown: ["Next phase", () => this.go(this.phaseEdge(1))],
      End: ["Last step", () => this.go(this.phases.length)],
    };
    this.buttons = Object.entries(this.moves).map(([key, [name, onclick]]) =>
      dress(make("button", { type: "button", onclick }), name, key),
    );
    this.slider = make("input", {
      type: "range",
      min: 0,
      "aria-label": "Step",
      oninput: () => this.go(this.slider.valueAsNumber),
    });
    this.counter = make("span", { class: "cp-counter" });
    this.speed = menu("Speed", Object.keys(SPEEDS));
    this.speed.selectedIndex = 1;
    this.element = make(
      "div",
      { class: "cp-bar" },
      make("span", { class: "cp-buttons" }, ...this.buttons),
      this.slider,
      this.counter,
      this.speed,
    );
  }

  get pace() {
    return SPEEDS[this.speed.value];
  }

  load(phases) {
    this.setPlaying(false);
    this.phases = phases;
    this.slider.max = phases.length - 1;
    // Crossing by phase adds nothing where no phase lasts more than a few steps.
    const hasStretch = phases.some((phase, i) => [1, 2, 3].every((on) => phases[i + on] === phase));
    this.buttons[1].hidden = this.buttons[5].hidden = !hasStretch;
  }

  say(words) {
    this.counter.textContent = words;
    this.slider.setAttribute("aria-valuetext", words);
  }

  go(position) {
    this.setPlaying(false);
    this.player.go(position);
  }

  /** The nearest first or last step of a stretch of one phase. */
  phaseEdge(direction) {
    const { phases } = this;
    let i = this.player.position + direction;
    while (phases[i] && phases[i - 1] === phases[i] && phases[i + 1] === phases[i]) i += direction;
    return i;
  }

  setPlaying(playing) {
    clearTimeout(this.ticking);
    if (playing !== this.playing) dress(this.buttons[3], playing ? "Pause" : "Play", " ");
    this.playing = playing;
    if (!playing) return;
    const { player } = this;
    const isAtEnd = () => player.position === this.phases.length - 1;
    const tick = () => {
      if (isAtEnd() || player.isAsking) return this.setPlaying(false);
      if (player.isReady) player.go(player.position + 1);
      this.ticking = setTimeout(tick, this.pace);
    };
    player.go(isAtEnd() ? 0 : player.position + 1);
    this.ticking = setTimeout(tick, this.pace);
  }

  /** A held key waits for each frame and at each turn, and so skips nothing. */
  key({ key, repeat, altKey, ctrlKey, metaKey, shiftKey }) {
    if (!this.moves[key] || altKey || ctrlKey || metaKey || shiftKey) return false;
    if (!repeat || (this.player.isReady && !this.player.isAsking)) this.moves[key][1]();
    return true;
  }
}
