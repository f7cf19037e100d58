"""Lesson 15 folds away its larger tables as text. They hold what the entrants really score."""

from functools import partial

import numpy as np
import pytest

from reference_impl import datasets, trimmed_kmeans
from reference_impl.comparison import contest, sweep
from reference_impl.comparison.entrants import BY_LENGTH, FAMILIAR, MORE_ROBUST, OTHERS, fit
from reference_impl.comparison.labelled import labelled_tables, score_all
from tests.lessons import LESSONS, cells_of


def printed(heading):
    """The last numbers of each row, in the lesson's table whose first line begins like this."""
    text = "\n".join(cell.source for cell in cells_of(LESSONS[15]))
    _, rule, *lines = text[text.index(heading) :].split("\n\n")[0].splitlines()
    rows = [line.strip("| ").split(" | ") for line in lines]
    return {row[0]: [float(value) for value in row[-rule.count("--:") :]] for row in rows}


def passes(*rounds):
    errors = {name: np.vstack([each.errors[name] for each in rounds]) for name in rounds[0].errors}
    return {name: list((values < 0.6).sum(axis=1)) for name, values in errors.items()}


def noise(n, seed):
    return datasets.add_noise(datasets.three_groups(seed=seed), n, low=-6, high=12, seed=seed)


def clump(n, seed):
    return datasets.add_clump(datasets.three_groups(seed=seed), n, center=30, spread=1, seed=seed)


def remote(x, seed):
    return datasets.add_points(datasets.three_groups(seed=seed), (x, 0))


def test_a_method_is_told_the_true_k_or_else_three():
    assert len(fit(datasets.moons(), FAMILIAR["k-means"]).centers) == 2
    assert len(fit(datasets.uniform(30), FAMILIAR["k-means"]).centers) == 3


def test_the_further_rows_of_the_scoreboard():
    table = printed("| ARI | penguins")
    scores = score_all({name: OTHERS[name] for name in table}, labelled_tables())
    assert scores.to_numpy() == pytest.approx(np.array(list(table.values())), abs=0.011)


def test_the_further_robust_methods():
    trials = (noise, [150, 600]), (clump, [10, 30]), (remote, [1000])
    rounds = [contest(MORE_ROBUST, make, values, 3) for make, values in trials]
    assert passes(*rounds) == printed("| passes | is told")


def test_the_valleys():
    half_noise = partial(noise, 150)
    lengths = sweep(BY_LENGTH, half_noise, [0.03, 0.3, 1, 10], 3)
    assert passes(lengths) == printed("| passes | is given")
    keeping = {"trimmed": lambda X, p: trimmed_kmeans(X, 3, trim=1 - p, restarts=5, seed=0)}
    assert passes(sweep(keeping, half_noise, [0.1, 0.75, 1], 3)) == {"trimmed": [0, 3, 0]}
