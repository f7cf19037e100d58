"""`explore` from Python's side: controls, clicks, drags and undoing."""

import numpy as np
import pytest

from reference_impl import (
    Slider,
    Step,
    datasets,
    explore,
    fuzzy_cmeans,
    kmeans,
    m_regression,
    traced,
)
from tests.player.runs import LINE, SIX, START


def test_explore_runs_again_and_survives_an_impossible_setting():
    player = explore(kmeans, {"line": LINE, "six": SIX}, k=Slider(1, 5, value=2))
    assert player.run.objective == 4
    player.turn(k=5)
    assert "more than the 4 points" in player.message
    assert player.controls["failed"]
    player.turn(data="six", k=2)
    assert (player.run.objective, player.message, player.step) == (12, "", len(player.run) - 1)


def test_clicks_place_centres_or_add_points_and_can_be_undone():
    player = explore(kmeans, SIX, k=2)
    player.click(2, 5)
    assert len(player.controls["marks"]) == 1
    player.click(3, 1)
    assert player.run[0].centers.tolist() == [[2, 5], [3, 1]]
    player = explore(kmeans, LINE, k=1, click="points")
    player.click(26, 0.3)
    assert player.run.centers.tolist() == [[10]]
    player.clear()
    assert player.run.centers.tolist() == [[6]]


def test_a_click_on_a_regression_adds_a_point_and_places_no_centre():
    player = explore(m_regression, SIX[:, 0], y=SIX[:, 1])
    player.click(5, 9)
    assert list(player.controls["modes"]) == ["points"]
    assert (player.run.X[-1, 0], player.run.arguments["y"][-1]) == (5, 9)


def test_an_error_in_a_learners_function_points_at_its_line():
    def broken(X, k):
        return kmeans(X, k).centres

    assert "in broken, line" in explore(broken, SIX, k=(1, 3)).message


@pytest.mark.parametrize(
    ("slider", "stops"),
    [
        (Slider(1, 4), [1, 2, 3, 4]),
        (Slider(0.1, 0.4, 0.1), [0.1, 0.2, 0.3, 0.4]),
        (Slider(0, 1, 0.5, value=0.7), [0, 0.5, 0.7, 1]),
        (Slider(1e-18, 3e-18, 1e-18), [1e-18, 2e-18, 3e-18]),
    ],
)
def test_a_sliders_stops_are_round(slider, stops):
    assert list(slider.options.values()) == stops


def first_panel(player):
    ax = player.frames.canvases[0].first_panel(player.run[player.step])
    return ax.get_xlim(), ax.get_ylim(), ax.get_position().bounds


@pytest.mark.parametrize("click", ["points", "centers"])
def test_the_axes_hold_still_however_often_they_are_clicked(click):
    player = explore(kmeans, SIX, k=Slider(1, 4, value=2), click=click)
    before = first_panel(player)
    for place in (1, 6), (9, 1), (5, 5), (2, 2):
        player.click(*place)
        assert first_panel(player) == before
    player.drag((9.5, 6), point=0)
    player.turn(k=3)
    assert first_panel(player) == before


@pytest.mark.parametrize(("step", "phase", "is_last"), [(-2, "reweigh", True), (2, "move", False)])
def test_a_control_leaves_the_player_on_the_same_kind_of_step(step, phase, is_last):
    player = explore(fuzzy_cmeans, SIX, k=2, m=Slider(1.5, 4.0, 0.5, value=2), step=step)
    player.turn(m=3.5)
    own = [n for n, each in enumerate(player.run.phases) if each == phase]
    assert player.step == own[-1 if is_last else 0]


def test_points_are_dragged_and_removed_and_each_change_is_undone_in_turn():
    player = explore(kmeans, LINE, k=1, names="abcd")
    player.drag(52, point=3)
    player.remove(0)
    assert player.run.centers.ravel() == pytest.approx([64 / 3])
    assert player.frames.facts()[0]["names"] == ["b", "c", "d"]
    for mean in 16, 6, 6:
        player.undo()
        assert player.run.centers.tolist() == [[mean]]
    with pytest.raises(ValueError, match="from 0 to 3"):
        player.remove(4)


def test_dragging_one_start_leaves_the_others():
    player = explore(kmeans, SIX, k=2, init=np.array(START))
    player.drag((8, 2), center=1)
    assert player.run[0].centers.tolist() == player.controls["start"] == [[1, 1], [8, 2]]


def test_a_drag_is_previewed_without_being_kept():
    player = explore(kmeans, SIX, k=1)
    reply = player.reply({"type": "preview", "with": {"point": 0, "to": [7, 1]}})
    texts = [op["text"] for op in reply["preview"]["panels"][0] if op["type"] == "text"]
    assert "Assign: no point switches" in texts
    assert "J stays at 61.5" in reply["preview"]["captions"][0]  # 44 across, and 17.5 up
    assert np.array_equal(player.run.X, SIX)


def test_a_moved_point_no_longer_shows_its_old_values():
    player = explore(kmeans, datasets.load("faithful", standardize=True), k=2)
    player.drag((1, 0.5), point=0)
    shown = {title: values[:2] for title, values in player.frames.facts()[0]["columns"]}
    assert shown["Eruption length (min)"] == ["", "1.8"]
    assert shown["Eruption length (standardised)"] == ["1", ""]


def test_marked_points_reach_the_method():
    @traced
    def sides(X, marked=None):
        yield Step("split", labels=np.zeros(len(X), int) if marked is None else marked.astype(int))

    player = explore(sides, SIX)
    for point in 1, 4, 1, 5:
        player.mark(point)
    assert player.run.labels.tolist() == [0, 0, 0, 0, 1, 1]


def test_saving_gives_what_is_on_show(tmp_path):
    player = explore(kmeans, SIX, k=Slider(1, 4, value=1))
    player.turn(k=3)
    assert "Assign: no point switches" in player.save(tmp_path / "a.svg").read_text("utf-8")
