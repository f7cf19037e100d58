// The entry for anywidget. The state belongs to the widget's owner: `player/live.py` says why.
import { storeWhatIsOnShow } from "./saving.js";
import { WIDGETS } from "./widgets.js";

function linkTo(model, signal) {
  const waiting = new Map();
  const listen = (event, listener) => {
    model.on(event, listener);
    signal.addEventListener("abort", () => model.off(event, listener));
  };
  listen("msg:custom", (reply) => {
    waiting.get(reply.ticket)?.(reply);
    waiting.delete(reply.ticket);
  });
  return {
    get: (name) => model.get(name),
    watch: (name, listener) => listen(`change:${name}`, listener),
    set(name, value) {
      model.set(name, value);
      model.save_changes();
    },
    request(type, more) {
      const ticket = Math.random();
      model.send({ type, ticket, ...more });
      return new Promise((resolve) => waiting.set(ticket, resolve));
    },
  };
}

async function render({ model, el }) {
  const owner = await model.widget_manager.get_model(model.get("owner"));
  const life = new AbortController();
  const widget = new WIDGETS[owner.get("kind")](linkTo(owner, life.signal), life.signal);
  storeWhatIsOnShow(owner, widget, life.signal);
  el.append(widget.element);
  return () => life.abort();
}

export default { render };
