"""The labelled tables are prepared as their rule says."""

import numpy as np
import pandas as pd
import pytest
from scipy.spatial.distance import pdist
from scipy.stats import zscore
from sklearn.decomposition import PCA

from reference_impl import datasets
from reference_impl.comparison.labelled import labelled_tables, mark_picks


def test_spending_is_logged_and_wide_tables_keep_their_leading_components():
    tables, digits = labelled_tables(), datasets.load("digits")
    spending = np.asarray(datasets.load("wholesale").X)
    assert np.asarray(tables["wholesale"].X) == pytest.approx(zscore(np.log(spending)))
    leading = PCA(10, svd_solver="full").fit_transform(np.asarray(digits.X)[:400])
    assert np.allclose(pdist(tables["digits"].X), pdist(leading))
    assert np.array_equal(tables["digits"].labels, digits.labels[:400])


@pytest.mark.parametrize(
    ("picks", "said"),
    [
        ({"x": "A", "y": "B"}, "Your total is 1.00. The best possible is 1.50."),
        ({"x": "A", "y": "A"}, "only once"),
        ({"x": "A", "y": ...}, 'one of: "A", "B"'),
        ({"z": "A"}, "these tables: x, y"),
    ],
)
def test_picks_are_marked_against_the_best_that_uses_no_method_twice(picks, said):
    scores = pd.DataFrame({"x": [0.9, 0.8], "y": [0.7, 0.1]}, index=["A", "B"])
    assert said in mark_picks(picks, scores)
