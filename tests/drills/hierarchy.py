import numpy as np
from scipy.cluster.hierarchy import linkage
from scipy.spatial.distance import squareform


def last_heights(D):
    return [linkage(squareform(D), name)[-1, 2] for name in ("single", "complete", "average")]


def wards_height(P, Q):
    both, p, q = (len(points) * np.var(points, axis=0).sum() for points in (P + Q, P, Q))
    return both - p - q, np.sqrt(2 * (both - p - q))


ANSWERS = {"linkage": last_heights, "ward": wards_height}
