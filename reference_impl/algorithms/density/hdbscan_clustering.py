"""HDBSCAN: DBSCAN at every eps, keeping the clusters that last."""

from typing import Annotated

import numpy as np

from reference_impl.algorithms.density.membership import membership_strengths, soft_memberships
from reference_impl.algorithms.density.neighborhoods import core_distances
from reference_impl.algorithms.density.spanning_tree import (
    MOST_POINTS,
    Nodes,
    raise_threshold,
    spanning_tree,
)
from reference_impl.algorithms.geometry import TIE
from reference_impl.inputs import Arguments, Array, GroupCount, Metric, PointsOrDistances, whole
from reference_impl.inputs.parameters import group_count
from reference_impl.trace import Step, Steps, drain, traced

ClusterSize = Annotated[int, whole(at_least=2), group_count]

# A row of the condensed tree. `node` is the branch's top in the merge tree.
BRANCH = np.dtype(
    [(name, int) for name in ("node", "parent", "size")]
    + [(name, float) for name in ("birth", "death", "stability")]
)


def steps_if_slow(arguments: Arguments) -> int:
    """About how many steps a run takes, or 0 if it is too short to need a progress bar."""
    return 2 * len(arguments["X"]) if len(arguments["X"]) > 10_000 else 0


@traced(max_points=MOST_POINTS, expected_steps=steps_if_slow)
def hdbscan(
    X: PointsOrDistances,
    min_cluster_size: ClusterSize = 5,
    *,
    min_samples: GroupCount | None = None,
    metric: Metric = "euclidean",
) -> Steps:
    """Build the tree of DBSCAN's clusters at every eps, and keep its most stable branches.

    Parameters
        X                 n x d points, or their n x n distances. At most 20,000 points.
        min_cluster_size  The fewest points that count as a cluster.
        min_samples       As for `dbscan`, counting the point itself. By default, min_cluster_size.
        metric            "euclidean", "manhattan", "cosine" or "precomputed".

    Result
        labels       Each point's cluster, or -1 for noise. The whole data set is never one
                     cluster, so if the tree never splits then every point is noise. Equal edges
                     break at once, so the order of the rows changes only the clusters' numbers.
        strengths    From 0 to 1: how much of its cluster's life each point shares. Noise has 0.
        memberships  n x k weights, not probabilities. What a row lacks of 1 is its share of noise.
        core_distances, edges, merges  As for `merge_tree`.
        branches     The condensed tree, a row for each branch: node, parent, size, birth, death
                     and stability. Births and deaths are values of λ = 1 / eps.
        selected     A mask of the branches that are clusters, in the order of their labels.
        homes, exits  The last branch that holds each point, and the λ at which it falls out.

    Phases: core, span and merge for each edge, condense and select for each branch, label, soften.
    Cost: O(n²d) time. O(n) memory, and O(nk) for the memberships.
    Reference: Campello, Moulavi and Sander (2013), Density-based clustering based on hierarchical
        density estimates. The memberships are our adaptation of an idea in the hdbscan package
        (McInnes, Healy and Astels, 2017), and do not equal its output.
    """
    core = core_distances(X, min_samples or min_cluster_size, metric)  # κ_i
    yield Step("core", core_distances=core)
    edges = yield from spanning_tree(X, core, metric)  # Prim's algorithm, on ρ_ij
    merges = yield from raise_threshold(edges)  # the merge tree
    branches, homes, exits = yield from condense(Nodes(merges), min_cluster_size)
    selected = yield from select(branches["parent"], branches["stability"])
    labels = branch_labels(branches["parent"], selected)[homes]
    strengths = membership_strengths(labels, exits, branches["death"][selected])
    yield Step("label", selected=selected.copy(), labels=labels, strengths=strengths)
    memberships = soft_memberships(X, metric, branches, selected, labels, homes, exits)
    yield Step("soften", rule=soft_memberships, memberships=memberships)


def condensed_tree(edges: Array | list, min_cluster_size: int) -> tuple[Array, Array, Array]:
    """Each branch's parent and stability, and the branch that each point finally falls out of.

    `edges` is a spanning tree: n - 1 rows, each of two points and a length.
    """
    edges = np.asarray(edges, dtype=float)
    is_listed = edges.shape[1:] == (3,) and np.array_equal(
        np.unique(edges[:, :2]), np.arange(len(edges) + 1)
    )
    if not is_listed or (merges := drain(raise_threshold(edges)).merges)[-1, 3] <= len(edges):
        raise ValueError(
            "edges is not a spanning tree: give n - 1 rows (i, j, length) that connect all n points"
        )
    end = drain(condense(Nodes(merges), min_cluster_size))
    return end.branches["parent"], end.branches["stability"], end.homes


def condense(tree: Nodes, min_cluster_size: int) -> Steps:
    """Follow the root until it ends, then each of its children, and so on down the tree.

    `exits` holds the λ at which each point leaves its branch, and `homes` the branch. A child
    writes over its parent's entries, so they end by saying where each point finally falls out.
    """
    branches = np.zeros(tree.n, BRANCH)
    homes, exits = np.zeros(tree.n, int), np.zeros(tree.n)
    waiting = [(tree.root, -1, 0.0)]  # each branch's top node, its parent and its λ at birth
    levels, b = density_levels(tree), 0
    while waiting:
        top, parent, birth = waiting.pop(0)
        members = tree.points(top)
        death, children = follow_branch(tree, levels, top, min_cluster_size, exits)
        homes[members] = b
        branches[b] = top, parent, len(members), birth, death, stability_of(exits[members], birth)
        waiting += [(child, b, death) for child in children]
        yield Step("condense", branch=b, branches=branches[: b + 1], homes=homes, exits=exits)
        b += 1
    return branches[:b], homes, exits


def follow_branch(
    tree: Nodes, levels: list[float], node: int, min_cluster_size: int, exits: Array
) -> tuple[float, list[int]]:
    """At each break, count the large pieces: one carries the branch on, and else the branch ends.

    Fill in its points' `exits`. Return the λ at which it ends, and its children, if it has any.
    """
    while True:
        lam = levels[node]
        pieces = pieces_after(tree, levels, node)
        large = [piece for piece in pieces if tree.sizes[piece] >= min_cluster_size]
        if len(large) != 1:  # the branch ends, so all its points leave it
            exits[tree.points(node)] = lam
            return lam, large
        node = large[0]
        for piece in pieces:
            if piece != node:  # a small piece falls out
                exits[tree.points(piece)] = lam


def stability_of(exits: Array, birth: float) -> float:
    """S_b = Σ_i (λ at which i leaves b − λ at which b is born), over the points of branch b."""
    return (exits - birth).sum()


def pieces_after(tree: Nodes, levels: list[float], node: int) -> list[int]:
    """What a node breaks into. Edges of equal length all break at once, not one by one."""
    pieces, stack = [], [node]
    while stack:
        piece = stack.pop()
        if tree.sizes[piece] > 1 and levels[piece] <= levels[node] * TIE:
            stack += reversed(tree.sides(piece))
        else:
            pieces.append(piece)
    return pieces


def density_levels(tree: Nodes) -> list[float]:
    """λ = 1 / ε at each node's height ε. Points that coincide get a huge λ, but a finite one."""
    least = 1e-12 * (tree.heights[tree.root] or 1)
    return (1 / np.maximum(tree.heights, least)).tolist()


def select(parents: Array, stability: Array) -> Steps:
    """T_b = max(S_b, Σ_c T_c) over the children c of b, from the leaves up to the root's children.

    `best[b]` lists the branches whose stabilities add up to T_b.
    """
    selected = np.zeros(len(parents), dtype=bool)
    best: dict[int, list[int]] = {}
    for b in range(len(parents) - 1, 0, -1):  # backwards, as children come after their parents
        children = np.flatnonzero(parents == b).tolist()
        rivals = [rival for c in children for rival in best[c]]
        rival_total = stability[rivals].sum()
        if stability[b] * TIE >= rival_total:  # a tie goes to the parent
            best[b] = [b]
            selected[b], selected[rivals] = True, False
        else:
            best[b] = rivals
        yield Step("select", branch=b, rival_total=rival_total, selected=selected)
    return selected


def branch_labels(parents: Array, selected: Array) -> Array:
    """Number the selected branches, pass each number on to its descendants, and leave -1 above."""
    labels = np.where(selected, np.cumsum(selected) - 1, -1)
    for b in range(1, len(parents)):
        if not selected[b]:
            labels[b] = labels[parents[b]]
    return labels
