from itertools import combinations
from statistics import fmean, median

import numpy as np
from scipy.spatial.distance import mahalanobis


def weiszfeld_move(x, center):
    w = [1 / abs(point - center) for point in x]
    return sum(w), fmean(x, w)


def huber_move(x):
    distances = [abs(point - median(x)) for point in x]
    s = median(distances)
    w = [1 if d <= 2 * s else 2 * s / d for d in distances]
    return s, w[x.index(max(x))], fmean(x, w)


def line_scores(x, y, a, b):
    r = [height - a - b * place for place, height in zip(x, y, strict=True)]
    fours = list(combinations([each**2 for each in r], 4))
    return sum(map(abs, r)), min(map(max, fours)), min(map(sum, fours))


def best_swap(x, stays, leaves):
    J = [sum(min(abs(point - x[stays]), abs(point - other)) for point in x) for other in x]
    assert J.count(min(J)) == 1
    return J[leaves], "ABCDEF"[J.index(min(J))], min(J)


def trimmed_round(x, start):
    ranked = sorted((*min(((p - mu) ** 2, c) for c, mu in enumerate(start)), p) for p in x)
    assert ranked[4][0] < ranked[5][0]
    means = [fmean(p for _, own, p in ranked[:5] if own == c) for c in range(2)]
    return sum(d2 for d2, _, _ in ranked[:5]), *means


def flag_a_point(x, center, S):
    d2 = mahalanobis(x, center, np.linalg.inv(S)) ** 2
    return np.linalg.det(S), d2, "yes" if d2 > 7.38 else "no"


def shortest_half(values):
    four = min(combinations(values, 4), key=lambda four: max(four) - min(four))
    return max(four) - min(four), (max(four) + min(four)) / 2


ANSWERS = {
    "weiszfeld": weiszfeld_move,
    "huber": huber_move,
    "robust-lines": line_scores,
    "pam": best_swap,
    "trimmed-kmeans": trimmed_round,
    "mahalanobis": flag_a_point,
    "mve": shortest_half,
}
