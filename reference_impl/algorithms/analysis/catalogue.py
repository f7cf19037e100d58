"""Any method of the course, found by its name and given its own settings."""

import difflib
import inspect
import pkgutil
import re
from collections.abc import Callable
from functools import partial
from importlib import import_module
from typing import Any

import numpy as np
from scipy.sparse import csr_array
from scipy.spatial import KDTree

from reference_impl.algorithms.analysis.clusterers import settings_for
from reference_impl.inputs import Array, Seed

NO_CLUSTERS = ("analysis", "embedding", "evaluation")  # these families judge or draw the data
NEIGHBORS = 15


def method_named(name: str, /, **settings: Any) -> Callable:
    """A method, ready for `stability` and `reference_test`: `method_named("dbscan", eps=2.3)`.

    If it takes a number of clusters, the caller chooses that, unless `k=` is among the settings.
    A method for graphs is given one that joins each row to its 15 nearest.
    """
    method = _find(name)
    name, parameters = method.__name__, inspect.signature(method).parameters
    data, *own = parameters
    if "y" in own:
        raise ValueError(f"{name} fits a line, and finds no clusters: choose one such as 'kmeans'")
    if unknown := [key for key in settings if key not in own]:
        raise ValueError(f"{name} has no setting {unknown[0]!r}: it has {', '.join(own)}")
    for key in own:
        if (
            key != "k"
            and key not in settings
            and parameters[key].default is inspect.Parameter.empty
        ):
            raise ValueError(
                f"{name} needs a value for {key}: write method_named({name!r}, {key}=...). "
                f"help(reference_impl.{name}) says what it means"
            )
    is_cut_without_k = "k" in own and not {"height", "depth"}.isdisjoint(settings)
    ready: Any = partial(method, **({"k": None} if is_cut_without_k else {}) | settings)
    title = ", ".join(f"{key}={value!r}" for key, value in settings.items())
    ready.__name__ = f"{name} ({title})" if settings else name
    if data == "W" and "affinity" not in settings:
        title = f"{ready.__name__} on the graph of each row's {NEIGHBORS} nearest"
        ready = partial(on_neighbor_graph, method=ready)
        ready.__name__ = title
    return ready


def every_method() -> dict[str, Callable]:
    """The traced methods that the families list, by name."""
    root = import_module("reference_impl.algorithms")
    found = pkgutil.iter_modules(root.__path__)
    names = [each.name for each in found if each.ispkg and each.name not in NO_CLUSTERS]
    families = [import_module(f"{root.__name__}.{name}") for name in names]
    listed = {name: getattr(family, name) for family in families for name in family.__all__}
    return {name: method for name, method in listed.items() if hasattr(method, "steps")}


def _find(name: str) -> Callable:
    if not isinstance(name, str):
        raise ValueError("name must be in quotation marks, as in method_named('gmm')")
    methods = {_letters(key): method for key, method in every_method().items()}
    if _letters(name) in methods:
        return methods[_letters(name)]
    near = difflib.get_close_matches(_letters(name), methods, n=1)
    cure = "choose one such as 'kmeans', 'gmm', 'hdbscan' or 'agglomerative'"
    cure = f"did you mean {methods[near[0]].__name__!r}?" if near else cure
    raise ValueError(f"the course has no clustering method called {name!r}: {cure}")


def _letters(name: str) -> str:
    return re.sub(r"[\W_]", "", name).lower()


def on_neighbor_graph(X: Array, *, method: Callable, seed: Seed = None) -> Any:
    """Run a method for graphs. Two rows are joined if either is among the other's nearest."""
    n, most = len(X), min(NEIGHBORS + 1, len(X))
    nearest = KDTree(X).query(X, most)[1].ravel()
    rows = np.repeat(np.arange(n), most)
    W = csr_array(((rows != nearest).astype(float), (rows, nearest)), shape=(n, n))
    return method(W.maximum(W.T), **settings_for(method, seed, "euclidean"))
