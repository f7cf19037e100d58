from math import log, sqrt
from statistics import NormalDist, fmean


def one_share(x, weights, means, variances):
    bells = [NormalDist(mean, sqrt(v)) for mean, v in zip(means, variances, strict=True)]
    heights = [w * bell.pdf(x) for w, bell in zip(weights, bells, strict=True)]
    return heights[0] / sum(heights), log(sum(heights))


def one_refit(x, u):
    mean = fmean(x, u)
    return fmean(u), mean, fmean([point**2 for point in x], u) - mean**2


ANSWERS = {"e-step": one_share, "m-step": one_refit}
