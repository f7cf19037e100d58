"""What a fitted mixture says about points that it has not seen."""

import numpy as np

from reference_impl.algorithms.mixture.density import Mixture
from reference_impl.algorithms.mixture.halves import e_step
from reference_impl.inputs import Array, Points, checked
from reference_impl.trace import Step, Trace


@checked
def mixture_memberships(X: Points, run: Trace | Step) -> Array:
    """n x k: the probability that each point came from each component of a `gmm` run or step."""
    return _e_step(X, run)[0]


@checked
def mixture_log_density(X: Points, run: Trace | Step) -> Array:
    """log p(x) for each point, under a `gmm` run or step. A low value marks an unusual point."""
    return _e_step(X, run)[1]


def _e_step(X: Array, run: Trace | Step) -> tuple[Array, Array]:
    if not all(hasattr(run, field) for field in ("weights", "centers", "covariances")):
        raise ValueError("run is not a mixture: pass what gmm returned, or one of its steps")
    if X.shape[1] != (d := run.centers.shape[1]):
        raise ValueError(
            f"X has {X.shape[1]} columns but the mixture has {d}: give one row for each point, "
            "with the columns that were fitted. A single point is written [[x, y]]"
        )
    try:
        if getattr(run, "log_likelihood", 0) != np.inf:
            return e_step(X, Mixture(run.weights, run.centers, run.covariances))
    except np.linalg.LinAlgError:
        pass
    raise ValueError("a component has collapsed, so it has no density: fit with floor above 0")
