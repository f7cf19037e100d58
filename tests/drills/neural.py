from fractions import Fraction


def one_update(x, centers):
    gaps = [[abs(point - center) for center in centers] for point in x]
    assert all(row.count(min(row)) == 1 for row in gaps)
    winners = [row.index(min(row)) for row in gaps]
    copies = [  # two copies of each of a unit's own points, and one of each of a neighbour's
        [point for point, e in zip(x, winners, strict=True) for _ in range(2 - abs(c - e))]
        for c in (0, 1)
    ]
    return winners[2], *(Fraction(sum(points), len(points)) for points in copies)


def by_nudging(x, a, b, rate):
    def loss(a, b):
        return (b * max(a * x, 0) - x) ** 2

    at_a = (loss(a + 0.125, b) - loss(a - 0.125, b)) * 4  # exact, as the loss is a parabola here
    at_b = (loss(a, b + 0.125) - loss(a, b - 0.125)) * 4
    return at_b, at_a, a - rate * at_a


def membership_and_target(code, centers, sizes):
    t = [Fraction(1, 1 + (code[0] - x) ** 2 + (code[1] - y) ** 2) for x, y in centers]
    u = t[0] / sum(t)
    p = 1 / (1 + (t[1] / t[0]) ** 2 * sizes[0] / sizes[1])
    return u, p, f"centre {int(p < u)}"


ANSWERS = {"som": one_update, "backpropagation": by_nudging, "dec": membership_and_target}
