from itertools import combinations

import numpy as np
import pytest
from scipy.spatial.distance import pdist
from sklearn.cluster import AffinityPropagation

from reference_impl import affinity_propagation
from tests.table import three_blobs


@pytest.mark.parametrize(("d", "damping"), [(2, 0.5), (5, 0.5), (2, 0.8), (5, 0.9)])
@pytest.mark.parametrize("given", [None, -6])
def test_it_agrees_with_scikit_learn(d, damping, given):
    X, patience = three_blobs(d, seed=d), round(7.5 / (1 - damping))
    preference = given or -np.median(pdist(X, "sqeuclidean"))
    fit = AffinityPropagation(
        preference=preference, damping=damping, convergence_iter=patience, random_state=0
    ).fit(X)
    run = affinity_propagation(X, preference=given, damping=damping)
    assert run.converged
    assert np.array_equal(run.labels, fit.labels_)
    assert np.array_equal(run.exemplars, fit.cluster_centers_indices_)


def test_a_round_by_hand():
    run = affinity_propagation([0, 1, 3], preference=-5, damping=0)
    assert np.allclose(run[1].R, [[-4, 4, -8], [3, -4, -3], [-5, 1, -1]])
    assert np.allclose(run[2].A, [[3, -3, -1], [-4, 5, -1], [-1, 0, 0]], atol=1e-7)
    assert run.exemplars.tolist() == [1]


@pytest.mark.parametrize(
    "x", [[3], [3, 3, 3], [2, 2, 2, 7, 7], [0, 1, 10, 11], [0, 0, 0, 0, 2, 3, 9], [0, 2, 2, 0]]
)
def test_equal_points_and_ties_reach_the_least_cost(x):
    x, run = np.array(x), affinity_propagation(x, preference=-5)

    def cost(rows):
        return ((x[:, None] - x[list(rows)]) ** 2).min(axis=1).sum() + 5 * len(rows)

    every = [rows for k in range(1, len(x) + 1) for rows in combinations(range(len(x)), k)]
    assert run.converged
    assert cost(run.exemplars) == min(map(cost, every))


def test_a_run_that_oscillates_names_the_cure():
    with pytest.warns(UserWarning, match="raise damping above 0"):
        assert not affinity_propagation([0, 1, 3, 8, 9], damping=0, max_iter=50).converged
    assert affinity_propagation([0, 1, 3, 8, 9]).labels.tolist() == [0, 0, 0, 1, 1]


def test_it_refuses_more_points_than_it_says():
    assert "2,000" in affinity_propagation.__doc__
    with pytest.raises(ValueError, match=r"at most 2,000 points.*sample"):
        affinity_propagation(np.arange(2001))
