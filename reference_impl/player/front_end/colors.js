// Colours arrive as "#rrggbbaa", chosen for white paper.

const DARK_PAPER = 20; // of 255

function channels(color) {
  return [1, 3, 5, 7].map((at) => Number.parseInt(color.slice(at, at + 2), 16));
}

function hex(levels) {
  return `#${levels.map((level) => Math.round(level).toString(16).padStart(2, "0")).join("")}`;
}

/** Turn the lightness over and keep the hue, so that a heat map still matches its colour bar. */
export function darkenPixels(levels) {
  for (let i = 0; i < levels.length; i += 4) {
    const [red, green, blue] = [levels[i], levels[i + 1], levels[i + 2]];
    const shift = 255 - Math.max(red, green, blue) - Math.min(red, green, blue);
    for (let j = i; j < i + 3; j++) levels[j] = DARK_PAPER + (levels[j] + shift) * (1 - DARK_PAPER / 255);
  }
  return levels;
}

const darkened = new Map();

export function themed(color, isDark) {
  if (!isDark) return color;
  if (darkened.size > 20000) darkened.clear();
  if (!darkened.has(color)) darkened.set(color, hex(darkenPixels(channels(color))));
  return darkened.get(color);
}

export function mixColors(from, to, t) {
  if (from === to || !from || !to) return to;
  const start = channels(from);
  return hex(channels(to).map((level, i) => start[i] + t * (level - start[i])));
}

export function isOnDarkPaper(element) {
  const [red, green, blue] = getComputedStyle(element).color.match(/[\d.]+/g) ?? [0, 0, 0];
  return +red + +green + +blue > 384;
}

/** Call `changed` when the paper turns dark or light. JupyterLab notes its theme on the page's body. */
export function watchTheme(element, changed, signal) {
  let wasDark;
  const look = () =>
    requestAnimationFrame(() => {
      const isDark = isOnDarkPaper(element);
      if (isDark !== wasDark) changed();
      wasDark = isDark;
    });
  const watcher = new MutationObserver(look);
  watcher.observe(document.body, { attributes: true });
  signal.addEventListener("abort", () => watcher.disconnect());
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", look, { signal });
}
