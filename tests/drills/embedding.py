from itertools import combinations
from math import dist, exp, log, prod
from statistics import covariance, pvariance


def variance_along_a_line(X, v):
    x, y = zip(*X, strict=True)
    scores = [a * v[0] + b * v[1] for a, b in X]
    return 0.75 * covariance(x, y), 0.75 * covariance(x, scores), pvariance(scores)


def one_move(y, wanted):
    errors = [abs(a - b) - d for (a, b), d in zip(combinations(y, 2), wanted, strict=True)]
    asked = [y[j] + (wanted[j - 1] if y[0] > y[j] else -wanted[j - 1]) for j in (1, 2)]
    return sum(error**2 for error in errors), (y[0] + sum(asked)) / 3


def chances_and_perplexity(distances, sigma):
    heights = [exp(-((d / sigma) ** 2) / 2) for d in distances]
    chances = [height / sum(heights) for height in heights]
    return chances[0], prod(p**-p for p in chances)


def force_on_a_point(y, p):
    def shares(a):
        t = [1 / (1 + dist([u], [v]) ** 2) for u, v in combinations([a, *y[1:]], 2)]
        return [each / (2 * sum(t)) for each in t]

    def cost(a):
        return 2 * sum(want * log(want / q) for want, q in zip(p, shares(a), strict=True))

    return shares(y[0])[0], (cost(y[0] - 1e-6) - cost(y[0] + 1e-6)) / 2e-6


ANSWERS = {
    "pca": variance_along_a_line,
    "mds": one_move,
    "perplexity": chances_and_perplexity,
    "tsne": force_on_a_point,
}
