"""Pieces of the methods, for the reader to turn, slide and drag."""

import numpy as np

from reference_impl.algorithms.embedding.stochastic_neighbors import (
    divergence,
    forces,
    neighbor_probabilities,
    widths_for,
)
from reference_impl.algorithms.embedding.validation import (
    MOST_POINTS,
    PairProbabilities,
    Perplexity,
    RowNumber,
    require_two_columns,
)
from reference_impl.algorithms.geometry import distances_from
from reference_impl.inputs import Points
from reference_impl.trace import Step, Steps, traced


@traced(check=require_two_columns, summary=())
def turn_line(X: Points) -> Steps:
    """Turn a line through half a circle, and measure the variance of the points' shadows on it."""
    Z = X - X.mean(axis=0)
    for angle in range(0, 181, 5):
        v = np.array([np.cos(np.radians(angle)), np.sin(np.radians(angle))])
        scores = Z @ v
        yield Step("turn", angle=angle, direction=v, variance=float(np.mean(scores**2)))


@traced(max_points=MOST_POINTS, summary=("width",))
def pick_neighbor(X: Points, row: RowNumber = 0, perplexity: Perplexity = 30) -> Steps:
    """The chance that one row picks each other row as its neighbour."""
    D = distances_from(X)
    yield Step("measure", distances=D[row])
    sigma = widths_for(D, perplexity)
    p = neighbor_probabilities(D, sigma)
    yield Step("pick", chances=p[row], width=float(sigma[row]))


@traced(check=require_two_columns, summary=("objective",))
def price_map(Y: Points, P: PairProbabilities) -> Steps:
    """What t-SNE thinks of a map Y, and how it would move each point."""
    yield Step("price", objective=divergence(P, Y))
    yield Step("force", forces=forces(P, Y))
