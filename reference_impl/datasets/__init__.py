"""Data to cluster: shipped tables, generated shapes and your own files.

>>> penguins = datasets.load("penguins", standardize=True)
>>> moons = datasets.moons(seed=1)
>>> noisy = datasets.add_noise(datasets.three_groups(), 100, low=-6, high=12)
>>> mine = datasets.read_table("survey.xlsx", label="region")

Each is a `Dataset`. Pass it, or its `X`, to any method.
"""

from reference_impl.datasets.categories import gower_distances, one_hot
from reference_impl.datasets.contamination import add_clump, add_noise, add_points
from reference_impl.datasets.dataset import Dataset
from reference_impl.datasets.describing import describe_clusters, separation
from reference_impl.datasets.folder import FILES
from reference_impl.datasets.scaling import standardize
from reference_impl.datasets.shapes import (
    blobs,
    bridge,
    cigars,
    grid,
    line,
    moons,
    rings,
    subspaces,
    three_groups,
    uneven,
    uniform,
)
from reference_impl.datasets.shipped import NAMES, load
from reference_impl.datasets.tables.reading import read_table
from reference_impl.datasets.tables.writing import write_labels

__all__ = [
    "FILES",
    "NAMES",
    "Dataset",
    "add_clump",
    "add_noise",
    "add_points",
    "blobs",
    "bridge",
    "cigars",
    "describe_clusters",
    "gower_distances",
    "grid",
    "line",
    "load",
    "moons",
    "one_hot",
    "read_table",
    "rings",
    "separation",
    "standardize",
    "subspaces",
    "three_groups",
    "uneven",
    "uniform",
    "write_labels",
]
