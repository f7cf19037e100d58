"""Ward's linkage against SciPy, BIRCH against scikit-learn, and BIRCH's memory on a stream."""

import numpy as np
from measure import against_scikit_learn, best_seconds, peak_megabytes, report
from scipy.cluster.hierarchy import linkage

from reference_impl import agglomerative, birch, datasets

X = datasets.load("digits").X
PLACES = np.array([[0, 0], [8, 0], [4, 7], [12, 7], [16, 0]])


def ours(n=None):
    return agglomerative(X[:n], 10, linkage="ward")


def theirs():
    return linkage(X, "ward")


def chunks(count):
    rng = np.random.default_rng(0)
    for _ in range(count):
        yield PLACES[rng.integers(5, size=1000)] + rng.normal(size=(1000, 2))


def streamed(count):
    return birch(chunks(count), 5)


def measure_birch():
    from sklearn.cluster import Birch

    rows = np.vstack(list(chunks(20)))
    against_scikit_learn(
        "BIRCH, 20,000 points",
        lambda: birch(rows, 5, threshold=0.7),
        lambda: Birch(threshold=0.7, n_clusters=5).fit(rows),
    )
    short, long = peak_megabytes(streamed, 100), peak_megabytes(streamed, 1000)
    print(f"BIRCH, streamed: {short:.1f} MB for 100,000 rows, and {long:.1f} MB for a million")
    report("BIRCH, memory for a million rows over that for 100,000", long / short, 1.02)


if __name__ == "__main__":
    assert np.allclose(ours().merges[-20:, 2], theirs()[-20:, 2])
    our_time, their_time, half_time = best_seconds(ours, theirs, lambda: ours(len(X) // 2))
    report("Ward, time over SciPy's", our_time / their_time, 6)
    report("Ward, power of n by which the time grows", np.log2(our_time / half_time), 2)
    report("Ward, peak memory", peak_megabytes(ours), 350, " MB")
    measure_birch()
