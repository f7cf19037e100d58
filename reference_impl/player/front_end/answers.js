// The ways to answer a turn, one class for each kind in `views/turns.py`.
//
// `judge()` returns `{ problem }` if there is no answer yet, and otherwise `{ isRight, words }`.
import { button, make, makeSvg } from "./dom.js";
import { Handle } from "./handle.js";
import { counted, isNear, typedNumber, written } from "./numbers.js";
import { fromData, isInside, toData } from "./places.js";

class Answer {
  /** `submit` hands the answer in. */
  constructor(turn, screen, submit) {
    Object.assign(this, { turn, screen, submit, inputs: [], help: "", needsCheck: true });
  }

  highlights() {
    return [];
  }

  close() {}
}

class PlaceAnswer extends Answer {
  constructor(turn, screen, submit) {
    super(turn, screen, submit);
    this.help = "Drag the marker, or click where it should go. On the marker, the arrow keys move it.";
    const { panel, start: place, label: words, along_x: alongX } = turn;
    const moved = (to) => {
      this.place = to;
    };
    this.handle = new Handle(screen.pictures[0], {
      panel,
      place,
      words,
      label: "Your answer",
      kind: "cp-guess",
      alongX,
      moved,
    });
    this.focus = this.handle.element;
  }

  click({ at }) {
    const { panel } = this.handle;
    if (isInside(panel.box, at)) this.handle.move(toData(panel, at), true);
    return true;
  }

  judge() {
    if (!this.place) return { problem: "Move the marker first." };
    const { answer, within, price, along_x: alongX } = this.turn;
    const gap = Math.hypot(this.place[0] - answer[0], alongX ? 0 : this.place[1] - answer[1]);
    const cost = price ? ` ${price[0].replace("{}", written(price[1] * gap ** 2))}` : "";
    const isRight = gap <= within;
    return {
      isRight,
      words: `Your marker is ${written(gap)} from the true place${isRight ? "" : `, and within ${written(within)} counts`}.${cost}`,
    };
  }

  highlights(picture, isJudged) {
    if (!isJudged) return this.handle.update() ?? [];
    const panel = picture.drawing.scene.panels[this.turn.panel];
    const [[x, y], [x2, y2]] = [this.place, this.turn.answer].map((place) =>
      picture.onSurface(fromData(panel, place)),
    );
    return [
      makeSvg("line", { class: "cp-gap", x1: x, y1: y, x2, y2 }),
      makeSvg("circle", { class: "cp-ring cp-ghost", cx: x, cy: y, r: 11 }),
      makeSvg("text", { class: "cp-note-on", x, y: y - 20 }, "yours"),
    ];
  }

  close() {
    this.handle.element.remove();
  }
}

class PickAnswer extends Answer {
  constructor(turn, screen, submit) {
    super(turn, screen, submit);
    this.picked = new Set();
    const how = turn.most ? "Click it in the picture" : "Click each one, or drag across them";
    this.help = `${turn.most === 2 ? "Click one point of each" : how}. By keyboard, ↓ and ↑ go through the points and Enter marks one.`;
  }

  groupOf(row) {
    return this.turn.groups?.[row] ?? row;
  }

  isPicked(row) {
    return [...this.picked].some((own) => this.groupOf(own) === this.groupOf(row));
  }

  toggle(row) {
    const same = [...this.picked].find((own) => this.groupOf(own) === this.groupOf(row));
    if (same === undefined && this.picked.size === this.turn.most) this.picked.delete([...this.picked][0]);
    if (same === undefined) this.picked.add(row);
    else this.picked.delete(same);
    this.screen.decorate();
    return true;
  }

  press({ event, place }) {
    return !this.turn.most && (event.pointerType !== "touch" || place);
  }

  drag({ place }, start) {
    for (const each of [start.place, place]) if (each && !this.isPicked(each.row)) this.toggle(each.row);
  }

  click({ place }) {
    return place && this.toggle(place.row);
  }

  key({ key, shiftKey }, chosen) {
    return key === "Enter" && !shiftKey && chosen !== null && this.toggle(chosen);
  }

  judge() {
    const { most, answers, either = [], remarks } = this.turn;
    if (this.picked.size < most) return { problem: most === 1 ? "Click a point first." : "Click two first." };
    const misses = (answer) => answer.filter((row) => !this.isPicked(row) && !either.includes(row));
    this.right = answers.reduce((best, answer) =>
      misses(answer).length < misses(best).length ? answer : best,
    );
    const isWanted = (row) =>
      either.includes(row) || this.right.some((own) => this.groupOf(own) === this.groupOf(row));
    [this.missed, this.extra] = [misses(this.right), [...this.picked].filter((row) => !isWanted(row))];
    const isRight = !this.missed.length && !this.extra.length;
    const found = `You found ${this.right.length - this.missed.length} of ${this.right.length}`;
    const more = this.extra.length ? `, and marked ${counted(this.extra.length, "other")}` : "";
    const reasons = [this.extra[0], this.missed[0]].map((row) => remarks[row]);
    return { isRight, words: [!most && `${found}${more}.`, ...reasons].filter(Boolean).join(" ") };
  }

  highlights(picture, isJudged) {
    const rings = picture.highlights((row) => this.isPicked(row), isJudged ? "cp-ghost" : "cp-picked", 10);
    if (!isJudged) return rings;
    const notes = [
      [this.extra, "✗"],
      [this.missed, "missed"],
    ].flatMap(([rows, words]) =>
      picture
        .placesOf((row) => rows.includes(row))
        .filter(({ panel, end }) => panel === 0 && !end)
        .map(({ at: [x, y] }) => makeSvg("text", { class: "cp-note-on", x, y: y - 18 }, words)),
    );
    return [...rings, ...notes];
  }
}

class ChooseAnswer extends Answer {
  constructor(turn, screen, submit) {
    super(turn, screen, submit);
    this.needsCheck = false;
    this.inputs = turn.options.map((option) =>
      button(option[0], () => {
        this.option = option;
        submit();
      }),
    );
  }

  judge() {
    const [words, reason] = this.option;
    return { isRight: this.turn.right.includes(words), words: `You chose “${words}”. ${reason}` };
  }
}

class NumberAnswer extends Answer {
  constructor(turn, screen, submit) {
    super(turn, screen, submit);
    this.focus = make("input", { type: "text", size: 8, "aria-label": "Your answer", autocomplete: "off" });
    this.focus.onKey = ({ key, shiftKey }) => key === "Enter" && !shiftKey && (submit() ?? true);
    this.inputs = [this.focus];
  }

  judge() {
    const { value, problem } = typedNumber(this.focus.value);
    const { answer, within } = this.turn;
    if (problem) return { problem };
    return {
      isRight: isNear(value, answer, within),
      words: `You said ${written(value)}, and it is ${written(answer)}.`,
    };
  }
}

export const ANSWERS = { place: PlaceAnswer, pick: PickAnswer, choose: ChooseAnswer, number: NumberAnswer };
