"""Checks on arrays: points, distances, affinities and labels."""

from typing import Annotated, Any

import numpy as np
from scipy import sparse

from reference_impl.inputs.validation import Arguments, warn

Array = np.ndarray

# Squares, and products of a few squares, stay inside float64 for numbers between these sizes.
SMALLEST, LARGEST = 1e-60, 1e60
ROUNDING = 1e-5  # of a matrix's largest entry: what long sums in single precision may be out by


def data_of(arguments: Arguments) -> Any:
    """The data of a call, which is its first argument."""
    return next(iter(arguments.values()))


def is_precomputed(arguments: Arguments) -> bool:
    settings = (arguments.get("metric"), arguments.get("affinity"))
    return any(isinstance(setting, str) and setting == "precomputed" for setting in settings)


def numbers(name: str, value: Any) -> Array:
    """A private float64 copy of a table of finite numbers, with a 1-D input as one column."""
    if sparse.issparse(value):
        raise ValueError(f"{name} is a sparse matrix: pass {name}.toarray()")
    if np.ma.is_masked(value):
        value = value.astype(float).filled(np.nan)
    try:
        table = np.asarray(value)
    except ValueError:
        raise ValueError(_ragged(name, value)) from None
    if table.ndim not in (1, 2):
        raise ValueError(
            f"{name} must be a table with one row for each point, but it has {table.ndim} "
            f"dimensions ({type(value).__name__}): pass a 2-D array, nested lists or a DataFrame"
        )
    if table.size == 0:
        raise ValueError(f"{name} is empty (shape {table.shape}): give at least one row and column")
    table = table.reshape(len(table), -1)
    if table.dtype.kind not in "biuf":
        table = _as_floats(name, table, getattr(value, "columns", range(table.shape[1])))
    table = np.array(table, dtype=np.float64, order="C")
    if not np.isfinite(table).all():
        _refuse_rows(name, np.isnan(table), "missing values", "drop them or fill them in")
        _refuse_rows(name, np.isinf(table), "infinite values", "drop them or replace them")
    return table


def _ragged(name: str, rows: Any) -> str:
    lengths = [len(row) if hasattr(row, "__len__") else 1 for row in rows]
    odd = next((i for i, length in enumerate(lengths) if length != lengths[0]), None)
    detail = f" (row 0 has {lengths[0]} values, row {odd} has {lengths[odd]})" if odd else ""
    return f"{name} has rows of unequal length{detail}: give every row one number for each column"


def _as_floats(name: str, table: Array, columns: Any) -> Array:
    if table.dtype.kind in "cmM":
        kind = "complex numbers" if table.dtype.kind == "c" else "dates or durations"
        raise ValueError(f"{name} holds {kind}: convert them to real numbers first")
    floats = np.empty(table.shape)
    for (row, column), cell in np.ndenumerate(table):
        try:
            floats[row, column] = np.nan if _is_missing(cell) else float(cell)
        except (TypeError, ValueError):
            raise ValueError(
                f"{name} has text where numbers belong: column {list(columns)[column]!r} holds "
                f"{str(cell)!r} in row {row}. Leave that column out, or turn it into numbers"
            ) from None
    return floats


def _is_missing(cell: Any) -> bool:
    """None, NaN, or pandas' NA, which answers a comparison with itself."""
    differs = cell != cell
    return cell is None or not isinstance(differs, bool | np.bool_) or bool(differs)


def _refuse_rows(name: str, bad: Array, problem: str, cure: str) -> None:
    rows = np.flatnonzero(bad.reshape(len(bad), -1).any(axis=1))
    if len(rows) == 1:
        raise ValueError(f"{name} has {problem} in row {rows[0]}: {cure}")
    if len(rows) > 1:
        where = f"{len(rows)} rows (the first is row {rows[0]})"
        raise ValueError(f"{name} has {problem} in {where}: {cure}")


def _in_range(name: str, table: Array) -> Array:
    size = max(table.max(), -table.min())
    if size > LARGEST or 0 < size < SMALLEST:
        raise ValueError(
            f"{name} has values of size {size:.0e}, too extreme to square and multiply safely: "
            f"change its units so that they lie between {SMALLEST:.0e} and {LARGEST:.0e}"
        )
    return table


def points(name: str, value: Any, others: Arguments) -> Array:
    X = _in_range(name, numbers(name, value))
    if _looks_like_distances(X):
        cure = 'pass metric="precomputed"'
        if "metric" not in others:
            cure = 'use a method that takes metric="precomputed", for this one needs coordinates'
        if "affinity" in others:
            cure += '. If it holds affinities, pass affinity="precomputed"'
        warn(f"{name} looks like a distance matrix, but is read as points. If it is one, {cure}.")
    if isinstance(others.get("metric"), str) and others["metric"] == "cosine":
        zero = np.abs(X).max(axis=1) == 0
        _refuse_rows(name, zero, "only zeros", "cosine needs a direction, so drop such rows")
    return X


def _looks_like_distances(X: Array) -> bool:
    n, d = X.shape
    if not (n == d > 2 and X.max() > 0):
        return False
    return _zero_diagonal(X) and _symmetric(X) and without_negative_rounding(X).min() >= 0


def _symmetric(M: Any) -> bool:
    """Up to rounding, in its entries or in the squares of which they may be the roots."""
    gap, top = abs(M - M.T), abs(M).max()
    if sparse.issparse(M) or not top:
        return gap.max() <= ROUNDING * top
    return bool((gap / top * np.minimum(1, abs(M + M.T) / top) <= ROUNDING).all())


def _zero_diagonal(D: Array) -> bool:
    """A distance is often the root of a rounded square, which magnifies the error near 0."""
    return abs(D.diagonal()).max() <= np.sqrt(ROUNDING) * D.max()


def without_negative_rounding(M: Any) -> Any:
    """M with 0 for entries such as -2e-16. A -1 that marks a gap stays, however large the rest."""
    if 0 in M.shape or not -min(ROUNDING * M.max(), 0.5) <= M.min() < 0:
        return M
    return (M + abs(M)) / 2


def _pairwise(name: str, M: Any, kind: str) -> Any:
    """Refuse a matrix that cannot hold one non-negative number for each pair of points."""
    if M.shape[0] != M.shape[1]:
        raise ValueError(
            f"{name} is {M.shape[0]} x {M.shape[1]}, but a matrix of {kind} must be square: "
            "give one row and one column for each point"
        )
    M = without_negative_rounding(M)
    if M.min() < 0:
        i, j = np.unravel_index(M.argmin(), M.shape)
        raise ValueError(
            f"{name}[{i}, {j}] is {M[i, j]:g}, but {kind} cannot be negative: "
            "correct such entries, or clip them to 0"
        )
    if not _symmetric(M):
        i, j = np.unravel_index(abs(M - M.T).argmax(), M.shape)
        raise ValueError(
            f"{name} is not symmetric ([{i}, {j}] is {M[i, j]:g} but [{j}, {i}] is {M[j, i]:g}): "
            f"{kind} must be the same both ways, so use ({name} + {name}.T) / 2"
        )
    return (M + M.T) / 2


def distances(name: str, value: Any, others: Arguments) -> Array:
    D = _pairwise(name, _in_range(name, numbers(name, value)), "distances")
    if not _zero_diagonal(D):
        raise ValueError(
            f"{name} has {D.diagonal().max():g} on its diagonal, but a point is at distance 0 from "
            "itself: if these are similarities, turn them into distances first"
        )
    np.fill_diagonal(D, 0)
    return D


def affinities(name: str, value: Any, others: Arguments) -> Any:
    """A dense or sparse matrix of similarities. Its diagonal is left as it was given."""
    if not sparse.issparse(value):
        return _pairwise(name, _in_range(name, numbers(name, value)), "affinities")
    W = sparse.csr_array(value, dtype=np.float64)
    if not np.isfinite(W.data).all():
        raise ValueError(f"{name} has missing or infinite values: use 0 where there is no edge")
    return _pairwise(name, W, "affinities")


def points_or_distances(name: str, value: Any, others: Arguments) -> Array:
    return (distances if is_precomputed(others) else points)(name, value, others)


def points_or_affinities(name: str, value: Any, others: Arguments) -> Any:
    return (affinities if is_precomputed(others) else points)(name, value, others)


def centers(name: str, value: Any, others: Arguments) -> Array:
    table, d = _in_range(name, numbers(name, value)), data_of(others).shape[1]
    if table.shape[1] != d:
        raise ValueError(
            f"{name} has {table.shape[1]} columns but the points have {d}: "
            "give one row for each centre or point, with the same columns in both"
        )
    return table


def response(name: str, value: Any, others: Arguments) -> Array:
    y = _in_range(name, numbers(name, value))
    if y.shape[1] != 1:
        raise ValueError(f"{name} has {y.shape[1]} columns: give one number for each point")
    return _one_each(name, y[:, 0], others)


def _one_each(name: str, values: Array, others: Arguments) -> Array:
    first = next(iter(others))
    if first != name and len(values) != (n := others[first].shape[0]):
        raise ValueError(
            f"{name} has {len(values)} entries but {first} has {n}: give one for each point"
        )
    return values


def labels(name: str, value: Any, others: Arguments) -> Array:
    """Integers from 0, in the sorted order of the given names or numbers. Noise stays -1."""
    given = value if isinstance(value, np.ndarray) else np.asarray(value, dtype=object)
    if given.ndim != 1 or given.size == 0:
        raise ValueError(f"{name} has shape {given.shape}: give a flat list, one label a point")
    if given.dtype.kind in "Of":
        missing = np.array([_is_missing(label) for label in given])
        _refuse_rows(name, missing, "missing labels", "drop those points, or label them -1")
    noise = given == -1 if given.dtype.kind in "Oif" else np.zeros(len(given), dtype=bool)
    codes = np.full(len(given), -1)
    codes[~noise] = np.unique(np.array(given[~noise].tolist()), return_inverse=True)[1]
    return _one_each(name, codes, others)


Points = Annotated[Array, points]
PointsOrDistances = Annotated[Array, points_or_distances]  # by metric="precomputed"
PointsOrAffinities = Annotated[Array, points_or_affinities]  # by affinity="precomputed"
Affinities = Annotated[Array, affinities]
Centers = Annotated[Array, centers]  # any table with the data's columns
Response = Annotated[Array, response]
Labels = Annotated[Array, labels]
