"""Running whichever method is on trial, ours or the reader's."""

import inspect
from collections.abc import Callable
from functools import partial
from typing import Annotated, Any

import numpy as np

from reference_impl.inputs import Arguments, Array, Seed, arrays
from reference_impl.trace import Trace


def clusterer(name: str, method: Any, others: Arguments) -> Callable:
    if not callable(method):
        raise ValueError(
            f"{name} is a {type(method).__name__}: give the method itself, as in {name}=gmm, "
            "or a function of X and k that returns labels"
        )
    metric = others.get("metric", "euclidean")
    if metric != "euclidean" and "metric" not in inspect.signature(method).parameters:
        raise ValueError(
            f"metric is {metric!r}, but this {name} takes no metric: "
            f"choose one that does, such as {name}=kmedoids"
        )
    if others.get("k") is not None and not takes_k(method):
        raise ValueError(f"k is {others['k']}, but this {name} takes no k: give k=None")
    given = ["X", "k"] if takes_k(method) and others.get("k", "each") is not None else ["X"]
    try:
        inspect.signature(method).bind(*given, **settings_for(method, None, metric))
    except TypeError as error:
        raise ValueError(
            f"this {name} cannot run on {' and '.join(given)} alone ({error}): set its own "
            f"parameters with functools.partial, as in {name}=partial(dbscan, eps=0.5)"
        ) from None
    return method


Clusterer = Annotated[Callable, clusterer]


def takes_k(method: Callable) -> bool:
    """Whether a method is told how many clusters to find.

    Ours call that k: what follows X in `dbscan` is eps. Anyone else's may call it anything.
    """
    signature, function = inspect.signature(method), getattr(method, "func", method)
    ours = str(getattr(function, "__module__", "")).startswith("reference_impl.algorithms")
    try:
        signature.bind_partial("X", "k", **settings_for(method, None, "euclidean"))
    except TypeError:
        return False
    return "k" in signature.parameters or not ours


def settings_for(method: Callable, seed: Seed, metric: str) -> Arguments:
    """The seed and the metric, if the method takes them and has not been given its own."""
    takes = inspect.signature(method).parameters
    own = method.keywords if isinstance(method, partial) else {}
    offered = {"seed": seed, "metric": metric}
    return {name: offered[name] for name in offered if name in takes and name not in own}


def cluster(
    method: Callable, X: Array, k: int | None, seed: Seed, metric: str = "euclidean"
) -> Array:
    """The labels that a method gives X. With under k distinct points, it is asked for fewer."""
    settings = settings_for(method, seed, metric)
    if k is None or not takes_k(method):
        result = method(X, **settings)
    else:
        enough = len(np.unique(X[: 4 * k], axis=0)) >= k
        result = method(X, k if enough else min(k, len(np.unique(X, axis=0))), **settings)
    if isinstance(result, Trace) and not hasattr(result, "labels"):
        raise ValueError("the method gives no labels: choose one that clusters, such as gmm")
    return arrays.labels("the method's result", getattr(result, "labels", result), {"X": X})


def name_of(method: Callable) -> str:
    """What a message or a report calls a method."""
    if isinstance(method, partial) and not hasattr(method, "__name__"):
        settings = ", ".join(f"{key}={value!r}" for key, value in method.keywords.items())
        return f"{name_of(method.func)} ({settings})"
    return getattr(method, "__name__", type(method).__name__)


def count_clusters(labels: Array) -> int:
    if labels.max() < 0:
        raise ValueError("the method calls every point noise: change its settings")
    return int(labels.max()) + 1
