"""A full mixture with its trace against scikit-learn: 100,000 points, k = 8, 20 iterations."""

import warnings

import numpy as np
from measure import best_seconds, peak_megabytes, report

from reference_impl import datasets, gmm

X = datasets.blobs(np.random.default_rng(0).uniform(-10, 10, (8, 2)), sizes=12_500).X
START = X[::12_500]


def ours():
    return gmm(X, 8, init=START, max_iter=20, tol=0)


def theirs(start):
    from sklearn.mixture import GaussianMixture

    # The start is given in full, so init_params names the cheapest one to compute and discard.
    settings = {"max_iter": 20, "tol": 0, "reg_covar": 1e-12, "init_params": "random_from_data"}
    with warnings.catch_warnings(action="ignore"):  # that 20 iterations did not converge
        return GaussianMixture(
            8,
            weights_init=start.weights,
            means_init=start.centers,
            precisions_init=np.linalg.inv(start.covariances),
            **settings,
        ).fit(X)


if __name__ == "__main__":
    run = ours()
    fit = theirs(run[0])
    assert run.phases.count("maximize") == fit.n_iter_ == 20
    assert np.isclose(run.log_likelihood, fit.score(X) * len(X))
    our_time, their_time = best_seconds(ours, lambda: theirs(run[0]), rounds=3)
    report("Gaussian mixture, time over scikit-learn's", our_time / their_time, 1)
    report("Gaussian mixture, peak memory", peak_megabytes(ours), 350, " MB")
