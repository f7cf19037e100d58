"""The labelled tables are prepared as their rule says."""

import numpy as np
import pytest
from scipy.spatial.distance import pdist
from scipy.stats import zscore
from sklearn.decomposition import PCA

from reference_impl import datasets
from reference_impl.comparison.labelled import labelled_tables


def test_spending_is_logged_and_wide_tables_keep_their_leading_components():
    tables, digits = labelled_tables(), datasets.load("digits")
    spending = np.asarray(datasets.load("wholesale").X)
    assert np.asarray(tables["wholesale"].X) == pytest.approx(zscore(np.log(spending)))
    leading = PCA(10, svd_solver="full").fit_transform(np.asarray(digits.X)[:400])
    assert np.allclose(pdist(tables["digits"].X), pdist(leading))
    assert np.array_equal(tables["digits"].labels, digits.labels[:400])
