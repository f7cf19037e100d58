// The way from one step's drawing to the next.
//
// Marks with the same key glide. Whatever is drawn on a row that moves travels with it. Words change
// at once, and all else fades, which blends the colour of a point that stays where it is.
import { mixColors } from "./colors.js";
import { operationsOf, paint, styleOf } from "./paint.js";
import { placesIn } from "./places.js";

export function mixNumbers(from, to, t) {
  return to.map((value, i) => from[i] + t * (value - from[i]));
}

function mixOperations(from, to, t) {
  const mixed = { ...to, xy: mixNumbers(from.xy, to.xy, t) };
  for (const name of ["fill", "stroke"]) {
    const [old, now] = [from[name], to[name]];
    mixed[name] = Array.isArray(now)
      ? now.map((color, i) => mixColors(styleOf(old, i), color, t))
      : mixColors(styleOf(old, 0), now, t);
  }
  return mixed;
}

function canGlide(from, to) {
  const isAlike = (a, b) => a.xy && a.type === b.type && a.xy.length === b.xy.length;
  return from?.length === to.length && from.every((operation, i) => isAlike(operation, to[i]));
}

/** For each place in `here` whose row stands elsewhere in `there`, that other place. */
function journeys(here, there) {
  const moved = new Map();
  for (const [key, { x, y, end, panel }] of placesIn(here)) {
    const other = placesIn(there).get(key);
    const isSamePanel = here.scene === there.scene || panel === 0;
    if (other && !end && isSamePanel && (other.x !== x || other.y !== y))
      moved.set(`${x} ${y}`, [other.x, other.y]);
  }
  return moved;
}

/** Split operations into those that stay, and those that travel, each with where it is `elsewhere`. */
function byTravel(operations, moved) {
  const [staying, travelling] = [[], []];
  for (const operation of operations) {
    const xy = moved.size && operation.xy ? operation.xy : [];
    const elsewhere = xy.map(
      (value, i) => moved.get(`${xy[i - (i % 2)]} ${xy[i - (i % 2) + 1]}`)?.[i % 2] ?? value,
    );
    if (elsewhere.some((value, i) => value !== xy[i])) travelling.push({ operation, elsewhere });
    else staying.push(operation);
  }
  return [staying, travelling];
}

export class Motion {
  /** `layer(operations)` paints them on a new canvas. */
  constructor(from, to, layer) {
    Object.assign(this, { from, to });
    const named = new Map(from.marks.map((mark) => [mark.key, mark.operations]));
    const isSameScene = from.scene === to.scene;
    const gliders = to.marks.filter(
      ({ key, operations }) => key && isSameScene && canGlide(named.get(key), operations),
    );
    const keys = new Set(gliders.map(({ key }) => key));
    this.gliding = gliders.flatMap(({ key, operations }) =>
      operations.map((now, i) => [named.get(key)[i], now]),
    );
    [this.old, this.now] = [
      [from, to],
      [to, from],
    ].map(([here, there]) => {
      const rest = operationsOf(here.marks.filter(({ key }) => !keys.has(key)));
      const shapes = rest.filter(({ type }) => type !== "text");
      const [staying, travelling] = byTravel([...here.scene.operations, ...shapes], journeys(here, there));
      return { layer: layer(staying), travelling, words: rest.filter(({ type }) => type === "text") };
    });
  }

  paint(context, t, isDark) {
    const { old, now } = this;
    context.save();
    context.resetTransform();
    context.drawImage(old.layer, 0, 0);
    context.globalAlpha = t;
    context.drawImage(now.layer, 0, 0);
    context.restore();
    for (const [{ travelling }, away] of [
      [old, t],
      [now, 1 - t],
    ]) {
      context.globalAlpha = Math.min(1, 2 - 2 * away);
      const moved = travelling.map(({ operation, elsewhere }) => ({
        ...operation,
        xy: mixNumbers(operation.xy, elsewhere, away),
      }));
      paint(context, moved, isDark);
    }
    context.globalAlpha = 1;
    const glided = this.gliding.map(([from, to]) => mixOperations(from, to, t));
    paint(context, [...glided, ...now.words], isDark);
  }
}
