import numpy as np
from scipy.cluster.hierarchy import cophenet, linkage
from scipy.spatial.distance import cdist, squareform

from reference_impl import Step, check, traced
from tests.exercises import draw
from tests.exercises.opinions import second_opinion
from tests.mutation import alike


@second_opinion("08-by-hand")
def heights_by_hand():
    methods = "single", "complete", "average"
    return {method: linkage([[0], [4], [6], [13]], method)[:, 2] for method in methods}


def two_clusters(rng):
    n = draw.size(rng)
    return np.split(draw.points(rng, n + draw.size(rng)), [n])


@second_opinion("08-ward", two_clusters)
def ward_from_sums_of_squares(P, Q):
    both, p, q = (len(X) * X.var(axis=0).sum() for X in (np.vstack([P, Q]), P, Q))
    return np.sqrt(2 * max(round(both - p - q, 12), 0))


DISTANCES = {
    "single": lambda P, Q: cdist(P, Q).min(),
    "average": lambda P, Q: cdist(P, Q).mean(),
    "centroid": lambda P, Q: np.linalg.norm(P.mean(axis=0) - Q.mean(axis=0)),
}


def points_and_distance(rng):
    return rng.normal(size=(draw.size(rng, 2), 2)), DISTANCES[rng.choice(list(DISTANCES))]


def same_tree(got, expected):
    merges = np.asarray(got.merges)  # a list of rows is as good
    return alike(np.c_[np.sort(merges[:, :2]), merges[:, 2:]], expected.merges)


@second_opinion("08-tree", points_and_distance, same=same_tree)
@traced
def scipys_tree(X, distance):
    """The linkage is recognised by what it makes of one pair of clusters."""
    probe = distance(np.array([[0.0, 0], [6, 0]]), np.array([[0.0, 8]]))
    known = {8: "single", 10: "complete", 9: "average", 8.54: "centroid", 9.87: "ward"}
    yield Step("end", merges=linkage(X, known[round(probe, 2)]))


def cuts_in_widest_gaps(heights):
    gaps = list(zip(heights[1:] - heights[:-1], heights[:-1], strict=True))
    return [1 + np.sum(heights > low) for width, low in gaps if width == max(gaps)[0]]


@second_opinion(
    "08-mend",
    lambda rng: (np.sort(draw.positive(rng, draw.size(rng, 2)) ** rng.uniform(0.1, 1)),),
    allows=lambda k, heights: np.ndim(k) == 0 and k in cuts_in_widest_gaps(heights),
)
def suggest_k(heights):
    return cuts_in_widest_gaps(heights)[-1]


def tree_and_pair(rng):
    n = draw.size(rng, 2)
    merges = linkage(draw.reals(rng, n, 3), rng.choice(["single", "average", "centroid"]))
    return merges, *rng.choice(n, 2, replace=False).tolist()


@second_opinion("08-meeting", tree_and_pair)
def cophenetic_distance(merges, i, j):
    return squareform(cophenet(merges))[i, j]


def joins_last_and_lower(third):
    first, second = linkage([[0, 0], [10, 0], third], "centroid")
    return first[1] == 1 and second[2] < first[2]


@second_opinion("08-inversion", allows=joins_last_and_lower)
def point_below():
    return [4.5, -9.5]


def test_joining_at_the_same_height_is_no_inversion():
    assert not check("08-inversion", [5, 10])
