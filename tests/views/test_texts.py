"""Rows that are texts, in the views that quote them."""

import numpy as np
import pytest

from reference_impl import affinity_propagation, named, spherical_kmeans
from reference_impl.player.frames import Frames
from tests.table import three_blobs
from tests.views.test_every_view import assert_every_phase_draws


@pytest.mark.parametrize("method", [lambda X: spherical_kmeans(X, 3, seed=0), affinity_propagation])
def test_rows_that_are_texts_are_quoted_as_they_are(method):
    texts = np.array([f"$x^$ <b> {row}" for row in range(45)])
    run = method(named(three_blobs(5), about={"Message": texts}))
    assert_every_phase_draws(run)
    assert "“$x^$ <b> " in Frames([run]).captions(1)[0]
