"""Marking by hand in Formgrader, opened as docs/teaching.md says, and the way back from there."""

import secrets
import subprocess
import sys
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from tests.browser.lab import (
    SETTINGS,
    free_port,
    private_jupyter,
    stop,
    store_setting,
    wait_until_serving,
)
from tests.grading.classroom import RIGHT, Classroom
from tests.grading.conftest import issued, needs_nbgrader  # noqa: F401
from tests.grading.platforms import (
    Person,
    as_csv,
    cells_in,
    download,
    files_in,
    moodle_name,
    moodle_worksheet,
)

pytestmark = [pytest.mark.browser, pytest.mark.grading]

ADA = Person("007", "Ada", "Example", 5501)
COMMENT = "Say why $x + x$ is enough."


@contextmanager
def jupyter_lab(folder, home):
    """The address of `jupyter lab`, started in a folder with the instructors' extension on."""
    token, port, log = secrets.token_hex(16), free_port(), home / "server.log"
    env = private_jupyter(home) | {"JUPYTER_TOKEN": token}
    for name, values in SETTINGS.items():
        store_setting(env, name, values)
    command = [sys.executable, "-m", "jupyterlab", "--no-browser", "--allow-root"]
    command += ["--ip=127.0.0.1", f"--port={port}", "--LabApp.news_url=None"]
    command += ["--LabApp.extension_manager=readonly", "--LanguageServerManager.autodetect=False"]
    with log.open("wb") as file:
        server = subprocess.Popen(command, cwd=folder, env=env, stdout=file, stderr=file)
    try:
        wait_until_serving(server, f"http://127.0.0.1:{port}/api", log)
        yield f"http://127.0.0.1:{port}/lab?token={token}"
    finally:
        stop(server)


def test_a_mark_and_a_comment_reach_the_sheet_the_feedback_and_the_platform(issued, tab, tmp_path):  # noqa: F811
    room, worksheet = Classroom(tmp_path, copy_of=issued), as_csv(moodle_worksheet([ADA]))
    work = {moodle_name(ADA): room.work(ADA.id, **RIGHT, q3_why="Because it doubles.")}
    before = room.grade(worksheet, batch=download(tmp_path / "download.zip", work))["007"]
    assert (before["score"], before["to_mark"]) == ("6", "q3")

    page = tab.page
    # Formgrader's own page asks the network for MathJax, which marking does not need.
    page.route(lambda url: "//127.0.0.1:" not in url, lambda route: route.abort())
    with jupyter_lab(room.root, tmp_path) as address:
        page.goto(address)
        page.get_by_role("menuitem", name="Nbgrader").click()
        page.get_by_role("menuitem", name="Formgrader").click()
        formgrader = page.frame_locator("iframe")
        formgrader.get_by_role("link", name="Manual Grading").click()
        for heading in "Assignment ID", "Notebook ID":
            table = formgrader.locator("table").filter(has_text=heading)
            table.get_by_role("link", name="tiny").click()
        formgrader.get_by_role("link", name="Submission #1").click()
        expect(formgrader.get_by_text("Because it doubles.")).to_be_visible()
        expect(formgrader.get_by_text("secret scheme")).to_be_visible()
        mark, comment = formgrader.locator("#q3_why"), formgrader.locator("#q3_why-comment")
        expect(mark).to_contain_class("needs_manual_grade")  # its script has loaded the marks
        expect(comment).to_have_attribute(
            "placeholder", "Type any comments here (supports Markdown and MathJax)"
        )
        for box, text in (mark, "2.5"), (comment, COMMENT):
            with page.expect_response(lambda response: response.request.method == "PUT") as saved:
                box.fill(text)
                box.blur()
            assert saved.value.ok
        assert room.hand_back(worksheet) == 0
        page.goto("about:blank")

    after = room.rows()["007"]
    assert (after["score"], after["q3"], after["to_mark"]) == ("8.5", "2.5", "")
    assert cells_in(room.returned / "marks.csv")[1][5] == "8.50"
    (returned,) = files_in(room.returned / "feedback.zip").values()
    assert returned == room.feedback("007")

    tab.outside_requests.clear()
    page.set_content(returned)
    expect(page.get_by_text("Score: 2.5 / 4.0").last).to_be_visible()
    expect(page.get_by_text("is enough.")).to_be_visible()
    assert page.get_by_alt_text("x + x").evaluate("picture => picture.naturalWidth") > 10
    assert not tab.outside_requests
