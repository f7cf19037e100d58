"""Run All on a slow computer shows every player, and each one steps.

CI takes one lesson. `SLOW_LESSONS='*'` takes them all.
"""

import os

import pytest
from playwright.sync_api import expect

from tests.browser.player import OnScreen
from tests.lessons import LESSONS, cells_of

CHOSEN = [path for path in LESSONS if path.match(os.environ.get("SLOW_LESSONS", "04*"))]

# A script that takes longer to start than anywidget waits for, however quick this machine is.
LATE = """from reference_impl import kmeans, play
from reference_impl.player.live import FrontEnd
FrontEnd._esm = "await new Promise((go) => (window.release = go));" + str(FrontEnd._esm)
play(kmeans([0, 2, 10, 12], 2, init=[0, 2]))"""


@pytest.mark.lesson
@pytest.mark.parametrize("path", CHOSEN, ids=lambda path: path.stem)
def test_run_all_shows_every_player(lab, path):
    stored = [output for cell in cells_of(path) for output in cell.get("outputs", [])]
    players = sum("clustering_player" in output.get("metadata", {}) for output in stored)
    lab.open(path)
    lab.throttle(6)
    lab.run_all()
    expect(lab.page.locator(".clustering-player[data-step]")).to_have_count(players)
    lab.throttle(1)
    for place in lab.page.locator(".jp-OutputArea-output:has(.clustering-player)").all():
        player = OnScreen(place)
        player.key("Home" if player.number("step") else "End")
        assert player.number("step") in (0, player.number("last"))


def test_a_late_player_shows_its_picture_meanwhile_and_then_works(lab):
    lab.open([LATE])
    lab.run_all()
    expect(lab.output(0).locator("img")).to_be_visible()
    expect(lab.output(0)).to_contain_text("Starting")
    lab.page.wait_for_timeout(2500)
    lab.page.evaluate("window.release()")
    player = OnScreen(lab.output(0))
    player.key("End")
    expect(player.status).to_contain_text("converged")
    expect(lab.output(0).locator("img")).to_be_hidden()
