"""Drills on cosines, affinity propagation and BIRCH's summaries."""

import numpy as np

from reference_impl.algorithms.exemplars import affinity_propagation
from reference_impl.algorithms.hierarchy.summaries import Summary, merged, radius
from reference_impl.algorithms.kmeans import spherical_kmeans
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


@topic("affinity-propagation", lesson="21")
def first_round(rng: np.random.Generator) -> Problem | None:
    """The first round of affinity propagation, for one candidate."""
    x, price = np.sort(rng.choice(10, 4, replace=False)), int(rng.integers(5, 21))
    c = int(rng.integers(1, 3))
    start, first, second = affinity_propagation(x, preference=-price, damping=0, max_iter=1)[:3]
    S, r, support = start.S.round(), first.R[:, c].round(), round(second.A[c, c])
    if has_tie(-S) or not support or not r[c] + support:
        return None
    name, rivals = NAMES[c], np.delete(S, c, axis=1).max(axis=1)
    return Problem(
        question=paragraphs(
            f"Four points lie on a line, and the preference is {written(-price)}. Carry out the "
            f"first round of affinity propagation for the candidate {name}, with no damping.",
            table(["point", *NAMES[:4]], ["position", *x]),
        ),
        answer={f"r({name}, {name})": r[c], f"a({name}, {name})": support},
        solution=paragraphs(
            "A similarity is minus a squared distance, and the diagonal holds the preference. The "
            f"availabilities start at 0, so r(i, {name}) is s(i, {name}) less the best other entry "
            "in row i.",
            table(
                ["i", *(f"s(i, {each})" for each in NAMES[:4]), "best other", f"r(i, {name})"],
                *([NAMES[i], *S[i], rivals[i], r[i]] for i in range(4)),
            ),
            f"So r({name}, {name}) = **{written(r[c])}**. The positive responsibilities from the "
            f"other points add up to a({name}, {name}) = **{written(support)}**. The two make "
            f"{written(r[c] + support)}, so {name} is {'' if r[c] + support > 0 else 'not '}an "
            "exemplar after this round.",
        ),
        given={"x": x, "price": price, "c": c},
    )


@topic("birch", lesson="21")
def one_row(rng: np.random.Generator) -> Problem | None:
    """Whether a row joins a summary."""
    n, J, threshold = (int(rng.choice(v)) for v in ([3, 4, 9], range(2, 21), [2, 3]))
    mean, x = rng.integers(0, 10, (2, 2))
    both, d2 = merged(Summary(n, mean, J), Summary(1, x, 0)), ((x - mean) ** 2).sum()
    R2, fates = radius(both) ** 2, ["joins the summary", "starts a new summary"]
    if not (d2 and is_round(R2)) or n * threshold**2 < J or abs(R2 - threshold**2) < 0.1:
        return None
    fate = fates[int(threshold**2 < R2)]
    return Problem(
        question=f"BIRCH has a threshold of {threshold}, and reads the row {written(x)}. The "
        f"nearest summary has n = {n}, mean {written(mean)} and J = {J}. Try merging the two.",
        answer={"J if merged": both.J, "R² if merged": R2, "The row": fate},
        options={"The row": fates},
        solution=paragraphs(
            f"The row is a summary with n = 1 and J = 0, at d² = {added((x - mean) ** 2)} = {d2}. "
            f"Merged, J = {J} + 0 + ({n} × 1 / {n + 1}) × {d2} = **{written(both.J)}**.",
            f"So R² = {written(both.J)} / {n + 1} = **{written(R2)}**. The threshold's square is "
            f"{threshold**2}, and so the row **{fate}**.",
        ),
        given={"n": n, "mean": mean, "J": J, "x": x, "threshold": threshold},
    )
