"""What the methods on communities ask of their arguments."""

from typing import Annotated, Any, Literal

from reference_impl.inputs import Affinities, Arguments, PointsOrAffinities
from reference_impl.inputs.arrays import is_precomputed


def has_edges(name: str, W: Any, others: Arguments) -> Any:
    if "affinity" in others and not is_precomputed(others):
        if len(W) < 2:
            raise ValueError(f"{name} has one point, which has no neighbours: give at least two")
    elif not W.sum():
        raise ValueError(
            f"{name} has no edges, and modularity is a share of their weight: give a graph with "
            "at least one edge, such as neighbor_graph(X)"
        )
    return W


Affinity = Literal["precomputed", "neighbors"]
GraphWithEdges = Annotated[Affinities, has_edges]
GraphOrPoints = Annotated[PointsOrAffinities, has_edges]
