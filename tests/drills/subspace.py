def dot(p, q):
    return sum(a * b for a, b in zip(p, q, strict=True))


def one_pick(x, H):
    first = max(H, key=lambda h: dot(h, x) ** 2)
    residual = [a - dot(first, x) * b for a, b in zip(x, first, strict=True)]
    second = max(H, key=lambda h: dot(h, residual) ** 2)
    return "ABC"[H.index(first)], dot(first, x), residual[0], "ABC"[H.index(second)]


def shrinking(a, t):
    """By search, for the v that minimises t|v| + (v - a)²/2."""
    grid = [step / 20 for step in range(-20, 21)]
    v = [min(grid, key=lambda v: t * abs(v) + (v - each) ** 2 / 2) for each in a]
    return v.count(0), min(v), sum(map(abs, v))


ANSWERS = {"residual": one_pick, "shrinking": shrinking}
