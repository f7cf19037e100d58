// A question in the text, or a drill. It is judged here, so it needs no kernel.
//
// Its HTML comes from the course's own Markdown. What the reader types is only ever set as text.
import { button, make, takeKeys } from "./dom.js";
import { isNear, typedNumber } from "./numbers.js";

function prose(html, tag = "div") {
  return Object.assign(make(tag, { class: "cq-prose" }), { innerHTML: html });
}

/** One thing to answer: a choice among `options`, or a number. */
class Part {
  constructor(part) {
    this.part = part;
    this.verdict = make("div", { class: "cq-verdict" });
    const name = `cq-${Math.random()}`;
    this.inputs = part.options
      ? part.options.map(() => make("input", { type: "radio", name }))
      : [make("input", { type: "text", size: 9, autocomplete: "off" })];
    const labels = part.options
      ? part.options.map(({ html }, i) => make("label", {}, this.inputs[i], prose(html, "span")))
      : [make("label", {}, `${part.label || "Your answer"} `, this.inputs[0])];
    const legend = part.options
      ? [make("legend", { class: part.label ? "" : "cq-unseen" }, part.label || "Your answer")]
      : [];
    const kind = part.options && part.label ? "cq-row" : "";
    this.element = make("fieldset", { class: kind }, ...legend, ...labels, this.verdict);
  }

  /** `{ problem }`, or `{ isRight, given, html }`. */
  judge() {
    const { options, answer, within, slips } = this.part;
    if (options) {
      const option = options[this.inputs.findIndex(({ checked }) => checked)];
      return option
        ? { isRight: option.right, given: option.text, html: option.why }
        : { problem: "Choose an answer first." };
    }
    const { value, problem } = typedNumber(this.inputs[0].value);
    if (problem) return { problem };
    const isRight = isNear(value, answer, within);
    return {
      isRight,
      given: `${value}`,
      html: isRight ? "" : (slips.find((slip) => isNear(value, slip.value, within))?.why ?? ""),
    };
  }

  tell({ problem, isRight, html }) {
    const words = isRight ? "✓ Right." : "✗ Not quite.";
    this.verdict.replaceChildren(...(problem ? [problem] : [make("b", {}, words), " ", prose(html, "span")]));
  }
}

export class Question {
  constructor(link, signal) {
    this.link = link;
    this.element = make("div", { class: "clustering-question", role: "group" });
    const key = (event) => {
      if (event.shiftKey || event.ctrlKey || event.metaKey) return false;
      event.stopPropagation();
      return event.key === "Enter" && event.target.matches("input") && (this.check() ?? true);
    };
    takeKeys(this.element, key, signal);
    link.watch("described", () => this.load(true));
    this.load(false);
  }

  load(takeFocus) {
    const { title, html, parts, endless, veils } = this.link.get("described");
    if (!parts) return;
    this.parts = parts.map((part) => new Part(part));
    this.isRevealed = false;
    this.explanation = make("div", { class: "cq-explanation" });
    this.reveal = button(endless ? "Show the working" : "Show the answer", () => this.explain(), {
      hidden: "",
    });
    const another = endless ? [button("Another problem", () => this.link.request("another"))] : [];
    const hint = make("span", { class: "cp-hint" }, "What follows is blurred until you answer or skip.");
    this.veil = make(
      "span",
      { "data-veils": veils },
      button("Skip", () => this.unveil()),
      " ",
      hint,
    );
    const actions = make(
      "div",
      { class: "cp-answer" },
      button("Check", () => this.check(), { class: "cp-primary" }),
      this.reveal,
      ...another,
      ...(veils ? [this.veil] : []),
    );
    const live = make(
      "div",
      { "aria-live": "polite" },
      ...this.parts.map(({ element }) => element),
      actions,
      this.explanation,
    );
    this.element.setAttribute("aria-label", title);
    this.element.replaceChildren(make("div", { class: "cq-title" }, title), prose(html), live);
    if (takeFocus) this.parts[0].inputs[0].focus({ preventScroll: true });
  }

  check() {
    const results = this.parts.map((part) => part.judge());
    const isComplete = results.every(({ problem }) => !problem);
    this.parts.forEach(
      (part, i) =>
        void (isComplete || results[i].problem ? part.tell(results[i]) : part.verdict.replaceChildren()),
    );
    if (!isComplete) return;
    this.unveil();
    const passed = results.every(({ isRight }) => isRight);
    if (!this.isRevealed)
      this.link.request("attempt", { passed, given: results.map(({ given }) => given).join("; ") });
    if (passed) this.explain();
    else this.reveal.hidden = this.isRevealed;
  }

  unveil() {
    if (this.veil.contains(document.activeElement)) this.parts[0].inputs[0].focus();
    this.veil.remove();
  }

  explain() {
    if (document.activeElement === this.reveal) this.reveal.previousSibling.focus();
    this.isRevealed = this.reveal.hidden = true;
    this.explanation.replaceChildren(prose(this.link.get("described").explanation));
  }
}
