import numpy as np
import pytest

from reference_impl import datasets, named, sparse_subspace
from reference_impl.player.frames import Frames
from reference_impl.views.subspace import WavesView, show_prices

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


def test_the_reader_picks_the_next_helper():
    run = sparse_subspace(named(SIX, rows="ABCDEF"), 2, solver="omp", seed=0)
    view = Frames([run]).views[0]
    first, second, opposite = (view.turn(run[n], run[n - 1]) for n in (3, 4, 9))
    assert list(first.right) == [0]  # B · A = 0.8
    assert "(0.36, −0.48, 0)" in second.question  # B − 0.8 A
    assert list(second.right) == [2]
    assert second.remark(4).endswith("is 0.216.")  # 0.36 × 0.6
    assert list(opposite.right) == [5]


def test_the_waves_add_up_to_the_scrap():
    run = sparse_subspace(datasets.load("piano").take(slice(30)), 2, solver="omp", n_helpers=3)
    frames = Frames([run], like=WavesView)
    assert not any("error" in frames.frame(n) for n in (0, 3, len(run) - 2, len(run) - 1))
    assert "sounds" in frames.facts()[0]
    stage = frames.canvases[0].stage(run[3])
    with stage.showing(run[3]):
        scrap, _, *parts = (line.get_ydata() for line in stage.axes[0].lines)
    np.testing.assert_allclose(sum(parts) - (1 + 2 + 3 + 4), scrap, atol=1e-9)  # less their lanes
