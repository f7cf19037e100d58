"""Between neighbouring steps, what moved travels and nothing else does. We hold the clock."""

from contextlib import ExitStack, closing

import numpy as np
import pytest

from reference_impl import Step, kmeans, play, traced
from reference_impl.views.places import locate
from reference_impl.views.view import Panel, View
from tests.browser.lab import Tab
from tests.browser.player import OnScreen
from tests.pictures import share_of

HALFWAY = 145  # ms after a key press, when a motion that eases out has covered half its way


@pytest.fixture
def watch(browser, tmp_path):
    """Open a player, and return a function that presses a key and looks some milliseconds later."""

    def watch(player, motion="no-preference"):
        tab = stack.enter_context(closing(Tab(browser, reduced_motion=motion)))
        tab.page.clock.install(time=0)
        tab.page.goto(player.save(tmp_path / "run.html").as_uri())
        screen = OnScreen(tab.page)
        screen.key("End")
        screen.key("Home")
        tab.page.clock.pause_at(1000)

        def after(key, milliseconds):
            screen.root.press(key)
            tab.page.clock.run_for(milliseconds)
            image = screen.image()

            def near(place):
                u, v = np.multiply(share_of(player, place), image.size).round().astype(int)
                return np.asarray(image)[v - 12 : v + 13, u - 12 : u + 13].astype(int)

            return near

        return after

    with ExitStack() as stack:
        yield watch


def has_disc(pixels):
    """Whether there is a centre's dark rim and white face."""
    return is_dark(pixels) and (pixels.min(axis=2) == 255).sum() > 10


def is_dark(pixels):
    return (pixels.max(axis=2) < 70).sum() > 25


def moving_center():
    return play(kmeans([[0, 0], [0, 4], [20, 0], [20, 4]], 1, init=[[2, 2]]))  # it goes to (10, 2)


def test_a_centre_glides_both_ways_and_a_new_key_cuts_it_short(watch):
    after = watch(moving_center())
    after("ArrowRight", 1000)
    near = after("ArrowRight", HALFWAY)
    assert [has_disc(near((x, 2))) for x in (6, 10)] == [True, False]
    near = after("ArrowLeft", 0)  # it sets off from where the last motion would have ended
    assert not has_disc(near((6, 2)))
    assert has_disc(after("Shift", HALFWAY)((6, 2)))
    assert has_disc(after("Shift", 1000)((2, 2)))


def test_a_jump_and_reduced_motion_do_not_glide(watch):
    assert has_disc(watch(moving_center())("End", 0)((10, 2)))
    after = watch(moving_center(), "reduce")
    after("ArrowRight", 0)
    assert has_disc(after("ArrowRight", 0)((10, 2)))


class Spots(View):
    """Two rows, of which each step says where they are and which is drawn first."""

    def panels(self, step):
        return [Panel()]

    def setup(self, axes, step):
        axes[0].set(xlim=(0, 10), ylim=(0, 10))

    def draw(self, axes, step):
        locate(axes[0], step.xy)
        for row in step.order:
            axes[0].plot(*step.xy[row], "s", ms=30, color=step.colors[row])

    def caption(self, step):
        return "Spots."


def test_a_row_travels_by_its_number_and_a_colour_blends_in_place(watch):
    @traced
    def spots(X):
        yield Step("a", xy=np.array([[1, 2], [5, 8]]), order=[0, 1], colors=["black", "#ff0000"])
        yield Step("b", xy=np.array([[9, 2], [5, 8]]), order=[1, 0], colors=["black", "#0000ff"])

    near = watch(play(spots([0, 1]), like=Spots))("ArrowRight", HALFWAY)
    assert [is_dark(near((x, 2))) for x in (1, 5, 9)] == [False, True, False]
    assert near((5, 8))[12, 12] == pytest.approx([128, 0, 128], abs=25)
