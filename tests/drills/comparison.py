from math import exp, sqrt
from statistics import fmean


def worst_served(true, found):
    return [max(min(abs(a - b) for b in found) for a in true)]


def one_round(x, start, sigma):
    w = [exp(-(((point - start) / sigma) ** 2) / 2) for point in x]
    mean = fmean(x, w)
    return mean, sqrt(2 * (fmean([point**2 for point in x], w) - mean**2))


ANSWERS = {"centre-error": worst_served, "mde": one_round}
