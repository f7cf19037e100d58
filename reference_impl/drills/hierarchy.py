"""Drills on the heights at which clusters merge, and on BIRCH's summaries."""

from collections.abc import Callable

import numpy as np
from scipy.spatial.distance import pdist, squareform

from reference_impl.algorithms.hierarchy import agglomerative
from reference_impl.algorithms.hierarchy.summaries import Summary, merged, radius
from reference_impl.drills.problem import (
    NAMES,
    Problem,
    added,
    is_round,
    paragraphs,
    table,
    topic,
    written,
)
from reference_impl.inputs import Array

RULES = {"single": "the least of", "complete": "the greatest of", "average": "the mean of"}


@topic("linkage", lesson="08")
def last_heights(rng: np.random.Generator) -> Problem | None:
    """Merge heights under three linkages."""
    distances = pdist(rng.integers(0, 12, (4, 2)), "cityblock")
    if len(set(distances) - {0}) < 6:
        return None
    D = squareform(distances)
    trees = {name: agglomerative(D, 1, linkage=name, metric="precomputed").merges for name in RULES}
    a, b = trees["single"][0, :2].astype(int)
    c, d = sorted({0, 1, 2, 3} - {a, b})
    second_table = [D[c, d], D[c, [a, b]].mean(), D[d, [a, b]].mean()]  # only means can tie
    if len(set(second_table)) < 3 or not is_round(trees["average"][:, 2]):
        return None
    return Problem(
        question=paragraphs(
            "Here are the distances between four points. Build the whole tree three times: with "
            "single, complete and average linkage. At what height is the last merge of each?",
            table(["point", *NAMES[:4]], *([NAMES[i], *D[i]] for i in range(4))),
        ),
        answer={f"With {name} linkage": merges[-1, 2] for name, merges in trees.items()},
        solution=paragraphs(
            f"Every linkage first merges the nearest points, {NAMES[a]} and {NAMES[b]}, at "
            f"{written(D[a, b])}.",
            *(_worked(name, D, merges) for name, merges in trees.items()),
        ),
        given={"D": D},
    )


def _worked(linkage: str, D: Array, merges: Array) -> str:
    """The second and third merges of a tree of four points."""
    members = [[i] for i in range(4)]
    for left, right in merges[:, :2].astype(int):
        members.append(sorted(members[left] + members[right]))
    names = ["".join(NAMES[rows]) for rows in members]
    c, d = sorted(set(range(4)) - set(members[4]))
    pools: dict[str, Callable] = {"single": np.min, "complete": np.max, "average": np.mean}
    to_c, to_d = (written(pools[linkage](D[row, members[4]])) for row in (c, d))
    P, Q = merges[-1, :2].astype(int)
    across = ", ".join(map(written, D[np.ix_(members[P], members[Q])].ravel()))
    return (
        f"With {linkage} linkage, {names[4]} is {to_c} from {names[c]} and {to_d} from {names[d]}, "
        f"and those two are {written(D[c, d])} apart. The least of the three makes {names[5]}. The "
        f"last merge joins {names[P]} and {names[Q]}, at {RULES[linkage]} {across}, which is "
        f"**{written(merges[-1, 2])}**."
    )


@topic("ward", lesson="08")
def wards_height(rng: np.random.Generator) -> Problem | None:
    """The height of one merge under Ward's linkage."""
    P, Q = rng.integers(0, 5, (2, 2)), rng.integers(3, 10, (3, 2))
    mean_P, mean_Q = P.mean(axis=0), Q.mean(axis=0)
    squares = (mean_P - mean_Q) ** 2
    if len(np.unique([*P, *Q], axis=0)) < 5 or not is_round(mean_P, mean_Q, places=0):
        return None
    rise = 2 * 3 / 5 * squares.sum()
    height = round(np.sqrt(2 * rise), 2)
    return Problem(
        question=paragraphs(
            "How much would merging these two clusters add to the sum of squares J? At what height "
            "would Ward's linkage draw that merge?",
            table(
                ["cluster", "points"],
                *([name, ", ".join(map(written, points))] for name, points in (("P", P), ("Q", Q))),
            ),
        ),
        answer={"The rise ΔJ": rise, "The height": height},
        solution=paragraphs(
            f"The means are {written(mean_P)} and {written(mean_Q)}, and the squared distance "
            f"between them is {added(squares)} = {written(squares.sum())}.",
            "The sizes are 2 and 3, which give the factor 2 × 3 / (2 + 3) = 1.2. So "
            f"ΔJ = 1.2 × {written(squares.sum())} = **{written(rise)}**.",
            f"The height is √(2 ΔJ) = √{written(2 * rise)}, which is about **{written(height)}**.",
        ),
        given={"P": P, "Q": Q},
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
