import numpy as np
from scipy.cluster.hierarchy import linkage
from scipy.spatial.distance import squareform


def last_heights(D):
    return [linkage(squareform(D), name)[-1, 2] for name in ("single", "complete", "average")]


def wards_height(P, Q):
    both, p, q = (len(points) * np.var(points, axis=0).sum() for points in (P + Q, P, Q))
    return both - p - q, np.sqrt(2 * (both - p - q))


def by_raw_sums(n, mean, J, x, threshold):
    squares = J + sum(n * m**2 + v**2 for m, v in zip(mean, x, strict=True))
    J = squares - sum((n * m + v) ** 2 for m, v in zip(mean, x, strict=True)) / (n + 1)
    fits = (n + 1) * threshold**2 >= J
    return J, J / (n + 1), "joins the summary" if fits else "starts a new summary"


ANSWERS = {"linkage": last_heights, "ward": wards_height, "birch": by_raw_sums}
