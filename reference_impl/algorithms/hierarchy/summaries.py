"""BIRCH's summaries: three things that stand for any number of points."""

from typing import Any, NamedTuple

import numpy as np

from reference_impl.inputs import Array


class Summary(NamedTuple):
    """How many points there are, their mean, and the sum of their squared distances from it."""

    n: int
    mean: Array
    J: float


def merged(a: Summary, b: Summary) -> Summary:
    """n = n_a + n_b;  μ = μ_a + (n_b / n)(μ_b − μ_a);  J = J_a + J_b + (n_a n_b / n) d²."""
    n, gap = a.n + b.n, b.mean - a.mean
    return Summary(n, a.mean + b.n / n * gap, a.J + b.J + a.n * b.n / n * float(gap @ gap))


def radius(summary: Summary) -> float:
    """R = √(J / n): the root mean squared distance of the points from their mean."""
    return (summary.J / summary.n) ** 0.5


class Summaries:
    """A list of summaries, with their means also in one array, to be searched quickly."""

    def __init__(self) -> None:
        self.items: list[Summary] = []
        self.means = np.empty((0, 0))

    def insert(self, new: Summary, threshold: float) -> None:
        """Merge it into the nearest summary if R stays within the threshold, or else add it."""
        if self.items:
            c = ((self.means - new.mean) ** 2).sum(axis=1).argmin()
            both = merged(self.items[c], new)
            if radius(both) <= threshold:
                self.items[c], self.means[c] = both, both.mean
                return
        self.items.append(new)
        self.means = np.vstack([self.means.reshape(-1, len(new.mean)), new.mean])

    def fields(self) -> dict[str, Any]:
        """What a step records of them."""
        sizes, radii = [each.n for each in self.items], [radius(each) for each in self.items]
        return {"sizes": np.array(sizes), "means": self.means.copy(), "radii": np.array(radii)}
