"""Five answers to one question: once P and Q merge, how far are they from each other cluster R?

The old rows p = d(P, R) and q = d(Q, R) hold one value for each R, as does the size n_R.
The height of the merge is h = d(P, Q).
"""

from typing import Literal

import numpy as np

from reference_impl.inputs import Array

Linkage = Literal["single", "complete", "average", "ward", "centroid"]


def single(p: Array, q: Array, h: float, n_P: float, n_Q: float, n_R: Array) -> Array:
    """d = min(p, q), for old rows p and q: the distance between the two nearest points."""
    return np.minimum(p, q)


def complete(p: Array, q: Array, h: float, n_P: float, n_Q: float, n_R: Array) -> Array:
    """d = max(p, q), for old rows p and q: the distance between the two farthest points."""
    return np.maximum(p, q)


def average(p: Array, q: Array, h: float, n_P: float, n_Q: float, n_R: Array) -> Array:
    """d = (n_P p + n_Q q) / (n_P + n_Q), for old rows p and q: the mean over all pairs."""
    d = (n_P * p + n_Q * q) / (n_P + n_Q)
    return np.maximum(d, h)  # only rounding could take it below h


def ward(p: Array, q: Array, h: float, n_P: float, n_Q: float, n_R: Array) -> Array:
    """d² = ((n_P + n_R) p² + (n_Q + n_R) q² − n_R h²) / (n_P + n_Q + n_R), which is 2 ΔJ."""
    d2 = ((n_P + n_R) * p**2 + (n_Q + n_R) * q**2 - n_R * h**2) / (n_P + n_Q + n_R)
    return np.maximum(np.sqrt(d2), h)  # only rounding could take it below h


def centroid(p: Array, q: Array, h: float, n_P: float, n_Q: float, n_R: Array) -> Array:
    """d² = (n_P p² + n_Q q²) / m − n_P n_Q h² / m², where d is the distance between the means."""
    m = n_P + n_Q
    return np.sqrt((n_P * p**2 + n_Q * q**2) / m - n_P * n_Q * h**2 / m**2)


LINKAGES = {rule.__name__: rule for rule in (single, complete, average, ward, centroid)}
