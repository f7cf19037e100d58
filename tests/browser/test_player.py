"""The player in real JupyterLab."""

import base64
import io

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from reference_impl import kmeans, play
from tests.browser.player import OnScreen
from tests.pictures import share_of
from tests.player.runs import SIX, START

SETUP = """from reference_impl import *
six = [[1, 1], [1, 3], [4, 2], [7, 4], [8, 6], [9, 5]]
run = kmeans(six, 2, init=[[1, 1], [4, 2]])"""

OWN = """import numpy as np
def shifted(rows, by):
    return rows + by
@traced
def countdown(X):
    for left in range(8):
        centers = shifted(X[:2], left)  # <b>mine</b>
        yield Step("slide" if left < 6 else "rest", centers=centers, note="<i>text</i>")
play(countdown(six))"""


@pytest.mark.parametrize("app", ["JupyterLab", "Notebook 7"])
def test_picture_caption_and_source_follow_buttons_keys_and_python(new_lab, app):
    if app == "Notebook 7":
        pytest.importorskip("notebook")
    lab = new_lab(notebook_7=app == "Notebook 7")
    lab.open([SETUP, "player = play(run)\nplayer", "player.step", "player.step = 3", OWN])
    for cell in (0, 1):
        lab.run_cell(cell)
    player = OnScreen(lab.output(1))
    seen = []
    for _ in range(3):
        seen.append((player.pixels(), player.status.inner_text(), tuple(player.highlighted())))
        player.press("Next step")
    assert all(len(set(part)) == 3 for part in zip(*seen, strict=True))
    assert "centers = cluster_means(X, labels, k)" in seen[2][2]
    assert "step 3 of 5" in player.picture.get_attribute("aria-label").lower()
    for key, step in [("ArrowLeft", 2), ("End", 5), ("ArrowRight", 5), ("Home", 0)]:
        player.key(key)
        assert player.number("step") == step
    player.root.get_by_label("Speed").select_option("20×")
    player.press("First step")
    lab.page.keyboard.press(" ")  # which plays, and does not press that button again
    expect(player.root).to_have_attribute("data-step", "5")
    lab.page.wait_for_timeout(300)  # Python is told just after the picture changes
    lab.run_cell(2)
    expect(lab.output(2).locator("pre")).to_have_text("5")
    lab.run_cell(3)
    expect(player.status).to_contain_text("One point switches")

    lab.run_cell(4)
    own = OnScreen(lab.output(4))
    assert "centers = shifted(X[:2], left)  # <b>mine</b>" in own.highlighted()
    expect(own.status).to_contain_text("<i>text</i>")
    own.root.get_by_role("button", name="shifted").first.press("Enter")
    expect(own.root.locator(".cp-inset")).to_contain_text("return rows + by")
    own.press("Next phase")
    assert own.number("step") == 5
    assert lab.page_errors == []


def test_controls_clicks_and_errors(new_lab):
    lab = new_lab(dark=True, scale=2)
    sources = ["player = explore(kmeans, six, k=Slider(1, 7, value=2))\nplayer"]
    lab.open([SETUP, *sources, "print(*player.run[0].centers.ravel())"])
    for cell in (0, 1):
        lab.run_cell(cell)
    player = OnScreen(lab.output(1))
    assert player.picture.evaluate("c => c.width / c.clientWidth") == pytest.approx(2, abs=0.01)
    assert max(player.image().getpixel((2, 2))) < 40
    player.root.get_by_label("k", exact=True).fill("6")
    expect(player.alert).to_contain_text("k = 7 is more than the 6 points")
    player.root.get_by_label("k", exact=True).fill("1")
    expect(player.alert).to_be_hidden()
    player.settle()
    twin = play(kmeans(SIX, 2, seed=0), step=-1)
    for place in (2, 5), (8, 2):
        player.click_picture(*share_of(twin, place))
    expect(player.root).to_contain_text("starts from your centres")
    lab.run_cell(2)
    centers = [float(x) for x in lab.output(2).inner_text().split()]
    assert np.allclose(centers, [2, 5, 8, 2], atol=0.05)
    assert lab.page_errors == []


def test_running_a_cell_again_leaks_nothing_and_a_saved_lesson_reopens_as_a_picture(lab):
    census = """import gc, ipywidgets, matplotlib.figure
gc.collect()
figures = sum(type(thing) is matplotlib.figure.Figure for thing in gc.get_objects())
print(len(ipywidgets.widgets.widget._instances), figures)"""
    lab.open([SETUP, "play(run)", census])
    lab.run_all()
    before = lab.output(2).inner_text()
    for cell in (1, 1, 1, 2):
        lab.run_cell(cell)
    assert lab.output(2).inner_text() == before
    OnScreen(lab.output(1)).key("End")
    lab.save()
    png = base64.b64decode(lab.saved().cells[1].outputs[0].data["image/png"])
    stored = np.asarray(Image.open(io.BytesIO(png)).convert("RGB"), int)[:380]
    first, last = (
        np.abs(stored - play(kmeans(SIX, 2, init=START)).frames.image(n)).mean() for n in (0, 5)
    )
    assert last < first / 2, "the picture that is saved is the one on show"
    lab.restart_kernel()
    lab.reload()
    expect(lab.output(1).locator("img")).to_be_visible()
    assert "model not found" not in lab.page.inner_text("body")


def test_a_busy_kernel_is_admitted_and_then_caught_up_with(lab):
    hold = "import os, time\nwhile not os.path.exists('go'):\n    time.sleep(0.05)"
    lab.open([SETUP, "display(play(run))\n" + hold])
    lab.run_all(wait=False)
    player = OnScreen(lab.output(1))
    player.root.press("End")
    expect(player.root.get_by_text("Waiting for the kernel")).to_be_visible()
    (lab.folder / "go").touch()
    expect(player.status).to_contain_text("converged")
    expect(player.root.get_by_text("Waiting for the kernel")).to_be_hidden()


def test_a_saved_page_steps_with_no_kernel_and_no_network(tab, tmp_path):
    path = play(kmeans([0, 2, 10, 12], 2, init=[0, 2])).save(tmp_path / "run.html")
    tab.page.goto(path.as_uri())
    player = OnScreen(tab.page)
    first = player.pixels()
    player.press("Next step")
    expect(player.status).to_contain_text("J = 164")
    assert player.pixels() != first
    assert "labels = nearest_center(X, centers)" in player.highlighted()
    player.root.get_by_role("button", name="within_sum_of_squares").first.click()
    expect(player.root.locator(".cp-inset")).to_contain_text("def within_sum_of_squares")
    assert tab.outside_requests == tab.page_errors == []
