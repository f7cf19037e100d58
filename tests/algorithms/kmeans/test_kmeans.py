import numpy as np
import pytest
from sklearn.cluster import KMeans, MiniBatchKMeans

from reference_impl import datasets, drain, kmeans, minibatch_kmeans, place_points
from reference_impl.algorithms.geometry import nearest_center
from reference_impl.algorithms.kmeans.starts import forgy, kmeans_plus_plus
from tests.oracles import assert_agrees, cases

BLOBS = datasets.blobs().X


@pytest.mark.parametrize("case", cases("kmeans"))
def test_agrees_with_r(case):
    run = kmeans(case["X"], case["params"]["k"], init=case["params"]["init"])
    assert_agrees(case, centers=run.centers, labels=run.labels, objective=run.objective)


@pytest.mark.parametrize("max_iter", [1, 2, 300])
@pytest.mark.parametrize(
    "start", [BLOBS[:4], [[0, 0], [6, 0], [3, 6], [90, 90]]], ids=["", "empty"]
)
def test_agrees_with_scikit_learn_from_the_same_start(start, max_iter):
    run = kmeans(BLOBS, 4, init=start, max_iter=max_iter)
    theirs = KMeans(4, init=np.array(start), n_init=1, tol=0, max_iter=max_iter).fit(BLOBS)
    assert np.array_equal(run.labels, theirs.labels_)
    assert np.allclose(run.centers, theirs.cluster_centers_)
    assert run.objective == pytest.approx(theirs.inertia_)
    assert np.array_equal(place_points(BLOBS + 1, run.centers), theirs.predict(BLOBS + 1))


def test_a_run_worked_by_hand():
    run = kmeans([0, 2, 10, 12], 2, init=[0, 2])
    assert run.phases == ("start", "assign", "update", "assign", "update", "assign")
    assert run.history("objective").tolist() == [164, 56, 24, 4, 4]
    assert run.converged
    assert not kmeans([0, 2, 10, 12], 2, init=[0, 2], max_iter=1).converged


def test_a_start_may_be_labels_with_any_names():
    run = kmeans([0, 2, 10, 12], 2, init=["b", "a", "a", "a"])
    assert run[0].centers.tolist() == [[8], [0]]


def test_empty_clusters_take_the_farthest_points_but_never_a_lone_one():
    run = kmeans([0, 1, 3, 50], 4, init=[0, 40, 200, 300])
    refills = [step.labels.tolist() for step in run if step.phase == "refill"]
    assert refills == [[0, 0, 2, 1], [0, 3, 2, 1]]
    assert run.objective == 0


@pytest.mark.parametrize("k", [1, 3, 255, 256, 300])
def test_nearest_center_is_the_first_minimum(k):
    rng = np.random.default_rng(k)
    X, centers = rng.integers(9, size=(9000, 2)), rng.integers(9, size=(k, 2))
    expected = ((X[:, None] - centers) ** 2).sum(axis=2).argmin(axis=1)
    assert np.array_equal(nearest_center(X, centers), expected)


def test_kmeans_plus_plus_picks_in_proportion_to_squared_distance():
    X, rng = np.array([[0.0], [1], [3]]), np.random.default_rng(0)
    picks = np.array([drain(kmeans_plus_plus(X, 3, rng)).centers[:, 0] for _ in range(1500)])
    assert np.mean(picks[:, 0] == 0) == pytest.approx(1 / 3, abs=0.04)
    assert np.mean(picks[picks[:, 0] == 0, 1] == 3) == pytest.approx(9 / 10, abs=0.04)
    assert np.all(np.sort(picks) == [0, 1, 3])


def test_forgy_never_picks_one_place_twice():
    X = np.array([[2.0]] * 30 + [[7.0]])
    for seed in range(5):
        assert sorted(drain(forgy(X, 2, np.random.default_rng(seed))).centers[:, 0]) == [2, 7]


def test_a_random_partition_deals_equal_hands():
    start = kmeans(BLOBS, 4, init="random-partition", seed=0)[0]
    assert np.bincount(start.labels).tolist() == [75] * 4
    assert np.allclose(start.centers[2], BLOBS[start.labels == 2].mean(axis=0))


def test_new_points_need_the_centres_columns():
    with pytest.raises(ValueError, match="centers has 2 columns but the points have 3"):
        place_points([[1, 2, 3]], BLOBS[:2])


def test_minibatch_agrees_with_scikit_learn_on_the_same_batches():
    run = minibatch_kmeans(BLOBS, 4, init=BLOBS[:4], batch_size=16, max_iter=25, tol=0, seed=0)
    theirs = MiniBatchKMeans(4, init=BLOBS[:4], n_init=1, reassignment_ratio=0)
    updates = [step for step in run if step.phase == "update"]
    assert len(updates) == 25
    assert not run.converged
    for step in updates:
        assert np.allclose(step.centers, theirs.partial_fit(BLOBS[step.batch]).cluster_centers_)


def test_minibatch_settles_close_to_the_full_objective():
    run = minibatch_kmeans(BLOBS, 4, seed=0)
    assert run.converged
    assert run.objective < 1.01 * KMeans(4, n_init=10, random_state=0).fit(BLOBS).inertia_


@pytest.mark.parametrize("seed", range(3))
def test_minibatch_stops_when_ten_batches_have_first_moved_no_centre_far(seed):
    run = minibatch_kmeans(BLOBS, 4, init=BLOBS[:4], batch_size=16, tol=0.02, seed=seed)
    trail = np.array([step.centers for step in run if step.phase in ("start", "update")])
    farthest = np.linalg.norm(trail[10:] - trail[:-10], axis=2).max(axis=1)
    spread = np.sqrt(np.mean(np.sum((BLOBS - BLOBS.mean(axis=0)) ** 2, axis=1)))
    assert np.flatnonzero(farthest < 0.02 * spread).tolist() == [len(farthest) - 1]


def test_the_greedy_start_keeps_the_candidate_that_leaves_the_least():
    run = kmeans(BLOBS, 8, init="greedy-k-means++", restarts=1, seed=0)
    for step in run[1:8]:
        options = [np.vstack([step.centers[:-1], BLOBS[row]]) for row in step.candidates]
        J = [((BLOBS[:, None] - each) ** 2).sum(axis=2).min(axis=1).sum() for each in options]
        assert len(J) == 4
        assert np.array_equal(step.centers, options[np.argmin(J)])


def test_on_many_tight_groups_the_greedy_start_does_as_well_as_scikit_learns():
    X = datasets.blobs(np.random.default_rng(0).uniform(0, 30, (31, 2)), 10, 0.4).X
    greedy, plain = (
        kmeans(X, 31, init=init, restarts=30, seed=0).restarts.mean()
        for init in ("greedy-k-means++", "k-means++")
    )
    theirs = np.mean([KMeans(31, random_state=seed).fit(X).inertia_ for seed in range(30)])
    assert greedy == pytest.approx(theirs, rel=0.08)
    assert plain > 1.2 * greedy
