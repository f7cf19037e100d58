"""Parts of the earthquake map, and a flat map in kilometres for a small one."""

from dataclasses import replace

import numpy as np

from reference_impl.datasets.case_studies import EARTH_RADIUS
from reference_impl.datasets.dataset import Dataset
from reference_impl.inputs import Array
from reference_impl.inputs.names import named, names_of

REGIONS = {  # the range of longitudes, and of latitudes
    "World": ((-180, 180), (-70, 88)),
    "California and Nevada": ((-125, -114), (32, 42)),
    "Alaska": ((-160, -138), (54.5, 67)),
    "Southern California": ((-117.6, -115.9), (33.1, 34.3)),
    "Aguanga": ((-116.98, -116.58), (33.4, 33.79)),
}


def in_region(quakes: Dataset, region: str) -> Array:
    """A mask of the events in one of the `REGIONS`, to pass to `quakes.take`."""
    if region not in REGIONS:
        raise ValueError(f"there is no region {region!r}: choose from {', '.join(REGIONS)}")
    longitudes, latitudes = REGIONS[region]
    table = quakes.table
    return np.array(table["longitude"].between(*longitudes) & table["latitude"].between(*latitudes))


def flat_map(quakes: Dataset, region: str) -> Dataset:
    """A small region's events, in km east and north of its middle. Wide regions are distorted."""
    part = quakes.take(in_region(quakes, region))
    middle = np.mean(REGIONS[region], axis=1)
    degrees = part.table[["longitude", "latitude"]].to_numpy() - middle
    X = EARTH_RADIUS * np.radians(degrees) * [np.cos(np.radians(middle[1])), 1]
    return replace(
        part,
        title=f"{quakes.title}: {region}",
        X=named(X, ["East (km)", "North (km)"], about=names_of(part).about),
        columns=["east", "north"],
        notes=("X holds places on a flat map, in km from the middle of the region.",),
    )
