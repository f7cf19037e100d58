from fractions import Fraction

import numpy as np
from scipy.sparse.csgraph import connected_components


def search(joined):
    order, seen = [], {0}

    def visit(i):
        order.append("ABCDEFGH"[i])
        new = [j for j in range(8) if joined[i][j] and j not in seen]
        seen.update(new)
        for j in reversed(new):
            visit(j)

    visit(0)
    return order[2], order[4], connected_components(np.array(joined))[0]


def roles(x, eps, m, asked):
    core = [p for p in x if sum(abs(p - q) <= eps for q in x) >= m]
    noise = [p for p in x if all(abs(p - q) > eps for q in core)]
    firsts = [p for p in core if not any(0 < p - q <= eps for q in core)]
    role = "core" if x[asked] in core else "noise" if x[asked] in noise else "border"
    return len(core), len(noise), len(firsts), role


def reachability(x, m, i, j):
    def is_core(p, eps):
        return sum(abs(p - q) <= eps for q in x) >= m

    a, b = ([eps for eps in range(30) if is_core(p, eps)] for p in (x[i], x[j]))
    return a[0], b[0], min(eps for eps in a if eps in b and eps >= x[j] - x[i])


def stability(levels, ends, sizes, lost):
    """By the areas of horizontal slices."""
    born, early, split = levels
    parent = (sum(sizes) + lost) * (early - born) + sum(sizes) * (split - early)
    children = sum(sizes) * (min(ends) - split) + max(zip(ends, sizes, strict=True))[1] * (
        max(ends) - min(ends)
    )
    return parent, children, "P" if parent > children else "Q and R"


def climb(x, h, y):
    path = [Fraction(y)]
    for _ in range(3):
        assert all(abs(p - path[-1]) != h for p in x)
        inside = [p for p in x if abs(p - path[-1]) < h]
        path.append(Fraction(sum(inside), len(inside)))
    return path[1:]


def plot(x, eps, i, j):
    """A bar is the least radius at which some earlier point is core and reaches this one."""

    def is_core(p, radius):
        return sum(abs(p - q) <= radius for q in x) >= 3

    def is_reached(p, radius):
        return any(0 < p - q <= radius and is_core(q, radius) for q in x)

    bars = [next(r for r in range(30) if is_reached(x[row], r)) for row in (i, j)]
    return *bars, sum(not is_core(p, eps) and not is_reached(p, eps) for p in x)


def factor(x, i):
    """As in the paper, by local reachability densities."""

    def near(p):
        _, first, second, third, _ = sorted(x, key=lambda q: abs(p - q))
        assert abs(p - second) < abs(p - third)
        return first, second

    def density(p):
        return Fraction(2, sum(max(abs(p - q), abs(q - near(q)[1])) for q in near(p)))

    return 1 / density(x[i]), sum(map(density, near(x[i]))) / 2 / density(x[i])


ANSWERS = {
    "graph-search": search,
    "dbscan": roles,
    "mutual-reachability": reachability,
    "stability": stability,
    "mean-shift": climb,
    "optics": plot,
    "outlier-factor": factor,
}
