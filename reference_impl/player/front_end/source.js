// The code of each run, with this step's lines marked. A helper's name opens it in place.
import { button, make } from "./dom.js";

/** One function. `only` folds it to its `def` line and those lines. */
class Listing {
  constructor(listings, key, opened, only = null) {
    Object.assign(this, { listings, key, opened, rows: new Map() });
    this.element = make("div", { class: "cp-listing" });
    listings[key].lines.forEach((tokens, position) => {
      if (only && position > 0 && !only.includes(position)) return;
      const row = make("div", { class: `cp-line${only && position === 0 ? " cp-folded" : ""}` });
      this.element.append(row);
      this.rows.set(position, row);
      for (const [kind, text] of tokens) {
        row.append(
          kind === "helper" ? this.opener(row, position, text) : make("span", { class: `cp-${kind}` }, text),
        );
      }
    });
  }

  opener(row, position, word) {
    const name = `${this.key} ${position} ${word}`;
    const inset = make("div", { class: "cp-inset" });
    const control = button(word, () => set(!this.opened.has(name)), {
      class: "cp-helper",
      title: `Open or close ${word}`,
    });
    const set = (isOpen) => {
      control.setAttribute("aria-expanded", isOpen);
      this.opened[isOpen ? "add" : "delete"](name);
      if (!isOpen) return inset.remove();
      const helpers = this.listings[this.key].helpers[word];
      inset.replaceChildren(...helpers.map((key) => new Listing(this.listings, key, new Set()).element));
      row.after(inset);
    };
    set(this.opened.has(name));
    return control;
  }

  mark(positions) {
    for (const [position, row] of this.rows) row.classList.toggle("cp-current", positions.includes(position));
  }
}

/** Some functions, one under another, which scroll to their marked lines. */
class Pane {
  constructor(label) {
    Object.assign(this, { opened: new Set(), listings: [] });
    this.element = make("div", { class: "cp-pane", tabindex: "0", role: "group", "aria-label": label });
  }

  show(listings, parts, folded) {
    const folds = parts.map(([, marked], depth) => (folded && depth < parts.length - 1 ? marked : null));
    const shape = JSON.stringify([parts.map(([key]) => key), folds]);
    if (shape !== this.shape || listings !== this.all) {
      this.listings = parts.map(([key], depth) => new Listing(listings, key, this.opened, folds[depth]));
      this.element.replaceChildren(...this.listings.map(({ element }) => element));
      Object.assign(this, { shape, all: listings });
      this.element.scrollTop = 0;
    }
    this.listings.forEach((listing, depth) => void listing.mark(parts[depth][1]));
  }

  reveal(listing) {
    const marked = [...(listing?.element.querySelectorAll(".cp-current") ?? [])];
    if (!marked.length) return;
    const box = this.element;
    const [top, bottom] = [marked[0].offsetTop, marked.at(-1).offsetTop + marked.at(-1).offsetHeight];
    if (top < box.scrollTop || bottom > box.scrollTop + box.clientHeight) {
      box.scrollTop = Math.min(top - 20, Math.max(listing.element.offsetTop, bottom + 20 - box.clientHeight));
    }
  }
}

class Box {
  constructor() {
    this.owner = make("div", { class: "cp-owner" });
    [this.running, this.helpers] = [
      new Pane("The code that is running"),
      new Pane("The helpers that did this step's work"),
    ];
    this.helpers.element.classList.add("cp-helpers");
    this.element = make("div", { class: "cp-box" }, this.owner, this.running.element, this.helpers.element);
  }

  show({ code, listings, title }, folded) {
    this.owner.textContent = title;
    const helpers = code.filter(([, , isHelper]) => isHelper);
    this.running.show(listings, code.slice(0, code.length - helpers.length), folded);
    this.helpers.show(listings, helpers, false);
    this.running.reveal(this.running.listings.at(-1));
    this.helpers.reveal(this.helpers.listings[0]);
  }
}

export class Source {
  constructor() {
    this.boxes = [];
    this.column = make("div", { class: "cp-boxes" });
    this.whole = make("input", { type: "checkbox", onchange: () => this.show(...this.last) });
    this.unfold = make("label", { class: "cp-unfold" }, this.whole, " unfold the callers");
    const summary = make("summary", {}, "code (click an underlined name to open it)");
    this.element = make("details", { class: "cp-source", open: "" }, summary, this.unfold, this.column);
    this.element.ontoggle = () => this.last && this.show(...this.last);
  }

  show(frame, outline) {
    this.last = [frame, outline];
    const runs = new Map(); // runs that stand at the same lines share a box
    frame.code.forEach((code, i) => {
      const key = JSON.stringify(code);
      const title = [runs.get(key)?.title, outline.titles[i]].filter(Boolean).join(", ");
      runs.set(key, { code, title, listings: outline.listings[i] });
    });
    this.unfold.hidden = frame.code.every((code) => code.filter(([, , isHelper]) => !isHelper).length < 2);
    if (this.boxes.length !== runs.size) {
      this.boxes = Array.from(runs, (_, i) => this.boxes[i] ?? new Box());
      this.column.replaceChildren(...this.boxes.map(({ element }) => element));
    }
    [...runs.values()].forEach((run, i) => void this.boxes[i].show(run, !this.whole.checked));
  }
}
