"""PAM against the `kmedoids` package, MVE against `MinCovDet`, and GMVE against MVE."""

import numpy as np
from measure import best_seconds, peak_megabytes, report
from scipy.spatial.distance import cdist

from reference_impl import datasets, gmve, kmedoids, mve

FIVE = datasets.blobs(np.random.default_rng(0).uniform(-10, 10, (5, 2)), sizes=400).X
SPOILT = datasets.add_clump(datasets.blobs([(0, 0)], 800), 200, center=8).X
THREE = datasets.three_groups(sizes=[167, 167, 166]).X


def our_pam():
    return kmedoids(FIVE, 5)


def their_pam():
    from kmedoids import pam

    return pam(cdist(FIVE, FIVE), 5, init="build")


def min_cov_det():
    from sklearn.covariance import MinCovDet

    return MinCovDet(random_state=0).fit(SPOILT)


if __name__ == "__main__":
    assert np.isclose(our_pam().objective, their_pam().loss)
    ours, theirs = best_seconds(our_pam, their_pam, rounds=3)
    report("PAM, 2,000 points, time over the kmedoids package's", ours / theirs, 1.5)
    report("PAM, 2,000 points, peak memory", peak_megabytes(our_pam), 350, " MB")

    assert np.allclose(mve(SPOILT, seed=0).center, min_cov_det().location_, atol=0.05)
    ours, theirs = best_seconds(lambda: mve(SPOILT, seed=0), min_cov_det, rounds=3)
    report("MVE, 1,000 points, time over MinCovDet's", ours / theirs, 1)

    assert len(gmve(THREE, seed=0).centers) == 3
    many, one = best_seconds(lambda: gmve(THREE, seed=0), lambda: mve(THREE, seed=0))
    report("GMVE, 500 points, time over MVE's", many / one, 10)
