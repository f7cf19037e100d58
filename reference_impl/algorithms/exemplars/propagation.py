"""Affinity propagation: the points choose some of their own number as exemplars."""

from typing import Annotated

import numpy as np

from reference_impl.algorithms.geometry import squared_distances
from reference_impl.inputs import Array, Count, Points, number
from reference_impl.inputs.validation import warn
from reference_impl.trace import Step, Steps, traced

Preference = Annotated[float, number(at_most=0)]
Damping = Annotated[float, number(at_least=0, below=1)]


@traced(max_points=2_000, summary=("labels", "exemplars"))
def affinity_propagation(
    X: Points,
    *,
    preference: Preference | None = None,
    damping: Damping = 0.8,
    max_iter: Count = 500,
) -> Steps:
    """Pass responsibilities and availabilities between the points until the exemplars settle.

    Parameters
        X           n x d points, at most 2,000. Their similarity is s(i, c) = −‖x_i − x_c‖².
        preference  s(c, c): minus the price of an exemplar, so a lower one gives fewer clusters.
                    By default, the median similarity of two distinct points.
        damping     The share of its old value that each number keeps in a round. Raise it if the
                    run does not converge.
        max_iter    The most rounds to make.

    Result
        labels     Each point's cluster, from 0.
        exemplars  The row number of each cluster's exemplar.

    It stops when the exemplars have not changed for 7.5 / (1 − damping) rounds. As in
    scikit-learn, each cluster's exemplar is then replaced by its best member. Ours breaks ties by
    row number and not by noise, and equal points enter as one point that counts several times.

    Phases: start, responsibility, availability, then assign.
    Cost: O(n²) memory, and O(n²) time for each round.
    Reference: Frey and Dueck (2007), Clustering by passing messages between data points.
    """
    rows, S = similarities(X, preference)
    R, A = np.zeros_like(S), np.zeros_like(S)
    exemplars, steady, patience = rows[:0], 0, round(7.5 / (1 - damping))
    yield Step("start", rows=rows, S=S, R=R, A=A, exemplars=exemplars)
    for _ in range(max_iter if len(S) > 1 else 0):
        R = damping * R + (1 - damping) * responsibilities(S, A)
        yield Step("responsibility", R=R)
        A = damping * A + (1 - damping) * availabilities(R)
        previous, exemplars = exemplars, rows[A.diagonal() + R.diagonal() > 0]
        steady = steady + 1 if len(exemplars) and np.array_equal(exemplars, previous) else 0
        yield Step("availability", A=A, exemplars=exemplars, steady=steady)
        if steady == patience:
            break
    if not (settled := steady == patience or len(S) == 1) and max_iter > patience:
        warn(f"The exemplars did not settle: raise damping above {damping:g}, or raise max_iter.")
    exemplars = best_members(X, nearest_exemplar(X, exemplars if len(exemplars) else rows[:1]))
    yield Step("assign", exemplars=exemplars, labels=nearest_exemplar(X, exemplars))
    return settled


def similarities(X: Array, preference: float | None) -> tuple[Array, Array]:
    """s(i, c) = −‖x_i − x_c‖², and s(c, c) = the preference. Also the rows that S is about."""
    _, first, copies = np.unique(X, axis=0, return_index=True, return_counts=True)
    rows, copies = np.sort(first), copies[np.argsort(first)]  # equal points would tie for ever
    S = -squared_distances(X[rows], X[rows])
    if preference is None:
        preference = np.median(S[np.triu_indices(len(S), 1)]) if len(S) > 1 else 0
    S *= copies[:, None]
    np.fill_diagonal(S, preference)
    return rows, S * (1 + 1e-9 * np.linspace(0, 1, len(S)))  # a tie goes to the first candidate


def responsibilities(S: Array, A: Array) -> Array:
    """r(i, c) = s(i, c) − the largest a(i, c') + s(i, c') among the other candidates c'."""
    offers = A + S
    i, favorite = np.arange(len(S)), offers.argmax(axis=1)  # each point's best candidate
    R = S - offers.max(axis=1, keepdims=True)  # every other candidate has to beat the favourite
    offers[i, favorite] = -np.inf  # the favourite itself has to beat the best of the rest
    R[i, favorite] = S[i, favorite] - offers.max(axis=1)
    return R


def availabilities(R: Array) -> Array:
    """a(i, c) = min(0, r(c, c) + c's support from points other than i); a(c, c) = all its support.

    The support that point j gives to another point c is max(0, r(j, c)).
    """
    support = np.maximum(R, 0)
    np.fill_diagonal(support, 0)
    total = support.sum(axis=0)
    A = np.minimum(0, R.diagonal() + total - support)
    np.fill_diagonal(A, total)
    return A


def nearest_exemplar(X: Array, exemplars: Array) -> Array:
    """c(i) = the exemplar at the least d² from point i."""
    return squared_distances(X, X[exemplars]).argmin(axis=1)


def best_members(X: Array, labels: Array) -> Array:
    """For each cluster, the member with the least sum of d² to the others."""
    groups = [np.flatnonzero(labels == c) for c in np.unique(labels)]
    return np.sort([g[squared_distances(X[g], X[g]).sum(axis=0).argmin()] for g in groups])
