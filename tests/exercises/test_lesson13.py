import math
import statistics

import numpy as np
from scipy.special import expit

from reference_impl import Step, datasets, fuzzy_cmeans, improved_pcm, pcm, traced
from reference_impl.exercises import lesson13
from tests.exercises import draw
from tests.exercises.opinions import second_opinion
from tests.mutation import alike

GROUPS = datasets.three_groups()
D2 = ((GROUPS.X[:, None] - GROUPS.centers) ** 2).sum(axis=2)


@second_opinion("13-by-hand")
def both_by_hand():
    given = {"init": [[2], [-3]]}
    return {
        "typicalities": pcm([0, 9, 8], 2, scale=[1, 6], **given)[2].memberships[0],
        "memberships": fuzzy_cmeans([0, 9, 8], 2, **given)[1].memberships[0],
    }


def distances_and_scales(rng):
    k = draw.size(rng, 1, 4)
    return draw.numbers(rng, draw.size(rng), k) ** 2, draw.positive(rng, k), draw.fuzzifier(rng)


@second_opinion("13-typicality", distances_and_scales)
def logistic_in_the_logarithm(d2, eta, m):
    return expit(np.log(eta / np.maximum(d2, 1e-300)) / (m - 1))


def groups_and_start(rng):
    k, d = draw.size(rng, 1, 3), draw.size(rng, 1, 3)
    middles = 12 * rng.permutation(k)[:, None] + rng.normal(size=d)
    X = np.repeat(middles, 6, axis=0) + rng.normal(size=(6 * k, d))
    return X, middles + rng.normal(size=(k, d)), rng.uniform(2.5, 4, k), rng.uniform(1.4, 2.6)


def same_end(got, expected):
    ends = [(run.centers, run.memberships) for run in (got, expected)]
    return alike(*ends, atol=1e-3)


@second_opinion("13-pcm", groups_and_start, same=same_end)
@traced
def each_centre_by_itself(X, centers, scale, m):
    runs = [pcm(X, 1, scale=s, m=m, init=[mu]) for mu, s in zip(centers, scale, strict=True)]
    u = np.hstack([run.memberships for run in runs])
    yield Step("end", centers=np.vstack([run.centers for run in runs]), memberships=u)


def every_center_wins_a_point(rng):
    k = draw.size(rng, 1, 4)
    labels = draw.labels(rng, k + draw.size(rng, 0), k)
    rows = np.sort(draw.positive(rng, len(labels), k), axis=1)
    return (np.array([np.roll(row, c) for row, c in zip(rows, labels, strict=True)]),)


@second_opinion("13-mend", every_center_wins_a_point)
def medians(d2):
    columns = range(d2.shape[1])
    return [statistics.median(min(row) for row in d2 if row[c] == min(row)) for c in columns]


def test_the_typicalities_and_scales_are_those_of_the_methods():
    run = pcm(GROUPS, 3, m=1.7, init=GROUPS.centers)
    assert np.allclose(lesson13.typicalities(D2, run.scale**2, 1.7), run[2].memberships)
    step = improved_pcm(GROUPS, 3, init=GROUPS.centers, max_iter=1)[1]
    assert np.allclose(lesson13.median_scales(D2), step.scale**2)


def centers_and_scales(rng):
    k = draw.size(rng)
    centers = draw.points(rng, k)
    return centers, rng.integers(1, 7, k) * (np.abs(centers).max() / 4 or 1)


@second_opinion("13-distinct", centers_and_scales)
def strike_out_the_later(centers, scale):
    def is_inside(c, e):
        return math.dist(centers[c], centers[e]) <= scale[e]

    kept, waiting = [], list(range(len(centers)))
    while waiting:
        kept.append(c := waiting.pop(0))
        waiting = [e for e in waiting if not (is_inside(c, e) and is_inside(e, c))]
    return kept


def test_too_many_centres_are_thinned_to_one_for_each_group():
    run = pcm(GROUPS, 6, scale=0.8, init=GROUPS.X[::25])
    assert lesson13.distinct_centers(run.centers, run.scale) == [0, 2, 4]
