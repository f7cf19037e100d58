// The controls of `explore`. Moves made while the kernel is running the last one are merged.
import { button, make, menu } from "./dom.js";

export class Controls {
  /** `answered(reply)` hears each of the kernel's replies. */
  constructor(link, answered) {
    Object.assign(this, { link, answered, queue: [], busy: false, setters: new Map() });
    this.knobs = make("div", { class: "cp-knobs" });
    this.hint = make("span", { class: "cp-hint" });
    this.modes = make("span");
    this.undo = button("Undo", () => this.ask("undo"));
    this.reset = button("Reset", () => this.ask("clear"));
    this.actions = make("span", { class: "cp-actions" }, this.undo, this.reset);
    this.clicks = make("div", { class: "cp-clicks" }, this.modes, this.hint, this.actions);
    this.element = make("div", { class: "cp-controls" }, this.knobs, this.clicks);
  }

  get state() {
    return this.link.get("controls") ?? {};
  }

  async ask(type, given = {}) {
    if (this.queue.at(-1)?.type === "preview") this.queue.pop();
    const last = this.queue.at(-1);
    if (type === "set" && last?.type === "set") Object.assign(last.given.indices, given.indices);
    else this.queue.push({ type, given });
    if (this.busy) return;
    this.busy = true;
    this.answered({});
    while (this.queue.length) {
      const next = this.queue.shift();
      const reply = await this.link.request(next.type, { with: next.given });
      this.busy = this.queue.length > 0;
      this.show();
      this.answered(reply);
    }
  }

  knob({ name, label, kind, options }) {
    const value = make("span", { class: "cp-value" });
    const isSlider = kind === "slider";
    const input = isSlider
      ? make("input", { type: "range", min: 0, max: options.length - 1, "aria-label": label })
      : menu(label, options);
    const property = isSlider ? "valueAsNumber" : "selectedIndex";
    const set = (index) => {
      input[property] = index;
      if (!isSlider) return;
      value.textContent = options[index];
      input.setAttribute("aria-valuetext", options[index]);
    };
    input.oninput = () => {
      set(input[property]);
      this.ask("set", { indices: { [name]: input[property] } });
    };
    this.knobs.append(make("label", {}, label, input, value));
    return set;
  }

  show() {
    const { knobs = [], modes = {}, mode, hint = "", clicked } = this.state;
    for (const knob of knobs) {
      if (!this.setters.has(knob.name)) this.setters.set(knob.name, this.knob(knob));
      if (!this.busy) this.setters.get(knob.name)(knob.index);
    }
    const names = Object.keys(modes);
    if (names.length > 1 && !this.modes.firstChild) {
      const choose = (event) => this.ask("mode", { mode: names[event.target.selectedIndex] });
      this.modes.append(
        make("label", {}, "A click", menu("What a click does", Object.values(modes), choose)),
      );
      this.modes.querySelector("select").selectedIndex = names.indexOf(mode);
    }
    this.hint.textContent = hint;
    this.clicks.hidden = !hint && !clicked;
    this.undo.disabled = this.reset.disabled = !clicked;
  }
}
