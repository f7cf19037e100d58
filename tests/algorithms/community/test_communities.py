"""Modularity, Louvain and Leiden against NetworkX, igraph and brute force."""

import networkx as nx
import numpy as np
import pytest
from scipy import sparse

from reference_impl import datasets, leiden, louvain, modularity, neighbor_graph
from reference_impl.algorithms.community.collapsing import collapse
from reference_impl.algorithms.community.leiden_method import refine
from reference_impl.algorithms.community.moving import move_vertices
from tests.oracles import same_partition

either = pytest.mark.parametrize("method", [louvain, leiden])
TRIANGLES = nx.to_numpy_array(nx.barbell_graph(3, 0))


def sets_of(labels):
    return list(nx.utils.groups(dict(enumerate(labels))).values())


def random_graph(seed, n):
    rng = np.random.default_rng(seed)
    upper = np.triu(rng.random((n, n)) < 2 / n, 1) | np.eye(n, k=1, dtype=bool)
    upper = upper * rng.exponential(size=(n, n))
    return upper + upper.T


def partitions(n):
    found = [[0]]
    for _ in range(n - 1):
        found = [[*labels, c] for labels in found for c in range(max(labels) + 2)]
    return np.array(found)


@pytest.mark.parametrize("r", [0.3, 1, 2.5])
def test_modularity_is_networkx_s_and_a_collapse_keeps_it(r):
    W, labels = random_graph(0, 20), np.arange(20) % 4
    Q = nx.community.modularity(nx.from_numpy_array(W), sets_of(labels), resolution=r)
    assert modularity(W, labels, r) == pytest.approx(Q)
    assert modularity(sparse.csr_matrix(W), labels.astype(str), r) == pytest.approx(Q)
    assert modularity(collapse(W, labels), range(4), r) == pytest.approx(Q)


def test_noise_stands_alone():
    by_hand = 3 / 7 - (7**2 + 3**2 + 2**2 + 2**2) / 14**2
    assert modularity(TRIANGLES, [0, 0, 0, -1, -1, -1]) == pytest.approx(by_hand)
    assert modularity(TRIANGLES, [-1, -1, -1, 0, 0, 0]) == pytest.approx(by_hand)


@either
def test_a_few_seeds_reach_the_best_partition_of_a_tiny_graph(method):
    every = partitions(7)
    together = every[:, :, None] == every[:, None]
    for seed in range(6):
        W, r = random_graph(seed, 7), [1, 0.5, 2][seed % 3]
        B = W - r * np.outer(W.sum(axis=0), W.sum(axis=0)) / W.sum()
        best = (together * B).sum(axis=(1, 2)).max() / W.sum()
        assert max(method(W, r, seed=s).modularity for s in range(4)) == pytest.approx(best)


@either
def test_real_graphs_score_as_they_do_in_the_libraries(method):
    """The stored values are the best of ten runs of igraph 1.0.0's `community_leiden`."""
    cells = neighbor_graph(datasets.load("pbmc"), 15)
    for W, stored in (cells, 0.7569), (datasets.load("football").X, 0.6046):
        G, run = nx.Graph(W), method(W, seed=1)
        theirs = nx.community.modularity(G, nx.community.louvain_communities(G, seed=0))
        assert run.modularity == pytest.approx(stored, abs=0.002)
        assert run.modularity > theirs - 0.002


@either
def test_communities_are_numbered_from_the_largest_down(method):
    cliques = nx.disjoint_union_all(map(nx.complete_graph, [2, 4, 3]))
    assert method(nx.to_numpy_array(cliques), seed=0).labels.tolist() == [2, 2, 0, 0, 0, 0, 1, 1, 1]


def test_a_vertex_leaves_to_stand_alone_if_every_pull_is_negative():
    """At r = 3, each end of a single edge pulls the other by 1 − 3 × 1 × 1 / 2."""
    W, together = sparse.csr_array([[0.0, 1], [1, 0]]), np.zeros(2, int)
    *_, last = move_vertices(W, together, np.arange(2), 3, np.random.default_rng(0))
    assert same_partition(last.labels, [0, 1])


def test_a_refined_part_is_connected():
    for seed in range(20):
        W = sparse.csr_array(random_graph(seed, 30))
        parts = refine(W, np.zeros(30, int), 1, np.random.default_rng(seed))
        assert all(nx.is_connected(nx.Graph(W).subgraph(part)) for part in sets_of(parts))


@pytest.mark.parametrize(("r", "count"), [(1, 1), (1.5, 2), (2.5, 3)])
def test_a_part_pulls_less_as_it_grows(r, count):
    """On a path of three, the first pair forms if 1 − 2r / 4 > 0, and grows if 1 − 3r / 4 > 0."""
    W = nx.to_scipy_sparse_array(nx.path_graph(3), dtype=float)
    assert len(set(refine(W, np.zeros(3, int), r, np.random.default_rng(0)))) == count


def test_louvain_can_leave_a_community_in_pieces_and_leiden_cannot():
    G = nx.empty_graph(10)
    ends = [0, 1, 2, 3, 2, 2, 2, 5, 6, 7, 8], [1, 2, 3, 4, 5, 6, 7, 6, 7, 8, 9]
    G.add_weighted_edges_from(zip(*ends, [2, 4, 4, 2, 5, 5, 5, 5, 5, 1, 8], strict=True))
    W = nx.to_numpy_array(G)
    assert {0, 1, 3, 4} in sets_of(louvain(W, seed=10).labels)
    for seed in range(20):
        for graph in W, random_graph(seed, 30):
            for members in sets_of(leiden(graph, 0.5 + seed % 2 / 2, seed=seed).labels):
                assert nx.is_connected(nx.Graph(graph).subgraph(members))


@either
@pytest.mark.parametrize("unit", [1e-18, 1, 1e18])
def test_isolated_vertices_stay_alone_in_any_unit(method, unit):
    run = method(np.pad(TRIANGLES, (0, 2)) * unit, seed=0)
    assert same_partition(run.labels, [0, 0, 0, 1, 1, 1, 2, 3])
    assert run.modularity == pytest.approx(6 / 7 - 1 / 2)


@either
def test_the_extremes(method):
    assert same_partition(method(np.kron(np.eye(3), np.ones((3, 3)))).labels, np.arange(9) // 3)
    assert not method(TRIANGLES, 1e-9).labels.any()
    assert len(set(method(TRIANGLES, 1e9).labels)) == 6
    assert len(set(method(np.eye(3)).labels)) == 3


@pytest.mark.parametrize("call", [louvain, leiden, lambda W: modularity(W, [0, 1])])
@pytest.mark.parametrize(
    ("W", "message"),
    [
        (np.zeros((2, 2)), "no edges.*at least one edge"),
        (sparse.csr_array((2, 2)), "no edges"),
        ([[0, -1], [-1, 0]], "cannot be negative"),
        ([[0, 1], [0, 0]], "not symmetric"),
        (np.ones((2, 3)), "must be square"),
    ],
)
def test_what_is_not_a_graph_is_refused(call, W, message):
    with pytest.raises(ValueError, match=message):
        call(W)
