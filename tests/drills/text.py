from math import atan2, cos, sin


def by_angles(X):
    angles = [atan2(y, x) for x, y in X]
    cosines = [[cos(angle - center) for center in angles[:2]] for angle in angles]
    mine = [angle for angle, (a, b) in zip(angles, cosines, strict=True) if a > b]
    return sum(1 - max(pair) for pair in cosines), sum(map(cos, mine)), sum(map(sin, mine))


def first_round(x, price, c):
    def cost(i, j):
        return price if i == j else (x[i] - x[j]) ** 2

    savings = [min(cost(i, j) for j in range(4) if j != c) - cost(i, c) for i in range(4)]
    return savings[c], sum(max(saving, 0) for i, saving in enumerate(savings) if i != c)


def by_raw_sums(n, mean, J, x, threshold):
    squares = J + sum(n * m**2 + v**2 for m, v in zip(mean, x, strict=True))
    J = squares - sum((n * m + v) ** 2 for m, v in zip(mean, x, strict=True)) / (n + 1)
    fits = (n + 1) * threshold**2 >= J
    return J, J / (n + 1), "joins the summary" if fits else "starts a new summary"


ANSWERS = {"spherical-kmeans": by_angles, "affinity-propagation": first_round, "birch": by_raw_sums}
