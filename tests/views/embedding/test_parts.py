"""The arrows of lesson 17, against parts worked by hand."""

import numpy as np

from reference_impl.views.embedding import show_parts


def test_an_arrow_is_drawn_with_its_two_shadows_and_their_lengths():
    (ax,) = show_parts({"Cv": (3, 4)}, {"first": (2, 1), "second": (-1, 2)}).axes
    tips = [text.xy for text in ax.texts if text.arrow_patch]
    np.testing.assert_allclose(tips, [(3, 4), (4, 2), (-1, 2)])
    assert [text.get_text() for text in ax.texts[3:]] == ["length\n4.47", "length\n2.24"]
