"""Whether a function behaves differently. Nothing here relies on the checks that it is to test."""

import copy
import inspect
import warnings
from collections.abc import Mapping

import numpy as np

from reference_impl.trace import Step, Trace


def first_difference(function, inputs, is_right):
    """The first of `inputs`, each a tuple of arguments, on which a function goes wrong, or None.

    It goes wrong if it raises, changes its arguments, or fails `is_right(result, *arguments)`.
    """
    with warnings.catch_warnings(action="ignore"):
        for arguments in inputs:
            own = copy.deepcopy(arguments)
            try:
                if not (is_right(_result(function, own), *arguments) and _intact(own, arguments)):
                    return arguments
            except Exception:
                return arguments
    return None


def agrees_with(right, same=None):
    """An `is_right` for a problem with one answer, which `right` gives. `same` replaces `alike`."""
    known = {}  # by the arguments' identities, which hold for as long as they are kept here

    def is_right(got, *arguments):
        key = tuple(map(id, arguments))
        if key not in known:
            known[key] = arguments, _result(right, copy.deepcopy(arguments))
        return (same or alike)(got, known[key][1])

    return is_right


def alike(got, expected, atol=None):
    """The same but for rounding, part by part.

    A run is held against a run at every step, and against a dict by the fields that it ends with.
    """
    if isinstance(expected, Trace):
        return got.converged == expected.converged and alike(list(got), list(expected), atol)
    if isinstance(expected, Step):
        return got.phase == expected.phase and alike(got, dict(expected.fields), atol)
    if isinstance(expected, Mapping):
        if isinstance(got, Trace | Step):
            got = {name: getattr(got, name, None) for name in expected}
        return got.keys() == expected.keys() and all(alike(got[k], expected[k], atol) for k in got)
    if isinstance(expected, tuple | list):
        pairs = zip(got, expected, strict=False)
        return len(got) == len(expected) and all(alike(g, e, atol) for g, e in pairs)
    if isinstance(expected, set):
        return set(got) == expected
    if expected is None or got is None:
        return got is expected
    if isinstance(expected, str):
        return got == expected
    ours, theirs = np.asarray(expected, float), np.asarray(got, float)
    if atol is None:
        atol = 1e-9 + 1e-6 * np.abs(ours[np.isfinite(ours)]).max(initial=0)
    return ours.shape == theirs.shape and np.allclose(theirs, ours, 0, atol, equal_nan=True)


def _result(function, arguments):
    result = function(*arguments)
    return [copy.deepcopy(step) for step in result] if inspect.isgenerator(result) else result


def _intact(used, given):
    arrays = [(a, b) for a, b in zip(used, given, strict=True) if isinstance(b, np.ndarray)]
    return all(a.tobytes() == b.tobytes() for a, b in arrays)
