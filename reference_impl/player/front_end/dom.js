// Making elements. Children that are strings become text, never markup.

export function make(tag, attributes = {}, ...children) {
  return filled(document.createElement(tag), attributes, children);
}

export function makeSvg(tag, attributes = {}, ...children) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element[name] = value;
    else element.setAttribute(name, value);
  }
  element.append(...children);
  return element;
}

export function button(words, onclick, attributes = {}) {
  return make("button", { type: "button", onclick, ...attributes }, words);
}

export function menu(label, options, onchange) {
  const items = options.map((text) => make("option", {}, text));
  return make("select", { "aria-label": label, onchange }, ...items);
}

/** Hear the keys pressed in an element before the notebook does, which has its own uses for them. */
export function takeKeys(element, handle, signal) {
  const listener = (event) => {
    if (!element.contains(event.target) || !handle(event)) return;
    event.preventDefault();
    event.stopPropagation();
  };
  window.addEventListener("keydown", listener, { capture: true, signal });
}
