import math

import numpy as np
from sklearn.preprocessing import scale

from reference_impl.exercises.catalogue import exercise
from tests.exercises import draw
from tests.exercises.opinions import second_opinion


@second_opinion("00-nearest")
def distances_by_hand():
    people = {"P": (170, 30), "Q": (173, 34), "R": (183, 30)}
    metric = {name: (height / 100, age) for name, (height, age) in people.items()}
    answer = {f"P to {name}": math.dist(people["P"], people[name]) for name in "QR"}
    answer["nearer in metres"] = min("QR", key=lambda name: math.dist(metric["P"], metric[name]))
    return answer


def table(rng):
    X = draw.points(rng, draw.size(rng))
    X[:, rng.random(X.shape[1]) < 0.2] = rng.integers(-3, 4)
    return (X,)


@second_opinion("00-standardize", table)
def standardize(X):
    return scale(X)


def test_the_solution_gives_zeros_for_a_constant_column_whose_mean_is_rounded():
    assert np.allclose(exercise("00-standardize").answer(np.full((3, 1), 0.1)), 0)
