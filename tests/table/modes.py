import numpy as np
from scipy.spatial.distance import cdist

from reference_impl import local_outlier_factor, mean_shift, optics
from tests.table import Row, assert_never_rises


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
