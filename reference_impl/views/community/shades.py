"""Colours that stay with a community, although its number changes from level to level."""

from collections import Counter
from itertools import count

import numpy as np

from reference_impl.inputs import Array
from reference_impl.trace import Trace


def lasting_shades(run: Trace) -> dict[int, Array]:
    """For each kept step, a colour's number for each vertex, or -1 if it is alone."""
    shades, later = {}, run.labels
    for number in reversed(run.kept):
        labels = run[number].labels
        later = _inherited(labels, later)
        shades[number] = np.where(np.bincount(labels)[labels] > 1, later, -1)
    return shades


def _inherited(labels: Array, later: Array) -> Array:
    """Each later colour goes to the community that has most of it. The others get unused ones."""
    given: dict[int, int] = {}
    taken: set[int] = set()
    for (c, shade), _ in Counter(zip(labels.tolist(), later.tolist(), strict=True)).most_common():
        if c not in given and shade not in taken:
            given[c] = shade
            taken.add(shade)
    unused = (shade for shade in count() if shade not in taken)
    for c, _ in Counter(labels.tolist()).most_common():
        if c not in given:
            given[c] = next(unused)
    return np.array([given[c] for c in labels.tolist()])
