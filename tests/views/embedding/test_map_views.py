"""The turns' answers by hand, and that the points of a map travel."""

import numpy as np
import pytest

from reference_impl import datasets, explore, kmeans, mds, pca, play, tsne, umap
from reference_impl.algorithms.embedding.by_hand import pick_neighbor, price_map, turn_line
from reference_impl.views.embedding import colored_by
from reference_impl.views.places import Places
from reference_impl.views.stage import Layout, Stage
from reference_impl.views.view import view_of
from tests.turns import turn_at

FOUR = [[4, 2], [-1, 2], [-4, -2], [1, -2]]
FLOWERS = datasets.load("iris").take(slice(0, 150, 4))


def test_the_direction_is_dragged_towards_c_times_v():
    answer = turn_at(pca(FOUR, init=[0, 1], seed=0), 1).answer
    np.testing.assert_allclose(answer / np.linalg.norm(answer), [0.6, 0.8])


def test_a_town_is_dragged_to_the_mean_of_its_proposals():
    D, start = [[0, 10, 10], [10, 0, 6], [10, 6, 0]], [[0, 2], [-4, -1], [4, -1]]
    turn = turn_at(mds(D, metric="precomputed", init=start), 1)
    np.testing.assert_allclose(turn.answer, [0, 4], atol=1e-12)  # of (0, 2), (4, 5) and (-4, 5)
    assert "(0, 2), (4, 5), (−4, 5)" in turn.why


def test_the_map_grows_when_the_exaggeration_ends():
    run = tsne(FLOWERS, 8, seed=0)
    assert turn_at(run, 29).right == ["It grows"]
    assert run[29].embedding.std() > run[28].embedding.std()
    assert turn_at(run, 30) is None


@pytest.mark.parametrize("method", [pca, mds, tsne, umap])
def test_each_row_is_located_where_it_is_drawn_and_nowhere_else(method):
    run = method(FLOWERS, seed=0)
    view, places = view_of(method)(run), []
    stage = Stage(view, run[0], Layout((9, 4)))
    for step in run[:2]:
        with stage.showing(step):
            (located,) = [mark for mark in stage.axes[0].get_children() if isinstance(mark, Places)]
            drawn = [line.get_xydata() for line in stage.axes[0].lines]
            assert any(np.array_equal(xy, located.xy) for xy in drawn)
            places.append(located.xy)
    assert not np.allclose(*places)


@pytest.mark.parametrize("method", [tsne, umap])
def test_a_chaotic_runs_player_prints_the_same_whatever_its_path(method):
    one, other = (play(method(FLOWERS, 8, seed=seed), step=-1) for seed in (0, 1))
    assert repr(one) == repr(other)


def test_known_classes_colour_a_map_and_nothing_else():
    run = tsne(FLOWERS, 8, moves=10, seed=0)
    view = play(run, like=colored_by(FLOWERS.labels, tsne)).frames.views[0]
    assert view.details(run[0])["known class"][0] == "setosa"
    with pytest.raises(ValueError, match="name pca, mds, tsne or umap"):
        colored_by(FLOWERS.labels, kmeans)


def test_the_pieces_tell_their_numbers():
    assert "variance of 8.5" in play(turn_line(FOUR)).caption
    assert "chance 0.5" in play(pick_neighbor([0, 1, -1, 90], 0, perplexity=2), step=1).caption
    P = np.array([[0, 3, 1], [3, 0, 1], [1, 1, 0]]) / 10
    # The closenesses are 0.1, 0.5 and 0.2, which count twice in a total of 1.6.
    caption = play(price_map([[0, 0], [3, 0], [1, 0]], P), names="ABC", step=1).caption
    assert "A–B is too far apart (p = 0.300, q = 0.06" in caption
    assert "A–C is too close (p = 0.100, q = 0.31" in caption


def test_a_click_among_pcas_points_adds_one_and_the_line_turns_to_it():
    explorer = explore(pca, FOUR)
    explorer.click(0, 100)
    np.testing.assert_allclose(explorer.run.components[0], [0, 1], atol=0.01)
