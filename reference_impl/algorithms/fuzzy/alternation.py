"""The loop that the family shares: weigh the points, move the centres, repeat.

A method is a rule. Given the squared distances d2 and the fuzzifier m, a rule yields its own steps
and returns memberships u and weights w. Point i then pulls on centre c with strength w u_ic^m.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from reference_impl.algorithms.geometry import TIE, spread, squared_distances, weighted_means
from reference_impl.algorithms.stopping import little_is_left
from reference_impl.inputs import Array
from reference_impl.trace import Step, Steps

Rule = Callable[[Array, float], Steps]


class Fit(NamedTuple):
    """Where the loop stopped. A column of u beyond the k-th is a cluster with no centre: noise."""

    centers: Array
    u: Array
    w: Array | float
    converged: bool


def alternate(X: Array, centers: Array, rule: Rule, m: float, max_iter: int, tol: float) -> Steps:
    """μ_c = Σ_i w u_ic^m x_i / Σ_i w u_ic^m, with u and w found afresh by the rule each round.

    A centre that nothing pulls on stays where it is. A column of u beyond the k-th moves nothing.
    """
    k, still, moved = len(centers), tol * spread(X), 0.0
    u, w = yield from rule(squared_distances(X, centers), m)
    for _ in range(max_iter):
        weights = w * u**m
        previous, centers = centers, weighted_means(X, weights[:, :k], otherwise=centers)
        yield Step("move", centers=centers)
        u, w = yield from rule(squared_distances(X, centers), m)
        earlier, moved = moved, moves(previous, centers).max()
        if tol > 0 and little_is_left(moved, earlier, still):
            return Fit(centers, u, w, converged=True)
    return Fit(centers, u, w, converged=False)


def moves(previous: Array, centers: Array) -> Array:
    """How far each centre has just moved."""
    return np.sqrt(((centers - previous) ** 2).sum(axis=1))


def label_points(X: Array, fit: Fit, independent: bool = False, **more: Any) -> Steps:
    """Label each point by its largest membership, or -1 if that is noise or it pulls on nothing.

    Centres that are `independent` may climb the same hill. They are then one cluster.
    """
    k, coinciding = len(fit.centers), coinciding_pairs(X, fit.centers)
    largest = fit.u * TIE >= fit.u.max(axis=1, keepdims=True)  # rounding breaks no tie
    labels = largest.argmax(axis=1)
    if independent:
        labels = first_of_each_place(k, coinciding)[labels]
    rejected = (labels == k) | ~(fit.w * fit.u).any(axis=1)
    labels[rejected] = -1
    yield Step("label", labels=labels, coinciding=coinciding, **more)
    return fit.converged


def first_of_each_place(k: int, coinciding: Array) -> Array:
    """For each of k centres, the lowest number among those that ended in its place."""
    first = np.arange(k)
    for a, b in coinciding:
        first[first == max(first[a], first[b])] = min(first[a], first[b])
    return first


def coinciding_pairs(X: Array, centers: Array) -> Array:
    """Pairs of centres within a tenth of the median distance from a point to its nearest centre."""
    usual = np.median(squared_distances(X, centers).min(axis=1))
    return np.argwhere(np.triu(squared_distances(centers, centers) <= usual / 10**2, k=1))
