import numpy as np
from scipy.special import softmax
from scipy.stats import rankdata

from reference_impl import Step, fctp, robust_fcm, traced, weigh_and_move
from reference_impl.exercises import lesson14
from tests.exercises import draw
from tests.exercises.opinions import second_opinion
from tests.mutation import alike

X, START = np.array([[1.0], [2], [6]]), np.array([[0.0], [4]])


@second_opinion("14-by-hand")
def errors_by_hand():
    trimmed = fctp(X, 2, keep=2, init=START)[2]
    weight = robust_fcm(X, 2, scale=2, init=START)[1].weights[2]
    return {"errors": trimmed.errors, "J": trimmed.objective, "weight of the last": weight}


def squared_distances(rng):
    return draw.positive(rng, draw.size(rng), draw.size(rng, 1, 4)), draw.fuzzifier(rng)


@second_opinion("14-errors", squared_distances)
def each_points_part_of_j(d2, m):
    u = softmax(-np.log(d2) / (m - 1), axis=1)
    return (u**m * d2).sum(axis=1)


def errors_and_p(rng):
    n = draw.size(rng)
    return draw.numbers(rng, n) ** 2, draw.size(rng, 1, n)


def none_trimmed_is_less(w, H, P):
    is_choice = np.shape(w) == H.shape and sorted(w) == [0] * (len(H) - P) + [1] * P
    return is_choice and np.all(H[w == 1].max() <= H[w == 0])


@second_opinion("14-mend", errors_and_p, allows=none_trimmed_is_less)
def ties_to_the_last(H, P):
    return rankdata(H[::-1], "ordinal")[::-1] <= P


def test_the_errors_and_the_trim_are_those_of_the_method():
    step = fctp(X[::-1], 2, keep=2, m=1.6, init=START)[2]
    assert np.allclose(lesson14.errors((X[::-1] - START.T) ** 2, 1.6), step.errors)
    assert np.array_equal(lesson14.trim(step.errors, 2), step.weights)


@second_opinion("14-welsch", lambda rng: (draw.positive(rng, draw.size(rng)), rng.uniform(0.3, 5)))
def slope_of_the_loss(H, s):
    return (s**2 * (1 - np.exp(-(H + 1e-20j) / s**2))).imag * 1e20


def points_start_and_rule(rng):
    k, columns = draw.size(rng, 1, 3), rng.choice([1, None])
    points = draw.points(rng, 2 * k + draw.size(rng, 2), draw.reals)

    def rule(d2):
        return softmax(-np.log1p(d2), axis=1), 1 / (2 + d2[:, :columns])

    return points[k:], points[:k], rule, draw.size(rng, 1, 4)


@second_opinion(
    "14-loop", points_start_and_rule, same=lambda got, ours: alike(got, {"centers": ours.centers})
)
@traced
def by_the_familys_loop(X, centers, rule, rounds):
    run = weigh_and_move(X, len(centers), rule, init=centers, max_iter=rounds, tol=0)
    yield Step("end", centers=run.centers)
