import re

import numpy as np
import pytest
from matplotlib.figure import Figure

from reference_impl import datasets, davies_bouldin, silhouette
from reference_impl.algorithms.evaluation.information import mutual_information
from reference_impl.player.frames import Frames
from reference_impl.views.view import view_of

LINE = np.array([1, 2, 6, 8, 9, 10])
HALVES = [0, 0, 0, 1, 1, 1]


def caption(run, number):
    return Frames([run]).captions(number)[0]


def test_the_silhouettes_captions_give_the_hand_calculation():
    run = silhouette(LINE, HALVES)
    assert "lie 5 and 4 away from point 2" in caption(run, 7)
    assert "b = 3 from point 2" in caption(run, 8)
    assert "(3 − 4.5) / 4.5 = −0.33" in caption(run, 9)
    assert "1 point is nearer to another cluster" in caption(run, 19)


def test_the_other_captions_give_theirs():
    assert "spreads 2 and 0.667, and their means are 6 apart" in caption(
        davies_bouldin(LINE, HALVES), 1
    )
    run = mutual_information(HALVES, [0, 0, 1, 1, 1, 1], shuffles=2, seed=0)
    assert "3 × 2 / 6 = 1. It adds (2/6) × log(2/1) = 0.231" in caption(run, 1)


AWKWARD = {
    "noise and a lone point": lambda: silhouette(LINE, [0, 0, 1, -1, 2, 2]),
    "distances": lambda: silhouette(abs(LINE - LINE[:, None]), HALVES, "precomputed"),
    "one place": lambda: silhouette([3, 3, 3, 3], [0, 0, 1, 1]),
    "one mean": lambda: davies_bouldin([-1, 1, -5, 5], [0, 0, 1, 1]),
    "one group": lambda: mutual_information([0, 0], [0, 0], shuffles=1),
    "noise": lambda: mutual_information(HALVES, [-1, 0, 0, 1, 1, 2], shuffles=1, seed=0),
}


@pytest.mark.parametrize("kind", AWKWARD)
def test_awkward_runs_draw_and_are_told(kind):
    frames = Frames([AWKWARD[kind]()])
    assert (
        len({frames.image(number).tobytes() for number in frames.numbers}) > len(frames.numbers) / 2
    )
    for number in frames.numbers:
        assert not re.search(r"\b(nan|inf|None|undefined)\b|np\.", frames.captions(number)[0])


@pytest.mark.parametrize("is_cut", [False, True])
def test_the_circles_of_a_and_b_are_named_in_sight_and_clear_of_the_points(is_cut):
    moons = datasets.moons(120)
    run = silhouette(moons, (moons.X[:, 0] > 0.5).astype(int) if is_cut else moons.labels)
    view, axes = view_of(silhouette)(run), Figure((9, 4)).subplots(1, 2)
    view.setup(axes, run[2])
    view.draw(axes, run[2])
    places = {text.get_text(): np.array(text.get_position()) for text in axes[0].texts}
    for name in "ab":
        assert np.linalg.norm(places[name] - moons.X[0]) == pytest.approx(run[2].get(name))
        assert axes[0].viewLim.padded(-0.1).contains(*places[name])
        assert np.linalg.norm(moons.X - places[name], axis=1).min() > 0.15
