"""Independent answers: R, hand calculations, identities and a general-purpose minimiser."""

import numpy as np
import pytest
from scipy.integrate import cumulative_trapezoid
from scipy.optimize import linear_sum_assignment, minimize
from scipy.spatial.distance import cdist
from scipy.stats import median_abs_deviation
from sklearn.cluster import KMeans

from reference_impl import (
    datasets,
    fctp,
    fuzzy_cmeans,
    improved_pcm,
    least_biased,
    mountain,
    noise_clustering,
    ohashi,
    pcm,
    rcp,
    robust_fcm,
    weigh_and_move,
)
from reference_impl.algorithms.fuzzy.robust_prototypes import prototype_loss, prototype_weight
from tests.oracles import assert_agrees, cases

CLEAN = datasets.three_groups()
NOISY = datasets.add_noise(CLEAN, 100, -6, 12).X
START = np.array([[1.0, 1], [5, 1], [3, 3]])
TINY, TWO = np.array([[0.0], [1], [2.5], [6], [7], [12]]), np.array([[1.5], [5]])


def error(centers, truth=CLEAN.centers):
    D = cdist(centers, truth)
    return D[linear_sum_assignment(D)].max() if len(centers) == len(truth) else np.inf


def first(run, phase):
    return run[run.phases.index(phase)]


@pytest.mark.parametrize("case", cases("fuzzy_cmeans"))
def test_fuzzy_cmeans_agrees_with_r(case):
    assert_agrees(case, **fuzzy_cmeans(case["X"], tol=1e-8, **case["params"])[-1].fields)


@pytest.mark.parametrize("case", cases("possibilistic_cmeans"))
def test_pcm_agrees_with_r(case):
    k, m, init, eta = (case["params"][name] for name in ("k", "m", "init", "eta"))
    run = pcm(case["X"], k, m=m, init=init, scale=np.sqrt(eta), tol=1e-8)
    assert_agrees(case, centers=run.centers, typicalities=run.memberships, objective=run.objective)
    assert np.allclose(pcm(case["X"], k, m=m, init=init).scale ** 2, eta, rtol=1e-4)
    assert run.coinciding.tolist() == ([[1, 2]] if "iris" in case["id"] else [])


def test_ohashi_is_dave_at_matched_parameters():
    ours = ohashi(NOISY, 3, alpha=0.2, init=START)
    dave = noise_clustering(NOISY, 3, delta=2, init=START)
    assert np.allclose(ours.memberships, dave.memberships)
    assert np.isclose(ours.objective, 0.2 * dave.objective)


def test_noise_clustering_becomes_fcm_as_delta_grows():
    fcm = fuzzy_cmeans(NOISY, 3, init=START).centers
    gaps = [error(noise_clustering(NOISY, 3, delta=d, init=START).centers, fcm) for d in (10, 1e4)]
    assert gaps[0] > 0.05
    assert gaps[1] < 1e-5


def test_the_noise_decision_is_gradual():
    step = first(noise_clustering([1, 5], 1, delta=2, init=[[0]]), "reweigh")
    assert np.allclose(step.memberships[:, 0], [4 / 5, 4 / 29])
    assert np.allclose(step.noise, [1 / 5, 25 / 29])


def test_the_default_delta_is_a_tenth_of_the_mean_d2_but_spares_wide_clusters():
    assert np.isclose(noise_clustering([0, 0, 10, 10], 2).delta ** 2, 5)
    assert np.isclose(noise_clustering([-3, -1, 0, 1, 3], 1).delta, 2)
    wine = datasets.load("wine", standardize=True)
    assert np.mean(noise_clustering(wine, 3, seed=0, restarts=2).labels == -1) < 0.1


@pytest.mark.parametrize(("gap", "pairs"), [(0.09, [[0, 1]]), (0.11, [])])
def test_centres_coincide_within_a_tenth_of_the_usual_distance(gap, pairs):
    def no_pull(d2):
        return np.zeros_like(d2), 1

    run = weigh_and_move([-1, 1 + gap], 2, no_pull, init=[[0], [gap]])
    assert run.coinciding.tolist() == pairs


def test_fctp_keeping_every_point_is_fcm():
    ours, fcm = fctp(NOISY, 3, keep=250, init=START), fuzzy_cmeans(NOISY, 3, init=START)
    assert np.allclose(ours.centers, fcm.centers)
    assert np.isclose(ours.objective, fcm.objective)


def test_fctp_counts_the_inliers():
    run = fctp(datasets.add_clump(CLEAN), 3, init=START)
    assert first(run, "trim").keep == 120
    assert 147 <= run.keep <= 150
    assert (run.labels[150:] == -1).all()
    assert run.converged
    step = first(run, "recount")
    assert np.isclose(step.limit, np.median(np.sort(step.errors)[:120]) * np.log(100) / np.log(2))
    assert np.isclose(run.first_objective, step.objective)


def test_each_recount_judges_by_the_points_then_kept():
    run = fctp(NOISY, 3, init=START)
    recounts = [step for step in run if step.phase == "recount"]
    assert len({step.keep for step in recounts}) > 1
    for step in recounts:
        assert np.isclose(step.limit, np.median(step.errors[step.weights == 1]) * np.log2(100))
        assert step.plausible == np.sum(step.errors <= step.limit)


@pytest.mark.parametrize("method", [pcm, improved_pcm, rcp])
def test_the_default_start_is_fuzzy_cmeans_with_the_same_m(method):
    start = method(TINY, 2, m=M, seed=0)[0]
    assert np.allclose(start.centers, fuzzy_cmeans(TINY, 2, m=M, seed=0).centers)


def test_a_joint_pcm_run_is_k_single_runs():
    scales = [0.7, 1, 1.3]
    joint = pcm(NOISY, 3, init=START, scale=scales)
    for c in range(3):
        alone = pcm(NOISY, 1, init=START[[c]], scale=scales[c])
        noise = noise_clustering(NOISY, 1, init=START[[c]], delta=scales[c])
        assert np.allclose(alone.centers, joint.centers[c], atol=1e-4)
        assert np.allclose(alone.memberships, noise.memberships)


@pytest.mark.parametrize("m", [1.5, 2, 3])
def test_the_fcm_objective_equals_its_reformulation(m):
    run = fuzzy_cmeans(NOISY, 3, m=m, init=START)
    H = (cdist(NOISY, run.centers, "sqeuclidean") ** (1 / (1 - m))).sum(axis=1) ** (1 - m)
    assert np.isclose(run.objective, H.sum())


def test_a_rule_of_ones_own_can_be_kmeans_or_noise_clustering():
    def hard(d2):
        return d2 == d2.min(axis=1, keepdims=True), 1

    def noise_by_weights(d2):
        H = 1 / (1 / d2).sum(axis=1)
        return H[:, None] / d2, (1 + H / 4) ** -2

    lloyd = KMeans(3, init=START, n_init=1, tol=0).fit(NOISY)
    assert np.allclose(weigh_and_move(NOISY, 3, hard, init=START).centers, lloyd.cluster_centers_)
    dave = noise_clustering(NOISY, 3, delta=2, init=START)
    assert np.allclose(weigh_and_move(NOISY, 3, noise_by_weights, init=START).centers, dave.centers)


M, ETA = 2.5, np.array([1.0, 4])
STATED = {
    fuzzy_cmeans: ({}, lambda u, d2: np.sum(u**M * d2)),
    noise_clustering: (
        {"delta": 2},
        lambda u, d2: np.sum(u**M * d2) + 4 * np.sum(np.abs(1 - u.sum(axis=1)) ** M),
    ),
    ohashi: (
        {"alpha": 0.3},
        lambda u, d2: 0.3 * np.sum(u**M * d2) + 0.7 * np.sum(np.abs(1 - u.sum(axis=1)) ** M),
    ),
    pcm: ({"scale": [1, 2]}, lambda u, d2: np.sum(u**M * d2 + ETA * (1 - u) ** M)),
}


def least(function, start, **options):
    return minimize(function, start, method="SLSQP", options={"ftol": 1e-14}, **options)


@pytest.mark.parametrize("method", STATED, ids=lambda method: method.__name__)
def test_each_update_minimises_the_stated_objective(method):
    settings, J = STATED[method]
    run = method(TINY, 2, m=M, init=TWO, **settings)
    u, d2 = first(run, "reweigh").memberships, (TINY - TWO.T) ** 2
    rows = {"type": "eq", "fun": lambda v: v.reshape(6, 2).sum(axis=1) - 1}
    best = least(
        lambda v: J(v.reshape(6, 2), d2),
        np.full(12, 0.3),
        bounds=[(0, 1)] * 12,
        constraints=[rows] if method is fuzzy_cmeans else [],
    )
    assert np.allclose(u.ravel(), best.x, atol=1e-4)
    assert np.isclose(first(run, "reweigh").objective, best.fun)
    moved = least(lambda centers: J(u, (TINY - centers) ** 2), TWO.ravel())
    assert np.allclose(first(run, "move").centers.ravel(), moved.x, atol=1e-4)


@pytest.mark.parametrize(
    ("method", "settings", "total"),
    [
        (fctp, {"keep": 5}, lambda H: np.sort(H)[:5].sum()),
        (robust_fcm, {"scale": 2}, lambda H: np.sum(4 * np.log(1 + H / 4))),
        (
            robust_fcm,
            {"scale": 2, "loss": "huber"},
            lambda H: np.where(H < 4, H, 4 * np.sqrt(H) - 4).sum(),
        ),
    ],
)
def test_the_fit_minimises_the_objective_in_the_centres_alone(method, settings, total):
    def J(centers):
        return total((((TINY - centers) ** 2) ** (1 / (1 - M))).sum(axis=1) ** (1 - M))

    run, best = method(TINY, 2, m=M, init=TWO, **settings), least(J, [1.3, 6.4])
    assert np.allclose(run.centers.ravel(), best.x, atol=1e-3)
    assert np.isclose(run.objective, best.fun)


def test_robust_fcm_takes_its_default_scale_from_the_median_error():
    assert np.isclose(robust_fcm([-5, -2, 0, 2, 5], 1).scale, 2)
    assert np.isclose(robust_fcm([-5, -2, 0, 2, 5], 1, loss="tukey").scale, 2 * 4.685 / 2.385)


@pytest.mark.parametrize("method", [improved_pcm, rcp])
def test_scales_are_medians_over_each_centres_own_points(method):
    step = first(method(NOISY, 3, init=START), "rescale")
    d2 = cdist(NOISY, START, "sqeuclidean")
    for c in range(3):
        own = d2[d2.argmin(axis=1) == c, c]
        margin = 4 * median_abs_deviation(own, scale="normal")
        assert np.isclose(step.scale[c] ** 2, np.median(own))
        assert np.isclose(step.cutoff[c] ** 2, np.median(own) + margin)


@pytest.mark.parametrize(("last", "typicality"), [(2.6, 1 / 7.76), (2.7, 0), (20, 0)])
def test_improved_pcm_by_hand(last, typicality):
    # d² is 0, 1, 1, 4 and more, so T = 1, the MAD is 1 and the cut is at 6.93, or 2.63².
    step = first(improved_pcm([0, -1, 1, 2, last], 1, init=[[0]]), "reweigh")
    assert np.allclose(step.memberships.ravel(), [1, 0.5, 0.5, 0.2, typicality])


def test_a_larger_m_makes_improved_pcm_fade_more_slowly():
    step = first(improved_pcm([0, -1, 1, 2, 20], 1, m=3, init=[[0]]), "reweigh")
    assert np.allclose(step.memberships.ravel(), [1, 0.5, 0.5, 1 / 3, 0])


def test_the_rcp_weight_is_the_slope_of_its_loss_and_the_plateaus_are_level():
    z, T, B = np.linspace(0, 12, 2401)[:, None], np.array([1.0, 3]), np.array([2.0, 6])
    rho, w = prototype_loss(z, T, B), prototype_weight(z, T, B)
    assert np.allclose(rho - rho[0], cumulative_trapezoid(w, z, axis=0, initial=0), atol=1e-5)
    assert np.allclose(w[[0, 100, 200, 400, 600], 0], [1, 0.875, 0.5, 0.125, 0])
    assert np.allclose(rho[-1], 3.5)


def test_rounding_leaves_no_rcp_plateau_lower_than_another():
    T, B = np.random.default_rng(0).uniform(0.1, 9, (2, 50))
    assert np.ptp(prototype_loss(np.full((1, 50), 100.0), T, B)) == 0


def test_rcp_memberships_minimise_its_objective():
    step = first(rcp(TINY, 2, m=M, init=TWO), "reweigh")
    rho = prototype_loss((TINY - TWO.T) ** 2, step.scale**2, step.cutoff**2 - step.scale**2)
    best = least(lambda u: np.sum(np.c_[u, 1 - u] ** M * rho), np.full(6, 0.3), bounds=[(0, 1)] * 6)
    assert np.allclose(step.memberships[:, 0], best.x, atol=1e-4)
    assert np.isclose(step.objective, best.fun)


def test_rcp_shares_a_rejected_point_equally():
    run = rcp(NOISY, 3, init=START)
    assert np.sum(run.labels == -1) > 50
    assert np.allclose(run.memberships[run.labels == -1], 1 / 3)


@pytest.mark.parametrize("method", [noise_clustering, improved_pcm, rcp, fctp, robust_fcm])
@pytest.mark.parametrize("unit", [1, 1000])
def test_the_defaults_find_three_groups_in_30_percent_noise(method, unit):
    found = 0
    for seed in range(10):
        X = datasets.add_noise(datasets.three_groups(seed=seed), 64, -6, 12, seed=seed).X
        centers = method(unit * datasets.standardize(X), 3, seed=seed).centers / unit
        found += error(centers * X.std(axis=0) + X.mean(axis=0)) < 0.5
    assert found >= 9


def test_least_biased_by_hand():
    # From (0, 0) the Manhattan distances are 0, 2 and 3, so the shares are 8 : 2 : 1.
    run = least_biased([[0, 0], [1, 1], [3, 0]], beta=np.log(2))
    assert np.allclose(first(run, "move").positions[0], [5 / 11, 2 / 11])
    closeness = 2 ** -cdist(run.X, run.centers, "cityblock")
    assert np.allclose(run.memberships, closeness / closeness.sum(axis=0))


def test_least_biased_finds_as_many_clusters_as_its_resolution_allows():
    assert error(least_biased(NOISY, beta=1).centers) < 0.5
    assert error(least_biased(NOISY).centers) < 0.5
    assert len(least_biased(NOISY, beta=0.2).centers) == 1
    assert len(least_biased(NOISY, beta=5).ends) > 50


def test_least_biased_rejects_points_whose_centres_find_little_company():
    run = least_biased([50, 0, 0.1, 0.2, 9, 9.1], beta=2, min_share=1 / 3)
    assert run.labels.tolist() == [-1, 0, 0, 0, 1, 1]


def test_mountains_by_hand():
    run = mountain([0, 1, 2, 10], alpha=np.log(2))
    assert np.allclose(run[0].potential, [1 + 1 / 2 + 1 / 16, 2, 1 + 1 / 2 + 1 / 16, 1])
    assert np.isclose(first(run, "flatten").potential[0], 25 / 16 - 2 * 2 ** (-1 / 2.25))
    assert run.centers.ravel().tolist() == [1, 10]
    grid = mountain([0, 0, 4], alpha=np.log(2), candidates="grid", nodes=3)
    assert np.allclose(grid[0].potential, [2 + 1 / 16, 3 / 4, 1 + 1 / 8])
    assert np.isclose(first(grid, "flatten").potential[2], 9 / 8 - 33 / 16 * 2 ** (-4 / 1.5))
    assert len(grid.centers) == 1


@pytest.mark.parametrize(
    ("second", "phases"),
    [([9] * 2, ["peak"]), ([9], []), ([1.05] * 9, ["skip"])],
    ids=["low but far", "too low", "low and near"],
)
@pytest.mark.parametrize("unit", [0.01, 1, 100])
def test_chius_test_of_a_second_peak(second, phases, unit):
    run = mountain(unit * np.array([0] * 10 + second), alpha=1 / unit**2)
    assert list(run.phases[3:-1][:1]) == phases


def test_a_low_peak_is_judged_by_its_nearest_centre():
    run = mountain([0] * 10 + [1.05] * 9 + [50] * 8, alpha=1)
    assert "skip" in run.phases
    assert run.centers.ravel().tolist() == [0, 50]


@pytest.mark.parametrize("candidates", ["points", "grid"])
def test_mountains_find_three_groups_in_noise(candidates):
    assert error(mountain(NOISY, alpha=1, candidates=candidates).centers) < 0.6
    assert error(mountain(NOISY, candidates=candidates).centers) < 0.6


@pytest.mark.parametrize("method", [pcm, improved_pcm])
@pytest.mark.parametrize("tol", [1e-3, 1e-9])
def test_centres_that_climb_one_hill_make_one_cluster(method, tol):
    run = method(datasets.three_groups(0.2), 3, tol=tol, max_iter=100, seed=0)
    assert len(run.coinciding) >= 2
    assert set(run.labels) - {-1} == {0}


def test_only_the_centres_that_coincide_share_a_label():
    run = pcm([0, 1, 2, 3, 20, 21], 3, scale=3, init=[[1], [20], [2]], tol=1e-3)
    assert run.labels.tolist() == [0, 0, 0, 0, 1, 1]


def test_a_rule_may_round_below_zero():
    run = weigh_and_move([0, 2], 2, lambda d2: (np.array([[1, -2e-16]] * 2), 1), m=1.5, seed=0)
    assert run.centers[0] == 1
