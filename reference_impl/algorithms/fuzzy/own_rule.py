"""The family's loop, with a rule that you write."""

from collections.abc import Callable
from functools import partial
from typing import Annotated

from reference_impl.algorithms.fuzzy.alternation import alternate, label_points
from reference_impl.algorithms.fuzzy.validation import (
    Fuzzifier,
    is_function,
    memberships_and_weights,
)
from reference_impl.algorithms.kmeans.starts import choose_centers
from reference_impl.inputs import Array, ClusterCount, Count, NonNegative, Points, Seed, Start
from reference_impl.trace import Step, Steps, traced


@traced
def weigh_and_move(
    X: Points,
    k: ClusterCount,
    rule: Annotated[Callable, is_function],
    *,
    m: Fuzzifier = 2.0,
    init: Start = "forgy",
    max_iter: Count = 300,
    tol: NonNegative = 1e-6,
    seed: Seed = None,
) -> Steps:
    """Run the loop of fuzzy c-means with your own rule for the memberships and the weights.

    Parameters
        X, k, m, init, max_iter, tol, seed  As for `fuzzy_cmeans`. There is one start only.
        rule  A function from the n x k squared distances to `u, w`. The memberships u are n x k.
              The weights w are one number, one for each point, or n x k. Each centre then moves
              to the mean of the points, weighted by w u^m.

    Result
        memberships, weights  What the rule returned for the last centres.
        labels   The cluster of largest membership, or -1 where w u is 0 in every cluster.
        centers, coinciding  As for `fuzzy_cmeans`.

    Phases: start, then reweigh and move in turn, then label.
    Cost: O(nkd) and one call of the rule for each iteration.
    Reference: Davé and Krishnapuram (1997), Robust clustering methods: a unified view.
    """
    centers = yield from choose_centers(X, k, init, seed)
    fit = yield from alternate(X, centers, partial(apply_rule, rule=rule), m, max_iter, tol)
    return (yield from label_points(X, fit))


def apply_rule(d2: Array, m: float, rule: Callable) -> Steps:
    """Call your rule, check what it returns, and show that as a step."""
    u, w = memberships_and_weights(rule(d2), d2.shape)
    yield Step("reweigh", rule=rule, memberships=u, weights=w if w.shape[1] > 1 else w[:, 0])
    return u, w
