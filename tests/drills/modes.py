from fractions import Fraction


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


ANSWERS = {"mean-shift": climb, "optics": plot, "outlier-factor": factor}
