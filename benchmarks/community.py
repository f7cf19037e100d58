"""Louvain and Leiden with their traces against NetworkX's Louvain, on a neighbour graph."""

import networkx as nx
import numpy as np
from measure import best_seconds, report

from reference_impl import leiden, louvain, neighbor_graph

N = 5_000

if __name__ == "__main__":
    rng = np.random.default_rng(0)
    X = rng.normal(0, 2, (12, 10))[rng.integers(12, size=N)] + rng.normal(size=(N, 10))
    W = neighbor_graph(X, 15)
    G = nx.from_scipy_sparse_array(W)
    theirs = nx.community.modularity(G, nx.community.louvain_communities(G, seed=0))
    assert min(method(W, seed=0).modularity for method in (louvain, leiden)) > theirs - 0.005
    louvain_time, leiden_time, their_time = best_seconds(
        lambda: louvain(W, seed=0),
        lambda: leiden(W, seed=0),
        lambda: nx.community.louvain_communities(G, seed=0),
        rounds=3,
    )
    report("louvain, time over NetworkX's", louvain_time / their_time, 2)
    report("leiden, time over NetworkX's Louvain", leiden_time / their_time, 3)
