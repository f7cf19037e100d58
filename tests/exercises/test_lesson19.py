import networkx as nx
import numpy as np
from scipy.optimize import brentq

from reference_impl import Step, traced
from tests.exercises import draw
from tests.exercises.opinions import second_opinion
from tests.mutation import alike
from tests.oracles import same_partition


@second_opinion("19-by-hand")
def by_networkx():
    G = nx.parse_edgelist(
        ["A B 4", "A C 2", "B D 2", "C D 3", "D E 2", "E F 7"], data=[("weight", float)]
    )
    inside, Q = (nx.community.modularity(G, ["ABCD", "EF"], resolution=r) for r in (0, 1))
    return {"share inside": inside, "share expected": inside - Q, "Q": Q}


@second_opinion("19-limit")
def on_the_ring():
    G, groups = nx.ring_of_cliques(28, 4), [set(range(i, i + 4)) for i in range(0, 112, 4)]

    def pull(r):
        merged, apart = (
            nx.community.modularity(G, partition, resolution=r)
            for partition in ([groups[0] | groups[1], *groups[2:]], groups)
        )
        return (merged - apart) * len(G.edges)

    return {
        "volume of a group": nx.volume(G, groups[0]),
        "pull at r = 1": pull(1),
        "r at which the pull is 0": brentq(pull, 0, 9),
    }


def connected(rng, most=14):
    n = draw.size(rng, 2, most)
    edges = np.triu(rng.random((n, n)) < 0.2, 1) | np.eye(n, k=1, dtype=bool)
    upper = edges * rng.uniform(0.5, 2, (n, n))
    return upper + upper.T


def partitioned(rng):
    W = connected(rng, 7)
    n = len(W)
    return W + np.diag(rng.random(n)), draw.labels(rng, n, draw.size(rng, 1, n))


def surplus(W):
    return W - np.outer(W.sum(axis=0), W.sum(axis=0)) / W.sum()


def over_pairs(W, labels):
    return surplus(W)[labels[:, None] == labels].sum() / W.sum()


as_a_sum_over_pairs = second_opinion("19-modularity", partitioned)(over_pairs)


@second_opinion("19-pulls", lambda rng: (*(case := partitioned(rng)), rng.integers(len(case[0]))))
def by_trying_each(W, labels, i):
    Q = [over_pairs(W, np.where(np.arange(len(W)) == i, c, labels)) for c in range(-1, len(W))]
    return (np.array(Q[1:]) - Q[0]) * W.sum() / 2


@second_opinion("19-mend", partitioned)
def by_indicators(W, labels):
    H = np.eye(labels.max() + 1)[labels]
    return H.T @ W @ H


def same_end(got, expected):
    return same_partition(got.labels, expected.labels) and alike(
        got.modularity, expected.modularity
    )


@second_opinion("19-louvain", lambda rng: (connected(rng),), same=same_end)
@traced
def without_collapsing(W):
    """Move whole groups about on the original graph."""
    B, groups = surplus(W), np.arange(len(W))
    while True:
        labels, before = groups.copy(), None
        while not np.array_equal(labels, before):
            before = labels.copy()
            for rows in groups == np.unique(groups)[:, None]:
                pulls = np.bincount(labels, B[rows].sum(axis=0) * ~rows, groups.max() + 1)
                if pulls.max() > pulls[labels[rows][0]] + 1e-9:
                    labels[rows] = pulls.argmax()
        if same_partition(labels, groups):
            break
        groups = np.unique(labels, return_inverse=True)[1]
    yield Step("end", labels=groups, modularity=over_pairs(W, groups))
