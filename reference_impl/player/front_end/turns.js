// The reader's turn: they perform a step before it is shown. This is a tool of the screen.
import { ANSWERS } from "./answers.js";
import { button, make } from "./dom.js";

export class Turns {
  /** `advance` shows the next step. */
  constructor(screen, advance) {
    Object.assign(this, { screen, advance, turns: {}, results: new Map(), open: null });
    this.element = make("div", {
      class: "cp-turn",
      role: "group",
      "aria-label": "Your turn",
      "aria-live": "polite",
    });
  }

  load(turns = {}) {
    this.close();
    Object.assign(this, { turns, results: new Map(), number: undefined });
    this.element.hidden = !Object.keys(turns).length;
  }

  close() {
    this.open?.answer.close();
    this.open = null;
  }

  /** Whether the step after this one waits for an answer. */
  standsAt(number) {
    return number + 1 in this.turns && !this.results.has(number + 1);
  }

  show(number) {
    if (this.element.hidden) return;
    const hadFocus =
      this.element.contains(document.activeElement) || document.activeElement?.matches(".cp-guess");
    this.close();
    this.number = number;
    const result = this.results.get(number);
    const parts = [];
    if (result) {
      const verdict = make("b", {}, result.isRight ? "✓ Right. " : "✗ Not quite. ");
      parts.push(make("p", { class: "cp-verdict" }, verdict, `${result.words} ${this.turns[number].why}`));
    }
    if (this.standsAt(number)) {
      // The last answer's ghost must be seen before the next question draws on the picture.
      if (result && !result.isSeen) parts.push(button("Next question", () => this.seen(result)));
      else parts.push(...this.pose(number + 1));
    } else parts.push(this.tally(number));
    this.element.replaceChildren(...parts);
    this.element.classList.toggle("cp-asking", Boolean(this.open));
    if (hadFocus)
      (this.element.querySelector("button, input") ?? this.element.closest(".clustering-player")).focus({
        preventScroll: true,
      });
    this.screen.decorate();
  }

  seen(result) {
    result.isSeen = true;
    this.show(this.number);
  }

  pose(number) {
    const turn = this.turns[number];
    const problem = make("span", { class: "cp-problem" });
    const submit = () => {
      const result = answer.judge();
      problem.textContent = result.problem ?? "";
      if (result.problem) return;
      this.results.set(number, { ...result, answer });
      this.screen.inspector.choose(null);
      this.advance();
    };
    const answer = new ANSWERS[turn.kind](turn, this.screen, submit);
    this.open = { turn, answer };
    const check = answer.needsCheck ? [button("Check", submit, { class: "cp-primary" })] : [];
    const order = Object.keys(this.turns);
    return [
      make(
        "p",
        {},
        make("b", {}, `Your turn (${order.indexOf(`${number}`) + 1} of ${order.length}). `),
        turn.question,
      ),
      make(
        "div",
        { class: "cp-answer" },
        ...answer.inputs,
        ...check,
        button("Skip", () => this.advance()),
        problem,
        make("span", { class: "cp-hint" }, answer.help),
      ),
    ];
  }

  tally(number) {
    const numbers = Object.keys(this.turns).map(Number);
    const next = numbers.find((n) => n > number && !this.results.has(n));
    if (next !== undefined)
      return make(
        "p",
        { class: "cp-hint" },
        `Step on: your ${this.results.size ? "next " : ""}turn comes at step ${next - 1}.`,
      );
    const right = [...this.results.values()].filter(({ isRight }) => isRight).length;
    const skipped = numbers.length - this.results.size;
    const words = `Your tally: ${right} of ${numbers.length} right${skipped ? `, ${skipped} skipped` : ""}. `;
    const again = () => {
      this.results.clear();
      this.advance(numbers[0] - 1);
      this.show(this.number);
    };
    return make("p", { class: "cp-tally" }, words, button("Try them again", again));
  }

  press(gesture) {
    return this.open?.answer.press?.(gesture);
  }

  drag(gesture, start) {
    this.open?.answer.drag(gesture, start);
  }

  click(gesture) {
    return this.open?.answer.click?.(gesture);
  }

  key(event, chosen) {
    return this.open?.answer.key?.(event, chosen);
  }

  highlights(picture) {
    if (!this.open) return this.results.get(this.number)?.answer.highlights(picture, true) ?? [];
    const { turn, answer } = this.open;
    return [
      ...picture.highlights((row) => turn.about.includes(row), "cp-about", 13),
      ...answer.highlights(picture, false),
    ];
  }
}
