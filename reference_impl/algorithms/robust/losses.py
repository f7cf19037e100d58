"""Losses ρ(t) of a scaled residual t, with their influence ψ = ρ′ and their weight w = ψ / t."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from reference_impl.inputs import Array

Curve = Callable[[Array, float], Array]  # a function of the residuals t and the constant c


class Loss(NamedTuple):
    """`rho(t, c)`, `weight(t, c)`, and the c that gives 95% efficiency on Gaussian data."""

    name: str
    rho: Curve
    weight: Curve
    c: float

    def influence(self, t: Array, c: float) -> Array:
        """ψ(t) = t w(t): how hard a point at t pulls on the fit."""
        return t * self.weight(t, c)


def huber_loss(t: Array, c: float) -> Array:
    """A parabola up to c, and a straight line from there."""
    inside = np.minimum(np.abs(t), c)
    return inside * (np.abs(t) - inside / 2)


def huber_weight(t: Array, c: float) -> Array:
    """w = 1 up to c, then c / |t|: no point pulls harder than one at c."""
    return c / np.maximum(np.abs(t), c)


def tukey_loss(t: Array, c: float) -> Array:
    """Tukey's biweight: it levels off, and is c² / 6 from c onwards."""
    u = np.minimum(np.abs(t) / c, 1) ** 2
    return c**2 / 6 * u * (3 - 3 * u + u**2)  # 1 - (1 - u)³, multiplied out to keep its digits


def tukey_weight(t: Array, c: float) -> Array:
    """w = (1 - t²/c²)² up to c, then exactly 0: far points are rejected."""
    return (1 - np.minimum(np.abs(t) / c, 1) ** 2) ** 2


def cauchy_loss(t: Array, c: float) -> Array:
    """It never stops rising, but only as fast as a logarithm."""
    return c**2 / 2 * np.log1p((t / c) ** 2)


def cauchy_weight(t: Array, c: float) -> Array:
    """w = 1 / (1 + t²/c²): far points fade, but none is rejected outright."""
    return 1 / (1 + (t / c) ** 2)


HUBER = Loss("Huber", huber_loss, huber_weight, 1.345)
TUKEY = Loss("Tukey", tukey_loss, tukey_weight, 4.685)
CAUCHY = Loss("Cauchy", cauchy_loss, cauchy_weight, 2.385)
LOSSES = {"huber": HUBER, "tukey": TUKEY, "cauchy": CAUCHY}
