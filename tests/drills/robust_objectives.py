from fractions import Fraction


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


ANSWERS = {"trimmed-errors": trim_the_worst, "faded-errors": one_weight, "rcp-weights": k_weights}
