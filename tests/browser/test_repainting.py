"""A step's picture does not depend on what was painted before it."""

from contextlib import closing

import pytest

from reference_impl import fuzzy_cmeans, play
from tests.browser.lab import Tab
from tests.browser.player import OnScreen


@pytest.mark.parametrize("width", [867, 868])  # the height rounds down at one, and up at the other
def test_a_step_looks_the_same_on_a_second_visit(browser, tmp_path, width):
    player = play(fuzzy_cmeans([0, 2, 5, 6, 10], 2, init=[[0], [10]], max_iter=1))
    with closing(Tab(browser, width=width)) as tab:
        tab.page.goto(player.save(tmp_path / "run.html").as_uri())
        screen = OnScreen(tab.page)
        screen.key("Home")
        first = screen.pixels()
        screen.press("Next step")
        screen.press("Previous step")
        assert screen.pixels() == first


def test_a_player_at_rest_follows_a_change_of_theme(lab):
    lab.open(["from reference_impl import kmeans, play\nplay(kmeans([0, 9], 1, init=[0]))"])
    lab.run_all()
    canvas = OnScreen(lab.output(0)).picture.element_handle()
    for theme, paper in ("Dark", 20), ("Light", 255):
        choice = {"theme": f"JupyterLab {theme}"}
        lab.start(f"await app.commands.execute('apputils:change-theme', {choice})")
        lab.finish()
        is_paper = f"canvas => canvas.getContext('2d').getImageData(2, 2, 1, 1).data[0] == {paper}"
        lab.page.wait_for_function(is_paper, arg=canvas)
