"""Gaussian mixtures, by expectation-maximisation."""

import numpy as np

from reference_impl.algorithms.mixture.covariances import (
    THINNEST,
    CovarianceType,
    has_collapsed,
    local_scales,
    parameter_count,
    raise_to_floor,
)
from reference_impl.algorithms.mixture.density import Mixture
from reference_impl.algorithms.mixture.halves import (
    e_step,
    is_empty,
    m_step,
    refill_empty_components,
)
from reference_impl.algorithms.mixture.starts import MixtureStart, first_mixture
from reference_impl.algorithms.mixture.validation import require_spread
from reference_impl.algorithms.stopping import little_is_left
from reference_impl.inputs import Array, ClusterCount, Count, NonNegative, Points, Seed
from reference_impl.trace import Step, Steps, traced


@traced(
    maximize="log_likelihood",
    check=require_spread,
    summary=("labels", "weights", "centers", "log_likelihood"),
)
def gmm(
    X: Points,
    k: ClusterCount,
    *,
    covariance: CovarianceType = "full",
    init: MixtureStart = "k-means",
    floor: NonNegative = 1e-3,
    max_iter: Count = 1000,
    tol: NonNegative = 1e-6,
    seed: Seed = None,
) -> Steps:
    """Share each point among the components, fit each component to its shares, and repeat.

    Parameters
        X           n x d points.
        k           The number of components.
        covariance  "full" (any ellipse), "tied" (one ellipse for all), "diag" (ellipses along the
                    axes) or "spherical" (circles).
        init        "k-means", "random-partition" or n labels: fit a component to each group.
                    "k-means++", "greedy-k-means++", "forgy" or k x d centres: put equal, round
                    components there, with the variance of the points about their nearest centres.
        floor       The least standard deviation that a component may have in any direction, as a
                    share of the spread within a typical cluster. 0 lets components collapse.
        max_iter    The most M-steps to make.
        tol         Stop when the gain still to come, judged by how fast the gains are shrinking,
                    is below this for each point. 0 makes all max_iter M-steps.
        seed        An integer or a NumPy generator, for the start.
        restarts    How many starts to try: 10, or 1 if centres or labels are given. The run that
                    ends with the highest log-likelihood is returned.

    Result
        labels          Each point's likeliest component, from 0.
        memberships     n x k: the probability u_ic that point i came from component c.
        weights         Each component's share of the points.
        centers         k x d: the components' means.
        covariances     k x d x d, whatever the type.
        log_likelihood  ℓ, the total over the points. It is infinite after a collapse.
        bic             −2ℓ + n_parameters log n. Lower is better.

    Phases: start, then expect and maximize in turn; refill when a component has lost all its
        points; collapse, which ends the run unconverged, when one has no width left.
    Cost: O(nkd² + kd³) for each iteration. It finds a local maximum of ℓ, not always the highest.
    Reference: Dempster, Laird and Rubin (1977), Maximum likelihood from incomplete data via the EM
        algorithm. The floor's scale and the refill are ours.
    """
    scales = local_scales(X, k, covariance)  # the floor is a share of these
    q = parameter_count(covariance, k, X.shape[1])
    model = first_mixture(X, k, init, covariance, floor * scales, seed)
    yield Step("start", **model._asdict(), n_parameters=q)
    climb: list[float] = []  # ℓ at each E-step
    while not has_collapsed(model.covariances, scales):
        u, log_p = e_step(X, model)
        climb.append(float(log_p.sum()))
        scores = {"log_likelihood": climb[-1], "bic": bic(climb[-1], q, len(X))}
        yield Step("expect", rule=e_step, memberships=u, labels=u.argmax(axis=1), **scores)
        if has_settled(climb, tol * len(X)):
            return True
        if len(climb) > max_iter:
            return False
        if is_empty(u).any():
            u = refill_empty_components(X, u)
            yield Step("refill", memberships=u, labels=u.argmax(axis=1))
        model = m_step(X, u, covariance, floor * scales)
        yield Step("maximize", rule=m_step, **model._asdict())
    yield Step("collapse", **at_collapse(X, model, scales))
    return False


def bic(log_likelihood: float, q: int, n: int) -> float:
    """BIC = −2ℓ + q log n: the misfit, plus a charge for each of the q parameters."""
    return float(-2 * log_likelihood + q * np.log(n))


def has_settled(climb: list[float], small: float) -> bool:
    """Whether the last gain and all later ones add up to less than `small`."""
    if len(climb) < 3 or small == 0:
        return False
    earlier, last = abs(climb[-2] - climb[-3]), abs(climb[-1] - climb[-2])
    return little_is_left(last, earlier, small)


def at_collapse(X: Array, model: Mixture, scales: Array) -> dict:
    """What an E-step tends to as the collapsed component's width goes to 0."""
    hairline = raise_to_floor(model.covariances, THINNEST * scales)
    u, _ = e_step(X, model._replace(covariances=hairline))
    return {"memberships": u, "labels": u.argmax(axis=1), "log_likelihood": np.inf, "bic": -np.inf}
