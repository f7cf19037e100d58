// The entry for a saved file and for the site, where a recording stands in for the kernel.
import { WIDGETS } from "./widgets.js";

/** Show what a widget's `recording()` returned. */
export function mount(place, recording) {
  const { frames, scenes, parts, facts } = recording;
  const whole = (picture) => {
    const [marks, places, details] = ["marks", "places", "details"].map((kind) =>
      picture[kind].map((i) => parts[i]),
    );
    return { ...picture, marks, places, details };
  };
  const listeners = {};
  const link = {
    get: (name) => recording[name],
    set() {},
    watch(name, listener) {
      listeners[name] = listener;
    },
    async request(type, { number } = {}) {
      if (type === "another") {
        recording.others.push(recording.described);
        recording.described = recording.others.shift();
        listeners.described();
      }
      if (type !== "frame") return { facts };
      return { frame: { ...frames[number], scenes, pictures: frames[number].pictures.map(whole) } };
    },
  };
  const widget = new WIDGETS[recording.kind](link, new AbortController().signal);
  place.replaceChildren(widget.element);
  return widget;
}

/** Undo `packed` in `player/recording.py`. */
export async function unpacked(text) {
  const { body } = await fetch(`data:;base64,${text}`);
  return new Response(body.pipeThrough(new DecompressionStream("gzip"))).json();
}
