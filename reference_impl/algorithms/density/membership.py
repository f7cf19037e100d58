"""How firmly each point belongs to HDBSCAN's clusters."""

import numpy as np

from reference_impl.algorithms.density.neighborhoods import distance_blocks
from reference_impl.inputs import Array


def membership_strengths(labels: Array, exits: Array, deaths: Array) -> Array:
    """min(λ_i / λ_c, 1), where point i falls out at λ_i and its cluster ends at λ_c."""
    strengths, member = np.zeros(len(labels)), labels != -1
    strengths[member] = np.minimum(exits[member] / deaths[labels[member]], 1)
    return strengths


def soft_memberships(
    X: Array,
    metric: str,
    branches: Array,
    selected: Array,
    labels: Array,
    homes: Array,
    exits: Array,
) -> Array:
    """u_ic ∝ h_ic / r_ic, scaled so that a point's shares add up to its largest h_ic / λ_c, or 1.

    A point gets more of a cluster for staying with it until a high λ = h_ic, and for being at a
    short distance r_ic from one of its exemplars.
    """
    u, belonging = np.zeros((len(X), selected.sum())), np.zeros(len(X))
    exemplar, parting = exemplars(branches, homes, exits), parting_levels(branches, selected)
    for c, death in enumerate(branches["death"][selected]):
        h = np.minimum(exits, parting[homes, c])  # the λ at which each point parts from c
        r = distance_to_nearest(X, np.flatnonzero(exemplar & (labels == c)), metric)
        u[:, c] = h / np.maximum(r, 1e-12 / exits.min())  # an exemplar has r = 0
        belonging = np.maximum(belonging, np.minimum(h / death, 1))
    u /= u.sum(axis=1, keepdims=True)
    u *= belonging[:, None]
    return u


def exemplars(branches: Array, homes: Array, exits: Array) -> Array:
    """A mask of the last points to fall out of each branch that has no children."""
    return ~np.isin(homes, branches["parent"]) & (exits == branches["death"][homes])


def parting_levels(branches: Array, selected: Array) -> Array:
    """For each branch and cluster, the λ at which their lines part: infinite within the cluster."""
    parents, deaths = branches["parent"], branches["death"]
    leads_to = np.arange(len(branches))[:, None] == np.flatnonzero(selected)
    for b in range(len(branches) - 1, 0, -1):
        leads_to[parents[b]] |= leads_to[b]
    levels = np.full(leads_to.shape, deaths[0])
    for b in range(1, len(branches)):
        levels[b] = np.where(leads_to[b], np.inf if selected[b] else deaths[b], levels[parents[b]])
    return levels


def distance_to_nearest(X: Array, rows: Array, metric: str) -> Array:
    """Each point's distance to the nearest of the given rows."""
    return np.min([D.min(axis=0) for D in distance_blocks(X, rows, metric)], axis=0)
