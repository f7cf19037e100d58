"""The course's real tables that come with labels, each prepared by one stated rule."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd
from scipy.optimize import linear_sum_assignment

from reference_impl import datasets
from reference_impl.algorithms.evaluation import adjusted_rand_score
from reference_impl.comparison.entrants import Method, fit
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


def score_all(methods: Mapping[str, Method], tables: Mapping[str, Dataset]) -> pd.DataFrame:
    """The adjusted Rand index to two places, with a row for each method."""
    scores = {
        title: [adjusted_rand_score(data.codes, fit(data, m).labels) for m in methods.values()]
        for title, data in tables.items()
    }
    return pd.DataFrame(scores, index=list(methods)).round(2) + 0.0  # turns -0.0 into 0.0


def mark_picks(picks: Mapping[str, Any], scores: pd.DataFrame) -> str:
    """What a choice of one method for each table earns. No method may be chosen twice."""
    if not picks or not set(picks) <= set(scores.columns):
        return f"Pick for some of these tables: {', '.join(scores.columns)}."
    if any(pick not in list(scores.index) for pick in picks.values()):
        return "Give each table one of: " + ", ".join(f'"{name}"' for name in scores.index) + "."
    if len(set(picks.values())) < len(picks):
        return "Each method may be used only once. Where is it needed most?"
    earned = {title: scores.loc[pick, title] for title, pick in picks.items()}
    offered = scores[list(picks)].to_numpy()
    best = offered[linear_sum_assignment(offered, maximize=True)].sum()
    lines = [f"{title}: {picks[title]} scores {score:.2f}" for title, score in earned.items()]
    total = f"Your total is {sum(earned.values()):.2f}. The best possible is {best:.2f}."
    return "\n".join([*lines, total])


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
