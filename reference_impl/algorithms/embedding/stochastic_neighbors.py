"""t-SNE: t-distributed stochastic neighbour embedding, over all pairs of points."""

import numpy as np
from scipy.spatial.distance import cdist
from scipy.special import entr, rel_entr

from reference_impl.algorithms.embedding.smacof import weighted_offsets
from reference_impl.algorithms.embedding.starts import first_map
from reference_impl.algorithms.embedding.validation import (
    MOST_POINTS,
    Exaggeration,
    MapStart,
    Perplexity,
    require_two_places,
)
from reference_impl.algorithms.embedding.widths import find_widths
from reference_impl.algorithms.geometry import distances_from
from reference_impl.inputs import Array, Count, Metric, PointsOrDistances, Seed
from reference_impl.trace import Step, Steps, traced

MOMENTUM = 0.8


# The path can be chaotic, so the summary has no numbers: they would differ between machines.
@traced(max_points=MOST_POINTS, check=require_two_places, summary=())
def tsne(
    X: PointsOrDistances,
    perplexity: Perplexity = 30,
    *,
    metric: Metric = "euclidean",
    init: MapStart = "random",
    exaggeration: Exaggeration = 4,
    moves: Count = 500,
    seed: Seed = None,
) -> Steps:
    """Draw a map on which each point has the neighbours that it has in the data.

    Parameters
        X             n x d points, or their n x n distances. At most 2,000 points.
        perplexity    About how many neighbours each point attends to: from 1 to n − 1.
        metric        "euclidean", "manhattan", "cosine" or "precomputed".
        init          "random", "pca", or an n x 2 map.
        exaggeration  In the first fifth of the moves, attraction is multiplied by this.
        moves         How many moves to make. There is no test for stopping sooner.
        seed          An integer or a NumPy generator, for a random start.

    Result
        embedding   n x 2: the map. Its sizes and gaps are not those of the data.
        objective   J, the Kullback-Leibler divergence of the map's q_ij from the data's p_ij.
        affinities  n x n: the p_ij, which add up to 1.
        widths      Each point's σ_i.

    Phases: start, exaggerate, move. After the first twenty moves, a step is ten moves.
    Ours is simpler than the libraries': it adds up every pair's force exactly, and all points share
    one learning rate and one momentum.
    Rounding errors can grow from move to move, so another machine may draw another map.
    Cost: O(n²) time and memory for each move.
    Reference: van der Maaten and Hinton (2008), Visualizing data using t-SNE.
    """
    D, n = distances_from(X, metric=metric), len(X)
    sigma = widths_for(D, perplexity)
    P = pair_probabilities(neighbor_probabilities(D, sigma))
    Y, velocity = first_map(D, init, 0.01, np.random.default_rng(seed)), np.zeros((n, 2))
    yield Step("start", embedding=Y, objective=divergence(P, Y), affinities=P, widths=sigma)
    for move in range(1, moves + 1):
        phase, boost = ("exaggerate", exaggeration) if move <= moves / 5 else ("move", 1)
        rate = n / (4 * boost)  # a point's p_ij add up to about 1 / n
        velocity = MOMENTUM * velocity + rate * forces(P if boost == 1 else boost * P, Y)
        Y = Y + velocity
        if move <= 20 or move % 10 == 0 or move == moves:  # the first moves change the most
            yield Step(phase, embedding=Y, objective=divergence(P, Y), moves=move)


def neighbor_probabilities(D: Array, sigma: Array) -> Array:
    """p_j|i = exp(−D²_ij / 2σ²_i), as a share of row i's total. No point picks itself."""
    d2 = D**2
    np.fill_diagonal(d2, np.inf)
    d2 -= d2.min(axis=1, keepdims=True)  # no share changes, and no total can round to 0
    heights = np.exp(-d2 / (2 * sigma[:, None] ** 2))
    return heights / heights.sum(axis=1, keepdims=True)


def perplexities(p: Array) -> Array:
    """exp(−Σ_j p_j|i log p_j|i), for each row i. It is m for m equally likely neighbours."""
    return np.exp(entr(p).sum(axis=1))


def widths_for(D: Array, perplexity: float) -> Array:
    """The σ_i that give every point this perplexity."""
    return find_widths(D, lambda sigma: perplexities(neighbor_probabilities(D, sigma)), perplexity)


def pair_probabilities(p: Array) -> Array:
    """p_ij = (p_j|i + p_i|j) / 2n."""
    return (p + p.T) / (2 * len(p))


def closeness(Y: Array) -> Array:
    """t_ij = 1 / (1 + ‖y_i − y_j‖²), and t_ii = 0."""
    T = 1 / (1 + cdist(Y, Y, "sqeuclidean"))
    np.fill_diagonal(T, 0)
    return T


def forces(P: Array, Y: Array) -> Array:
    """F_i = 4 Σ_j (p_ij − q_ij) t_ij (y_j − y_i), where q_ij = t_ij / Σ t. It is −∂J/∂y_i."""
    T = closeness(Y)
    Q = T / T.sum()
    return -4 * weighted_offsets((P - Q) * T, Y)


def divergence(P: Array, Y: Array) -> float:
    """J = Σ_ij p_ij log(p_ij / q_ij)."""
    T = closeness(Y)
    return float(rel_entr(P, T / T.sum()).sum())
