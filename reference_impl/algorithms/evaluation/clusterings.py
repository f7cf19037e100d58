"""What the scores that look at the points ask of a clustering."""

from typing import Annotated

import numpy as np

from reference_impl.inputs import Arguments, Array, Labels


def comparable(name: str, labels: Array, others: Arguments) -> Array:
    """Refuse labels that leave nothing to compare."""
    k, n = labels.max() + 1, np.count_nonzero(labels != -1)
    if k < 2:
        found = "only one cluster" if k else "only noise"
        raise ValueError(
            f"{name} has {found}, but this score compares each cluster with the others: "
            "give at least 2 clusters, not counting noise (-1)"
        )
    if k == n:
        raise ValueError(
            f"{name} puts each of the {n} clustered points in a cluster of its own, so no cluster "
            "has a width to measure: give fewer clusters than points"
        )
    return labels


Clustering = Annotated[Labels, comparable]


def without_noise(X: Array, labels: Array) -> tuple[Array, Array]:
    """The points that are in a cluster, and their labels."""
    return X[labels != -1], labels[labels != -1]
