"""Released import paths that lead elsewhere. Each stands in `sys.modules`, and loads on use."""

import sys
from importlib import import_module
from types import ModuleType
from typing import Any

MOVED = {
    "algorithms.evaluation.rivals": "algorithms.evaluation.davies_bouldin_index",
    "algorithms.fuzzy.rules": "algorithms.fuzzy.validation",
    "algorithms.graph": "algorithms.density algorithms.cuts",
    "algorithms.graph.cuts": "algorithms.cuts.cut_values",
    "algorithms.graph.dbscan": "algorithms.density.dbscan_clustering",
    "algorithms.graph.grouping": "algorithms.cuts.grouping",
    "algorithms.graph.hdbscan": "algorithms.density.hdbscan_clustering",
    "algorithms.graph.kernels": "algorithms.cuts.kernels",
    "algorithms.graph.laplacians": "algorithms.cuts.laplacians",
    "algorithms.graph.membership": "algorithms.density.membership",
    "algorithms.graph.merge_tree": "algorithms.density.spanning_tree",
    "algorithms.graph.neighborhoods": "algorithms.density.neighborhoods",
    "algorithms.graph.spectral": "algorithms.cuts.spectral_clustering",
    "algorithms.graph.stoer_wagner": "algorithms.cuts.stoer_wagner",
    "algorithms.graph.threshold_graph": "algorithms.density.components",
    "algorithms.robust.breakdown": "algorithms.robust.breakdown_point",
    "algorithms.robust.gmve": "algorithms.robust.gmve_clustering",
    "algorithms.robust.m_regression": "algorithms.robust.m_regression_estimator",
    "algorithms.robust.mde": "algorithms.robust.mde_estimator",
    "algorithms.robust.mde_clustering": "algorithms.robust.mde_clusters",
    "algorithms.robust.mve": "algorithms.robust.mve_estimator",
    "algorithms.robust.rules": "algorithms.robust.validation",
    "algorithms.subspace.rules": "algorithms.subspace.validation",
    "inputs.door": "inputs.validation",
    "player.film": "player.frames",
    "views.evaluation.rivals": "views.evaluation.davies_bouldin_index",
    "views.fuzzy.hand": "views.fuzzy.worked_example",
}
RENAMED = {"Door": "Validator", "Film": "Frames", "Rule": "Check"}


class Forwarding(ModuleType):
    def __getattr__(self, name: str) -> Any:
        if not name.startswith("__") or name == "__all__":
            places = MOVED[self.__name__.removeprefix("reference_impl.")].split()
            modules = [import_module(f"reference_impl.{place}") for place in places]
            if name == "__all__":
                return [n for module in modules for n in vars(module) if not n.startswith("_")]
            for module in modules:
                if hasattr(module, new := RENAMED.get(name, name)):
                    return getattr(module, new)
        raise AttributeError(f"module {self.__name__!r} has no attribute {name!r}")


def forward_moved_modules() -> None:
    for old in MOVED:
        sys.modules[f"reference_impl.{old}"] = Forwarding(f"reference_impl.{old}")
