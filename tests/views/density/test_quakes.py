"""The earthquakes' regions, maps and table."""

import numpy as np
import pytest
from scipy.spatial.distance import pdist

from reference_impl import datasets
from reference_impl.datasets.regions import flat_map, in_region
from reference_impl.views.density import largest_clusters, show_quakes

QUAKES = datasets.load("earthquakes")


@pytest.mark.parametrize("region", ["Aguanga", "Southern California"])
def test_a_flat_map_keeps_distances_on_the_globe_to_one_per_cent(region):
    globe = QUAKES.X[in_region(QUAKES, region)]
    np.testing.assert_allclose(pdist(flat_map(QUAKES, region).X), pdist(globe), rtol=0.01)


def test_an_unknown_region_is_refused():
    with pytest.raises(ValueError, match="choose from World"):
        in_region(QUAKES, "Atlantis")


def test_clusters_are_named_by_their_commonest_place_and_noise_is_left_out():
    labels = np.where(QUAKES.table["place"].str.endswith("The Geysers, CA"), 3, -1)
    (row,) = largest_clusters(QUAKES, labels).itertuples()
    assert row[:3] == (3, "The Geysers, CA", (labels == 3).sum())
    assert row[3] == round(pdist(QUAKES.X[labels == 3]).max())
    ax = show_quakes(QUAKES, labels, ["California and Nevada"]).axes[0]
    assert [text.get_text() for text in ax.texts] == [f"The Geysers\n({row.events})"]
