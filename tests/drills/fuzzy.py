from fractions import Fraction
from statistics import median


def mean_by_squares(x, u):
    return sum(share**2 * place for share, place in zip(u, x, strict=True)) / sum(s**2 for s in u)


def one_fuzzy_round(x, centers):
    a, b = centers
    u = [Fraction((p - b) ** 2, (p - a) ** 2 + (p - b) ** 2) for p in x]
    return u[1], mean_by_squares(x, u)


def share_with_noise(distances, delta):
    every = [*distances, delta]
    u = [1 / sum(Fraction(d, other) ** 2 for other in every) for d in every]
    return u[0], u[2], "noise" if min(distances) > delta else f"cluster {every.index(min(every))}"


def one_possibilistic_round(x, center, scale):
    u = [Fraction(scale**2, scale**2 + (p - center) ** 2) for p in x]
    return u[2], mean_by_squares(x, u)


def median_and_cutoff(x, center):
    d2 = [(p - center) ** 2 for p in x]
    cut = median(d2) + 4 * 1.4826 * median(abs(value - median(d2)) for value in d2)
    return median(d2), cut, sum(value > cut for value in d2)


def flatten_a_mountain(x):
    """From the question's own table, in which each hill's height has two decimal places."""
    M = [sum(round(2 ** (-((p - q) ** 2) / 4), 2) for q in x) for p in x]
    top = M.index(max(M))
    left = [M[i] - M[top] * round(2 ** (-((p - x[top]) ** 2) / 9), 2) for i, p in enumerate(x)]
    return "ABCDE"[top], M[top], "ABCDE"[left.index(max(left))]


def shares_and_error(x, centers):
    """By the definition, H = Σ u² d², and not by the short cut that the drills use."""
    a, b = ((x - center) ** 2 for center in centers)
    u = Fraction(b, a + b)
    return u, u**2 * a + (1 - u) ** 2 * b


def trim_the_worst(x, centers):
    H = [shares_and_error(point, centers)[1] for point in x]
    assert H.count(max(H)) == 1
    return "ABCD"[H.index(max(H))], sum(H) - max(H)


def one_weight(x, centers, s):
    u, H = shares_and_error(x, centers)
    w = s**2 / (s**2 + H)
    return H, w, w * u**2


def k_weights(d2, T, B):
    return [
        1 - Fraction(z * z, 2 * t * t) if z <= t else Fraction(max(t + b - z, 0) ** 2, 2 * b * b)
        for z, t, b in zip(d2, T, B, strict=True)
    ]


ANSWERS = {
    "fuzzy": one_fuzzy_round,
    "noise-cluster": share_with_noise,
    "typicality": one_possibilistic_round,
    "cutoff": median_and_cutoff,
    "mountain": flatten_a_mountain,
    "trimmed-errors": trim_the_worst,
    "faded-errors": one_weight,
    "rcp-weights": k_weights,
}
