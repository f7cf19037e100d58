// Changing an explorer's data and its start in the picture: a tool of the screen.
import { button, makeSvg } from "./dom.js";
import { Handle, nudged } from "./handle.js";
import { fromData, isInside, placesIn, toData } from "./places.js";

export class Editor {
  constructor(screen, controls) {
    Object.assign(this, { screen, controls, handles: [], dragged: null });
    this.add = button("Add a point", () => this.addPoint());
    this.remove = button("Remove the point", () => this.removePoint(), { title: "Choose a point first" });
    controls.actions.prepend(this.add, this.remove);
  }

  get mode() {
    return this.controls.state.mode;
  }

  panelOf(picture) {
    const panel = picture.drawing.scene.panels[0];
    return this.mode && this.mode !== "mark" && panel.units ? panel : null;
  }

  /** Put a handle on each starting centre. */
  update() {
    this.add.hidden = this.remove.hidden = !this.controls.state.modes?.points;
    if (!this.screen.isDrawn) return;
    const { start = [], marks = [] } = this.controls.state;
    const [picture] = this.screen.pictures;
    const wanted = marks.length ? [] : start;
    if (this.handles.length !== wanted.length || this.handles[0]?.picture !== picture) {
      for (const { element } of this.handles) element.remove();
      this.handles = wanted.map((place, center) => {
        const moved = (to, isDone) => this.controls.ask(isDone ? "drag" : "preview", { to, center });
        const label = `The start of centre ${center}`;
        return new Handle(picture, {
          place,
          words: `${center}`,
          label,
          kind: "cp-start",
          alongX: place.length < 2,
          moved,
        });
      });
    }
    for (const [center, handle] of this.handles.entries()) {
      if (!this.controls.busy && !handle.grip) handle.place = wanted[center];
    }
    this.screen.decorate();
  }

  async addPoint() {
    const panel = this.panelOf(this.screen.pictures[0]);
    const [x, y] = toData(panel, [panel.box[0] + panel.box[2] / 2, panel.box[1] + panel.box[3] / 2]);
    const count = this.screen.inspector.ordered().length;
    await this.controls.ask("add", { x, y });
    this.screen.inspector.choose(count);
  }

  removePoint() {
    this.controls.ask("remove", { point: this.screen.inspector.chosen });
    this.screen.inspector.choose(null);
  }

  press({ picture, place }) {
    return this.panelOf(picture) && place?.panel === 0 && !place.end;
  }

  drag({ picture, event }, { place }) {
    const panel = this.panelOf(picture);
    this.dragged = { point: place.row, to: toData(panel, picture.under(event, panel.box)) };
    this.screen.inspector.hover(null);
    this.controls.ask("preview", this.dragged);
    this.screen.decorate();
  }

  release() {
    this.controls.ask("drag", this.dragged);
    this.dragged = null;
  }

  click({ picture, at, place, isOnPlace }) {
    if (this.mode === "mark" && place) return this.controls.ask("mark", { point: place.row });
    const panel = this.mode !== "drag" && this.panelOf(picture);
    if (!panel || !isInside(panel.box, at) || (this.mode === "points" && isOnPlace)) return false;
    const [x, y] = toData(panel, at);
    return this.controls.ask("click", { x, y });
  }

  key({ key, shiftKey, ctrlKey, metaKey }, point) {
    if (key === "z" && (ctrlKey || metaKey) && this.controls.state.clicked) return this.controls.ask("undo");
    if (point === null || !this.mode) return false;
    if (this.mode === "mark") return key === "Enter" && !shiftKey && this.controls.ask("mark", { point });
    if (key === "Delete" || key === "Backspace") return this.mode !== "drag" && (this.removePoint() ?? true);
    const picture = this.screen.pictures[this.screen.inspector.source.run];
    const [panel, place] = [this.panelOf(picture), placesIn(picture.drawing).get(`0 ${point} point`)];
    if (!shiftKey || !panel || !place) return false;
    const from =
      this.controls.busy && this.nudge?.point === point ? fromData(panel, this.nudge.to) : [place.x, place.y];
    const to = nudged(panel, from, key, 3);
    if (to) this.nudge = { point, to };
    return to && this.controls.ask("drag", this.nudge);
  }

  highlights(picture) {
    this.remove.disabled = this.screen.inspector.chosen === null;
    for (const handle of this.handles) handle.update();
    const panel = this.panelOf(picture);
    if (!panel) return [];
    const marked = [...this.controls.state.marks.entries(), ...(this.dragged ? [["", this.dragged.to]] : [])];
    return marked.flatMap(([words, place]) => {
      const [x, y] = picture.onSurface(fromData(panel, place));
      const kind = words === "" ? "cp-ring cp-asked" : "cp-placed";
      return [makeSvg("circle", { class: kind, cx: x, cy: y, r: 11 }), makeSvg("text", { x, y }, `${words}`)];
    });
  }
}
