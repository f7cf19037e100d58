import numpy as np
import pytest
from scipy.sparse.csgraph import connected_components
from scipy.spatial.distance import cdist
from sklearn.cluster import DBSCAN

from reference_impl import Step, traced
from reference_impl.exercises.catalogue import exercise
from tests.exercises import draw
from tests.exercises.opinions import second_opinion
from tests.oracles import same_partition


@second_opinion("03-by-hand")
def roles_by_hand():
    x = np.array([0, 1, 2, 3, 5, 7, 11])
    fit = DBSCAN(2, min_samples=4).fit(x[:, None])
    core, noise = set(x[fit.core_sample_indices_]), set(x[fit.labels_ == -1])
    roles = {"core": core, "border": set(x) - core - noise, "noise": noise}
    return {**roles, "7 is core from eps": sorted(abs(x - 7))[3]}


def some_eps(rng, D):
    """One of the shorter distances, or a little more."""
    return float(np.quantile(D, rng.uniform(0.1, 0.5), method="lower") * rng.choice([1, 1.1])) or 1


def visit(rng):
    n = draw.size(rng, 1, 12)
    D, i, labels = draw.distances(rng, n), int(rng.integers(n)), rng.choice([-1, -1, 0, 1], n)
    labels[i] = max(0, labels.max())
    return i, D, some_eps(rng, D), draw.size(rng, 1, 5), labels


@second_opinion("03-visit", visit, same=lambda got, expected: sorted(got) == sorted(expected))
def unlabelled_neighbors(i, D, eps, min_samples, labels):
    is_core = len(D) >= min_samples and sorted(D[i])[min_samples - 1] <= eps
    return {j for j in range(len(D)) if is_core and D[i, j] <= eps and labels[j] < 0}


def graph(rng):
    n = draw.size(rng, 1, 12)
    upper = np.triu(rng.random((n, n)) < 1.5 / n, 1)
    return (upper | upper.T | np.eye(n, dtype=bool) & (rng.random() < 0.5),)


@second_opinion("03-mend", graph, same=same_partition)
def components(joined):
    return connected_components(joined)[1]


def data_set(rng):
    X = draw.points(rng, draw.size(rng, 2, 30), draw.reals)
    eps = 1.01 * float(np.quantile(cdist(X, X), rng.uniform(0.1, 0.4), method="lower")) or 1
    return X, eps, draw.size(rng, 1, 2 + len(X) // 4)


def follows_the_definition(got, X, eps, min_samples):
    near, labels = cdist(X, X) <= eps, np.asarray(got.labels)
    core = near.sum(axis=1) >= min_samples
    choices = [labels[row & core].tolist() or [-1] for row in near]
    groups = connected_components(near[core][:, core])[1]
    return same_partition(labels[core], groups) and all(map(list.count, choices, labels))


@second_opinion("03-dbscan", data_set, allows=follows_the_definition)
@traced
def from_the_last_row(X, eps, min_samples):
    yield Step("end", labels=DBSCAN(eps, min_samples=min_samples).fit_predict(X[::-1])[::-1])


def finished_run(rng):
    D = draw.distances(rng, draw.size(rng, 2, 30))
    eps = some_eps(rng, D)
    fit = DBSCAN(eps, min_samples=draw.size(rng, 2, 2 + len(D) // 3), metric="precomputed").fit(D)
    return D, eps, np.isin(np.arange(len(D)), fit.core_sample_indices_), fit.labels_


def rightful_labels(D, core, labels):
    """For each point, its own label or, if it is a border point, those of its nearest cores."""
    for i, label in enumerate(labels):
        stays = core[i] or label == -1
        yield [label] if stays else labels[core & (D[i] == D[i, core].min())].tolist()


def each_is_rightful(got, D, eps, core, labels):
    pairs = zip(got, rightful_labels(D, core, labels), strict=True)
    return np.ndim(got) == 1 and all(label in choices for label, choices in pairs)


@second_opinion("03-nearest-core", finished_run, allows=each_is_rightful)
def last_of_the_nearest_cores(D, eps, core, labels):
    return [choices[-1] for choices in rightful_labels(D, core, labels)]


@pytest.mark.parametrize(
    "choose",
    [
        lambda d, labels: labels[d.argmax()],
        lambda d, labels: labels.min(),
        lambda d, labels: labels.max(),
        lambda d, labels: np.bincount(labels).argmax(),
        lambda d, labels: np.bincount(labels, 1 / (d + 1e-9)).argmax(),
        lambda d, labels: min(labels, key=lambda c: d[labels == c].mean()),
    ],
    ids=["farthest", "lowest", "highest", "commonest", "weighted vote", "nearest on average"],
)
def test_any_other_choice_among_the_core_points_in_reach_fails(choose):
    def relabel(D, eps, core, labels):
        in_reach = zip(D, core & (eps >= D), strict=True)
        return [choose(d[near], labels[near]) if near.any() else -1 for d, near in in_reach]

    assert not exercise("03-nearest-core").judge(relabel)
