from itertools import pairwise

import numpy as np
from scipy.cluster.hierarchy import is_valid_linkage
from scipy.spatial.distance import cdist

from reference_impl import agglomerative, birch, divisive
from tests.table import Row


def sum_of_squares(A):
    return ((A - A.mean(axis=0)) ** 2).sum()


def ward(A, B):
    rise = sum_of_squares(np.vstack([A, B])) - sum_of_squares(A) - sum_of_squares(B)
    return np.sqrt(2 * max(rise, 0))


# Each linkage as it is defined on the points, not as the algorithm updates it.
DEFINITIONS = {
    "single": lambda A, B: cdist(A, B).min(),
    "complete": lambda A, B: cdist(A, B).max(),
    "average": lambda A, B: cdist(A, B).mean(),
    "ward": ward,
    "centroid": lambda A, B: np.linalg.norm(A.mean(axis=0) - B.mean(axis=0)),
}


def halves_of_each_merge(run):
    assert is_valid_linkage(run.merges)
    members = [[i] for i in range(len(run.X))]
    for left, right, height, size in run.merges:
        A, B = members[int(left)], members[int(right)]
        members.append(A + B)
        assert left < right
        assert size == len(A + B)
        yield run.X[A], run.X[B], height
    assert set(run.labels) == set(range(run.arguments["k"]))


def merging(run):
    linkage = run.arguments["linkage"]
    for t, (A, B, height) in enumerate(halves_of_each_merge(run), start=1):
        assert np.isclose(height, DEFINITIONS[linkage](A, B), atol=1e-7)
        assert run[t].height == height
        assert np.array_equal(run[t].merges, run.merges[:t])
    assert linkage == "centroid" or (np.diff(run.merges[:, 2]) >= 0).all()


def splitting(run):
    for A, B, height in halves_of_each_merge(run):
        assert np.isclose(height**2 / 2, sum_of_squares(np.vstack([A, B])))
    for before, step in pairwise(run[:-1]):
        sums = [sum_of_squares(run.X[before.labels == c]) for c in range(step.number)]
        (parent,) = set(before.labels[step.labels != before.labels])
        assert np.allclose([sums[parent], step.height**2 / 2], max(sums))


NO_CENTRES = {"distinct": "a tree has a leaf for every row, so any k up to n can be cut"}


def summaries_account_for_the_rows_read(run):
    for step in run:
        read = run.X[: step.seen]
        mean = step.sizes @ step.means / step.seen
        squares = step.sizes @ (step.radii**2 + ((step.means - mean) ** 2).sum(axis=1))
        assert step.sizes.sum() == step.seen
        assert np.allclose(mean, read.mean(axis=0))
        assert np.isclose(squares, step.seen * read.var(axis=0).sum())
        assert step.radii.max() <= step.threshold
    assert len(run.sizes) <= run.arguments["max_summaries"]


ROWS = [
    Row(
        birch,
        settings=lambda X, unit: {"k": 3, "threshold": 0.3 * unit, "max_summaries": 12},
        invariants=summaries_account_for_the_rows_read,
        fields=("labels", "centers"),
        out_of_range=({"threshold": -1}, {"max_summaries": 2}, {"max_summaries": 2001}),
    ),
    *(
        Row(
            agglomerative,
            settings=lambda X, unit, linkage=linkage: {"k": min(3, len(X)), "linkage": linkage},
            invariants=merging,
            fields=("labels", "merges"),
            out_of_range=({"linkage": "median"}, {"metric": "taxi"}),
            exempt=NO_CENTRES,
            variant=linkage,
        )
        for linkage in DEFINITIONS
    ),
    Row(
        divisive,
        settings=lambda X, unit: {"k": min(3, len(X))},
        invariants=splitting,
        fields=("labels", "merges"),
        out_of_range=({"tries": 0},),
        exempt=NO_CENTRES,
    ),
]
