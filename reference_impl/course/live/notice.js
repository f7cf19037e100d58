// A line above JupyterLite, which says whether Python is ready and where the learner's work is kept.
const notice = document.createElement("div");
notice.id = "course-notice";
notice.style = `position: fixed; inset: 0 0 auto; height: 28px; padding: 0 1em; overflow: hidden; z-index: 10;
  font: 13px/28px system-ui, sans-serif; white-space: nowrap; color: #1d2228; background: #fff3cd`;
notice.innerHTML = `<b aria-live="polite"></b> Your work is kept in this browser only.
  <a href="?path=your_work.ipynb" style="text-decoration: underline">Download it</a>`;
document.body.append(notice);
document.head.append(Object.assign(document.createElement("style"), { textContent: "#main { top: 28px; }" }));

notice.lastChild.onclick = (event) => {
  event.preventDefault();
  window.jupyterapp.commands.execute("docmanager:open", { path: "your_work.ipynb" });
};

const ready = new WeakSet();
const state = notice.firstChild;
setInterval(() => {
  const session = window.jupyterapp?.shell.currentWidget?.sessionContext;
  const kernel = session?.session?.kernel;
  if (kernel?.status === "idle") ready.add(kernel);
  const isLoading = !window.jupyterapp || (session && !ready.has(kernel));
  const words = isLoading ? "Python is loading. You can read meanwhile." : session ? "Python is ready." : "";
  if (state.textContent !== words) state.textContent = words;
}, 200);
