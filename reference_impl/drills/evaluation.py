"""Drills on distance and scaling, and on the scores of a clustering."""

from math import comb

import numpy as np

from reference_impl.algorithms.evaluation import adjusted_rand_score, silhouette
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

WHOLE_TRIANGLES = [(3, 4), (4, 3), (6, 8), (8, 6), (5, 12), (12, 5), (9, 12), (12, 9), (8, 15)]


@topic("distances", lesson="00")
def nearer(rng: np.random.Generator) -> Problem | None:
    """Distances, and what a change of unit does to them."""
    P = rng.integers(20, 60, 2)
    steps = rng.choice(WHOLE_TRIANGLES, 2, replace=False) * rng.choice([-1, 1], (2, 2))
    lengths, shrunk = np.hypot(*steps.T), steps / [10, 1]
    squares = (shrunk**2).sum(axis=1)
    if has_tie(lengths) or has_tie(squares, 0.5):
        return None
    if squares.argmin() == lengths.argmin() and rng.random() < 0.85:
        return None  # most draws keep their winner; the unit should change it about half the time
    winner = "QR"[squares.argmin()]

    def sum_of_squares(step: np.ndarray) -> str:
        return " + ".join(f"{written(abs(part))}²" for part in step)

    return Problem(
        question=paragraphs(
            "Three shells are measured. Find the Euclidean distances from P in these units. Then "
            "write the lengths in centimetres, and say which shell is nearer to P.",
            table(
                ["shell", *"PQR"],
                *(
                    [n, *v]
                    for n, v in zip(
                        ["length (mm)", "mass (g)"], np.vstack([P, P + steps]).T, strict=True
                    )
                ),
            ),
        ),
        answer={"P to Q": lengths[0], "P to R": lengths[1], "Nearer, in centimetres": winner},
        options={"Nearer, in centimetres": ["Q", "R"]},
        solution=paragraphs(
            "Subtract, square, add, and take the root.",
            *(
                f"P to {name} is √({sum_of_squares(step)}) = √{written(length**2)} = "
                f"**{written(length)}**."
                for name, step, length in zip("QR", steps, lengths, strict=True)
            ),
            "In centimetres each difference in length is ten times smaller. The squared distance "
            f"to Q is {sum_of_squares(shrunk[0])} = {written(squares[0])}, and to R it is "
            f"{sum_of_squares(shrunk[1])} = {written(squares[1])}. So **{winner}** is nearer"
            + (
                ", as it was before."
                if winner == "QR"[lengths.argmin()]
                else ": the unit has changed the answer."
            ),
        ),
        given={"X": np.vstack([P, P + steps])},
    )


@topic("scaling", lesson="00")
def standardizing(rng: np.random.Generator) -> Problem | None:
    """Standardising a column."""
    offsets = rng.integers(-9, 10, 5)
    offsets[-1] = -offsets[:-1].sum()
    mean, deviation, asked = rng.integers(20, 60), offsets.std(), rng.integers(5)
    is_friendly = offsets[asked] and is_round(deviation, places=0) and abs(offsets[-1]) < 10
    if not (is_friendly and is_round(z := offsets[asked] / deviation)):
        return None
    x = mean + offsets
    return Problem(
        question=f"A column holds {', '.join(map(written, x))}. Standardise it.",
        answer={
            "The mean": float(mean),
            "The standard deviation": deviation,
            f"What {x[asked]} becomes": z,
        },
        solution=paragraphs(
            f"The mean is ({added(x)}) / 5 = **{mean}**.",
            table(["value", *x], ["less the mean", *offsets], ["squared", *offsets**2]),
            f"The mean of the squares is {written((offsets**2).sum())} / 5 = "
            f"{written(deviation**2)}. Its root is the standard deviation, "
            f"**{written(deviation)}**.",
            f"So {x[asked]} becomes ({x[asked]} − {mean}) / {written(deviation)} = "
            f"**{written(z)}**.",
        ),
        given={"x": x, "asked": asked},
    )


@topic("silhouette", lesson="01")
def one_silhouette(rng: np.random.Generator) -> Problem | None:
    """The silhouette of one point."""
    x, i = np.sort(rng.choice(25, 7, replace=False)), rng.integers(2, 5)
    labels, distances = np.array([0, 0, 1, 1, 1, 2, 2]), np.abs(x - x[i])
    means = [distances[labels == c].mean() for c in (0, 2)]
    run = silhouette(x, labels)
    step = next(step for step in run if step.phase == "compare" and step.point == i)
    a, b, s = step.a, step.b, step.values[i]
    if has_tie(means) or not is_round(s):
        return None
    groups = [f"{{{', '.join(map(written, x[labels == c]))}}}" for c in range(3)]
    return Problem(
        question=f"Three clusters lie on a line: {groups[0]}, {groups[1]} and {groups[2]}. "
        f"Find the silhouette of the point at {x[i]}.",
        answer={"a": a, "b": b, "s": s},
        solution=paragraphs(
            "Its mean distance to the two other points of its own cluster is "
            f"a = ({added(distances[(labels == 1) & (distances > 0)])}) / 2 = **{written(a)}**.",
            " ".join(
                f"To {groups[c]} it is ({added(distances[labels == c])}) / 2 = {written(mean)}."
                for c, mean in zip((0, 2), means, strict=True)
            )
            + f" Only the nearer of these counts, so b = **{written(b)}**.",
            f"Then s = (b − a) / max(a, b) = ({written(b)} − {written(a)}) / {written(max(a, b))} "
            f"= **{written(s)}**.",
        ),
        given={"x": x, "labels": labels, "point": i},
    )


@topic("rand-index", lesson="01")
def pairs(rng: np.random.Generator) -> Problem | None:
    """The adjusted Rand index."""
    classes, labels = rng.integers(2, size=6), rng.integers(3, size=6)
    counts = np.zeros((2, 3), int)
    np.add.at(counts, (classes, labels), 1)
    sizes = counts.ravel(), counts.sum(axis=1), counts.sum(axis=0)
    each = [np.array([comb(size, 2) for size in part if size]) for part in sizes]
    T, P, Q = (part.sum() for part in each)
    luck, score = P * Q / 15, adjusted_rand_score(classes, labels)
    if sizes[1].min() < 2 or sizes[2].min() < 1 or not is_round(luck, places=1):
        return None
    return Problem(
        question=paragraphs(
            "Six points have these known classes, and were put in these clusters. Give the "
            "adjusted Rand index to two decimal places.",
            table(
                ["point", *NAMES[:6]], ["class", *("xy"[g] for g in classes)], ["cluster", *labels]
            ),
        ),
        answer={
            "Pairs together in both": T,
            "How many luck would give": luck,
            "ARI": round(score, 2),
        },
        solution=paragraphs(
            "Count the points in each combination.",
            table(
                ["", "cluster 0", "cluster 1", "cluster 2", "total"],
                *([f"class {'xy'[g]}", *counts[g], sizes[1][g]] for g in range(2)),
                ["total", *sizes[2], 6],
            ),
            "A group of m points holds m(m − 1)/2 pairs, so there are N = 15 in all. The filled "
            f"cells hold T = {added(each[0])} = **{T}**, the classes P = {added(each[1])} = {P}, "
            f"and the clusters Q = {added(each[2])} = {Q}.",
            f"Luck gives PQ/N = {P} × {Q} / 15 = **{written(luck)}**, and the ceiling is "
            f"(P + Q)/2 = {written((P + Q) / 2)}. So ARI = ({T} − {written(luck)}) / "
            f"({written((P + Q) / 2)} − {written(luck)}) = **{written(score)}**.",
        ),
        given={"classes": classes, "labels": labels},
    )
