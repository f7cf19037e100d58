import numpy as np
from scipy.cluster.hierarchy import is_valid_linkage, linkage
from scipy.sparse.csgraph import connected_components
from scipy.spatial.distance import cdist, squareform

from reference_impl import (
    dbscan,
    hdbscan,
    local_outlier_factor,
    mean_shift,
    merge_tree,
    optics,
    threshold_graph,
)
from tests.oracles import same_partition
from tests.table import Row, assert_never_rises


def assert_searches(run, near, extends):
    """Labels only spread along edges, and each labelled point is visited once or is waiting."""
    visited, before = [], run[0].labels
    assert (before == -1).all()
    for step in run[1:]:
        assert np.array_equal(step.labels[before != -1], before[before != -1])
        if step.phase == "visit":
            visited.append(step.point)
            new = set(np.flatnonzero(step.labels != before)) - {step.point}
            allowed = near[step.point] & (before == -1) & extends[step.point]
            assert new == set(np.flatnonzero(allowed)) - {step.point}
            assert sorted(visited + step.stack) == np.flatnonzero(step.labels != -1).tolist()
        before = step.labels


def components(run):
    near = cdist(run.X, run.X) <= run.arguments["theta"]
    assert_searches(run, near, np.ones(len(near), dtype=bool))
    assert same_partition(run.labels, connected_components(near)[1])
    reached = np.flatnonzero(run.parents != -1)
    assert near[reached, run.parents[reached]].all()
    assert len(reached) == len(near) - len(set(run.labels))


def density_components(run):
    near, core = cdist(run.X, run.X) <= run.arguments["eps"], run.core
    assert np.array_equal(core, near.sum(axis=1) >= run.arguments["min_samples"])
    assert_searches(run, near, core)
    assert same_partition(run.labels[core], connected_components(near[core][:, core])[1])
    assert np.array_equal(run.labels == -1, ~near[:, core].any(axis=1))


def single_linkage(run):
    D = cdist(run.X, run.X)
    core = np.sort(D)[:, (run.arguments["min_samples"] or run.arguments["min_cluster_size"]) - 1]
    reach = np.maximum(D, np.maximum.outer(core, core))
    assert np.allclose(run.core_distances, core)
    assert np.allclose(run.edges[:, 2], reach[*run.edges[:, :2].astype(int).T])
    assert is_valid_linkage(run.merges.copy())
    assert np.allclose(run.merges[:, 2], linkage(squareform(reach, checks=False))[:, 2])


def stable_branches(run):
    single_linkage(run)
    parents = run.branches["parent"]
    for step in run:
        for c in np.flatnonzero(step.get("selected", [])):
            while (c := parents[c]) != -1:
                assert not step.selected[c]
    assert np.array_equal(np.bincount(run.labels + 1)[1:], run.branches["size"][run.selected])
    assert (run.branches["size"] >= run.arguments["min_cluster_size"]).all()
    assert np.array_equal(run.strengths > 0, run.labels != -1)
    assert run.strengths.max() <= 1
    assert (run.memberships >= 0).all()
    assert (run.memberships.sum(axis=1) <= 1 + 1e-12).all()


def climbs(run):
    X, h = run.X, run.arguments["bandwidth"]
    t2 = np.array([cdist(step.places, X, "sqeuclidean") / h**2 for step in run])
    hills = np.exp(-t2 / 2) if run.arguments["kernel"] == "gaussian" else np.maximum(1 - t2, 0)
    for heights in hills.sum(axis=2).T:
        assert_never_rises(-heights)
    assert (np.linalg.norm(run.places - run.centers[run.labels], axis=1) <= h).all()
    assert (cdist(run.centers, run.centers) <= h).sum() == len(run.centers)
    assert set(run.labels) == set(range(len(run.centers)))


def takes_the_best_offer(run):
    D = cdist(run.X, run.X)
    kappa = np.sort(D)[:, run.arguments["min_samples"] - 1]
    offers, order = np.maximum(D, kappa[:, None]), run.ordering
    assert sorted(order) == list(range(len(D)))
    for t in range(1, len(D)):
        best = offers[order[:t]].min(axis=0)
        assert np.array_equal(run[t].reachability[order[t:]], best[order[t:]])
        assert run.reachability[order[t]] == best[order[t]] == best[order[t:]].min()


def within_the_papers_bounds(run):
    """Theorem 1 of Breunig and others bounds a score by the offers at one and two removes."""
    D, kappa = cdist(run.X, run.X), run.core_distances
    near = (kappa[:, None] >= D) & ~np.eye(len(D), dtype=bool)
    offers = np.maximum(D, kappa)
    for i, score in enumerate(run.scores):
        direct, indirect = offers[i, near[i]], offers[near[i]][near[near[i]]]
        assert direct.min() / indirect.max() - 1e-9 <= score <= direct.max() / indirect.min() + 1e-9


ROWS = [
    Row(
        threshold_graph,
        settings=lambda X, unit: {"theta": 1.2 * unit},
        invariants=components,
        fields=("labels", "parents"),
        out_of_range=({"theta": -1}, {"theta": np.inf}, {"metric": "chebyshev"}),
    ),
    Row(
        dbscan,
        settings=lambda X, unit: {"eps": 1.2 * unit, "min_samples": 5},
        invariants=density_components,
        fields=("labels", "core", "counts"),
        out_of_range=({"eps": -1}, {"eps": 0}, {"min_samples": 0}, {"min_samples": 2.5}),
    ),
    Row(
        merge_tree,
        settings=lambda X, unit: {"min_samples": 2},
        invariants=single_linkage,
        fields=("merges", "edges", "core_distances"),
        out_of_range=({"min_samples": 0}, {"min_samples": 1000}),
        answer=lambda run: run.merges / [1, 1, run.height, 1],
    ),
    Row(
        hdbscan,
        settings=lambda X, unit: {"min_cluster_size": 5},
        invariants=stable_branches,
        fields=("labels", "strengths", "memberships"),
        out_of_range=({"min_cluster_size": 1}, {"min_cluster_size": 1000}, {"min_samples": 0}),
        answer=lambda run: np.c_[run.labels, run.strengths, run.memberships],
    ),
    *(
        Row(
            mean_shift,
            settings=lambda X, unit, kernel=kernel: {"bandwidth": 2 * unit, "kernel": kernel},
            invariants=climbs,
            fields=("labels", "centers", "places"),
            out_of_range=({"bandwidth": 0}, {"bandwidth": 1e-200}, {"kernel": "box"}, {"tol": 0}),
            variant=kernel,
        )
        for kernel in ("gaussian", "flat")
    ),
    Row(
        optics,
        settings=lambda X, unit: {"min_samples": 5, "eps": 1.2 * unit},
        invariants=takes_the_best_offer,
        fields=("ordering", "reachability", "labels", "core_distances"),
        out_of_range=({"eps": 0}, {"min_samples": 0}, {"min_samples": 1000}),
        answer=lambda run: np.c_[run.labels, run.ordering],
    ),
    Row(
        local_outlier_factor,
        settings=lambda X, unit: {"n_neighbors": 8},
        invariants=within_the_papers_bounds,
        fields=("scores", "spacings", "core_distances"),
        out_of_range=({"n_neighbors": 0}, {"n_neighbors": 45}, {"n_neighbors": 2.5}),
        answer=lambda run: run.scores,
    ),
]
