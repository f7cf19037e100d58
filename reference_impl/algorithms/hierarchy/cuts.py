"""Three ways to cut a tree into clusters. Clusters are numbered in the order of their first points.

Each cut decides which merges to keep. None uses recursion, for a tree may be n − 1 levels deep.
"""

from typing import Annotated

import numpy as np

from reference_impl.algorithms.hierarchy.tree import Merges, children_of
from reference_impl.inputs import Array, Count, NonNegative, checked, whole

Depth = Annotated[int, whole(at_least=0)]


def cut(merges: Array, k: int | None, height: float | None, depth: int | None) -> Array:
    """Labels from whichever cut was asked for."""
    if k is not None:
        return cut_by_count(merges, k)
    return cut_by_depth(merges, depth) if height is None else cut_by_height(merges, height)


@checked
def cut_by_count(merges: Merges, k: Count) -> Array:
    """Labels for exactly k clusters: make the first n − k merges and no more."""
    n = len(merges) + 1
    if k > n:
        raise ValueError(f"k = {k} is more than the {n} points in the tree: choose k from 1 to {n}")
    return labels_after(merges, np.arange(n - 1) < n - k)


@checked
def cut_by_height(merges: Merges, height: NonNegative) -> Array:
    """Labels for the largest branches in which no merge is higher than `height`."""
    n = len(merges) + 1
    highest = [0.0] * n  # under each node; with centroid linkage it need not be the node's own
    for (left, right), h in zip(children_of(merges), merges[:, 2], strict=True):
        highest.append(max(h, highest[left], highest[right]))
    return labels_after(merges, np.array(highest[n:]) <= height)


@checked
def cut_by_depth(merges: Merges, depth: Depth) -> Array:
    """Labels for the branches `depth` forks below the root: at most 2 ** depth clusters."""
    n = len(merges) + 1
    depths = [0] * (2 * n - 1)
    for t, (left, right) in reversed(list(enumerate(children_of(merges)))):
        depths[left] = depths[right] = depths[n + t] + 1
    return labels_after(merges, np.array(depths[n:]) >= depth)


def labels_after(merges: Array, kept: Array) -> Array:
    """The clusters that the kept merges form. Every merge beneath a kept one must be kept too."""
    n, children = len(merges) + 1, children_of(merges)
    tops = list(range(2 * n - 1))
    for t in np.flatnonzero(kept)[::-1].tolist():
        left, right = children[t]
        tops[left] = tops[right] = tops[n + t]
    numbers: dict[int, int] = {}
    return np.array([numbers.setdefault(top, len(numbers)) for top in tops[:n]])
