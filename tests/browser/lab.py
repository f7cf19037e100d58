"""Drive real JupyterLab in Chromium, from a test or from a script.

    with Lab(dark=True) as lab:
        lab.open(["x = 2", "x + 1"])        # or the path of a notebook, which is copied
        lab.run_all()
        lab.output(1).screenshot(path="three.png")

Cells count from 0, Markdown cells included. `lab.page` is the Playwright page.
"""

import json
import os
import secrets
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path
from urllib.parse import quote, urlsplit
from urllib.request import ProxyHandler, Request, build_opener

import nbformat
import psutil
from playwright.sync_api import expect, sync_playwright

PATIENCE = 180  # seconds for anything at all; only a failure waits this long
RUN_PATIENCE = 900  # seconds for a whole notebook
expect.set_options(timeout=60_000)

SETTINGS = {
    "apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
    "docmanager-extension/plugin": {"autosave": False},
    "notebook-extension/tracker": {"windowingMode": "none"},
}


def find_chromium():
    """The browser named by the CHROMIUM environment variable, else one on PATH, else None."""
    usual = ["chromium", "chromium-browser", "google-chrome", "chrome"]
    names = [os.environ["CHROMIUM"]] if os.environ.get("CHROMIUM") else usual
    return next(filter(None, map(shutil.which, names)), None)


def launch_browser(playwright):
    """Chromium, or the Firefox that the FIREFOX environment variable names."""
    if firefox := os.environ.get("FIREFOX"):
        return playwright.firefox.launch(
            channel="moz-firefox", executable_path=shutil.which(firefox)
        )
    return launch_chromium(playwright)


def launch_chromium(playwright):
    return playwright.chromium.launch(
        executable_path=find_chromium(),
        args=["--disable-gpu", "--disable-quic"],
        timeout=PATIENCE * 1000,
    )


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def fetch(url, token=None, method="GET"):
    """The body of a response from a server on this machine."""
    headers = {"Authorization": f"token {token}"} if token else {}
    request = Request(url, headers=headers, method=method)
    with build_opener(ProxyHandler({})).open(request, timeout=PATIENCE) as response:
        return response.read()


def wait_until_serving(process, url, log):
    """Wait for a server to answer, and quote its log if it never does."""
    deadline = time.monotonic() + PATIENCE
    while process.poll() is None and time.monotonic() < deadline:
        try:
            return fetch(url)
        except OSError:
            time.sleep(0.2)
    raise RuntimeError(f"the server did not start:\n{log.read_text(encoding='utf-8')}")


def stop(process):
    """End a process that we started, and whatever it started."""
    if process.poll() is not None:
        return
    family = [psutil.Process(process.pid), *psutil.Process(process.pid).children(recursive=True)]
    process.terminate()
    for straggler in psutil.wait_procs(family, timeout=20)[1]:
        straggler.kill()
    process.wait()


def private_jupyter(home):
    """An environment in which Jupyter reads and writes nothing of the user's own."""
    names = ["JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR"]
    names += ["JUPYTERLAB_SETTINGS_DIR", "JUPYTERLAB_WORKSPACES_DIR"]
    return {**os.environ, **{name: str(home / name.lower()) for name in names}}


def store_setting(env, name, values):
    """Store one of JupyterLab's settings, for the pages that are opened from now on."""
    path = Path(env["JUPYTERLAB_SETTINGS_DIR"], "@jupyterlab", f"{name}.jupyterlab-settings")
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(values), encoding="utf-8")


class Tab:
    """A browser window that notes script errors, and requests that leave this machine."""

    def __init__(self, browser, *, scale=1, width=1280, height=1000, **options):
        self.outside_requests, self.page_errors = [], []
        options = {"reduced_motion": "reduce", **options}
        self.context = browser.new_context(
            viewport={"width": width, "height": height}, device_scale_factor=scale, **options
        )
        self.context.set_default_timeout(PATIENCE * 1000)
        self.context.on("request", self._note_request)
        self.page = self.context.new_page()
        self.page.on("pageerror", lambda error: self.page_errors.append(str(error)))

    def _note_request(self, request):
        url = urlsplit(request.url)
        if url.scheme in ("http", "https") and url.hostname != "127.0.0.1":
            self.outside_requests.append(request.url)

    def drag_by_touch(self, thing, right, down):
        thing.scroll_into_view_if_needed()
        box, devtools = thing.bounding_box(), self.context.new_cdp_session(self.page)
        x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        for kind, share in ("Start", 0), ("Move", 0.5), ("Move", 1), ("End", None):
            fingers = [] if share is None else [{"x": x + share * right, "y": y + share * down}]
            touch = {"type": f"touch{kind}", "touchPoints": fingers}
            devtools.send("Input.dispatchTouchEvent", touch)

    def close(self):
        self.context.close()


class LabTab(Tab):
    """A window on JupyterLab, whose server must have `LabApp.expose_app_in_browser` set."""

    def wait_for_kernel(self):
        self.page.wait_for_function(
            """() => {
                const panel = window.jupyterapp?.shell.currentWidget;
                const kernel = panel?.sessionContext?.session?.kernel;
                return panel?.context?.isReady && kernel?.connectionStatus === "connected"
                    && kernel.status === "idle" && !document.querySelector("#jupyterlab-splash");
            }""",
            polling=100,
        )

    def start(self, script):
        """Begin a script that sees JupyterLab as `app` and the open notebook as `panel`."""
        self.page.evaluate(
            f"""() => {{
                const app = window.jupyterapp, panel = app.shell.currentWidget;
                const job = window.job = {{}};
                (async () => {{ {script} }})()
                    .catch(error => job.error = String(error)).finally(() => job.done = true);
            }}"""
        )

    def finish(self):
        """Wait for what was last begun, and then for the kernel to be idle."""
        self.page.wait_for_function("window.job.done", polling=100, timeout=RUN_PATIENCE * 1000)
        error = self.page.evaluate("window.job.error")
        # A cell that raises is reported in its output; see `errors`.
        if error and "KernelReplyNotOK" not in error:
            raise RuntimeError(error)
        self.wait_for_kernel()

    def throttle(self, times):
        """Make the browser as slow as a laptop that has this many times less speed."""
        self.devtools = getattr(self, "devtools", None) or self.context.new_cdp_session(self.page)
        self.devtools.send("Emulation.setCPUThrottlingRate", {"rate": times})

    def run_all(self, wait=True):
        self.start("await app.commands.execute('notebook:run-all-cells')")
        if wait:
            self.finish()

    def run_cell(self, index, wait=True):
        self.start(
            f"""panel.content.deselectAll();
            panel.content.activeCellIndex = {index};
            await app.commands.execute('notebook:run-cell')"""
        )
        if wait:
            self.finish()

    def set_source(self, index, source):
        self.start(f"panel.model.cells.get({index}).sharedModel.setSource({json.dumps(source)})")
        self.finish()

    def save(self):
        self.start("await panel.context.save()")
        self.finish()

    def restart_kernel(self):
        self.start("await panel.sessionContext.restartKernel()")
        self.finish()

    def reload(self):
        """Open the notebook again as it was last saved."""
        self.page.reload()
        self.wait_for_kernel()

    def cell(self, index):
        return self.page.locator(".jp-NotebookPanel:not(.lm-mod-hidden) .jp-Cell").nth(index)

    def output(self, index):
        return self.cell(index).locator(".jp-Cell-outputArea")

    def errors(self):
        """The text of every traceback and warning that the notebook shows."""
        shown = "[data-mime-type='application/vnd.jupyter.stderr']"
        return self.page.locator(shown).all_text_contents()


class Server:
    """JupyterLab on loopback, with a token, serving a temporary folder."""

    def __init__(self):
        self.home = Path(tempfile.mkdtemp(prefix="lab-"))
        self.folder, self.log = self.home / "work", self.home / "server.log"
        self.folder.mkdir()
        self.token, port = secrets.token_hex(16), free_port()
        self.url = f"http://127.0.0.1:{port}"
        self.env = private_jupyter(self.home) | {"JUPYTER_TOKEN": self.token}
        for name, values in SETTINGS.items():
            store_setting(self.env, name, values)
        # Learners do not have the instructors' extension, which may be installed here.
        page_config = Path(self.env["JUPYTER_CONFIG_DIR"], "labconfig", "page_config.json")
        page_config.parent.mkdir(parents=True)
        disabled = {"disabledExtensions": {"@jupyter/nbgrader": True}}
        page_config.write_text(json.dumps(disabled), encoding="utf-8")
        command = [sys.executable, "-m", "jupyterlab", "--no-browser", "--allow-root"]
        command += ["--ip=127.0.0.1", f"--port={port}", "--ServerApp.port_retries=0"]
        command += ["--LabApp.expose_app_in_browser=True", "--LabApp.extension_manager=readonly"]
        command += ["--JupyterNotebookApp.expose_app_in_browser=True"]
        command += ["--LabApp.news_url=None", "--LanguageServerManager.autodetect=False"]
        with self.log.open("wb") as log:
            self.process = subprocess.Popen(
                command, cwd=self.folder, env=self.env, stdout=log, stderr=subprocess.STDOUT
            )
        try:
            wait_until_serving(self.process, f"{self.url}/api", self.log)
        except BaseException:
            self.close()
            raise

    def end_sessions(self):
        for session in json.loads(fetch(f"{self.url}/api/sessions", self.token)):
            fetch(f"{self.url}/api/sessions/{session['id']}", self.token, "DELETE")

    def close(self):
        stop(self.process)
        shutil.rmtree(self.home, ignore_errors=True)


class Lab(LabTab):
    """JupyterLab in a window. It starts a server and a browser of its own unless lent them.

    `folder` is the kernel's working folder, and `path` the open notebook's file within it.
    """

    def __init__(self, *, dark=False, notebook_7=False, server=None, browser=None, **window):
        with ExitStack() as stack:
            if server is None:
                server = Server()
                stack.callback(server.close)
            if browser is None:
                browser = launch_chromium(stack.enter_context(sync_playwright()))
                stack.callback(browser.close)
            super().__init__(browser, **window)
            stack.callback(server.end_sessions)
            stack.callback(self.context.close)
            self._stack = stack.pop_all()
        self.server, self.dark, self.notebook_7 = server, dark, notebook_7
        self.folder = Path(tempfile.mkdtemp(dir=server.folder))
        self.page.on("dialog", lambda dialog: dialog.accept())

    def open(self, notebook):
        """Open a copy of the notebook at a path, or a new one from a list of cells or sources."""
        if isinstance(notebook, list):
            self.path = self.folder / f"notebook-{len(list(self.folder.iterdir()))}.ipynb"
            cells = [nbformat.v4.new_code_cell(c) if isinstance(c, str) else c for c in notebook]
            metadata = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
            nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata=metadata), self.path)
        else:
            self.path = Path(shutil.copy(notebook, self.folder))
        theme = "JupyterLab Dark" if self.dark else "JupyterLab Light"
        store_setting(self.server.env, "apputils-extension/themes", {"theme": theme})
        relative = quote(self.path.relative_to(self.server.folder).as_posix())
        workspace = f"{self.server.url}/lab/workspaces/{secrets.token_hex(4)}"
        app = f"{self.server.url}/notebooks" if self.notebook_7 else f"{workspace}/tree"
        self.page.goto(f"{app}/{relative}?token={self.server.token}")
        self.wait_for_kernel()
        if self.notebook_7:
            self.page_errors.clear()  # it raises one of its own as it starts, before any cell runs
        return self

    def saved(self):
        """The notebook as it stands on disk."""
        return nbformat.read(self.path, as_version=4)

    def close(self):
        self._stack.close()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()
