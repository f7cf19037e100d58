// Where rows stand in a picture, and how its pixels relate to the data.

const found = new WeakMap();

/** Each row's `{ panel, row, x, y }`, with an `end` if it is a line. A step's place overrides its scene's. */
export function placesIn(drawing) {
  if (!found.has(drawing)) {
    const places = new Map();
    for (const { panel, rows, xy, ends } of [...drawing.scene.places, ...drawing.places]) {
      rows.forEach((row, i) => {
        const end = ends?.slice(2 * i, 2 * i + 2);
        const direction = end ? Math.abs(end[0] - xy[2 * i]) > Math.abs(end[1] - xy[2 * i + 1]) : "point";
        places.set(`${panel} ${row} ${direction}`, { panel, row, x: xy[2 * i], y: xy[2 * i + 1], end });
      });
    }
    found.set(drawing, places);
  }
  return found.get(drawing);
}

function distanceTo({ x, y, end = [x, y] }, [px, py]) {
  const [dx, dy] = [end[0] - x, end[1] - y];
  const share = Math.max(0, Math.min(1, ((px - x) * dx + (py - y) * dy) / (dx * dx + dy * dy) || 0));
  return Math.hypot(px - x - share * dx, py - y - share * dy);
}

export function nearestPlace(drawing, at, reach) {
  let [nearest, least] = [null, reach];
  for (const place of placesIn(drawing).values()) {
    const distance = distanceTo(place, at);
    if (distance < least) [nearest, least] = [place, distance];
  }
  return nearest;
}

export function isInside([left, top, width, height], [x, y]) {
  return x >= left && x <= left + width && y >= top && y <= top + height;
}

/** The data under a pixel, kept inside the panel. */
export function toData({ box, units }, at) {
  return [0, 1].map((j) => {
    const share = Math.max(0.005, Math.min(0.995, (at[j] - box[j]) / box[j + 2]));
    return units[2 * j] + share * (units[2 * j + 1] - units[2 * j]);
  });
}

export function fromData({ box, units }, place) {
  return [0, 1].map(
    (j) => box[j] + (box[j + 2] * ((place[j] ?? 0) - units[2 * j])) / (units[2 * j + 1] - units[2 * j]),
  );
}
