"""Walking downhill: batches, Adam's steps, and a stop for a walk that runs away."""

from collections.abc import Sequence

import numpy as np

from reference_impl.inputs import Array

RUNAWAY = 100


class Adam:
    """Gradient descent in which no weight moves by much more than `rate` in a step.

    A weight moves against a running mean of its slopes, divided by their running root mean square.
    Reference: Kingma and Ba (2015), Adam: a method for stochastic optimization.
    """

    def __init__(self, weights: Sequence[Array], rate: float) -> None:
        self.weights, self.rate, self.steps = weights, rate, 0
        self.means = [np.zeros_like(w) for w in weights]
        self.squares = [np.zeros_like(w) for w in weights]

    def step(self, slopes: Sequence[Array]) -> None:
        """w ← w − rate × mean slope / √(mean squared slope), for every weight, in place."""
        self.steps += 1
        # The running means start from 0, so at first they are too small by these factors.
        early_mean, early_square = 1 - 0.9**self.steps, 1 - 0.999**self.steps
        parts = zip(self.weights, slopes, self.means, self.squares, strict=True)
        for w, slope, mean, square in parts:
            mean += 0.1 * (slope - mean)
            square += 0.001 * (slope**2 - square)
            w -= self.rate / early_mean * mean / (np.sqrt(square / early_square) + 1e-8)


def deal(n: int, batches: int, rng: np.random.Generator) -> list[Array]:
    """The row numbers, shuffled and dealt into batches, none of them empty."""
    return np.array_split(rng.permutation(n), min(batches, n))


def stop_if_diverged(what: str, now: float, at_first: float, setting: str, rate: float) -> None:
    if not now <= RUNAWAY * at_first:
        raise ValueError(
            f"training diverged: {what} grew to more than {RUNAWAY} times its first value, because "
            f"steps of {setting} = {rate:g} overshoot. Try a {setting} ten times smaller"
        )
