"""The merge tree and HDBSCAN."""

import numpy as np
import pytest
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.sparse.csgraph import connected_components
from scipy.spatial.distance import cdist, squareform
from sklearn.cluster import DBSCAN, HDBSCAN
from sklearn.metrics import adjusted_rand_score

from reference_impl import datasets, drain
from reference_impl.algorithms.density.hdbscan_clustering import condensed_tree, hdbscan, select
from reference_impl.algorithms.density.spanning_tree import merge_tree
from tests.oracles import assert_agrees, cases, same_partition

X = datasets.blobs(sizes=40).X


@pytest.mark.parametrize("case", cases("hdbscan"))
def test_hdbscan_agrees_with_r(case):
    run = hdbscan(case["X"], **case["params"])
    assert_agrees(
        case,
        labels=run.labels,
        n_clusters=run.labels.max() + 1,
        core_distances=run.core_distances,
        mst_weights=run.merges[:, 2],
    )


@pytest.mark.parametrize("metric", ["euclidean", "manhattan", "cosine", "precomputed"])
@pytest.mark.parametrize(("size", "min_samples"), [(3, 1), (6, 2), (15, 1)])
def test_without_ties_labels_and_strengths_are_those_of_scikit_learn(metric, size, min_samples):
    data = cdist(X, X) if metric == "precomputed" else X
    run = hdbscan(data, size, min_samples=min_samples, metric=metric)
    fit = HDBSCAN(size, min_samples=min_samples, metric=metric, copy=True).fit(data)
    assert same_partition(run.labels, fit.labels_)
    np.testing.assert_allclose(run.strengths, fit.probabilities_, atol=1e-5)


def test_with_ties_the_clusters_are_close_to_those_of_scikit_learn():
    data = datasets.uneven().X
    fit = HDBSCAN(15, min_samples=5, copy=True).fit(data)
    assert adjusted_rand_score(hdbscan(data, 15, min_samples=5).labels, fit.labels_) > 0.97


def test_equal_edges_break_at_once():
    # At eps = 3 the pair 14, 15 parts from 12 and from 17 together, so it is never a side of 3.
    x = np.array([1, 17, 20, 15, 23, 25, 12, 22, 26, 14, 21, 24])
    for rows in (x, x[::-1], np.sort(x), x / 10):
        assert (hdbscan(rows, 3).labels == -1).all()


@pytest.mark.parametrize("unit", [1, 0.1], ids=["exactly", "but for rounding"])
def test_three_groups_that_part_together_are_three_children(unit):
    run = hdbscan(unit * np.array([0, 1, 2, 7, 8, 9, 14, 15, 16]), 3, min_samples=1)
    assert run.branches["parent"].tolist() == [-1, 0, 0, 0]
    np.testing.assert_allclose(run.branches["stability"][1:] * unit, 3 * (1 - 1 / 5))
    assert same_partition(run.labels, np.repeat([0, 1, 2], 3))


def clusters_by_the_paper(R, rows, birth, size):
    """Lower the threshold on the whole graph R. Return the best total stability, and its sets."""
    left, stability, large = rows, 0, [rows]
    heights = linkage(squareform(R, checks=False))[:, 2]  # between these, no piece can change
    for eps in np.unique(heights)[::-1]:
        pieces = connected_components(R[np.ix_(left, left)] < eps)[1]
        large = [left[pieces == c] for c in np.flatnonzero(np.bincount(pieces) >= size)]
        staying = large[0] if len(large) == 1 else []
        stability += (len(left) - len(staying)) * (1 / eps - birth)
        if not len(left := staying):
            break
    below = [clusters_by_the_paper(R, child, 1 / eps, size) for child in large]
    total = sum(best for best, _ in below)
    if birth and stability >= total - 1e-9:
        return stability, {frozenset(rows)}
    return total, {cluster for _, clusters in below for cluster in clusters}


@pytest.mark.parametrize("seed", range(12))
def test_on_a_lattice_the_clusters_are_the_papers_in_any_row_order(seed):
    rng, size, m = np.random.default_rng(seed), 3 + seed % 2, 1 + seed % 3
    points = np.column_stack(np.divmod(rng.choice(196, 45, replace=False), 14))
    D = cdist(points, points)
    core = np.sort(D)[:, m - 1]
    R = np.maximum(D, np.maximum.outer(core, core))
    _, expected = clusters_by_the_paper(R, np.arange(45), 0, size)
    for order in (np.arange(45), rng.permutation(45)):
        labels = hdbscan(points[order], size, min_samples=m).labels
        assert {frozenset(order[labels == c]) for c in range(labels.max() + 1)} == expected


def test_the_merge_tree_is_scipys_single_linkage():
    np.testing.assert_allclose(merge_tree(X).merges, linkage(X, "single"))


@pytest.mark.parametrize("eps", [0.4, 0.7, 1.5])
def test_a_cut_of_the_tree_groups_the_core_points_as_dbscan_does(eps):
    fit = DBSCAN(eps, min_samples=5).fit(X)
    core, pieces = fit.core_sample_indices_, fcluster(merge_tree(X, 5).merges, eps, "distance")
    assert same_partition(pieces[core], fit.labels_[core])


def test_duplicates_join_at_height_zero():
    assert merge_tree([3, 3, 5, 9]).merges[:, 2].tolist() == [0, 2, 4]


def test_distances_in_place_of_points():
    x = np.array([0, 1, 3, 7])
    assert merge_tree(abs(x - x[:, None]), metric="precomputed").merges[:, 2].tolist() == [1, 2, 4]


def test_one_point_has_no_merges():
    assert merge_tree([4]).merges.shape == (0, 4)


def test_stabilities_strengths_and_memberships_by_hand():
    # 37 falls out at λ = 1/20, the rest split at 1/10, 6 leaves at 1/4, pairs end at 1/2 and 1.
    run = hdbscan([0, 2, 6, 16, 17, 37], 2, min_samples=1)
    left, right = run.labels[0], run.labels[3]
    assert run.labels.tolist() == [left, left, left, right, right, -1]
    stability = run.branches["stability"][run.selected][[left, right]]
    np.testing.assert_allclose(stability, [0.4 + 0.4 + 0.15, 0.9 + 0.9])
    np.testing.assert_allclose(run.strengths, [1, 1, 0.5, 1, 1, 0])
    six, far = np.array([0.25 / 4, 0.1 / 10]), np.array([0.05 / 35, 0.05 / 20])
    expected = [[1, 0], [1, 0], 0.5 * six / six.sum(), [0, 1], [0, 1], 0.1 * far / far.sum()]
    np.testing.assert_allclose(run.memberships[:, [left, right]], expected, atol=1e-9)


def test_memberships_follow_their_definition_on_a_deep_tree():
    run, D = hdbscan(X, 4, min_samples=2), cdist(X, X)
    tree, chosen = run.branches, np.flatnonzero(run.selected)

    def line(b):
        return [] if b == -1 else [*line(tree["parent"][b]), b]

    leaves = set(range(len(tree))) - set(tree["parent"])
    assert set(chosen) - leaves, "no selected branch has children"
    last = [i for b in leaves for i in np.flatnonzero(run.exits == tree["death"][b])]
    for i, home in enumerate(run.homes):
        shared = [max(set(line(home)) & set(line(c))) for c in chosen]
        h = np.where(np.equal(shared, chosen), np.inf, tree["death"][shared]).clip(max=run.exits[i])
        near = [
            [j for j in last if run.homes[j] in leaves and c in line(run.homes[j])] for c in chosen
        ]
        share = h / np.array([D[i, rows].min() + 1e-12 for rows in near])
        expected = share / share.sum() * min(1, (h / tree["death"][chosen]).max())
        np.testing.assert_allclose(run.memberships[i], expected, atol=1e-8)


@pytest.mark.parametrize(
    ("stability", "expected"),
    [
        ([99, 5, 1, 2, 3, 1, 1], [1, 2]),  # a tie goes to the parent, and the root never wins
        ([0, 5, 1, 1, 3, 2, 2], [2, 4, 5, 6]),  # grandchildren count in place of their parent
        ([0, 8, 1, 1, 3, 2, 2], [1, 2]),
    ],
)
def test_selection(stability, expected):
    final = drain(select(np.array([-1, 0, 0, 1, 1, 3, 3]), np.array(stability)))
    assert np.flatnonzero(final.selected).tolist() == expected


def test_a_tree_that_never_splits_is_all_noise():
    for data in (np.arange(8) ** 2, np.full(8, 3)):
        run = hdbscan(data, 3)
        assert (run.labels == -1).all()
        assert run.memberships.shape == (8, 0)


def test_piles_of_duplicates_are_clusters_of_full_strength():
    run = hdbscan([0] * 8 + [5] * 8, 3)
    assert same_partition(run.labels, [0] * 8 + [1] * 8)
    assert (run.strengths == 1).all()
    np.testing.assert_allclose(run.memberships, np.eye(2)[run.labels], atol=1e-9)


@pytest.mark.parametrize("method", [hdbscan, merge_tree])
def test_too_many_points_are_refused_at_once(method):
    with pytest.raises(ValueError, match=r"at most 20,000 points.*sample"):
        method(np.arange(20_001))


def test_each_edge_is_as_long_as_the_mutual_reachability_of_its_ends():
    D, edges = cdist(X, X), merge_tree(X, 12).edges
    core, (i, j) = np.sort(D)[:, 11], edges[:, :2].astype(int).T
    np.testing.assert_allclose(edges[:, 2], np.max([D[i, j], core[i], core[j]], axis=0))


def test_of_two_equally_short_ways_into_the_tree_a_point_keeps_the_first():
    # The core distances are 3, 2 and 3, so every pair is 3 apart in mutual reachability.
    assert merge_tree([0, 1, 3], 3).edges.tolist() == [[0, 1, 3], [0, 2, 3]]


def test_equally_long_edges_merge_in_the_order_in_which_they_were_found():
    assert merge_tree([0, 1, 2]).merges.tolist() == [[0, 1, 1, 2], [2, 3, 1, 3]]


def test_min_samples_defaults_to_the_least_cluster_size():
    np.testing.assert_allclose(hdbscan(X, 7).core_distances, np.sort(cdist(X, X))[:, 6])


def test_the_condensed_tree_of_a_list_of_edges():
    parents, stability, homes = condensed_tree([(0, 1, 1), (1, 2, 4), (2, 3, 2)], 2)
    assert parents.tolist() == [-1, 0, 0]
    assert stability[homes].tolist() == [1.5, 1.5, 0.5, 0.5]


@pytest.mark.parametrize("edges", [[], [(0, 1)], [(0, 5, 1)], [(0, 1, 1), (1, 0, 1), (2, 3, 1)]])
def test_edges_that_are_no_spanning_tree_are_refused(edges):
    with pytest.raises(ValueError, match="not a spanning tree"):
        condensed_tree(edges, 2)
