"""The four maps with their traces, against scikit-learn where it has the method."""

import numpy as np
from measure import best_seconds, peak_megabytes, report
from sklearn.decomposition import PCA
from sklearn.manifold import TSNE, smacof

from reference_impl import datasets, mds, pca, tsne, umap
from reference_impl.algorithms.geometry import distances_from

DIGITS, CELLS = datasets.load("digits").X, datasets.load("pbmc").X[:400]
D, START = distances_from(CELLS), np.random.default_rng(0).normal(size=(400, 2))


def our_pca():
    return pca(DIGITS, 2, seed=0)


def their_pca():
    return PCA(2, svd_solver="full").fit(DIGITS)


def our_mds():
    return mds(D, metric="precomputed", init=START, tol=0, max_iter=100)


def their_mds():
    return smacof(D, init=START, n_init=1, max_iter=100, eps=0)[0]


def our_tsne():
    return tsne(CELLS, seed=0)


def their_tsne():
    return TSNE(method="exact", init="random", max_iter=500, random_state=0).fit(CELLS)


def our_umap():
    return umap(CELLS, seed=0)


if __name__ == "__main__":
    assert np.allclose(our_pca().components, their_pca().components_, atol=1e-4)
    assert np.allclose(our_mds().embedding, their_mds(), atol=1e-4)
    assert our_tsne().objective < 1.1 * their_tsne().kl_divergence_
    for what, ours, theirs, limit in [
        ("PCA, time over scikit-learn's", our_pca, their_pca, 5),
        ("MDS, time over scikit-learn's", our_mds, their_mds, 3),
        ("t-SNE, time over scikit-learn's exact method", our_tsne, their_tsne, 1.5),
        ("UMAP, time over our t-SNE's", our_umap, our_tsne, 1.5),
    ]:
        our_time, their_time = best_seconds(ours, theirs, rounds=2)
        report(what, our_time / their_time, limit)
    report("t-SNE, peak memory", peak_megabytes(our_tsne), 350, " MB")
