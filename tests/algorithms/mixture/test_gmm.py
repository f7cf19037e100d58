import numpy as np
import pytest
from sklearn.metrics import adjusted_rand_score
from sklearn.mixture import GaussianMixture

from reference_impl import datasets, gmm, kmeans, mixture_log_density, mixture_memberships
from reference_impl.algorithms.mixture.em import has_settled
from tests.oracles import assert_agrees, cases, same_partition
from tests.table import assert_never_rises

TYPES = ("full", "tied", "diag", "spherical")
IRIS = datasets.load("iris")


@pytest.mark.parametrize("case", cases("gmm"))
def test_agrees_with_mclust(case):
    p = case["params"]
    run = gmm(case["X"], p["k"], covariance=p["covariance"], init=p["init_labels"], tol=1e-9)
    assert np.allclose(run[0].covariances, p["init_covariances"])
    assert_agrees(case, means=run.centers, **run[-1].fields)


@pytest.mark.filterwarnings("ignore:Best performing initialization")
@pytest.mark.parametrize("kind", TYPES)
def test_agrees_with_scikit_learn_from_the_same_start(kind):
    run = gmm(IRIS.X, 3, covariance=kind, init=IRIS.X[[0, 60, 120]], max_iter=7, tol=0)
    full = np.linalg.inv(run[0].covariances)
    precisions = [full, full[0], full.diagonal(axis1=1, axis2=2), full[:, 0, 0]][TYPES.index(kind)]
    start = {"weights_init": [1 / 3] * 3, "means_init": IRIS.X[[0, 60, 120]]}
    fit = GaussianMixture(
        3, covariance_type=kind, precisions_init=precisions, max_iter=7, tol=0, reg_covar=0, **start
    ).fit(IRIS.X)
    new = IRIS.X[::7] + 0.3
    assert not run.converged
    assert np.allclose(run.centers, fit.means_)
    assert np.allclose(run.memberships, fit.predict_proba(IRIS.X))
    assert np.isclose(run.bic, fit.bic(IRIS.X))
    assert np.allclose(mixture_memberships(new, run), fit.predict_proba(new))
    assert np.allclose(mixture_log_density(new, run), fit.score_samples(new))


def test_a_start_from_centres_by_hand():
    start, first = gmm([0, 2, 3, 5], 2, init=[1, 4])[:2]
    assert np.allclose(start.covariances, 1)
    assert np.allclose(first.memberships[:, 0], 1 / (1 + np.exp([-7.5, -1.5, 1.5, 7.5])))
    assert np.allclose(gmm([[0, 0], [2, 4]], 1, init=[[1, 2]])[0].covariances, 2.5 * np.eye(2))


@pytest.mark.parametrize("seed", [0, 1, 2])
def test_the_default_stopping_rule_crosses_the_plateau_of_the_cigars(seed):
    cigars = datasets.cigars(seed=seed)
    run = gmm(cigars.X, 3, seed=0, restarts=2)
    assert run.converged
    assert adjusted_rand_score(cigars.labels, run[21].labels) < 0.1
    assert adjusted_rand_score(cigars.labels, run.labels) > 0.97


@pytest.mark.parametrize(("ratio", "settled"), [(0.5, True), (0.95, False), (1.1, False)])
def test_a_small_gain_stops_a_run_only_if_the_gains_to_come_are_small_too(ratio, settled):
    assert has_settled([0, 0.1, 0.1 + 0.1 * ratio], small=1) == settled


@pytest.mark.parametrize(
    "init", ["k-means", "k-means++", "greedy-k-means++", "forgy", "random-partition"]
)
def test_restarts_keep_the_likeliest_run(init):
    run = gmm(IRIS.X, 4, init=init, seed=0, restarts=4, max_iter=20)
    assert len(set(run.restarts.round(2))) > 1
    assert np.isclose(run.log_likelihood, run.restarts.max())


def test_well_separated_round_clusters_give_the_answer_of_kmeans():
    X = datasets.blobs(spreads=0.3).X
    run = gmm(X, 4, covariance="spherical", seed=0)
    assert same_partition(run.labels, kmeans(X, 4, seed=0).labels)


@pytest.mark.parametrize("kind", TYPES)
@pytest.mark.parametrize("gap", [1e3, 1e9])
def test_the_floor_leaves_tight_clusters_far_apart_alone(kind, gap):
    data = datasets.blobs([(0, 0), (gap, 0), (gap, gap)], 40, 0.01)
    run = gmm(data.X, 3, covariance=kind, seed=0)
    assert same_partition(run.labels, data.labels)
    assert np.allclose(np.sqrt(run.covariances.diagonal(axis1=1, axis2=2)), 0.01, rtol=0.3)
    assert np.array_equal(
        run.covariances, gmm(data.X, 3, covariance=kind, seed=0, floor=0).covariances
    )


def test_each_column_has_a_floor_in_its_own_unit():
    units = np.array([1e-9, 1, 1e9, 1])
    plain, scaled = (gmm(X, 3, init=IRIS.labels) for X in (IRIS.X, IRIS.X * units))
    assert np.allclose(scaled.memberships, plain.memberships)


LONER = [0, 1, 2, 3, 4, 5, 6, 7, 12]


def test_the_floor_holds_a_component_that_would_collapse():
    run = gmm(LONER, 2, init=[3, 9], floor=0.1)
    assert run.converged
    assert np.isclose(run.covariances[1, 0, 0], 0.1**2)  # the usual gap between values is 1
    assert_never_rises(-run.history("log_likelihood"))


@pytest.mark.parametrize("init", [[3, 9], [0] * 8 + [1]], ids=["later", "at the start"])
def test_without_the_floor_a_collapse_ends_the_run(init):
    run = gmm(LONER, 2, init=init, floor=0)
    assert (run.phases[-1], run.converged, run.log_likelihood) == ("collapse", False, np.inf)
    assert run.labels.tolist() == [0] * 8 + [1]
    with pytest.raises(ValueError, match="floor above 0"):
        mixture_memberships([3], run)


@pytest.mark.parametrize("kind", TYPES)
def test_every_point_can_have_its_own_component(kind):
    X = [[0, 0], [1, 5], [4, 2]]
    run = gmm(X, 3, covariance=kind, seed=0)
    assert run.converged
    assert np.allclose(run.centers[run.labels], X)


def test_collinear_points_keep_their_covariance():
    run = gmm(np.outer([0.0, 1, 2, 3], [1e6, 1e6]), 1)
    assert run.converged
    assert np.allclose(run.covariances, 1.25e12)


@pytest.mark.parametrize("value", [0.1, 1e18])
def test_a_constant_column_changes_no_membership(value):
    padded = gmm(np.c_[IRIS.X, np.full(150, value)], 3, init=IRIS.labels)
    assert np.allclose(padded.memberships, gmm(IRIS.X, 3, init=IRIS.labels).memberships)


def test_components_that_lose_all_their_points_are_refilled():
    run = gmm([0, 1, 2, 10, 11, 12, 30, 31, 32], 3, init=[5, 1e3, -1e6])
    assert run.phases[:4] == ("start", "expect", "refill", "maximize")
    assert np.allclose(run[2].memberships.sum(axis=1), 1)
    assert np.allclose(np.sort(run.centers[:, 0]), [1, 11, 31])


def test_a_very_far_new_point_still_gets_probabilities():
    run = gmm([0, 1, 2, 10, 12, 14], 2, init=[1, 12])
    assert mixture_memberships([-1e9, 1e9], run).tolist() == [[0, 1], [0, 1]]  # the wider one


def test_what_cannot_be_fitted_or_placed_is_refused():
    with pytest.raises(ValueError, match="only 1 distinct point"):
        gmm([3, 3, 3], 1)
    with pytest.raises(ValueError, match="X has 1 columns but the mixture has 4"):
        mixture_memberships([5, 3, 1, 0], gmm(IRIS.X, 1, restarts=1))
    with pytest.raises(ValueError, match="not a mixture"):
        mixture_log_density([1], kmeans([1, 2], 1))
