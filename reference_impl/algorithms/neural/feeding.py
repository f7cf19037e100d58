"""What a network is shown: the data in units that suit it, and perhaps distorted."""

from typing import NamedTuple

import numpy as np

from reference_impl.algorithms.neural.validation import Distortion, checked_distortion
from reference_impl.inputs import Array


class Scaling(NamedTuple):
    """Centre the data, and make its mean square 1. All columns share a unit, so shapes are kept."""

    mean: Array
    unit: float

    @classmethod
    def of(cls, X: Array) -> "Scaling":
        offsets = X - X[0]  # exact zeros in a constant column, which X's own mean may not give
        return cls(X[0] + offsets.mean(axis=0), float(np.sqrt(offsets.var(axis=0).mean())) or 1.0)

    def apply(self, points: Array) -> Array:
        return (points - self.mean) / self.unit

    def undo(self, points: Array) -> Array:
        return points * self.unit + self.mean


def distorted(X: Array, distort: Distortion, rng: np.random.Generator) -> Array:
    """A fresh distortion of the data, or the data itself if there is to be none."""
    return X if distort is None else checked_distortion(distort(X.copy(), rng), X)
