import numpy as np
import pytest
from sklearn.metrics import adjusted_rand_score

from reference_impl import check_suits, method_named
from reference_impl.algorithms.analysis.clusterers import cluster, takes_k

SITE = np.repeat([0, 1], 20)
X = np.random.default_rng(0).normal(SITE[:, None] * 20, 1, (40, 2))


@pytest.mark.parametrize(
    ("name", "settings", "is_told_k"),
    [
        ("K-means", {}, True),
        ("kmeans", {"k": 2}, False),
        ("fuzzy c-means", {"m": 1.5}, True),
        ("agglomerative", {"linkage": "single"}, True),
        ("agglomerative", {"linkage": "single", "height": 8}, False),
        ("DBSCAN", {"eps": 4}, False),
        ("min_cut", {}, False),
    ],
)
def test_a_named_method_finds_two_far_groups(name, settings, is_told_k):
    method = method_named(name, **settings)
    check_suits(X, method)
    assert takes_k(method) == is_told_k
    assert adjusted_rand_score(SITE, cluster(method, X, 2, seed=0)) == 1


@pytest.mark.parametrize(
    ("name", "settings", "message"),
    [
        ("kmaens", {}, "did you mean 'kmeans'"),
        ("silhouette", {}, "no clustering method called"),
        (len, {}, "quotation marks"),
        ("dbscan", {}, "needs a value for eps"),
        ("kmeans", {"eps": 1}, "no setting 'eps': it has k, init"),
        ("lts_regression", {}, "fits a line"),
        ("geometric_median", {}, "gives no labels"),
        ("dbscan", {"eps": 1e-4}, "calls every row noise"),
        ("dbscan", {"eps": 99}, "only one cluster"),
        ("threshold_graph", {"theta": 1e-4}, "finds 40 clusters"),
        ("kmeans", {"k": 41}, r"kmeans \(k=41\) does not suit this 40 x 2 table: k = 41"),
    ],
)
def test_a_method_that_cannot_serve_says_why(name, settings, message):
    with pytest.raises(ValueError, match=message):
        check_suits(X, method_named(name, **settings))


def test_the_refusal_gives_the_scale_of_the_data():
    with pytest.raises(ValueError, match=r"4 others within a distance of 6\.$"):
        check_suits(np.arange(20) * 3, method_named("dbscan", eps=1))
