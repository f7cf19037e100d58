// When a notebook is saved, each of our widgets is stored as what it has on show, with no reference to
// the kernel. This reaches JupyterLab, Notebook and JupyterLite; elsewhere the opening picture is kept.
import { make } from "./dom.js";
import { paint } from "./paint.js";

const WIDGET_VIEW = "application/vnd.jupyter.widget-view+json";
const STILLS = Symbol.for("clustering stills"); // each widget loads its own copy of this script
const [MARGIN, LINE, HEADING] = [16, 20, 24];

function wrapped(context, text, width) {
  const lines = [];
  for (const word of text.split(" ")) {
    if (lines.length && context.measureText(`${lines.at(-1)} ${word}`).width < width)
      lines.push(`${lines.pop()} ${word}`);
    else lines.push(word);
  }
  return lines;
}

/** A player's pictures over its captions, in the light theme, as a PNG in base 64. */
function still({ screen, shown: { frame }, numbers }) {
  const sizes = screen.pictures.map(({ drawing }) => drawing.scene.size);
  const top = sizes.length > 1 ? HEADING : 0;
  const [width, height] = [sizes.length * sizes[0][0], top + Math.max(...sizes.map((size) => size[1]))];
  const context = make("canvas").getContext("2d");
  const font = '14px "DejaVu Sans", Verdana, sans-serif';
  context.font = font;
  const captions = [
    `Step ${frame.number} of ${numbers.at(-1)}: ${frame.captions[0]}`,
    ...frame.captions.slice(1),
  ];
  const lines = captions.flatMap((text) => wrapped(context, text, width - 2 * MARGIN));
  Object.assign(context.canvas, { width, height: height + LINE * lines.length + 12 });
  context.fillStyle = "white";
  context.fillRect(0, 0, width, context.canvas.height);
  Object.assign(context, { font, fillStyle: "#1f2328" });
  lines.forEach((line, i) => void context.fillText(line, MARGIN, height + LINE * (i + 1)));
  screen.pictures.forEach((picture, run) => {
    context.setTransform(1, 0, 0, 1, run * sizes[0][0], top);
    context.fillText(screen.titles[run], 0.4 * sizes[0][0], -6);
    paint(context, picture.operations(), false);
  });
  return context.canvas.toDataURL().split(",")[1];
}

function stored(output, stills) {
  if (!Object.keys(output.metadata ?? {}).some((key) => key.startsWith("clustering_"))) return output;
  const { [WIDGET_VIEW]: view, ...data } = output.data;
  return { ...output, data: { ...data, ...stills.get(view?.model_id)?.() } };
}

export function storeWhatIsOnShow(model, widget, signal) {
  const notebook = model.widget_manager.context?.model;
  if (!notebook?.toJSON) return;
  if (!notebook[STILLS]) {
    const stills = new Map();
    const toJSON = notebook.toJSON.bind(notebook);
    const tidy = (cell) =>
      cell.outputs ? { ...cell, outputs: cell.outputs.map((output) => stored(output, stills)) } : cell;
    notebook[STILLS] = stills;
    notebook.toJSON = () => {
      const whole = toJSON();
      return { ...whole, cells: whole.cells.map(tidy) };
    };
  }
  const opening = `${model.get("outline")?.edition} ${model.get("step")}`;
  const hasMoved = () =>
    widget.screen?.isDrawn && `${widget.outline.edition} ${widget.shown.frame.number}` !== opening;
  notebook[STILLS].set(model.model_id, () => (hasMoved() ? { "image/png": still(widget) } : {}));
  signal.addEventListener("abort", () => notebook[STILLS].delete(model.model_id));
}
