"""The first mixture, from which EM climbs."""

from typing import Annotated

import numpy as np

from reference_impl.algorithms.geometry import squared_distances
from reference_impl.algorithms.kmeans import kmeans
from reference_impl.algorithms.kmeans.starts import choose_centers
from reference_impl.algorithms.mixture.covariances import raise_to_floor
from reference_impl.algorithms.mixture.density import Mixture
from reference_impl.algorithms.mixture.halves import m_step
from reference_impl.inputs import Array, Seed, start
from reference_impl.inputs.parameters import START_NAMES
from reference_impl.trace import drain

MixtureStart = Annotated[str | Array, start("k-means", *START_NAMES)]


def first_mixture(
    X: Array, k: int, init: MixtureStart, covariance: str, narrowest: Array, seed: Seed
) -> Mixture:
    """Fit a component to each of k groups, or put a round one on each of k centres."""
    if isinstance(init, str) and init == "k-means":
        init = drain(kmeans.steps(X, k, seed=seed)).labels
    begun = drain(choose_centers(X, k, init, seed))
    labels = np.asarray(init) if np.ndim(init) == 1 else begun.get("labels")
    if labels is not None:
        return m_step(X, np.eye(k)[labels], covariance, narrowest)
    variance = squared_distances(X, begun.centers).min(axis=1).mean() / X.shape[1]
    covariances = np.tile(variance * np.eye(X.shape[1]), (k, 1, 1))
    return Mixture(np.full(k, 1 / k), begun.centers, raise_to_floor(covariances, narrowest))
