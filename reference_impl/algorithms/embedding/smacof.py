"""Multidimensional scaling, by SMACOF."""

import numpy as np

from reference_impl.algorithms.embedding.eigen import classical_scaling
from reference_impl.algorithms.embedding.starts import first_map
from reference_impl.algorithms.embedding.validation import (
    MOST_POINTS,
    ScalingStart,
    require_two_places,
)
from reference_impl.algorithms.geometry import distances_between, distances_from
from reference_impl.inputs import (
    Array,
    Count,
    GroupCount,
    Metric,
    NonNegative,
    PointsOrDistances,
    Seed,
)
from reference_impl.trace import Step, Steps, traced


@traced(max_points=MOST_POINTS, check=require_two_places, summary=("objective",))
def mds(
    X: PointsOrDistances,
    n_components: GroupCount = 2,
    *,
    metric: Metric = "euclidean",
    init: ScalingStart = "classical",
    tol: NonNegative = 1e-8,
    max_iter: Count = 1000,
    seed: Seed = None,
) -> Steps:
    """Draw a map whose distances match the given ones, by moving each point where the rest ask.

    Parameters
        X             n x d points, or their n x n distances. At most 2,000 points.
        n_components  The number of columns of the map.
        metric        "euclidean", "manhattan", "cosine" or "precomputed".
        init          "classical" (classical scaling, which for points is PCA), "random", or an
                      n x n_components map. The start is shifted so that its mean is 0.
        tol           Stop when a move lowers J by this share of the sum of the squared distances.
        max_iter      The most moves to make.
        seed          An integer or a NumPy generator, for a random start.

    Result
        embedding  n x n_components: the map. A turned or mirrored copy is just as good.
        objective  J, the stress: the sum over pairs of the squared error in their distance.

    Phases: start, move. All pairs count alike, and the distances' values are fitted, not only
    their order.
    Cost: O(n²) time and memory for each move. It finds a local minimum of J.
    Reference: de Leeuw (1977), Applications of convex analysis to multidimensional scaling.
    """
    D = distances_from(X, metric=metric)
    Y = centered_start(D, init, n_components, np.random.default_rng(seed))
    J, small = stress(D, Y), tol * (D**2).sum() / 2
    yield Step("start", embedding=Y, objective=J)
    for _ in range(max_iter):
        Y = mean_of_proposals(D, Y)
        previous, J = J, stress(D, Y)
        yield Step("move", embedding=Y, objective=J)
        if previous - J <= small:
            return True
    return False


def stress(D: Array, Y: Array) -> float:
    """J = Σ (‖y_i − y_j‖ − d_ij)², over the pairs i < j."""
    return float(((distances_between(Y, Y) - D) ** 2).sum() / 2)


def mean_of_proposals(D: Array, Y: Array) -> Array:
    """y_i ← (1 / n) Σ_j d_ij (y_i − y_j) / ‖y_i − y_j‖, leaving out any j that lies on i."""
    on_map = distances_between(Y, Y)
    on_map[on_map == 0] = np.inf  # such a pair has no direction, and adds nothing
    return weighted_offsets(D / on_map, Y) / len(Y)


def weighted_offsets(weights: Array, Y: Array) -> Array:
    """Σ_j w_ij (y_i − y_j) for each point i, which is (Σ_j w_ij) y_i − Σ_j w_ij y_j."""
    return weights.sum(axis=1, keepdims=True) * Y - weights @ Y


def centered_start(D: Array, init: str | Array, columns: int, rng: np.random.Generator) -> Array:
    """The first map, in the units of D, with its mean at 0."""
    if isinstance(init, str) and init == "classical":
        return classical_scaling(D, columns)
    Y = first_map(D, init, D.mean() / 2, rng, columns)
    return Y - Y.mean(axis=0)
