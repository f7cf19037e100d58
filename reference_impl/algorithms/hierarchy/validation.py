"""What the hierarchical methods need of their arguments."""

from collections.abc import Iterator
from typing import Annotated, Any

import numpy as np

from reference_impl.inputs import Arguments, Array, whole
from reference_impl.inputs.arrays import points
from reference_impl.inputs.parameters import cluster_count


def require_one_cut(arguments: Arguments) -> None:
    given = [name for name in ("k", "height", "depth") if arguments[name] is not None]
    if len(given) != 1:
        problem = f"{' and '.join(given)} each ask for a cut" if given else "no cut is asked for"
        raise ValueError(
            f"{problem}: give exactly one of k (a count of clusters), height and depth"
        )


def require_sound_settings(arguments: Arguments) -> None:
    require_one_cut(arguments)
    linkage, metric = arguments["linkage"], arguments["metric"]
    if linkage in ("ward", "centroid") and metric != "euclidean":
        raise ValueError(
            f'linkage="{linkage}" cannot be used with metric="{metric}": it measures between the '
            "clusters' means, which needs coordinates and Euclidean distance. "
            'Choose linkage="average", "complete" or "single", or pass points and leave out metric'
        )


def points_or_chunks(name: str, value: Any, others: Arguments) -> Array | Iterator[Array]:
    if isinstance(value, Iterator):
        return checked_chunks(name, value)
    if isinstance(value, list | tuple) and value and getattr(value[0], "ndim", 0) == 2:
        raise ValueError(f"{name} is a list of tables: pass iter({name}) to read them as chunks")
    return points(name, value, others)


def checked_chunks(name: str, chunks: Iterator) -> Iterator[Array]:
    """Each chunk as it arrives, checked. One with no rows is passed over."""
    d = None
    for number, given in enumerate(chunks):
        if getattr(given, "shape", ())[:1] == (0,):
            continue
        chunk = points(f"chunk {number} of {name}", given, {})
        if np.ndim(given) == 1:
            raise ValueError(
                f"chunk {number} of {name} is flat, and could be one row or one column: "
                "yield tables, such as [row] or column.reshape(-1, 1)"
            )
        if chunk.shape[1] != (d := d or chunk.shape[1]):
            raise ValueError(
                f"chunk {number} of {name} has {chunk.shape[1]} columns, but the earlier ones have "
                f"{d}: give every chunk the same columns"
            )
        yield chunk
    if d is None:
        raise ValueError(f"{name} gave no rows: an iterator can be read only once, so make it anew")


def count_for_stream(name: str, value: Any, others: Arguments) -> int:
    check = cluster_count if isinstance(others["X"], np.ndarray) else whole(at_least=1)
    return check(name, value, others)


def summary_count(name: str, value: Any, others: Arguments) -> int:
    return whole(at_least=max(others["k"], 2), at_most=2_000)(name, value, others)


PointsOrChunks = Annotated[Any, points_or_chunks]
CountForStream = Annotated[int, count_for_stream]
SummaryCount = Annotated[int, summary_count]
