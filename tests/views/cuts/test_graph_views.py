import numpy as np
import pytest
from scipy.spatial.distance import pdist

from reference_impl import datasets, explore, gaussian_kernel, min_cut, spectral
from reference_impl.algorithms.cuts.by_hand import price_cut, price_values
from reference_impl.player.frames import Frames
from reference_impl.views.cuts import show_graphs, show_spectra, show_splits
from reference_impl.views.cuts.layout import layout

SIX = np.zeros((6, 6))
SIX[[0, 0, 1, 2, 3, 3, 4], [1, 2, 2, 3, 4, 5, 5]] = [2, 3, 3, 2, 3, 3, 2]
SIX += SIX.T


def test_rounding_does_not_flip_a_symmetric_graph():
    for seed in range(5):
        wobble = np.random.default_rng(seed).normal(0, 1e-13, (6, 6))
        np.testing.assert_allclose(layout(SIX * (1 + wobble + wobble.T)), layout(SIX), atol=1e-6)


def test_no_two_members_of_the_club_are_drawn_on_each_other():
    xy = layout(datasets.load("karate").X)
    assert pdist(xy).min() > 0.06 * np.ptp(xy)


def test_a_graph_is_drawn_on_its_points():
    X = np.array([[0, 0], [1, 0], [50, 1], [51, 1]])
    shown = show_graphs(gaussian_kernel(X, 1), {"pairs": [0, 0, 1, 1]}, points=X)
    places = {text.get_text(): text.get_position() for text in shown.axes[0].texts}
    assert places["3"] == (51, 1)


def test_the_candidates_are_told_by_their_weights():
    frames = Frames([min_cut(SIX)])
    assert "all its edges, 2. That beats the best earlier candidate, 5" in frames.captions(17)[0]


def test_the_marked_gap_is_the_widest():
    run = spectral(SIX, 2, affinity="precomputed", laplacian="plain")  # 0, 1, 7, 7, 9, 12
    (note,) = show_spectra({"six": run}).axes[0].texts
    assert note.get_text().endswith("number 2")
    assert abs(note.get_position()[1] - 4) < 1e-9


def test_the_medians_line_halves_the_sorted_rows():
    run = spectral(datasets.blobs([(0, 0), (6, 0)], sizes=[15, 5]), 2, gamma=0.5, assign="median")
    *clusters, line = show_splits({"median": run}).axes[0].lines
    places = sorted(sorted(cluster.get_xdata()) for cluster in clusters)
    assert places == [list(range(1, 11)), list(range(11, 21))]
    assert line.get_xdata()[0] == 10.5


def turn_at(run, number):
    return Frames([run]).views[0].turn(run[number], run[number - 1])


def test_the_reader_grows_the_set_and_prices_the_candidates():
    run = min_cut(SIX)
    assert list(turn_at(run, 2).right) == [2]  # 3 against 2
    assert list(turn_at(run, 3).right) == [1]  # 2 + 3 against the bridge's 2
    assert "weigh 2 in all" in turn_at(run, 3).remark(3)
    assert turn_at(run, 5) is None  # the last two tie, so there is nothing to decide
    assert [turn_at(run, number).answer for number in (6, 12, 17)] == [3 + 2, 3 + 3, 2]


def test_a_drawn_cut_is_priced_as_by_hand():
    player = explore(price_cut, SIX)
    assert "nothing is cut" in player.frames.captions(1)[0]
    for vertex in 3, 4, 5:
        player.mark(vertex)
    assert not any("error" in player.frames.frame(step) for step in (0, 1))
    assert "2/3 + 2/3 = 1.33" in player.frames.captions(1)[0]
    assert "2/18 + 2/18 = 0.22" in player.frames.captions(1)[0]
    with pytest.raises(ValueError, match="2 entries but the graph has 6"):
        price_cut(SIX, marked=[True, False])


def test_dragged_values_fall_from_the_ratio_cut_to_the_second_eigenvalue():
    player = explore(price_values, [-3, -3, -3, 3, 3, 3], W=SIX, click="drag")
    assert player.run.objective == pytest.approx(2 / 3 + 2 / 3)
    assert list(player.controls["modes"]) == ["drag"]
    player.drag((-2, 0.3), point=2)
    player.drag((2, 5), point=3)
    assert not any("error" in player.frames.frame(step) for step in (0, 1))
    assert "T = 44. The spread is S = 44, so J = 1.00" in player.frames.captions(1)[0]
    assert player.run.pulls.tolist() == [-3, -3, -2, 2, 3, 3]
    with pytest.raises(ValueError, match="spread is 0"):
        price_values(np.ones(6), W=SIX)
