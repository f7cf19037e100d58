from fractions import Fraction


def three_prices(W, inside):
    sides = [[i for i in range(5) if inside[i] == side] for side in (True, False)]
    cut = sum(W[i][j] for i in sides[0] for j in sides[1])
    ratio = sum(Fraction(cut, len(side)) for side in sides)
    return cut, ratio, sum(Fraction(cut, sum(sum(W[i]) for i in side)) for side in sides)


def laplacian(W, f, v):
    Lf = [sum(W[i]) * f[i] - sum(W[i][j] * f[j] for j in range(4)) for i in range(4)]
    T = sum(a * b for a, b in zip(f, Lf, strict=True))
    return Lf[v], T, Fraction(T, sum(value**2 for value in f))


ANSWERS = {"cut-prices": three_prices, "laplacian": laplacian}
