from itertools import product

import numpy as np
import pytest
from scipy.cluster import hierarchy
from scipy.spatial.distance import pdist, squareform
from sklearn.cluster import BisectingKMeans

from reference_impl import (
    agglomerative,
    cut_by_count,
    cut_by_depth,
    cut_by_height,
    datasets,
    divisive,
    drain,
)
from reference_impl.algorithms.hierarchy.distance_table import DistanceTable
from tests.oracles import assert_agrees, cases, same_partition
from tests.table.hierarchy import DEFINITIONS, merging, splitting, sum_of_squares

ARRESTS = datasets.load("usarrests", standardize=True).X
BUILDERS = [agglomerative, lambda X, k: divisive(X, k, seed=0)]
each_builder = pytest.mark.parametrize("build", BUILDERS, ids=["agglomerative", "divisive"])


@pytest.mark.parametrize("case", cases("hclust"))
def test_agrees_with_hclust(case):
    p = case["params"]
    run = agglomerative(case["X"], 2, linkage=p["linkage"], metric=p["metric"])
    cuts = {str(k): cut_by_count(run.merges, k) for k in p["ks"]}
    assert_agrees(case, heights=run.merges[:, 2], cuts=cuts)


@pytest.mark.parametrize("linkage", DEFINITIONS)
def test_the_whole_tree_is_scipys(linkage):
    ours = agglomerative(ARRESTS, 2, linkage=linkage).merges
    assert np.allclose(ours, hierarchy.linkage(ARRESTS, linkage))


@pytest.mark.parametrize(("ours", "theirs"), [("manhattan", "cityblock"), ("cosine", "cosine")])
def test_other_metrics_give_scipys_tree(ours, theirs):
    run = agglomerative(ARRESTS, 2, linkage="average", metric=ours)
    assert np.allclose(run.merges, hierarchy.linkage(ARRESTS, "average", theirs))


@each_builder
def test_the_recorded_merges_go_straight_into_scipy(build):
    run = build(ARRESTS, 4)
    assert not run.merges.flags.writeable
    assert sorted(hierarchy.dendrogram(run.merges, no_plot=True)["leaves"]) == list(range(50))
    assert same_partition(hierarchy.fcluster(run.merges, 4, "maxclust"), run.labels)
    assert same_partition(hierarchy.cut_tree(run.merges, 4)[:, 0], run.labels)


@pytest.mark.parametrize("linkage", DEFINITIONS)
def test_a_cut_by_height_is_scipys_even_at_a_merge(linkage):
    merges = hierarchy.linkage(ARRESTS, linkage)
    for height in merges[:, 2]:
        theirs = hierarchy.fcluster(merges, height, "distance")
        assert same_partition(cut_by_height(merges, height), theirs)


def test_cuts_by_depth_by_hand():
    run = agglomerative([0, 1, 3, 7, 20, 22], 2, linkage="single")  # ((((0 1) 3) 7) (20 22))
    assert [cut_by_depth(run, depth).tolist() for depth in (0, 1, 2, 3, 99)] == [
        [0, 0, 0, 0, 0, 0],
        [0, 0, 0, 0, 1, 1],
        [0, 0, 0, 1, 2, 3],
        [0, 0, 1, 2, 3, 4],
        [0, 1, 2, 3, 4, 5],
    ]


def test_an_inversion_is_cut_into_the_clusters_asked_for():
    run = agglomerative([[0, 0], [2, 0], [1, 1.8]], 2, linkage="centroid")
    assert np.allclose(run.merges[:, 2], [2, 1.8])
    assert run.labels.tolist() == [0, 0, 1]
    assert cut_by_height(run, 1.9).tolist() == [0, 1, 2]


@pytest.mark.parametrize("linkage", DEFINITIONS)
def test_with_tied_distances_every_merge_is_still_a_closest_pair(linkage):
    X = 0.1 * np.array([*product(range(3), range(4)), (0, 0), (0, 0)])
    run = agglomerative(X, 2, linkage=linkage)
    merging(run)
    for t, height in enumerate(run.merges[:, 2]):
        labels = cut_by_count(run, len(X) - t)
        groups = [X[labels == c] for c in range(len(X) - t)]
        gaps = [DEFINITIONS[linkage](A, B) for c, A in enumerate(groups) for B in groups[:c]]
        assert np.isclose(height, min(gaps), atol=1e-7)


@pytest.mark.parametrize("linkage", ["average", "ward"])
def test_rounding_makes_no_inversion_among_equal_distances(linkage):
    assert hierarchy.is_monotonic(agglomerative(0.1 * np.eye(30), 2, linkage=linkage).merges)


def test_a_tie_goes_to_the_first_point():
    merges = agglomerative([0, 1, 2, 3], 2, linkage="complete").merges
    assert merges.tolist() == [[0, 1, 1, 2], [2, 3, 1, 2], [4, 5, 3, 4]]


def test_a_union_nearer_than_either_half_is_found_with_the_lower_number_first():
    table = DistanceTable(squareform([5.0, 5, 4]))
    assert table.closest_pair() == (1, 2, 4)
    table.replace_pair(1, 2, np.array([3.0, 0, 0]))
    assert table.closest_pair() == (0, 1, 3)


def test_duplicates_merge_at_zero():
    assert agglomerative([3, 3, 5, 9], 2, linkage="single").merges[:, 2].tolist() == [0, 2, 4]


def test_a_distance_matrix_gives_its_own_heights_and_is_left_alone():
    D = squareform(pdist([[0], [1], [3], [7]]))
    settings = {"linkage": "single", "metric": "precomputed"}
    assert agglomerative(D, 2, **settings).merges[:, 2].tolist() == [1, 2, 4]
    drain(agglomerative.steps(D, 2, **settings))
    assert D[0].tolist() == [0, 1, 3, 7]


@pytest.mark.parametrize("linkage", ["ward", "centroid"])
@pytest.mark.parametrize("metric", ["manhattan", "cosine", "precomputed"])
def test_linkages_of_means_refuse_other_metrics(linkage, metric):
    with pytest.raises(ValueError, match="needs coordinates and Euclidean distance"):
        agglomerative([[0, 1], [1, 0]], 2, linkage=linkage, metric=metric)


@each_builder
@pytest.mark.parametrize("X", [[5], [1, 5], [2, 2, 2, 7, 7], [0.1] * 20])
def test_the_cuts_at_one_and_at_n(build, X):
    assert build(X, 1).labels.tolist() == [0] * len(X)
    assert build(X, len(X)).labels.tolist() == list(range(len(X)))
    assert build(X, 1).merges.shape == (len(X) - 1, 4)


def test_a_tree_too_deep_for_recursion():
    n = 1500
    run = agglomerative(np.arange(n) ** 2, 2, linkage="single")
    for labels in run.labels, cut_by_depth(run, 1), cut_by_height(run, 2 * n - 4):
        assert labels.tolist() == [0] * (n - 1) + [1]
    assert cut_by_depth(run, n - 2).max() == n - 2


def test_too_many_points_are_refused_at_once():
    with pytest.raises(ValueError, match="at most 10,000 points"):
        agglomerative(np.arange(10_001), 2)


@pytest.mark.parametrize(
    ("cut", "value", "message"),
    [
        (cut_by_count, 0, "k cannot be 0"),
        (cut_by_count, 4, "more than the 3 points"),
        (cut_by_height, -1, "height cannot be -1"),
        (cut_by_depth, 1.5, "depth cannot be 1.5"),
    ],
)
def test_an_impossible_cut_is_refused(cut, value, message):
    with pytest.raises(ValueError, match=message):
        cut(agglomerative([0, 1, 3], 1), value)


@pytest.mark.parametrize("merges", [ARRESTS, [0, 1], "tree", [[0, 4, 1, 3], [1, 2, 2, 2]]])
def test_what_is_not_a_tree_is_refused(merges):
    with pytest.raises(ValueError, match="not a whole tree"):
        cut_by_count(merges, 1)


def test_divisive_agrees_with_bisecting_kmeans():
    X = datasets.blobs([(0, 0), (5, 0), (30, 0), (30, 9), (70, 0)], 30, 0.5).X
    run = divisive(X, 2, seed=0)
    for k in range(2, 6):
        theirs = BisectingKMeans(k, n_init=10, random_state=0).fit_predict(X)
        assert same_partition(cut_by_count(run, k), theirs)
        assert same_partition(run[k - 1].labels, theirs)


@pytest.mark.parametrize("seed", range(5))
def test_a_few_points_are_split_in_the_best_way(seed):
    X = np.random.default_rng(seed).normal(size=(8, 2))

    def J(mask):
        return sum_of_squares(X[mask]) + sum_of_squares(X[~mask])

    masks = [np.array(mask) for mask in product([False, True], repeat=8)][1:-1]
    assert np.isclose(J(divisive(X, 2).labels == 1), min(map(J, masks)))


def test_more_tries_find_the_better_split():
    X = np.repeat([[0, 0], [0, 9], [10, 0], [10, 9]], 5, axis=0)
    for seed in range(5):
        run = divisive(X, 2, tries=20, seed=seed)
        assert run.labels.tolist() == [0] * 10 + [1] * 10
    splitting(run)


def test_a_merge_above_the_cut_undoes_every_merge_that_rests_on_it():
    two_inversions = [[0, 1, 2, 2], [2, 4, 1.8, 3], [3, 5, 1.7, 4]]
    assert cut_by_height(two_inversions, 1.9).tolist() == [0, 1, 2, 3]
    higher_child_first = [[0, 1, 2, 2], [2, 3, 1, 2], [5, 6, 1.8, 4], [4, 7, 1.7, 5]]
    assert cut_by_height(higher_child_first, 1.9).tolist() == [0, 1, 2, 2, 3]


@pytest.mark.parametrize("method", [agglomerative, divisive])
def test_a_run_takes_exactly_one_kind_of_cut(method):
    X = [0, 1, 10, 14]  # both trees join the pairs at heights 1 and 4
    assert method(X, height=2).labels.tolist() == [0, 0, 1, 2]
    assert method(X, height=0).labels.tolist() == [0, 1, 2, 3]
    assert method(X, depth=1).labels.tolist() == [0, 0, 1, 1]
    for cuts in {}, {"k": 2, "height": 2}:
        with pytest.raises(ValueError, match="exactly one of k"):
            method(X, **cuts)
