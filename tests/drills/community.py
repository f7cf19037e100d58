from fractions import Fraction
from itertools import product


def two_communities(W, first):
    d = [sum(row) for row in W]
    pairs = [(i, j) for i, j in product(range(6), repeat=2) if first[i] == first[j]]
    inside = Fraction(sum(W[i][j] for i, j in pairs), sum(d))
    expected = Fraction(sum(d[i] * d[j] for i, j in pairs), sum(d) ** 2)
    return inside, expected, inside - expected


def one_move(weights, volumes, r):
    """A pull is m times what Q gains when the lone vertex joins."""
    d = sum(weights)
    without = [volumes[0] - d, *volumes[1:]]
    gains = [
        w / 100 - r * ((v + d) ** 2 - v**2 - d**2) / 200**2
        for w, v in zip(weights, without, strict=True)
    ]
    return *(100 * gain for gain in gains), "XYZ"[gains.index(max(gains))]


ANSWERS = {"modularity": two_communities, "louvain-move": one_move}
