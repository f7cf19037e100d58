"""Lesson 02 in JupyterLite, served on loopback with every other address blocked."""

import os
import re
import zipfile
from contextlib import closing

import nbformat
import pytest
from playwright.sync_api import expect

from reference_impl.course.cli import main
from tests.browser.lab import LabTab
from tests.browser.player import OnScreen
from tests.lessons import LESSONS, cells_of

pytestmark = [
    pytest.mark.xdist_group("site"),
    pytest.mark.skipif(not os.environ.get("PYODIDE"), reason="set PYODIDE to a Pyodide release"),
]
ANSWER = """def assign(X, centers):
    return ((X[:, None] - centers) ** 2).sum(axis=2).argmin(axis=1)

check("02-assign", assign)"""


def cell(words):
    return next(i for i, cell in enumerate(cells_of(LESSONS[2])) if words in cell.source)


def test_a_tablet_steps_drags_passes_reloads_and_takes_its_work_away(browser, served, tmp_path):
    with closing(LabTab(browser, width=1024, height=768, has_touch=True)) as tab:
        page, notice = tab.page, tab.page.locator("#course-notice")
        tab.context.route(re.compile(r"^https?://(?!127\.0\.0\.1:)"), lambda route: route.abort())
        page.on("dialog", lambda dialog: dialog.accept())
        page.goto(f"{served}02_kmeans.html")
        page.get_by_role("link", name="Run this lesson").tap()
        expect(notice).to_contain_text("Python is loading")
        tab.wait_for_kernel()
        tab.set_source(cell('check("02-assign"'), ANSWER)
        tab.run_all()
        expect(notice).to_contain_text("Python is ready")
        assert tab.errors() == []

        def shown(words):
            tab.start(f"await panel.content.scrollToItem({cell(words)})")
            tab.finish()
            return tab.output(cell(words))

        expect(shown('check("02-assign"')).to_contain_text("✓")
        player = OnScreen(shown('click="centers"'))
        before = player.number("step")
        player.root.get_by_role("button", name="Previous step").tap()
        expect(player.root).to_have_attribute("data-step", str(before - 1))
        tab.drag_by_touch(player.root.locator(".cp-start").first, 60, -30)
        expect(player.root).to_contain_text("from your centres")

        tab.save()
        tab.reload()
        expect(shown('click="centers"').locator("img")).to_be_visible()
        expect(shown('check("02-assign"')).to_contain_text("✓")
        notice.get_by_role("link").tap()
        page.wait_for_function("jupyterapp.shell.currentWidget.context.path == 'your_work.ipynb'")
        tab.wait_for_kernel()
        tab.run_all()
        with page.expect_download() as download:
            page.get_by_role("link", name="Download my-course.zip").click()
        with zipfile.ZipFile(download.value.path()) as archive:
            archive.extractall(tmp_path)
        assert tab.outside_requests == []

    mine = tmp_path / "my-course"
    assert main(["start", str(mine), "--no-launch"]) == 0
    assert ANSWER in [each.source for each in nbformat.read(mine / "02_kmeans.ipynb", 4).cells]
    assert "02-assign" in (mine / "my-progress.json").read_text(encoding="utf-8")
