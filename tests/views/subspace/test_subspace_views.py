import numpy as np
import pytest

from reference_impl import datasets, named, sparse_subspace
from reference_impl.player.frames import Frames
from reference_impl.views.subspace import show_prices

SIX = [[0.8, 0.6, 0], [1, 0, 0], [0, 1, 0], [0.6, 0.8, 0], [0.6, 0, 0.8], [-0.6, 0, -0.8]]


def test_a_pick_gives_the_fit_that_the_lesson_works_by_hand():
    run = sparse_subspace(named(SIX, rows="ABCDEF"), 2, solver="omp", seed=0)
    frames = Frames([run])
    assert "0.75 × point D + 0.35 × point B, is exact" in frames.captions(2)[0]
    assert "hold none of the weight" in frames.captions(len(run) - 1)[0]


def test_a_small_leak_is_not_told_as_no_leak():
    run = sparse_subspace(datasets.subspaces(k=3, dimension=2, d=4, sizes=20), 3, tol=0.005, seed=0)
    assert run.affinities[run.labels[:, None] != run.labels].any()
    assert "hold under 0.1% of the weight" in Frames([run]).captions(len(run) - 1)[0]


def test_the_prices_mark_each_zero_and_each_least_value():
    x = np.linspace(-1, 3, 401)
    shown = show_prices(x, {"P": x, "Q": 2 - x}, {"squares": x**2 + (2 - x) ** 2}, "x")
    zeros = {text.get_text(): text.get_position()[0] for text in shown.axes[1].texts}
    assert zeros == pytest.approx({"P = 0": 0, "Q = 0": 2})
    assert shown.axes[1].get_title() == "Least at 1"
