from itertools import product

import numpy as np
from scipy.cluster.hierarchy import linkage
from scipy.sparse.csgraph import connected_components, minimum_spanning_tree
from scipy.spatial.distance import cdist, squareform
from sklearn.cluster import HDBSCAN

from reference_impl import Step, datasets, hdbscan, traced
from reference_impl.exercises.lesson04 import leaf_labels
from tests.algorithms.density.test_hdbscan import clusters_by_the_paper
from tests.exercises import draw
from tests.exercises.opinions import second_opinion
from tests.oracles import same_partition


@second_opinion("04-by-hand")
def stabilities_by_hand():
    run = hdbscan([0, 4, 9, 13, 33, 35], 2, min_samples=1)
    S, pair = run.branches["stability"], run.homes[0]
    return {
        "S(0, 4, 9, 13)": S[run.branches["parent"][pair]],
        "S(0, 4)": S[pair],
        "S(33, 35)": S[run.homes[-1]],
        "clusters": run.labels.max() + 1,
    }


def table(rng):
    n = draw.size(rng)
    return draw.distances(rng, n), draw.size(rng, 1, n)


@second_opinion("04-reachability", table)
def least_eps_that_links_two_core_points(D, min_samples):
    least = np.empty(D.shape)
    for eps in np.unique(D)[::-1]:
        core = (eps >= D).sum(axis=1) >= min_samples
        least[(eps >= D) & core & core[:, None]] = eps
    return least


def lengths(rng):
    n = draw.size(rng, 2)
    return (draw.distances(rng, n) + np.diag(np.abs(draw.numbers(rng, n))),)


def is_a_minimum_spanning_tree(edges, R):
    joined = np.zeros(R.shape, dtype=bool)
    for i, j, length in edges:
        joined[int(i), int(j)] = min(i, j) >= 0 and np.isclose(length, R[int(i), int(j)])
    heights = linkage(squareform(R, checks=False))[:, 2]
    is_tree = len(edges) == len(R) - 1 and connected_components(joined)[0] == 1
    return is_tree and np.allclose(sorted(edge[2] for edge in edges), heights)


@second_opinion("04-prim", lengths, allows=is_a_minimum_spanning_tree)
def by_kruskal(R):
    i, j = minimum_spanning_tree(np.triu(R + 1, 1)).nonzero()  # a length of 0 would mean no edge
    return np.column_stack([j, i, R[i, j]])


def data_set(rng):
    X = draw.points(rng, draw.size(rng, 6, 40), draw.reals)
    return X, draw.size(rng, 2, 4), draw.size(rng, 1, 4)


@second_opinion("04-hdbscan", data_set, same=lambda a, b: same_partition(a.labels, b.labels))
@traced
def by_the_paper(X, min_cluster_size, min_samples):
    R = least_eps_that_links_two_core_points.answer(cdist(X, X), min_samples)
    labels = np.full(len(X), -1)
    for c, rows in enumerate(clusters_by_the_paper(R, np.arange(len(X)), 0, min_cluster_size)[1]):
        labels[list(rows)] = c
    yield Step("end", labels=labels)


def tree(rng):
    """Each split gives a leaf two children or, as when edges tie, three."""
    parents = [-1]
    for _ in range(draw.size(rng, 0, 4)):
        leaves = sorted(set(range(len(parents))) - set(parents))
        parents += [rng.choice(leaves)] * rng.choice([2, 2, 2, 3])
    return np.array(parents)


def stabilities(rng):
    parents = tree(rng)
    return parents, np.abs(draw.numbers(rng, len(parents)))


@second_opinion("04-mend", stabilities)
def best_of_every_choice(parents, stability):
    def totals_below(b):
        children = [[stability[c], *totals_below(c)] for c in np.flatnonzero(parents == b)]
        return [sum(choice) for choice in product(*children)]

    return max(totals_below(0))


def homes(rng):
    parents = tree(rng)
    leaves = np.setdiff1d(range(len(parents)), parents)
    return parents, rng.permutation(np.r_[leaves, leaves, rng.integers(len(parents), size=4)])


@second_opinion("04-leaves", homes, same=same_partition)
def childless_homes(parents, homes):
    return np.where(np.isin(homes, [0, *parents]), -1, homes)


def test_leaves_are_scikit_learns():
    X = datasets.blobs(sizes=40).X
    run = hdbscan(X, 5, min_samples=1)
    fit = HDBSCAN(5, min_samples=1, cluster_selection_method="leaf", copy=True).fit(X)
    assert same_partition(leaf_labels(run.branches["parent"], run.homes), fit.labels_)
