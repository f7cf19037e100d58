"""The mountain method, with the data points or the nodes of a grid as candidates."""

from typing import Annotated, Literal

import numpy as np
from scipy.spatial.distance import cdist

from reference_impl.algorithms.fuzzy.validation import grid_is_small_enough, positive
from reference_impl.algorithms.geometry import TIE, in_blocks, nearest_center, spread
from reference_impl.inputs import Array, Points, number, whole
from reference_impl.trace import Step, Steps, traced

POWERS = {"points": 2, "grid": 1}  # Chiu squares the distance; Yager and Filev do not
WIDER = 1.5  # a subtracted hill is this much wider than a point's own
SURE, HOPELESS = 0.5, 0.15  # heights, as shares of the first peak's

Alpha = Annotated[float, positive, number(at_least=1e-140, at_most=1e140)]


@traced(max_points=20_000, check=grid_is_small_enough, summary=("labels", "centers"))
def mountain(
    X: Points,
    *,
    alpha: Alpha | None = None,
    candidates: Literal["points", "grid"] = "points",
    nodes: Annotated[int, whole(at_least=2)] = 30,
) -> Steps:
    """Pile a hill on every point, take the highest peak as a centre, flatten it, and repeat.

    Parameters
        X           n x d points, at most 20,000.
        alpha       How steep the hills are: exp(-α d²) on the points, exp(-α d) on a grid. The
                    default comes from the data's spread. It is a first guess, and our choice.
        candidates  "points" is Chiu's subtractive clustering, with his radius r = 2 / √α. "grid"
                    is Yager and Filev's method, over the data's bounding box.
        nodes       The grid's nodes along each column. It may have 100,000 in all.

    Result
        centers    The accepted peaks, highest first. Their number is not set in advance.
        heights    The potential that each had when it was accepted.
        labels     Each point's nearest centre.
        sites      The candidates.
        potential  What is left of the mountains at each site.
        alpha      The steepness that was used.

    Phases: raise, then peak and flatten in turn, skip for a low peak near a centre, then label.
    Cost: O(nd) for each candidate, so O(n²d) on the points, and O(d) more for each centre.
    Reference: Yager and Filev (1994), Approximate clustering via the mountain method; Chiu (1994),
        Fuzzy model identification based on cluster estimation. Chiu's factor 1.5 and the grid's
        unsquared distances are as we recall them. The grid's factor and its stop are our choice.
    """
    sites = X if candidates == "points" else grid_nodes(X, nodes)
    alpha, power = alpha or default_alpha(X, candidates), POWERS[candidates]
    potential = potential_at(sites, X, alpha, power)
    yield Step("raise", rule=hills, sites=sites, potential=potential, alpha=alpha)
    first = first_height(potential, alpha)
    centers, heights = np.empty((0, X.shape[1])), np.empty(0)
    while is_high_enough(potential.max(), first, candidates):
        top = highest(potential, sites)
        if len(centers) and is_low_and_near(potential[top] / first, sites[top], centers, alpha):
            potential[top] = 0
            yield Step("skip", rule=is_low_and_near, potential=potential, top=top)
            continue
        centers, heights = np.vstack([centers, sites[top]]), np.append(heights, potential[top])
        yield Step("peak", centers=centers, heights=heights, top=top)
        hill = hills(sites, sites[[top]], alpha / WIDER**power, power)[:, 0]
        potential = potential - potential[top] * hill
        yield Step("flatten", potential=potential)
    yield Step("label", labels=nearest_center(X, centers))


def hills(places: Array, summits: Array, alpha: float, power: int) -> Array:
    """exp(−α d²) from each place to each summit. On a grid the power is 1, and not 2."""
    return np.exp(-alpha * cdist(places, summits) ** power)


def potential_at(places: Array, X: Array, alpha: float, power: int) -> Array:
    """M(g) = Σ_i exp(−α d²(g, x_i)). A block of places at a time, or n x n would fill memory."""
    blocks = (places[block] for block in in_blocks(len(places), len(X)))
    return np.concatenate([hills(block, X, alpha, power).sum(axis=1) for block in blocks])


def highest(potential: Array, sites: Array) -> int:
    """The site of greatest potential. A tie goes by the coordinates, and not by the row."""
    tied = np.flatnonzero(potential * TIE >= potential.max()).tolist()
    return min(tied, key=lambda site: sites[site].tolist())


def first_height(potential: Array, alpha: float) -> float:
    """The highest potential before any flattening. Later peaks are judged against it."""
    if potential.max() < 1e-300:
        raise ValueError(
            f"alpha = {alpha:g} makes the hills so steep that none reaches a node of the grid: "
            "choose a smaller alpha, or more nodes"
        )
    return potential.max()


def grid_nodes(X: Array, nodes: int) -> Array:
    """A lattice over the data's bounding box, one row for each node."""
    ticks = [np.unique(np.linspace(column.min(), column.max(), nodes)) for column in X.T]
    return np.column_stack([axis.ravel() for axis in np.meshgrid(*ticks, indexing="ij")])


def is_high_enough(height: float, first: float, candidates: str) -> bool:
    """Whether a peak is worth a look. A grid has no second test, so it asks for more."""
    return height >= first * (HOPELESS if candidates == "points" else SURE)


def is_low_and_near(share: float, site: Array, centers: Array, alpha: float) -> bool:
    """share < ½ and distance / r + share < 1, with r = 2 / √α: Chiu's test for a shoulder."""
    radius = 2 / np.sqrt(alpha)
    return share < SURE and cdist([site], centers).min() / radius + share < 1


def default_alpha(X: Array, candidates: str) -> float:
    """Hills widen with the number of columns, or in many of them each point would be a peak."""
    size = spread(X) or 1
    return 18 / (X.shape[1] * size**2) if candidates == "points" else 5 / size
