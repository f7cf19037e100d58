"""The reader's turn, of each kind, in a saved page with no kernel."""

import re

import pytest
from playwright.sync_api import expect

from reference_impl import Step, kmeans, play, traced
from reference_impl.views.generic import GenericView
from reference_impl.views.turns import Choose, Number, PickOne, PickPair, PickSeveral, Place
from tests.browser.player import OnScreen
from tests.pictures import share_of
from tests.player.runs import SIX, START


@pytest.fixture
def show(tab, tmp_path):
    def show(player):
        tab.page.goto(player.save(tmp_path / "run.html").as_uri())
        screen = OnScreen(tab.page)
        screen.click = lambda *place: screen.click_picture(*share_of(player, place))
        return screen

    yield show
    assert tab.page_errors == []


def test_kmeans_is_performed_wrongly_then_rightly_and_tallied(show):
    player = show(play(kmeans(SIX, 2, init=START), step=1, ask=True, names="ABCDEF"))
    expect(player.turn).to_contain_text("Your turn (1 of 3). Drag centre 1")
    player.press("Check")
    expect(player.turn).to_contain_text("Move the marker first")
    player.click(7, 2.25)  # 2 below the mean of four points, which adds 4 × 2² to J
    player.press("Check")
    expect(player.turn).to_contain_text(
        re.compile(r"Not quite. Your marker is (2|2\.0\d|1\.9\d) from")
    )
    expect(player.turn).to_contain_text(re.compile(r"higher by 1[56]"))
    expect(player.root.locator(".cp-ghost")).to_have_count(1)
    assert player.number("step") == 2

    player.press("Next question")
    player.click(1, 3)
    player.press("Check")
    expect(player.turn).to_contain_text("You found 0 of 1, and marked 1 other")
    expect(player.turn).to_contain_text("C is 3.75 from its centre, and 3 from centre 0")
    player.press("Next question")
    player.press("Skip")
    expect(player.turn).to_contain_text("0 of 3 right, 1 skipped")

    player.press("Try them again")
    marker = player.root.get_by_role("button", name="Your answer")
    marker.hover()
    player.page.mouse.down()
    player.page.mouse.move(*player.on_page(share_of(play(kmeans(SIX, 2, init=START)), (7, 4.25))))
    player.page.mouse.up()
    player.press("Check")
    expect(player.turn).to_contain_text("Right")
    player.press("Next question")
    for key in "ArrowDown", "ArrowDown", "ArrowDown", "Enter":
        player.key(key)
    player.press("Check")
    expect(player.turn).to_contain_text("Right. You found 1 of 1.")
    player.key("End")
    expect(player.turn).to_contain_text("2 of 3 right, 1 skipped")


def test_playing_stops_at_a_turn(show):
    player = show(play(kmeans(SIX, 2, init=START), ask=True))
    player.root.get_by_label("Speed").select_option("20×")
    player.key(" ")
    expect(player.turn).to_contain_text("Drag centre")
    expect(player.root.get_by_role("button", name="Play", exact=True)).to_be_visible()
    assert player.number("step") == 1


def asking(turn):
    class Asking(GenericView):
        def turn(self, step, before):
            return turn

    return play(traced(lambda X: (yield from [Step("a"), Step("b")]))(SIX), like=Asking, ask=True)


def answer(player, given):
    if isinstance(given, list):
        for place in given:
            player.click(*place)
    elif player.turn.get_by_role("textbox").count():
        player.turn.get_by_role("textbox").fill(given)
    else:
        return player.press(given)
    player.press("Check")


PLACE = Place(question="Where?", answer=(4, 2), start=(9, 5), within=1)
ALONG = Place(question="How far along?", answer=(4, 2), start=(9, 2), within=1, along_x=True)
ONE = PickOne(question="Which?", right=[0, 1], remark=lambda row: f"Row {row}.")
PAIR = PickPair(question="Which two?", right=[(0, 2)], groups=[0, 0, 1, 2, 2, 2])
SEVERAL = PickSeveral(question="Which ones?", right=[0, 1], either=[1, 2])
CHOICE = Choose(question="Is it?", options={"Yes": "It is.", "No": "But it is."}, right="Yes")
NUMBER = Number(question="How much?", answer=2.5, within=0.01)
TENTHS = Number(question="How much?", answer=0.3, within=0.1)  # in floats, 0.4 − 0.3 > 0.1


@pytest.mark.parametrize(
    ("turn", "given", "said"),
    [
        (PLACE, [(4.6, 2.6)], "Right"),
        (PLACE, [(4.8, 2.8)], "Not quite"),
        (ALONG, [(4.8, 4)], "Right"),
        (ALONG, [(2.8, 2)], "Not quite"),
        (ONE, [(1, 1)], "Right"),
        (ONE, [(9, 5), (1, 3)], "Right"),
        (ONE, [(4, 2)], "Not quite. Row 2. Row 0."),
        (ONE, [], "Click a point first"),
        (PAIR, [(4, 2), (1, 3)], "Right"),
        (PAIR, [(4, 2), (9, 5)], "Not quite"),
        (PAIR, [(4, 2)], "Click two first"),
        (SEVERAL, [(1, 1), (4, 2)], "Right"),
        (SEVERAL, [(4, 2)], "Not quite. You found 1 of 2."),
        (SEVERAL, [(1, 1), (1, 3), (9, 5)], "Not quite. You found 2 of 2, and marked 1 other."),
        (CHOICE, "Yes", "Right. You chose “Yes”. It is."),
        (CHOICE, "No", "Not quite. You chose “No”. But it is."),
        (NUMBER, "2,5", "Right"),
        (NUMBER, " 5/2 ", "Right"),
        (TENTHS, "0.4", "Right"),
        (NUMBER, "2.52", "Not quite. You said 2.52, and it is 2.5."),
        (NUMBER, "−2.5", "Not quite"),
        (NUMBER, "2,500", "Type 2500 or 2.500"),
        (NUMBER, "", "Type a number first"),
        (NUMBER, "<b>two</b>", "“<b>two</b>” is not a number"),
    ],
)
def test_each_kind_of_answer_is_judged(show, turn, given, said):
    player = show(asking(turn))
    answer(player, given)
    expect(player.turn).to_contain_text(said)
