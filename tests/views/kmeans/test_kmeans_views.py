import numpy as np
import pytest

from reference_impl import datasets, kmeans, spherical_kmeans
from reference_impl.views.kmeans.lloyd import KMeansView
from tests.turns import turn_at


def test_the_total_after_the_last_pick_is_the_first_objective():
    run = kmeans(datasets.blobs(), 4, restarts=1, seed=0)
    totals = KMeansView(run).picks.totals
    assert (np.diff(totals) < 0).all()
    assert np.isclose(totals[-1], run[4].objective)


def test_a_large_objective_is_told_in_millions():
    run = kmeans([0, 10_000], 1, init=[[0]])
    assert "from 100 million to 50 million" in KMeansView(run).caption(run[2])


def test_a_centre_swings_to_the_sum_of_unit_rows_and_one_row_switches():
    run = spherical_kmeans([[1, 0], [12, 5], [6, 8], [0, 2]], 2, init=[[1, 0], [12, 5]])
    x, y = turn_at(run, 2).answer
    assert y / x == pytest.approx((5 / 13 + 0.8 + 1) / (12 / 13 + 0.6))
    assert list(turn_at(run, 3).right) == [1]
