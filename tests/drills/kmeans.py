from fractions import Fraction
from math import atan2, cos, sin
from statistics import mean


def squared(p, q):
    return sum((a - b) ** 2 for a, b in zip(p, q, strict=True))


def one_round(X, centers):
    d2 = [[squared(x, center) for center in centers] for x in X]
    assert all(a != b for a, b in d2)
    groups = [[x for x, row in zip(X, d2, strict=True) if row[c] == min(row)] for c in range(2)]
    means = [[mean(column) for column in zip(*group, strict=True)] for group in groups]
    after = sum(squared(x, means[c]) for c in range(2) for x in groups[c])
    return sum(map(min, d2)), means[0][0], after


def chances(x, picked, asked):
    d2 = [min((point - x[c]) ** 2 for c in picked) for point in x]
    return sum(d2), Fraction(d2[asked], sum(d2))


def by_angles(X):
    angles = [atan2(y, x) for x, y in X]
    cosines = [[cos(angle - center) for center in angles[:2]] for angle in angles]
    mine = [angle for angle, (a, b) in zip(angles, cosines, strict=True) if a > b]
    return sum(1 - max(pair) for pair in cosines), sum(map(cos, mine)), sum(map(sin, mine))


ANSWERS = {"kmeans": one_round, "kmeans++": chances, "spherical-kmeans": by_angles}
