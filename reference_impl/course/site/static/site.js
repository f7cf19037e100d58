// MathJax reads this when it loads, which is after this script.
window.MathJax = {
  TeX: {
    extensions: ["autoload-all.js"],
    noErrors: { disabled: true },
    noUndefined: { disabled: true },
  },
  "HTML-CSS": {
    availableFonts: [],
    preferredFont: null,
    imageFont: null,
    webFont: "STIX-Web",
    linebreaks: { automatic: true },
  },
  tex2jax: { ignoreClass: "prose|output|code", processClass: "formula" },
  "fast-preview": { disabled: true },
  messageStyle: "none",
  showMathMenu: false,
  menuSettings: { inTabOrder: false },
};

// On paper every fold is open, but for an exercise's hints and solution.
addEventListener("beforeprint", () => {
  const closed = document.querySelectorAll(".prose:not(.exercise-help) details:not([open])");
  const setOpen = (open) => closed.forEach((fold) => void fold.toggleAttribute("open", open));
  setOpen(true);
  addEventListener("afterprint", () => setOpen(false), { once: true });
});
