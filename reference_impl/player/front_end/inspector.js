// Ask any point: what it is, and what the algorithm holds for it at this step.
import { button, make } from "./dom.js";
import { placesIn } from "./places.js";

function hear({ levels, length, rate, repeats }, index) {
  const audio = new AudioContext();
  const bytes = atob(levels).slice(index * length, (index + 1) * length);
  const buffer = audio.createBuffer(1, length, rate);
  buffer.getChannelData(0).set([...bytes].map((byte) => ((byte.charCodeAt(0) << 24) >> 24) / 400));
  const source = new AudioBufferSourceNode(audio, { buffer, loop: true, loopEnd: repeats[index] / rate });
  source.connect(audio.destination);
  source.onended = () => audio.close();
  source.start();
  source.stop(audio.currentTime + 0.6);
}

function tile({ sheet, tile: [width, height], across }, index) {
  const zoom = Math.max(1, Math.round(84 / width));
  const element = make("div", { class: "cp-tile", role: "img", "aria-label": "Its picture" });
  Object.assign(element.style, {
    width: `${zoom * width}px`,
    height: `${zoom * height}px`,
    backgroundImage: `url("${sheet}")`,
    backgroundSize: `${zoom * width * across}px auto`,
    backgroundPosition: `-${zoom * width * (index % across)}px -${zoom * height * Math.floor(index / across)}px`,
  });
  return element;
}

function valueLines(columns, index) {
  return columns
    .filter(([, values]) => values[index])
    .map(([title, values]) =>
      make("div", { class: "cp-fact" }, make("span", {}, title), " ", make("b", {}, values[index])),
    );
}

export class Inspector {
  constructor(screen) {
    Object.assign(this, { screen, hovered: null, chosen: null, source: { run: 0, panel: 0 } });
    this.tooltip = make("div", { class: "cp-tooltip", role: "tooltip", "aria-live": "polite", hidden: "" });
    const about = { "aria-label": "Find a point by its name or row", placeholder: "find a point" };
    this.finder = make("input", { type: "search", ...about, oninput: () => this.find(this.finder.value) });
    this.listen = button("Hear it", () => this.play(), { hidden: "" });
    this.element = make("span", { class: "cp-finder" }, this.finder, this.listen);
  }

  get row() {
    return this.hovered ?? this.chosen;
  }

  get ownFacts() {
    return this.screen.facts?.[this.source.run];
  }

  nameOf(row) {
    return this.ownFacts?.names?.[this.ownFacts.rows.indexOf(row)] ?? `point ${row}`;
  }

  hover(place, run) {
    if ((place?.row ?? null) === this.hovered && (!place || place.panel === this.source.panel)) return;
    this.hovered = place?.row ?? null;
    if (place) this.source = { run, panel: place.panel };
    this.screen.decorate();
  }

  choose(row) {
    Object.assign(this, { chosen: row, hovered: null });
    this.screen.decorate();
  }

  play() {
    const facts = this.ownFacts;
    if (facts?.sounds && this.chosen !== null) hear(facts.sounds, facts.rows.indexOf(this.chosen));
  }

  /** The rows of the picture, from left to right. */
  ordered() {
    const places = [...placesIn(this.screen.pictures[this.source.run].drawing).values()];
    return [
      ...new Set(places.sort((a, b) => a.panel - b.panel || a.x - b.x || a.y - b.y).map(({ row }) => row)),
    ];
  }

  next(direction) {
    const rows = this.ordered();
    const position = rows.indexOf(this.chosen);
    this.choose(
      rows.at((position < 0 ? Math.min(direction, 0) : position + direction) % rows.length) ?? null,
    );
  }

  find(text) {
    const wanted = text.trim().toLowerCase();
    const rows = wanted ? this.ordered() : [];
    const name = (row) => this.nameOf(row).toLowerCase();
    const index = (row) => this.ownFacts?.rows.indexOf(row);
    const says = (row) =>
      this.ownFacts?.columns.some(([, values]) => values[index(row)].toLowerCase().includes(wanted));
    const tests = [
      (row) => name(row) === wanted,
      (row) => `${row}` === wanted,
      (row) => name(row).includes(wanted),
      says,
    ];
    this.choose(tests.map((test) => rows.find(test)).find((row) => row !== undefined) ?? null);
  }

  /** Whether a run is on the same rows as the one that was asked. */
  shares(run) {
    return run === this.source.run || this.screen.facts?.[run].rows.length === this.ownFacts?.rows.length;
  }

  highlights(picture, run) {
    if (this.row === null || !this.shares(run)) return [];
    return picture.highlights((row) => row === this.hovered || row === this.chosen, "cp-asked");
  }

  update() {
    const picture = this.screen.pictures[this.source.run];
    const places =
      this.row === null || picture?.preview ? [] : (picture?.placesOf((row) => row === this.row) ?? []);
    const place = places.find(({ panel }) => panel === this.source.panel) ?? places[0];
    this.listen.hidden = this.chosen === null || !this.ownFacts?.sounds;
    this.tooltip.hidden = !place;
    if (!place) return;
    const shown = [this.row, picture.drawing, this.screen.facts];
    if (shown.some((part, i) => part !== this.shown?.[i])) this.tooltip.replaceChildren(...this.contents());
    this.shown = shown;
    this.dock(picture, place);
  }

  /** Stand in the emptiest corner of the point's panel, or beside the panel if all would hide it. */
  dock(picture, { panel, at }) {
    const [outer, inner] = [this.screen.element, picture.surface].map((part) => part.getBoundingClientRect());
    const [left, top, width, height] = picture.drawing.scene.panels[Math.max(panel, 0)].box;
    const near = picture.onSurface([left + 1, top + 1]);
    const far = picture.onSurface([left + width - 1, top + height - 1]);
    const size = [this.tooltip.offsetWidth, this.tooltip.offsetHeight];
    const places = picture.placesOf(() => true);
    const covers = ([x, y], [px, py], room = 0) =>
      px > x - room && px < x + size[0] + room && py > y - room && py < y + size[1] + room;
    const cost = (corner) =>
      places.filter((place) => covers(corner, place.at)).length + (covers(corner, at, 12) ? 1e6 : 0);
    const lefts = [near[0], far[0] - size[0], far[0] + 8];
    const corners = lefts.flatMap((x) => [near[1], far[1] - size[1]].map((y) => [x, y]));
    const price = (corner) => cost(corner) + (corner[0] > far[0] ? 1e3 : 0);
    if (!picture.motion || !this.corner) this.corner = corners.sort((a, b) => price(a) - price(b))[0];
    const [x, y] = this.corner;
    const inside = (start, room) => `${Math.max(0, Math.min(start, room))}px`;
    this.tooltip.style.left = inside(x + inner.left - outer.left, outer.width - size[0]);
    this.tooltip.style.top = inside(y + inner.top - outer.top, outer.height - size[1]);
  }

  contents() {
    const { row, ownFacts: facts, screen } = this;
    const index = facts?.rows.indexOf(row) ?? -1;
    const name = facts?.names ? `${this.nameOf(row)} (row ${row})` : `Point ${row}`;
    const parts = [make("div", { class: "cp-name" }, name)];
    if (index < 0) return parts;
    if (facts.pictures) parts.push(tile(facts.pictures, index));
    parts.push(...valueLines(facts.columns, index));
    if (facts.more) parts.push(make("div", { class: "cp-fact" }, `and ${facts.more} more columns`));
    if (facts.sounds) parts.push(make("div", { class: "cp-fact" }, "Click to hear it."));
    screen.pictures.forEach(({ drawing }, run) => {
      const lines = this.shares(run) ? valueLines(drawing.details, index) : [];
      const title = screen.titles[run] ? [make("div", { class: "cp-name" }, screen.titles[run])] : [];
      if (lines.length) parts.push(make("div", { class: "cp-state" }, ...title, ...lines));
    });
    return parts;
  }
}
