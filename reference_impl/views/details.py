"""What an algorithm holds for each point at a step, as the pointer shows it."""

from typing import Any

import numpy as np
from scipy.spatial.distance import cdist

from reference_impl.inputs import Array
from reference_impl.inputs.arrays import is_precomputed
from reference_impl.trace import Trace
from reference_impl.trace.run import RecordedStep

Details = dict[str, Any]  # for each title, a number or a text for every point; NaN or None for none

MOST_LISTED = 6


def usual_details(run: Trace, step: RecordedStep) -> Details:
    """Labels, distances to centres, memberships and weights, of which a step may have any."""
    n, details = np.shape(run.X)[0], {}
    if (labels := per_point(step, "labels", n)) is not None and labels.ndim == 1:
        unlabeled = "noise" if step.number == len(run) - 1 else "none"
        details["cluster"] = cluster_names(labels, unlabeled)
    if (centers := centers_in(run, step)) is not None:
        distances = cdist(run.X, centers)
        details |= by_cluster("distance to centre", distances, distances.argmin(axis=1))
    for field, title in ("memberships", "membership"), ("weights", "weight"):
        if (values := per_point(step, field, n)) is None:
            continue
        values = values.reshape(n, -1)
        several = values.shape[1] > 1
        details |= (
            by_cluster(f"{title} in", values, values.argmax(1)) if several else {title: values}
        )
    return details


def cluster_names(labels: Array, unlabeled: str = "noise") -> Array:
    return np.where(labels >= 0, np.nan_to_num(labels).astype(int).astype(str), unlabeled)


def by_cluster(title: str, values: Array, best: Array) -> Details:
    """A line for each column of an n x k array or, if they are many, for each point's `best`."""
    many = values.shape[1] > MOST_LISTED
    return {
        f"{title} {c}": np.where((best == c) | (not many), values[:, c], np.nan)
        for c in range(values.shape[1])
    }


def per_point(step: RecordedStep, field: str, n: int) -> Array | None:
    """A field, if it holds numbers and has an entry for each point."""
    value = as_numbers(step.get(field))
    return value if value is not None and value.shape[:1] == (n,) else None


def centers_in(run: Trace, step: RecordedStep) -> Array | None:
    """A step's `centers` or `center` as a k x d array, if they are places among the points."""
    X, value = run.X, as_numbers(step.get("centers", step.get("center")))
    if not has_points(run) or is_precomputed(run.arguments) or value is None or not value.size:
        return None
    d = X.shape[1]
    return np.reshape(value, (-1, d)) if d == 1 or value.shape[-1:] == (d,) else None


def has_points(run: Trace) -> bool:
    X = run.X
    return isinstance(X, np.ndarray) and X.ndim == 2 and X.dtype.kind in "fiu"


def as_numbers(value: Any) -> Array | None:
    try:
        return None if value is None else np.asarray(value, dtype=float)
    except (TypeError, ValueError):
        return None
