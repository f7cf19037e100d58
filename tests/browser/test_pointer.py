"""In real JupyterLab: ask a point, drag, undo, and go full screen."""

from contextlib import closing

import numpy as np
import pytest
from playwright.sync_api import expect

from reference_impl import kmeans, play
from tests.browser.lab import Tab
from tests.browser.player import OnScreen
from tests.pictures import share_of
from tests.player.runs import SIX, START

SETUP = f"""import numpy as np
from reference_impl import *
six, start = np.array({SIX.tolist()}), np.array({START})
names = ["A", "B", "<b>C</b>", "D", "E", "F"]"""
TWIN = play(kmeans(SIX, 2, init=START))  # its axes are those of the players on the page


def rings(player):
    return player.root.locator(".cp-asked")


def test_a_point_answers_the_pointer_and_the_keys_and_stays_followed(lab):
    both = "compare(kmeans(six, 2, init=start), kmeans(six, 2, init=six[[0, 5]]), step=1)"
    lab.open([SETUP, "play(kmeans(six, 2, init=start), names=names, step=2)", both])
    lab.run_all()
    player = OnScreen(lab.output(1))
    lab.page.mouse.move(*player.on_page(share_of(TWIN, (4, 2))))
    expect(player.tooltip).to_contain_text("<b>C</b> (row 2)x 4y 2cluster 1")
    expect(player.tooltip).to_contain_text("distance to centre 0 3distance to centre 1 3.75")
    player.click_picture(*share_of(TWIN, (4, 2)))
    lab.page.mouse.move(0, 0)
    player.key("ArrowRight")
    expect(player.tooltip).to_contain_text("cluster 0")
    player.key("ArrowDown")
    expect(player.tooltip).to_contain_text("D (row 3)")
    player.key("Escape")
    expect(player.tooltip).to_be_hidden()
    player.root.get_by_role("searchbox").fill("f")
    expect(player.tooltip).to_contain_text("F (row 5)")

    two = OnScreen(lab.output(2))
    two.root.get_by_role("searchbox").fill("2")
    expect(two.tooltip).to_contain_text("kmeans (1)cluster 1")
    expect(two.tooltip).to_contain_text("kmeans (2)cluster 0")
    expect(rings(two)).to_have_count(2)
    assert lab.page_errors == []


def test_dragging_shows_the_result_before_the_button_is_let_go_and_can_be_undone(lab):
    state = "print(player.run.X.round().ravel(), player.run[0].centers.round().ravel(), sep='|')"
    lab.open([SETUP, "player = explore(kmeans, six, k=2, init=start, step=-1)\nplayer", state])
    lab.run_all()
    player, mouse = OnScreen(lab.output(1)), lab.page.mouse

    def seen():
        player.settle()
        lab.run_cell(2)
        parts = lab.output(2).inner_text().replace("[", "").replace("]", "").split("|")
        return [np.array(part.split(), float).reshape(-1, 2).tolist() for part in parts]

    def drag(source, target):
        mouse.move(*player.on_page(share_of(TWIN, source)))
        mouse.down()
        mouse.move(*player.on_page(share_of(TWIN, target)), steps=4)

    before = player.pixels()
    drag((9, 5), (9, 1))
    expect(player.status).to_contain_text("J stays at 22.")  # 22.67, to the nearest pixel
    assert player.pixels() != before
    mouse.up()
    assert seen()[0][5] == [9, 1]
    drag((4, 2), (5, 6))  # the handle of centre 1 stands on C
    mouse.up()
    assert seen() == [[*SIX[:5].tolist(), [9, 1]], [[1, 1], [5, 6]]]
    player.press("Undo")
    assert seen()[1] == START

    handle = player.root.get_by_role("button", name="The start of centre 0")
    for _ in range(2):
        handle.press("Shift+ArrowUp")
    (x, y), _ = seen()[1]
    assert (x, y > 1) == (1, True)
    player.key("ArrowUp")  # the last point
    player.key("Delete")
    assert seen()[0] == SIX[:5].tolist()
    player.press("Add a point")
    (*_, added), _ = seen()
    for _ in range(3):
        player.key("Shift+ArrowRight")
    assert seen()[0][5][0] > added[0]
    player.press("Reset")
    assert seen() == [SIX.tolist(), START]
    assert player.pixels() == before
    assert lab.page_errors == []


@pytest.mark.parametrize(("width", "height"), [(1024, 768), (1920, 1080)])
def test_full_screen_holds_picture_caption_and_code_in_large_type(new_lab, width, height):
    lab = new_lab(width=width, height=height)
    lab.open([SETUP, "play(kmeans(six, 2, init=start), step=2)"])
    lab.run_all()
    player = OnScreen(lab.output(1))
    assert player.root.get_by_role("slider").bounding_box()["width"] >= 200
    player.press("Full screen")
    lab.page.wait_for_function("document.fullscreenElement?.matches('.clustering-player')")
    for part in player.picture, player.status, player.root.locator(".cp-current").first:
        expect(part).to_be_in_viewport(ratio=0.6)
    assert player.picture.bounding_box()["width"] > 0.7 * width
    size = player.status.evaluate("caption => parseFloat(getComputedStyle(caption).fontSize)")
    assert size >= height / 45
    lab.page.wait_for_function(
        "c => Math.abs(c.width - c.clientWidth) < 2", arg=player.picture.element_handle()
    )


def test_on_a_phone_panels_stack_and_a_touch_asks_a_point(browser, tmp_path):
    with closing(Tab(browser, width=375, height=740, has_touch=True)) as tab:
        tab.page.goto(play(kmeans(SIX, 2, init=START)).save(tmp_path / "run.html").as_uri())
        player = OnScreen(tab.page)
        box = player.picture.bounding_box()
        assert box["height"] > box["width"] > 320
        player.key("ArrowDown")
        ring = rings(player).bounding_box()
        player.key("Escape")
        tab.page.touchscreen.tap(ring["x"] + 12, ring["y"] + 12)
        expect(player.tooltip).to_contain_text("Point 1x 1y 3")
        assert tab.page.evaluate("document.documentElement.scrollWidth") <= 375
