"""Lessons in the browser against the same lessons in JupyterLab, and what the browser fetches.

    python benchmarks/live.py PYODIDE_FOLDER [LESSON...]

Each side keeps one kernel, which has already imported the course, and takes the lessons in turn.
"""

import functools
import gzip
import json
import statistics
import sys
import tempfile
import threading
import time
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from measure import report

from reference_impl.course.lessons import lessons_folder
from reference_impl.course.live.lite import build_live

sys.path.insert(0, str(Path(__file__).parents[1]))
from tests.browser.lab import Lab, LabTab
from tests.browser.player import OnScreen
from tests.lessons import LESSONS, solved

FIRST = """from reference_impl import *
play(kmeans(datasets.uniform(300), 4, init="random-partition", restarts=1, seed=2), step=0)"""
fetched = []


class Host(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def copyfile(self, source, output):
        fetched.append(Path(source.name))
        super().copyfile(source, output)


def run(tab, sources):
    """The seconds that Run All takes on these code cells."""
    cells = json.dumps([{"cell_type": "code", "source": s, "metadata": {}} for s in sources])
    tab.start(
        f"""const shared = panel.model.sharedModel, old = shared.cells.length;
        shared.insertCells(old, {cells});
        shared.deleteCellRange(0, old)"""
    )
    tab.finish()
    began = time.perf_counter()
    tab.run_all()
    return time.perf_counter() - began


def jump(tab):
    """The seconds to a step that the kernel has yet to draw."""
    run(tab, [FIRST])
    player = OnScreen(tab.output(0))
    tab.page.wait_for_timeout(1500)
    began = time.perf_counter()
    player.key("End")
    return time.perf_counter() - began


def next_step(tab):
    player = OnScreen(tab.output(0))
    tab.page.wait_for_timeout(1000)
    began = time.perf_counter()
    player.key("ArrowLeft")
    return time.perf_counter() - began


def compare(native, live, paths):
    for measure in jump, next_step:
        ratio = statistics.median(measure(live) / measure(native) for _ in range(5))
        report(f"{measure.__name__}, time over JupyterLab's", ratio, 2)
    ratios = []
    for path in paths:
        sources = [cell.source for cell in solved(path) if cell.cell_type == "code"]
        ratios.append(run(live, sources) / run(native, sources))
        report(f"{path.stem}, Run All over JupyterLab's", ratios[-1], 5)
        for side, tab in ("browser", live), ("JupyterLab", native):
            wrong = tab.page.locator(".jp-OutputArea-output", has_text="✗").all_text_contents()
            for problem in tab.errors() + wrong:
                print(f"in {side}: {problem[-900:]}", flush=True)
    report("the median lesson", statistics.median(ratios), 3)


if __name__ == "__main__":
    pyodide, *chosen = sys.argv[1:]
    with tempfile.TemporaryDirectory() as folder, Lab() as native:
        build_live(lessons_folder(), Path(folder), pyodide)
        server = ThreadingHTTPServer(("127.0.0.1", 0), functools.partial(Host, directory=folder))
        threading.Thread(target=server.serve_forever, daemon=True).start()
        live = LabTab(native.context.browser)
        address = f"http://127.0.0.1:{server.server_port}/lab/index.html"
        live.page.goto(f"{address}?path={LESSONS[0].name}")
        live.wait_for_kernel()
        for tab in live, native.open([""]):
            run(tab, [FIRST])
        contents = [path.read_bytes() for path in fetched]
        report("fetched before the first player", sum(map(len, contents)) / 1e6, 55, " MB")
        squeezed = sum(len(gzip.compress(content, 5)) for content in contents)
        report("the same, from a host that compresses", squeezed / 1e6, 55, " MB")
        compare(native, live, [path for path in LESSONS if path.stem[:2] in chosen or not chosen])
