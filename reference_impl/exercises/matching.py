"""Ways in which an answer can count as the same as ours. Each takes (got, expected)."""

from collections.abc import Mapping
from typing import Any

import numpy as np


def close(got: Any, expected: Any, atol: float | None = None) -> bool:
    """The same shape and values, part by part in a tuple or a dict. Text may differ in case.

    Without `atol`, numbers agree to a millionth of the largest.
    """
    if isinstance(expected, Mapping):
        same_keys = isinstance(got, Mapping) and got.keys() == expected.keys()
        return same_keys and all(close(got[key], expected[key], atol) for key in expected)
    if isinstance(expected, str):
        return isinstance(got, str) and got.strip().casefold() == expected.casefold()
    if isinstance(expected, set | frozenset):
        return isinstance(got, set | frozenset | list | tuple | np.ndarray) and set(got) == expected
    if isinstance(expected, tuple | list):
        same_length = isinstance(got, tuple | list | np.ndarray) and len(got) == len(expected)
        return same_length and all(close(g, e, atol) for g, e in zip(got, expected, strict=True))
    ours, theirs = np.asarray(expected, dtype=float), np.asarray(got, dtype=complex)
    if atol is None:
        atol = 1e-6 * (np.abs(ours[np.isfinite(ours)]).max(initial=0) or 1e-3)
    return ours.shape == theirs.shape and np.allclose(theirs, ours, rtol=1e-9, atol=atol)


def same_partition(got: Any, expected: Any) -> bool:
    """The same groups under any numbers, with noise (-1) as noise."""
    if np.ndim(got) != 1 or len(got) != len(expected):
        return False
    pairs = set(zip(np.asarray(got).tolist(), np.asarray(expected).tolist(), strict=True))
    one_to_one = len(pairs) == len({a for a, _ in pairs}) == len({b for _, b in pairs})
    return one_to_one and all((a == -1) == (b == -1) for a, b in pairs)


def up_to_sign(got: Any, expected: Any) -> bool:
    """The same vector, or its negative."""
    return close(got, expected) or close(got, -np.asarray(expected))
