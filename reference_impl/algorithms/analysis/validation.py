"""Whether a table can be split, and whether a method suits it."""

from collections.abc import Callable

import numpy as np
from scipy.spatial import KDTree

from reference_impl.algorithms.analysis.clusterers import Clusterer, cluster, name_of, takes_k
from reference_impl.inputs import Arguments, Array, Points, checked

MOST_CLUSTERS = 50


def can_be_split(arguments: Arguments) -> None:
    X = arguments["X"]
    if len(X) < 3 or not np.ptp(X, axis=0).any():
        raise ValueError(
            "X has too little in it to split and score: give at least 3 rows, not all the same"
        )


@checked
def check_suits(X: Points, method: Clusterer) -> None:
    """Try a method once, and raise a ValueError with the reason if it is of no use on X."""
    can_be_split({"X": X})
    start = f"{name_of(method)} does not suit this {len(X):,} x {X.shape[1]} table"
    try:
        labels = cluster(method, X, 2, seed=0)
    except ValueError as error:
        raise ValueError(f"{start}: {error}") from None
    if fault := _fault(method, labels):
        raise ValueError(f"{start}: it {fault}. {_scale_of(X)}")


def _fault(method: Callable, labels: Array) -> str:
    found = labels.max() + 1
    if found == 0:
        return "calls every row noise. Allow larger distances, or smaller clusters"
    if found == 1 and not takes_k(method):
        return (
            "finds only one cluster. Try shorter distances, or smaller clusters. If no setting "
            "gives a second, then this method sees no groups here"
        )
    if found > min(MOST_CLUSTERS, max(2, len(labels) / 2)):
        return (
            f"finds {found:,} clusters, too many to describe. Allow larger distances, or ask for "
            "fewer or larger clusters"
        )
    return ""


def _scale_of(X: Array) -> str:
    """A distance from which to start looking for eps or the like."""
    some = X[:: len(X) // 200 + 1]
    distances = KDTree(X).query(some, min(5, len(X)))[0]
    return (
        f"As a guide, a typical row has {distances.shape[1] - 1} others within a distance of "
        f"{np.median(distances[:, -1]):.2g}."
    )
