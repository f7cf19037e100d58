"""Random arguments for each function that an assignment asks for, and what question 5 asks for.

The arguments keep to what the handout allows, and tie only where it says how a tie is settled.
"""

import numpy as np
from scipy.spatial.distance import cdist


def points(rng, least=3, most=20):
    shape = rng.integers(least, most), rng.integers(1, 5)
    return rng.normal(rng.normal(0, 3), 10 ** rng.uniform(-0.5, 1), shape)


def tying(rng, X):
    """The points, or as often whole numbers, between which distances tie."""
    return rng.integers(-4, 5, X.shape) * 1.0 if rng.random() < 0.5 else X


def near(rng, X, least=1):
    """From `least` to 4 centres."""
    return rng.normal(X.mean(), X.std(), (rng.integers(least, 5), X.shape[1]))


def shares(rng, X, k):
    return rng.dirichlet(np.ones(k), len(X))


def shapes(rng, k, d):
    roots = rng.normal(size=(k, d, d))
    return roots @ roots.transpose(0, 2, 1) + 0.1 * np.eye(d)


def graph(rng, n):
    W = np.triu(rng.exponential(size=(n, n)) ** 3, 1)
    return W + W.T


def limit(rng):
    return int(rng.choice([1, 2, 3, 5, 100]))


def manhattan(rng):
    return (X := points(rng, 1)), near(rng, X)


def cluster_medians(rng):
    X, centers = manhattan(rng)
    return X, rng.integers(len(centers), size=len(X)), centers


def kmedians(rng):
    X = tying(rng, points(rng, 5, 40))
    return X, X[: rng.integers(1, 5)].copy(), limit(rng)


def farthest_first(rng):
    X = rng.permutation(np.unique(tying(rng, points(rng)), axis=0))
    return X, int(rng.integers(1, len(X) + 1)), int(rng.integers(len(X)))


def local_density(rng):
    X = tying(rng, points(rng))
    return cdist(X, X), rng.uniform(0.3, 5)


def nearest_denser(rng):
    X = points(rng, 2)
    return cdist(X, X), rng.uniform(0, 5, len(X)).round(rng.choice([0, 6]))


def density_peaks(rng):
    X = points(rng, 6)
    return X, int(rng.integers(1, 5)), X.std() * rng.uniform(0.7, 2)


def remove_halo(rng):
    X = tying(rng, points(rng))
    rho = rng.uniform(0, 5, len(X)).round(rng.choice([0, 6]))
    labels = np.unique(cdist(X, near(rng, X)).argmin(axis=1), return_inverse=True)[1]
    return cdist(X, X), rho, labels, rng.choice([0.5, 1, 2, 3.5])


def local_affinity(rng):
    return (X := points(rng)), int(rng.integers(1, len(X)))


def conductance(rng):
    return graph(rng, n := rng.integers(2, 9)), rng.random(n) < rng.random()


def average_once(rng):
    return graph(rng, n := rng.integers(3, 9)), rng.normal(0, 3, n)


def sweep_cut(rng):
    X = points(rng)
    return X, graph(rng, len(X)), rng.normal(0, 3, len(X))


def log_poisson(rng):
    X = rng.poisson(rng.uniform(0.5, 30), points(rng).shape) * 1.0
    return X, rng.exponential(X.mean() + 1, (rng.integers(1, 5), X.shape[1]))


def e_step(rng):
    k = rng.integers(1, 5)
    return -rng.exponential(rng.choice([1, 10, 900]), (rng.integers(1, 9), k)), rng.dirichlet(
        [1] * k
    )


def m_step(rng):
    X, centers = log_poisson(rng)
    return X, shares(rng, X, len(centers))


def poisson_em(rng):
    rates = rng.uniform(1, 12, (rng.integers(1, 5), rng.integers(1, 4)))
    X = rng.poisson(rates[rng.integers(len(rates), size=30)]) * 1.0
    return X, rng.uniform(3, 9, rates.shape), limit(rng), 10 ** rng.uniform(-3, 0.5)


def mcd_1d(rng):
    x = points(rng)[:, 0]
    return x, int(rng.integers(2, len(x) + 1))


def concentrate(rng):
    X = points(rng, 10, 30)
    inliers = rng.permutation(len(X)) < rng.integers(6, len(X) + 1)
    return X, inliers, int(rng.integers(6, len(X) + 1))


def mcd(rng):
    X, inliers, h = concentrate(rng)
    return X, np.flatnonzero(inliers), h, limit(rng)


def flag_outliers(rng):
    X = rng.standard_t(3, points(rng, 5, 60).shape)
    return X, rng.normal(size=X.shape[1]), shapes(rng, 1, X.shape[1])[0]


def fuzzy_covariances(rng):
    X, centers = manhattan(rng)
    return X, shares(rng, X, len(centers)), centers, rng.uniform(1.2, 3.5)


def shape_distances(rng):
    X, centers = manhattan(rng)
    return X, centers, shapes(rng, *centers.shape)


def gustafson_kessel(rng):
    X = points(rng, 30, 40)
    u = shares(rng, X, rng.integers(2, 4))
    return X, u, rng.uniform(1.5, 3), min(limit(rng), 30), 10 ** rng.uniform(-3, -0.5)


def xie_beni(rng):
    X = points(rng) * rng.choice([0.05, 1])
    centers = near(rng, X, least=2)
    centers[-1] = centers[0] if rng.random() < 0.1 else centers[-1]
    return X, shares(rng, X, len(centers)), centers, rng.uniform(1.2, 3.5)


def shared_neighbors(rng):
    return local_affinity(rng)


def share_kept(rng):
    X, K = local_affinity(rng)
    return X, X[:, :2] + rng.normal(0, X.std(), (len(X), 2)), K


def potts(rng):
    return graph(rng, n := rng.integers(2, 9)), rng.integers(n, size=n), rng.uniform(0.05, 3)


def climb(rng):
    X = points(rng)
    return X, graph(rng, len(X)), rng.uniform(0.05, 6)


def within(tolerance):
    """Equal to within a share of the right value. Twice the test's own is plainly wrong."""
    return lambda got, right: (
        np.shape(got) == np.shape(right) and np.allclose(got, right, 2 * tolerance, 0)
    )


def in_any_order(same):
    def compare(got, right):
        rows = list(got)
        return len(rows) == len(right) and all(any(same(a, b) for a in rows) for b in right)

    return compare


def apart_by(gap):
    return lambda got, right: np.shape(got) == np.shape(right) and np.allclose(got, right, 0, gap)


# The variables that question 5 asks for, and when two values are the same answer.
RESULTS = {
    "kmeans": {"J_farthest": within(1e-3), "best_centers": in_any_order(apart_by(0.3))},
    "density": {"my_peaks": in_any_order(within(0)), "halo_size": within(0)},
    "spectral": {"J_sweep": within(1e-3), "lambda_2": within(1e-2)},
    "mixtures": {"bics": apart_by(1), "my_rates": in_any_order(within(2e-2))},
    "robust": {"best_J": within(1e-3), "flagged": within(0)},
    "fuzzy": {"my_xb": within(1e-2), "angles": in_any_order(apart_by(0.2))},
    "topics": {"H_mine": within(1e-4), "kept_mine": apart_by(2e-4)},
}
