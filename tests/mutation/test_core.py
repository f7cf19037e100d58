"""The mutants include the usual wrong answers, none can hang, and right ones are told apart."""

import numpy as np
import pytest
from scipy.spatial.distance import cdist

from reference_impl.trace import Step, traced
from tests.mutation import Endless, agrees_with, define, execute, first_difference, mutants

NEAREST = '''
def nearest(X: "Array", centers, eps):
    """Each point's nearest centre μ within eps."""
    d = np.linalg.norm(X[:, None] - centers, axis=2)  # n x k
    return np.where(d.min(axis=1) <= eps, d.argmin(axis=1), -1)
'''
RNG = np.random.default_rng(0)
INPUTS = [(RNG.integers(9, size=(9, 2)), RNG.integers(9, size=(4, 2)), 3) for _ in range(20)]


def by_rule(pick=np.argmin, metric="euclidean", within=np.less_equal):
    def nearest(X, centers, eps):
        rows = cdist(X, centers, metric)
        return [pick(row) if within(row.min(), eps) else -1 for row in rows]

    return nearest


@pytest.fixture(scope="module")
def functions():
    return [define(mutant.source, "nearest", {}) for mutant in mutants(NEAREST)]


@pytest.mark.parametrize(
    "wrong",
    [
        by_rule(metric="chebyshev"),
        by_rule(metric="cityblock"),
        by_rule(within=np.less),
        by_rule(pick=np.argmax),
        by_rule(pick=lambda row: np.flatnonzero(row <= 3)[0]),
        by_rule(pick=lambda row: np.flatnonzero(row <= 3)[-1]),
        by_rule(pick=lambda row: row.argmin() + 1),
    ],
)
def test_a_usual_wrong_answer_is_among_the_mutants(functions, wrong):
    assert first_difference(wrong, INPUTS, agrees_with(by_rule())) is not None
    assert any(first_difference(f, INPUTS, agrees_with(wrong)) is None for f in functions)


def test_mutants_keep_their_comments_and_can_be_confined_to_some_lines():
    found = mutants(NEAREST, lines=[5])
    assert {mutant.line for mutant in found} == {5}
    assert all(mutant.source.splitlines()[:4] == NEAREST.splitlines()[:4] for mutant in found)


def test_another_way_of_breaking_ties_differs_only_if_one_answer_is_demanded():
    def is_right(got, X, centers, eps):
        rows = zip(got, cdist(X, centers), strict=True)
        return all(row[c] == row.min() if row.min() <= eps else c == -1 for c, row in rows)

    last = by_rule(pick=lambda row: np.flatnonzero(row == row.min())[-1])
    assert first_difference(last, INPUTS, agrees_with(by_rule())) is not None
    assert first_difference(last, INPUTS, is_right) is None


def test_overwriting_an_argument_is_a_difference():
    inputs = [(np.array([2.0, 1]),)]
    assert first_difference(lambda x: x.sort() or x, inputs, agrees_with(np.sort)) is inputs[0]


@pytest.mark.parametrize(
    "source",
    [
        "while True:\n    continue",
        "rows = [0]\nfor row in rows:\n    rows.append(row)",
        "import itertools\n[n for n in itertools.count()]",
        "rows = [0]\nwhile rows:\n    rows.extend(rows)",
    ],
)
def test_an_endless_loop_is_stopped(source):
    with pytest.raises(Endless):
        execute(source, {})


def test_a_traced_generator_is_mutated_and_compared_step_by_step():
    source = """
@traced
def halve(x):
    while x > 1:
        x = x / 2
        yield Step("halve", x=x)
    return True
"""
    names = {"traced": traced, "Step": Step}
    is_right = agrees_with(define(source, "halve", names))
    inputs = [(8.0,), (3.0,)]
    differs = {
        (m.old, m.new): first_difference(define(m.source, "halve", names, 50), inputs, is_right)
        for m in mutants(source)
    }
    assert differs["x > 1", "x >= 1"] == differs["x = x / 2", "pass"] == (8.0,)
    assert differs["x / 2", "x // 2"] == (3.0,)
    assert differs["True", "False"] == (8.0,)
    assert differs["x", "np.abs(x)"] is None
