"""The turns and captions of spherical k-means, affinity propagation and BIRCH, by hand."""

import numpy as np
import pytest

from reference_impl import affinity_propagation, birch, named, spherical_kmeans
from reference_impl.player.frames import Frames
from reference_impl.views.view import view_of
from tests.table import three_blobs
from tests.views.test_every_view import assert_every_phase_draws


def turn_at(run, number):
    return view_of(run.method)(run).turn(run[number], run[number - 1])


def test_a_centre_swings_to_the_sum_of_unit_rows_and_one_row_switches():
    run = spherical_kmeans([[1, 0], [12, 5], [6, 8], [0, 2]], 2, init=[[1, 0], [12, 5]])
    x, y = turn_at(run, 2).answer
    assert y / x == pytest.approx((5 / 13 + 0.8 + 1) / (12 / 13 + 0.6))
    assert list(turn_at(run, 3).right) == [1]


def test_the_first_responsibility_and_support():
    run = affinity_propagation([0, 1, 3], preference=-5, damping=0)
    assert turn_at(run, 1).answer == pytest.approx(-4 + 5)
    assert turn_at(run, 2).answer == pytest.approx(4 + 1)
    assert turn_at(run, 3) is None


def test_a_row_joins_if_the_radius_allows_and_a_tie_is_right_either_way():
    run = birch([0, 1, 9, 11], 2, threshold=1)  # the radii would be 0.5, 4.03 and 1
    assert turn_at(run, 1).right == "It joins that summary"
    assert turn_at(run, 2).right == "It starts a new summary"
    assert len(turn_at(run, 3).right) == 2


@pytest.mark.parametrize("d", [1, 2, 5])
def test_a_stream_is_drawn_from_its_summaries(d):
    assert_every_phase_draws(birch(iter([three_blobs(d)]), 3, max_summaries=8))


@pytest.mark.parametrize("method", [lambda X: spherical_kmeans(X, 3, seed=0), affinity_propagation])
def test_rows_that_are_texts_are_quoted_as_they_are(method):
    texts = np.array([f"$x^$ <b> {row}" for row in range(45)])
    run = method(named(three_blobs(5), about={"Message": texts}))
    assert_every_phase_draws(run)
    assert "“$x^$ <b> " in Frames([run]).captions(1)[0]
