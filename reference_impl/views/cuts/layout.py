"""Places on the page for the vertices of a graph that has no coordinates."""

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import dijkstra
from scipy.spatial.distance import cdist

from reference_impl.algorithms.cuts.graphs import Graph
from reference_impl.algorithms.embedding.eigen import principal_axes
from reference_impl.inputs import Array

MOST_REFINED = 200
LANDMARKS = 20


def layout(W: Graph) -> Array:
    """n x 2 places whose distances follow the shortest paths, with heavy edges the shortest."""
    n, lengths = W.shape[0], sparse.csr_array(W, copy=True)
    lengths.eliminate_zeros()
    lengths.data = np.sqrt(1 + np.log(lengths.data.max(initial=1e-300)) - np.log(lengths.data))
    if n <= MOST_REFINED:  # an edge is shorter for each neighbour that its ends share, up to five
        linked = 1.0 * (lengths.toarray() > 0)
        shared = np.minimum(linked @ linked, 5)
        lengths = sparse.csr_array(lengths.toarray() * np.sqrt(1 - shared * 3 / 16))
    sources = np.linspace(0, n - 1, n if n <= MOST_REFINED else LANDMARKS).astype(int)
    paths = dijkstra(lengths, indices=sources).T
    paths[np.isinf(paths)] = paths[np.isfinite(paths)].max() + 1
    centered = np.pad(paths - paths.mean(axis=0), ((0, 0), (0, 1)))
    # Without this, rounding would decide which way round a symmetric graph is drawn.
    centered += np.random.default_rng(0).normal(0, 0.05, centered.shape)
    xy = centered @ principal_axes(centered)[0]
    if n <= MOST_REFINED:
        xy = _least_stress(xy, paths)
        xy = xy @ principal_axes(xy)[0]
        xy = kept_apart(xy, np.ptp(xy) * min(0.075, 0.5 / np.sqrt(n)))
    return xy * np.where(xy[0] > 0, -1, 1) * [1, -1]  # vertex 0 at the top left


def kept_apart(xy: Array, least: float) -> Array:
    """Nudge crowded vertices away from each other, so that each one's number can be read."""
    for _ in range(40):
        gaps = np.maximum(cdist(xy, xy), 1e-9)
        pushes = np.maximum(least / gaps - 1, 0) / 4 * (1 - np.eye(len(xy)))
        xy = xy + pushes.sum(axis=1)[:, None] * xy - pushes @ xy
    return xy


def _least_stress(xy: Array, paths: Array) -> Array:
    """Stress majorisation, in which a short path counts for more than a long one."""
    weights = 1 / np.where(paths > 0, paths, np.inf) ** 2
    spread = np.linalg.pinv(np.diag(weights.sum(axis=1)) - weights, 1e-10)
    for _ in range(150):
        pulls = weights * paths / np.maximum(cdist(xy, xy), 1e-9)
        xy = spread @ (pulls.sum(axis=1)[:, None] * xy - pulls @ xy)
    return xy
