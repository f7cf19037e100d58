"""The browser's picture of every method is matplotlib's own, and so is that of a learner's view."""

import json
from contextlib import closing
from types import SimpleNamespace

import numpy as np
import pytest
from matplotlib.patches import Circle, Polygon
from scipy.ndimage import binary_opening, gaussian_filter, label, maximum_filter, minimum_filter

from reference_impl import kmeans, play
from reference_impl.player.live import STYLE
from reference_impl.player.recording import SCRIPT
from reference_impl.views.labels import HALO
from reference_impl.views.style import SETTINGS, TRUE_COLORS
from reference_impl.views.view import Panel, View
from tests.browser.lab import Tab
from tests.browser.player import OnScreen
from tests.pictures import share_of
from tests.table import for_each_method

STRAY = 30  # pixels: less than half of one small point


@pytest.fixture(autouse=True)
def unhinted(monkeypatch):
    """Agg would move letters to whole pixels, and the browser does not."""
    monkeypatch.setitem(SETTINGS, "text.hinting", "no_hinting")


@pytest.fixture(scope="module")
def easel(browser):
    """A page on which `show(player)` mounts a recording, 900 pixels wide."""
    with closing(Tab(browser, width=914)) as tab:
        tab.page.set_content("<body style='margin: 0'><main></main></body>")
        tab.page.add_style_tag(content=STYLE + ":root { color-scheme: light dark; }")
        tab.page.add_script_tag(content=SCRIPT + "window.mount = mount;", type="module")
        tab.page.wait_for_function("Boolean(window.mount)")

        def show(player, scheme="light"):
            tab.page.emulate_media(color_scheme=scheme)
            script = "text => mount(document.querySelector('main'), JSON.parse(text))"
            tab.page.evaluate(script, json.dumps(player.recording(max_frames=1)))
            return OnScreen(tab.page)

        yield SimpleNamespace(show=show, page=tab.page)
        assert tab.page_errors == []


def pixels_that_differ(ours, theirs):
    """The largest patch that is far from every colour within a pixel of it in the other picture.

    Agg snaps marks to pixels, which leaves slivers. A mark that is lost or wrong leaves a patch.
    """
    a, b = (gaussian_filter(np.asarray(image, np.float32), (1, 1, 0)) for image in (ours, theirs))
    beyond = [
        np.maximum(one - maximum_filter(other, (3, 3, 1)), minimum_filter(other, (3, 3, 1)) - one)
        for one, other in ((a, b), (b, a))
    ]
    without_slivers = binary_opening(np.maximum(*beyond).max(axis=2) > 45, np.ones((2, 2)))
    patches, _ = label(without_slivers, np.ones((3, 3)))
    return np.bincount(patches.ravel())[1:].max(initial=0)


def assert_painted_as_by_matplotlib(easel, player):
    screen = easel.show(player)
    numbers = player.recording(max_frames=1)["outline"]["numbers"]
    screen.key("Home")
    for number in numbers:
        assert screen.number("step") == number
        assert pixels_that_differ(screen.image(), player.frames.image(number)) <= STRAY, number
        screen.key("ArrowRight")


@for_each_method()
def test_the_first_and_last_step_of_each_phase_are_painted_as_by_matplotlib(easel, row):
    assert_painted_as_by_matplotlib(easel, play(row.run()))


@pytest.mark.parametrize("place", [(3, 3), (9, 9)], ids=["centre", "point"])
def test_the_comparison_notices_one_missing_mark(easel, place):
    X = [[0, 0], [1, 0], [0, 1], [9, 9], [8, 9], [9, 8]]
    player = play(kmeans(X, 2, init=[[3, 3], [6, 6]]))
    blanked = player.frames.image(0)
    u, v = share_of(player, place)
    x, y = round(u * blanked.width), round(v * blanked.height)
    blanked.paste("white", (x - 13, y - 13, x + 13, y + 13))
    assert pixels_that_differ(easel.show(player).image(), blanked) > STRAY


class Unusual(View):
    """What no view of ours draws, and a photograph."""

    def panels(self, step):
        return [Panel(), Panel(projection="polar"), Panel()]

    def setup(self, axes, step):
        axes[0].set(xlim=(0, 4), ylim=(0, 4))
        axes[0].bar([0.5], [3], hatch="xx", fc="gold", ec="black")
        axes[2].imshow(np.full((2, 2, 3), [200, 60, 20], np.uint8))

    def draw(self, axes, step):
        axes[0].tripcolor([1, 2, 1.5], [0, 0, 2], [0, 1, 2], shading="gouraud")
        axes[0].pcolormesh([2, 3, 4], [0, 1, 2], [[0, 1], [2, 3]])
        axes[0].text(1.2, 3, r"$\sum_i x_i^2$", size=22, parse_math=True)
        disc = Circle((3, 3), 0.8, transform=axes[0].transData)
        axes[0].fill([2, 4, 4, 2], [2, 2, 4, 4], "red", clip_path=disc)
        axes[1].plot(np.linspace(0, 6), np.linspace(0, 1), "--", lw=4)
        axes[2].plot([0], [0], "s", ms=30, color="#102030", gid=TRUE_COLORS)

    def caption(self, step):
        return "Unusual."


def test_nothing_that_a_learners_view_draws_is_dropped(easel):
    assert_painted_as_by_matplotlib(easel, play(kmeans([0, 9], 1, init=[0]), like=Unusual))


class Bold(Unusual):
    """Each detail of a pen or an image, so large that a slip in it leaves a patch."""

    def panels(self, step):
        return [Panel(), Panel()]

    def setup(self, axes, step):
        axes[0].set(xlim=(0, 4), ylim=(0, 4))
        axes[1].imshow(np.eye(2), cmap="gray", alpha=0.4, interpolation="none")

    def draw(self, axes, step):
        axes[0].scatter([0.6, 2], [3, 3], [400, 4000], "gold", edgecolors="black", lw=5)
        axes[0].add_patch(Polygon([(0.3, 0.3), (1.7, 0.3), (1, 2)], fill=False, lw=8))
        axes[0].fill([2, 3.9, 3.9, 2], [0.2, 0.2, 1.8, 1.8], "black")
        axes[0].text(2.1, 0.7, "halo", size=36, color="black", path_effects=HALO)


def test_strokes_halos_and_faint_images_keep_their_details(easel):
    assert_painted_as_by_matplotlib(easel, play(kmeans([0, 9], 1, init=[0]), like=Bold))


def test_the_dark_theme_turns_paper_dark_and_leaves_true_colours(easel):
    player = play(kmeans([0, 9], 1, init=[0]), like=Unusual)
    light, dark = (np.asarray(easel.show(player, scheme).image()) for scheme in ("light", "dark"))
    assert light[2, 2].min() == 255
    assert dark[2, 2].max() < 40
    for color in (200, 60, 20), (16, 32, 48):
        patch = (light == color).all(axis=2)
        assert patch.sum() > 1000
        assert (dark[patch] == color).all(axis=1).mean() > 0.99
    easel.page.emulate_media(color_scheme="light")
    easel.page.wait_for_function(
        "document.querySelector('canvas').getContext('2d').getImageData(2, 2, 1, 1).data[0] == 255"
    )
