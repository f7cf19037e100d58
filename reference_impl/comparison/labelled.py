"""The course's real tables that come with labels, each prepared by one stated rule."""

from dataclasses import replace

import numpy as np

from reference_impl import datasets
from reference_impl.datasets.dataset import Dataset
from reference_impl.inputs.names import named

ROWS, COMPONENTS = 400, 10  # all that is used of a wide table


def labelled_tables() -> dict[str, Dataset]:
    """Measurements are standardised, spending after a logarithm. Wide tables are cut down."""
    tables = {name: datasets.load(name, standardize=True) for name in ("penguins", "wine", "crabs")}
    clients = datasets.load("wholesale")
    tables["wholesale"] = replace(clients, X=datasets.standardize(np.log(np.asarray(clients.X))))
    tables["digits"] = _cut_down(datasets.load("digits"))
    tables["blood cells"] = _cut_down(datasets.load("pbmc"))
    return tables


def _cut_down(data: Dataset) -> Dataset:
    """The first rows, along the directions in which they are most spread out."""
    X = np.asarray(data.X)[:ROWS]
    centered = X - X.mean(axis=0)
    directions = np.linalg.svd(centered, full_matrices=False).Vh[:COMPONENTS]
    columns = [f"Component {j + 1}" for j in range(COMPONENTS)]
    return Dataset(
        title=f"{data.title}: {ROWS} rows, on {COMPONENTS} principal components",
        X=named(centered @ directions.T, columns),
        columns=columns,
        table=data.table[:ROWS],
        labels=np.asarray(data.labels)[:ROWS],
    )
