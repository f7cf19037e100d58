import re
from functools import partial

import numpy as np
import pandas as pd
import pytest

from reference_impl import Step, datasets, traced
from reference_impl.comparison.asteroid_hunt import (
    ENTRIES,
    colour_check,
    faint_asteroids,
    hunt,
    scoreboard_after,
)
from reference_impl.comparison.weight_table import ROWS, table_of_methods


@traced
def claims(X, centers):
    yield Step("claim", centers=np.array(centers))


@pytest.mark.parametrize(
    ("centers", "scores"),
    [
        ([[0.05, 0.054], [0.07, 0.196]], ["1 of 1", "0 of 1", "0 of 1"]),
        ([[0, 0], [1, 1], [0.15, 0.02], [0.05, 0.04]], ["0 of 1", "0 of 1", "1 of 1"]),
    ],
    ids=["only within 0.015", "only the first three"],
)
def test_a_family_is_found_by_a_leading_centre_near_it(centers, scores):
    board = hunt({"mine": partial(claims, centers=centers)})
    assert board.loc["mine", ["Koronis", "Eos", "Themis"]].tolist() == scores


def test_the_scoreboard_stops_at_the_lesson_and_shows_every_setting():
    board = scoreboard_after(11)
    assert list(board.index) == list(ENTRIES[11])
    assert "trim=0.5, restarts=30" in board.loc["trimmed, told the share", "told"]


def test_the_colours_at_the_published_centres_are_the_published_ones():
    data = datasets.load("asteroids")
    d = np.linalg.norm(np.asarray(data.X)[:, None] - data.centers, axis=2)
    table = colour_check(np.where(d.min(axis=1) < 0.015, d.argmin(axis=1), -1))
    assert table["asteroids"].sum() == len(d)
    np.testing.assert_allclose(table["median colour"][:3], [0.09, 0.04, -0.11], atol=0.021)


def test_the_table_of_methods_grows_and_cuts_no_text_short():
    assert list(table_of_methods(11).index) == [*ROWS[10], *ROWS[11]]
    table = table_of_methods(15)
    assert not re.search(r"\.\.\.", repr(table) + table._repr_html_())


def test_the_faint_asteroids_are_the_rest_of_the_catalogue():
    faint, bright = faint_asteroids(), datasets.load("asteroids")
    assert len(faint) + len(bright) == len(pd.read_csv(datasets.FILES / "asteroids.csv"))
    assert faint.table["magnitude"].min() > 12.5
    assert np.array_equal(faint.X, faint.table[["e", "sin_i"]])
