import numpy as np
import pytest
from scipy.optimize import minimize

from reference_impl import datasets, mde, mde_clustering
from reference_impl.algorithms.robust.mde_clusters import nearest_circle


def test_one_iteration_by_hand():
    run = mde([0, 2], init=0, scale=np.sqrt(2 / np.log(3)), max_iter=1)
    assert run[1].weights == pytest.approx([1, 1 / 3])
    assert run.center == pytest.approx(0.5)
    assert run.scale == pytest.approx(np.sqrt(2 * (0.25 + 2.25 / 3) / (4 / 3)))


def test_runs_are_ranked_by_weight_over_volume():
    step = mde([[0, 0], [0, 3]], init=[0, 0], scale=3, min_weight=0, max_iter=1)[1]
    assert step.log_density == pytest.approx(np.log((1 + np.exp(-0.5)) / 9))


def test_a_point_joins_the_circle_that_it_is_deepest_inside():
    X, centers = np.array([[-3.0], [3], [3.8], [-5]]), np.array([[0.0], [4]])
    assert nearest_circle(X, centers, np.array([4, 0.5])).tolist() == [0, 0, 1, -1]


def test_it_ends_at_a_maximum_of_g():
    X = datasets.three_groups().X

    def minus_g(p):
        return -np.exp(-((X - p[:2]) ** 2).sum(axis=1) / (2 * p[2] ** 2)).sum() / p[2]

    run = mde(X, init=[0.5, 0.5])
    assert [*run.center, run.scale] == pytest.approx(minimize(minus_g, [0, 0, 0.6]).x, abs=1e-3)


@pytest.mark.parametrize("d", [1, 2, 5])
def test_the_scale_estimates_a_gaussians_standard_deviation(d):
    X = np.random.default_rng(0).normal(0, 3, (2000, d))
    assert mde(X, seed=0, restarts=4).scale == pytest.approx(3, rel=0.06)


def test_one_wild_point_changes_nothing():
    X = datasets.three_groups().X
    wild = mde(np.vstack([X, [1e12, 0]]), init=[0, 0])
    assert wild.scale == pytest.approx(mde(X, init=[0, 0]).scale, rel=1e-3)


def test_a_run_that_collapses_or_is_too_light_is_not_ranked():
    run = mde([4, 4, 4, 4, 5, 90], init=4, scale=0.3, min_weight=0)
    assert run.center == pytest.approx(4) and run.scale > 0 and run.log_density == -np.inf
    assert mde(datasets.three_groups(), init=[0, 0], min_weight=40).log_density == -np.inf


def test_a_start_out_of_reach_is_refused():
    with pytest.raises(ValueError, match="every point has weight 0"):
        mde([1, 2, 3], init=1000, scale=1)


def test_a_cluster_is_found_in_ninety_per_cent_noise():
    data = datasets.add_noise(datasets.blobs([(0, 0)], 100, 0.6), 900, -6, 12)
    run = mde_clustering(data, seed=0)
    assert np.linalg.norm(run.centers[0]) < 0.3 and 0.5 < run.scales[0] < 0.8


def test_clusters_of_three_sizes_each_get_their_own_scale_densest_first():
    data = datasets.add_noise(datasets.three_groups(spreads=[0.2, 0.5, 0.9]), 100, -6, 12)
    run = mde_clustering(data, seed=0)
    assert run.centers == pytest.approx(data.centers, abs=0.4)
    assert run.scales == pytest.approx([0.2, 0.5, 0.9], rel=0.25)
    assert np.mean(run.labels[:150] == data.labels[:150]) > 0.9


def test_too_few_points_give_no_cluster():
    run = mde_clustering([1, 2, 3, 10], seed=0)
    assert run.centers.shape == (0, 1) and (run.labels == -1).all()
