"""Fixtures for the tests that need a real browser.

They are skipped where there is no Chromium, and fail instead if REQUIRE_BROWSER is set.
"""

import functools
import os
import threading
from contextlib import ExitStack, closing
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import sync_playwright

from reference_impl.course.cli import main
from tests.browser.lab import Lab, Server, Tab, find_chromium, launch_browser


@pytest.fixture(scope="session")
def need():
    """Skip a test for want of something, or fail it where every browser test is required."""

    def need(found, message):
        if not found and os.environ.get("REQUIRE_BROWSER"):
            pytest.fail(message, pytrace=False)
        if not found:
            pytest.skip(message)

    return need


@pytest.fixture(scope="session", autouse=True)
def chromium(need):
    need(find_chromium(), "Chromium was not found: put it on PATH, or set CHROMIUM to its path")


# Playwright holds an event loop open, which must be gone before other tests run theirs.
@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright, closing(launch_browser(playwright)) as browser:
        yield browser


@pytest.fixture(scope="session")
def server():
    with closing(Server()) as server:
        yield server


@pytest.fixture
def new_lab(server, browser):
    """Make a window on JupyterLab with options, such as `new_lab(dark=True, scale=2)`."""
    with ExitStack() as stack:
        yield lambda **options: stack.enter_context(Lab(server=server, browser=browser, **options))


@pytest.fixture
def lab(new_lab):
    return new_lab()


@pytest.fixture
def tab(browser):
    """A plain window, for pages that need no server."""
    with closing(Tab(browser)) as tab:
        yield tab


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """The site for two lessons: live, if PYODIDE names a Pyodide release."""
    folder = tmp_path_factory.mktemp("served") / "any path"
    live = ["--live", "--pyodide", os.environ["PYODIDE"]] if os.environ.get("PYODIDE") else []
    assert main(["site", str(folder), "--lessons", "00,02", *live]) == 0
    return folder


@pytest.fixture(scope="session")
def served(site):
    """The site's address on loopback."""
    handler = functools.partial(SimpleHTTPRequestHandler, directory=site.parent)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/any%20path/"
        server.shutdown()
