import numpy as np
from scipy.spatial.distance import cdist
from sklearn.cluster import OPTICS, MeanShift, cluster_optics_dbscan

from reference_impl import Step, traced
from reference_impl.exercises.catalogue import exercise
from tests.exercises import draw
from tests.exercises.opinions import second_opinion
from tests.oracles import same_partition


@second_opinion("20-by-hand")
def flat_climb():
    X = np.array([[1], [2], [3], [5], [10], [11]])
    fits = (MeanShift(bandwidth=2.5, seeds=[[5]], max_iter=n).fit(X) for n in (0, 1, 300))
    places = (fit.cluster_centers_.item() for fit in fits)
    return dict(zip(["after one move", "after two", "ends at"], places, strict=True))


def climbers(rng):
    X = draw.points(rng, draw.size(rng, 1, 9))
    h = (X.std() or 1) * rng.uniform(0.3, 2)
    near = X[rng.integers(len(X), size=draw.size(rng, 1, 5))]
    return X, near + h * rng.normal(size=near.shape), h


@second_opinion("20-shift", climbers)
def one_climber_at_a_time(X, places, h):
    weights = (np.exp(-(((X - y) / h) ** 2) / 2).prod(axis=1) for y in places)
    return np.array([np.average(X, axis=0, weights=w) for w in weights])


def landscape(rng):
    X = draw.points(rng, draw.size(rng, 2, 10), draw.reals)
    return X, X.std() * rng.uniform(0.2, 1)


def ends_and_peaks(X, h, small=1e-4):
    ends = X
    for _ in range(3000):
        before, ends = ends, one_climber_at_a_time.answer(X, ends, h)
        if ((ends - before) ** 2).sum(axis=1).max() <= (small * h) ** 2:
            break
    peaks, left = [], ends
    while len(left):
        peaks.append(left[0])
        left = left[cdist(left[:1], left)[0] > h]
    return ends, np.array(peaks), cdist(peaks, ends).argmin(axis=0)


def stands_on_the_peaks(got, X, h):
    ends, peaks, labels = ends_and_peaks(X, h)
    return (
        same_partition(got.labels, labels)
        and len(got.centers) == len(peaks)
        and np.allclose(got.places, ends, rtol=0, atol=h / 20)
        and np.allclose(np.asarray(got.centers)[got.labels], peaks[labels], rtol=0, atol=h / 20)
    )


@second_opinion("20-mean-shift", landscape, allows=stands_on_the_peaks)
@traced
def numbered_backwards(X, bandwidth):
    ends, peaks, labels = ends_and_peaks(X, bandwidth)
    yield Step("merge", places=ends, centers=peaks[::-1], labels=len(peaks) - 1 - labels)


def test_a_climb_that_stops_later_than_was_asked_passes_too():
    def patient(X, bandwidth):
        ends, peaks, labels = ends_and_peaks(X, bandwidth, small=1e-6)
        yield Step("merge", places=ends, centers=peaks, labels=labels)

    assert exercise("20-mean-shift").judge(patient).passed


def plot(rng):
    D = draw.distances(rng, draw.size(rng, 4, 14))
    fit = OPTICS(min_samples=3, metric="precomputed", cluster_method="dbscan").fit(D)
    r, kappa = fit.reachability_[fit.ordering_], fit.core_distances_[fit.ordering_]
    return r, kappa, float(rng.choice(kappa) * rng.choice([1, 1.1])) or 1


@second_opinion("20-mend", plot, same=same_partition)
def cut_by_scikit_learn(r, kappa, eps):
    order = np.arange(len(r))
    return cluster_optics_dbscan(reachability=r, core_distances=kappa, ordering=order, eps=eps)


def table(rng):
    D = draw.distances(rng, draw.size(rng, 3, 12))
    copies = int((D == 0).sum(axis=1).max())
    return (D, draw.size(rng, copies, len(D) - 1)) if copies < len(D) else table(rng)


@second_opinion("20-outlier-factor", table)
def by_reachability_densities(D, n_neighbors):
    rows = range(len(D))
    radius = [sorted(np.delete(D[i], i))[n_neighbors - 1] for i in rows]
    near = [[j for j in rows if j != i and D[i, j] <= radius[i]] for i in rows]
    density = [len(near[i]) / sum(max(radius[j], D[i, j]) for j in near[i]) for i in rows]
    return [sum(density[j] for j in near[i]) / len(near[i]) / density[i] for i in rows]
