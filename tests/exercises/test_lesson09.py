import numpy as np
from scipy.spatial.distance import cdist
from scipy.stats import norm

from reference_impl import Step, som, traced
from reference_impl.algorithms.neural.embedded import sharpen, soft_assign
from tests.exercises import draw
from tests.exercises.opinions import second_opinion
from tests.mutation import alike


@second_opinion("09-by-hand")
def epoch_by_hand():
    run = som([0, 2, 8], 2, init=[[1], [7]], sigma=(2 * np.log(2)) ** -0.5, epochs=1)
    return {"centre 0": run.centers[0, 0], "centre 1": run.centers[1, 0]}


def assigned_points(rng):
    n, k = draw.size(rng), draw.size(rng, 1, 5)
    h = np.exp(-(draw.distances(rng, k, lambda rng, *shape: rng.random(shape)) ** 2))
    return draw.points(rng, n), rng.integers(k, size=n), h


@second_opinion("09-update", assigned_points)
def weighted_means(X, labels, h):
    return [np.average(X, axis=0, weights=row[labels]) for row in h]


def points_and_map(rng):
    shape = draw.size(rng, 1, 3), draw.size(rng, 1, 3)
    k = shape[0] * shape[1]
    X = rng.normal(size=(4 * k + draw.size(rng), draw.size(rng, 2, 4)))
    return X, shape, X[:k] + 0, rng.uniform(0.4, 1.2, draw.size(rng, 1, 5))


def same_end(got, expected):
    return alike(got, {"labels": expected.labels, "centers": expected.centers})


@second_opinion("09-som", points_and_map, same=same_end)
@traced
def unit_by_unit(X, shape, centers, sigmas):
    places = list(np.ndindex(shape))
    for sigma in sigmas:
        won = [places[c] for c in cdist(X, centers).argmin(axis=1)]
        weights = norm.pdf(cdist(places, won), scale=sigma)
        centers = np.array([np.average(X, axis=0, weights=row) for row in weights])
    yield Step("end", labels=cdist(X, centers).argmin(axis=1), centers=centers)


@second_opinion("09-ring", lambda rng: (draw.size(rng, 1, 12), rng.uniform(0.3, 4)))
def ring(k, sigma):
    angles = np.angle(np.exp(2j * np.pi * np.arange(k) / k))
    first = np.exp(-0.5 * (angles * k / (2 * np.pi) / sigma) ** 2)
    return np.array([np.roll(first, c) for c in range(k)])


def layers(rng):
    n, d, units, outputs = (draw.size(rng, 1, 4) for _ in range(4))
    return [rng.normal(size=s) for s in [(n, d), (d, units), units, (units, outputs), outputs]]


@second_opinion("09-forward", layers)
def neuron_by_neuron(X, W1, b1, W2, b2):
    outputs = np.tile(b2, (len(X), 1))
    for x, output in zip(X, outputs, strict=True):
        for incoming, constant, outgoing in zip(W1.T, b1, W2, strict=True):
            if (total := sum(x * incoming) + constant) > 0:
                output += total * outgoing
    return outputs


def bowl(A, b):
    """The gradient of the loss w·Aw / 2 − b·w."""
    return lambda weights: A @ weights - b


def descent(rng):
    d = draw.size(rng, 1, 4)
    root = rng.normal(size=(d, d))
    gradient = bowl(root @ root.T + np.eye(d), rng.normal(size=d))
    return rng.normal(size=d), gradient, rng.uniform(0.01, 0.1), draw.size(rng, 0, 8)


@second_opinion("09-train", descent)
def descend_by_the_sum_of_the_slopes(weights, gradient, rate, steps):
    slopes = [0 * weights]
    while len(slopes) <= steps:
        slopes.append(gradient(weights - rate * np.sum(slopes, axis=0)))
    return weights - rate * np.sum(slopes, axis=0)


def network(rng):
    n, d, units = (draw.size(rng, 1, 4) for _ in range(3))
    return [rng.normal(size=shape) for shape in [(n, d), n, (d, units), units]]


@second_opinion("09-mend", network)
def slopes_by_nudging(X, y, W, v):
    def loss(weights):
        sums = X @ weights
        return ((np.where(sums.real > 0, sums, 0) @ v - y) ** 2).sum()

    nudges = np.eye(W.size).reshape(-1, *W.shape) * 1e-20j  # imaginary, so that nothing cancels
    return np.reshape([loss(W + nudge).imag * 1e20 for nudge in nudges], W.shape)


@second_opinion("09-targets")
def targets_by_hand():
    u = soft_assign(np.array([[0.0]]), np.array([[1.0], [-2]]))
    others = [np.array(sizes) - u for sizes in ([50, 50], [90, 10])]
    equal, unequal = (sharpen(np.vstack([u, rest]))[0, 0] for rest in others)
    return {"u": u[0, 0], "p, equal sizes": equal, "p, sizes 90 and 10": unequal}
