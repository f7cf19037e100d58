"""The shipped JupyterHub configuration: a login, a copy each, edits that last, and culling."""

import json
import shutil
import time
from contextlib import closing
from importlib.util import find_spec

import pytest
from playwright.sync_api import expect

from reference_impl.course.learner_folder import RECORD
from reference_impl.course.lessons import lessons_folder, lessons_in, read_notebook
from tests.browser.hub import IMPATIENT_WITH_TERMINALS, PROXY, ClassServer, Learner


@pytest.fixture(autouse=True)
def hub_is_installed(need):
    need(find_spec("jupyterhub") and shutil.which(PROXY), "no JupyterHub: see docs/class-server.md")


@pytest.fixture
def hub():
    with closing(ClassServer(further=IMPATIENT_WITH_TERMINALS)) as hub:
        yield hub


def test_the_shipped_login_turns_away_someone_with_no_account(browser):
    with closing(ClassServer(stand_ins=False)) as hub:
        visitor = Learner(browser, hub.url, "not-in-this-class")
        visitor.log_in()
        expect(visitor.page.get_by_text("Invalid username or password")).to_be_visible()


def test_learners_keep_their_own_work_over_a_restart_and_an_update(browser, hub):
    lessons = [path.name for path in lessons_in(lessons_folder())]
    first = lessons[0]
    ada, ben = Learner(browser, hub.url, "ada"), Learner(browser, hub.url, "ben")
    ada.log_in()
    ben.log_in()
    ada.open(first)
    ada.page.evaluate("jupyterapp.serviceManager.terminals.startNew().then(() => null)")
    opened = time.monotonic()
    ben.wait_for_server()
    for name in "ada", "ben":
        assert [path.name for path in lessons_in(hub.folder(name))] == lessons

    cells = read_notebook(hub.folder("ada") / first).cells
    index = [cell.cell_type for cell in cells].index("code")
    work = "import reference_impl, ipykernel; 'curve_secretkey' in ipykernel.get_connection_info()"
    ada.set_source(index, work)
    ada.run_cell(index)
    expect(ada.output(index)).to_contain_text("True")  # the kernel's traffic is encrypted
    ada.save()
    assert (hub.folder("ben") / first).read_bytes() == (lessons_folder() / first).read_bytes()

    contents = f"{hub.url}/user/ada/files/{first}"
    assert ada.page.request.get(contents, headers={"Referer": ada.page.url}).ok
    assert ben.page.goto(f"{hub.url}/user/ada/lab").status in (403, 404)
    assert not ben.page.request.get(contents, headers={"Referer": ada.page.url}).ok
    ben.close()

    # A terminal that is left open may count as activity, and keep the server running.
    while "Culling terminal" not in hub.log.read_text(encoding="utf-8"):
        assert time.monotonic() - opened < 60
        time.sleep(0.2)

    # To the server, a copy that came from some other version is what a course update looks like.
    record = {"version": 1, "files": {first: "an earlier version"}}
    (hub.folder("ada") / RECORD).write_text(json.dumps(record), encoding="utf-8")
    ada.page.goto("about:blank")
    hub.restart()
    ada.log_in()
    ada.open(first)
    expect(ada.cell(index)).to_contain_text(work)
    updates = (hub.folder("ada") / "updates.txt").read_text(encoding="utf-8")
    assert f"{first} (you have edited yours)" in updates
