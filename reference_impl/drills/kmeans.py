"""Drills on k-means, its start, and assigning by cosine."""

import numpy as np

from reference_impl.algorithms.geometry import squared_distances
from reference_impl.algorithms.kmeans import kmeans, spherical_kmeans
from reference_impl.drills.problem import (
    NAMES,
    Problem,
    added,
    has_tie,
    is_round,
    paragraphs,
    table,
    topic,
    written,
)
from reference_impl.views.words import listed

DIRECTIONS = np.array([[5, 0], [4, 3], [3, 4], [0, 5], [-3, 4], [-4, 3], [4, -3], [3, -4]])


@topic("kmeans", lesson="02")
def one_round(rng: np.random.Generator) -> Problem | None:
    """One round of k-means."""
    X = rng.integers(0, 10, (5, 2))
    first = np.sort(rng.choice(5, 2, replace=False))
    d2 = squared_distances(X, X[first])
    if len(np.unique(X, axis=0)) < 5 or has_tie(d2) or np.bincount(d2.argmin(axis=1)).min() < 2:
        return None
    _, assigned, updated = kmeans(X, 2, init=X[first], max_iter=1)[:3]
    if not is_round(updated.centers, places=1):
        return None
    members = [X[assigned.labels == c] for c in range(2)]
    groups = [listed(NAMES[:5][assigned.labels == c]) for c in range(2)]
    after = ((X - updated.centers[assigned.labels]) ** 2).sum(axis=1)
    means = [
        f"Centre {c} moves to the mean of {groups[c]}: x = ({added(points[:, 0])})"
        f" / {len(points)} and y = ({added(points[:, 1])}) / {len(points)}, "
        f"which is **{written(updated.centers[c])}**."
        for c, points in enumerate(members)
    ]
    head = ["point", *NAMES[:5]]
    return Problem(
        question=paragraphs(
            f"k-means starts on these five points, with centre 0 on {NAMES[first[0]]} and centre 1 "
            f"on {NAMES[first[1]]}. Assign the points, and then update the centres once.",
            table(head, ["(x, y)", *X]),
        ),
        answer={
            "J after the assignment": assigned.objective,
            "x of centre 0 after the update": updated.centers[0, 0],
            "J after the update": updated.objective,
        },
        solution=paragraphs(
            "**Assign.** Work out each point's squared distance to each centre.",
            table(head, *([f"d² to centre {c}", *d2[:, c]] for c in range(2))),
            f"Each point takes the smaller number in its column, so cluster 0 is {groups[0]}, and "
            f"cluster 1 is {groups[1]}. Those smaller numbers add up to "
            f"J = {added(d2.min(axis=1))} = **{written(assigned.objective)}**.",
            f"**Update.** {' '.join(means)}",
            "The points keep their clusters, and their squared distances to the new centres add up "
            f"to J = {added(after)} = **{written(updated.objective)}**.",
        ),
        given={"X": X, "centers": X[first]},
    )


@topic("kmeans++", lesson="02")
def chances(rng: np.random.Generator) -> Problem | None:
    """The chances that k-means++ gives."""
    x = np.sort(rng.choice(21, 6, replace=False))
    *picked, asked = rng.choice(6, 3, replace=False)
    picked = sorted(picked)
    both = squared_distances(x[:, None], x[picked, None])
    d2 = both.min(axis=1)
    if has_tie(both) or d2.max() > 64 or not is_round(d2[asked] / d2.sum()):
        return None
    head = ["point", *NAMES[:6]]
    return Problem(
        question=paragraphs(
            f"Six points lie on a line. k-means++ has picked {listed(NAMES[picked])} as centres, "
            f"and is about to pick a third. What is the probability that it picks {NAMES[asked]}?",
            table(head, ["position", *x]),
        ),
        answer={"The total of d²": d2.sum(), "The probability": d2[asked] / d2.sum()},
        within=0.004,
        solution=paragraphs(
            "Measure each point's distance to the nearer of the two centres, and square it.",
            table(head, ["nearer centre", *NAMES[picked][both.argmin(axis=1)]], ["d²", *d2]),
            f"The total is **{written(d2.sum())}**. Each point's chance is its share of that "
            f"total, so {NAMES[asked]}'s is {written(d2[asked])} / {written(d2.sum())} = "
            f"**{written(d2[asked] / d2.sum())}**.",
        ),
        given={"x": x, "picked": picked, "asked": asked},
    )


@topic("spherical-kmeans", lesson="21")
def by_cosine(rng: np.random.Generator) -> Problem | None:
    """Assigning by cosine, and the sum that turns a centre."""
    X = rng.permutation(DIRECTIONS)[:4] * rng.integers(1, 4, (4, 1))
    lengths = np.linalg.norm(X, axis=1)
    U = X / lengths[:, None]
    cosines = U @ U[:2].T
    if has_tie(cosines) or (cosines.argmax(axis=1) == 0).sum() != 2:
        return None
    assigned = spherical_kmeans(X, 2, init=X[:2], max_iter=1)[1]
    mine, head = assigned.labels == 0, ["row", *NAMES[:4]]
    J, total = round(assigned.objective, 9), U[mine].sum(axis=0).round(9)
    return Problem(
        question=paragraphs(
            "Spherical k-means starts with centre 0 pointing along A, and centre 1 along B. Assign "
            "the rows. Then find the sum along which centre 0 will point after the update.",
            table(head, ["(x, y)", *X]),
        ),
        answer={"J after the assignment": J, "x of the sum": total[0], "y of the sum": total[1]},
        solution=paragraphs(
            "Divide each row by its length. A cosine is then a dot product.",
            table(
                head,
                ["length", *lengths],
                ["u", *U],
                *([f"cosine with centre {c}", *cosines[:, c]] for c in range(2)),
            ),
            "Each row takes its larger cosine, and adds what that lacks of 1: "
            f"J = {added(1 - cosines.max(axis=1))} = **{written(J)}**.",
            f"Cluster 0 is {listed(NAMES[:4][mine])}, whose unit rows add up to {added(U[mine])} = "
            f"**{written(total)}**. The new centre is this sum, divided by its length.",
        ),
        given={"X": X},
    )
