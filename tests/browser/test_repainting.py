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
