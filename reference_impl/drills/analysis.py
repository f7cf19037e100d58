"""Drills on matching resampled clusters, and on distances between rows with categories."""

import numpy as np

from reference_impl.algorithms.analysis.resampling import jaccard_table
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


@topic("jaccard", lesson="16")
def best_matches(rng: np.random.Generator) -> Problem | None:
    """Finding each cluster again in a resample."""
    labels, again = np.sort(rng.integers(2, size=8)), rng.integers(2, size=8)
    indices = jaccard_table(labels, again, 2)
    if not (3 <= labels.sum() <= 5 and 2 <= again.sum() <= 6):
        return None
    if has_tie(indices) or indices.max() == 1:
        return None

    def members(mask: np.ndarray) -> str:
        return "{" + ", ".join(NAMES[mask]) + "}"

    def worked(c: int) -> str:
        old = labels == c
        tries = (
            f"With {members(new)}, the points in both number {np.sum(old & new)} and those in "
            f"either {np.sum(old | new)}, which gives {written(index)}."
            for new, index in zip((again == 0, again == 1), indices[c], strict=True)
        )
        best = written(indices[c].max())
        return f"Old cluster {c} is {members(old)}. {' '.join(tries)} The higher is **{best}**."

    return Problem(
        question=paragraphs(
            "A resample drew these eight rows, and was clustered afresh. For each old cluster, "
            "find the Jaccard index with its best match, to two decimal places.",
            table(["row", *NAMES], ["old cluster", *labels], ["new cluster", *again]),
        ),
        answer={f"Old cluster {c}": round(indices[c].max(), 2) for c in range(2)},
        solution=paragraphs(worked(0), worked(1)),
        given={"labels": labels, "again": again},
    )


@topic("gower", lesson="16")
def mixed_columns(rng: np.random.Generator) -> Problem | None:
    """Gower's distance."""
    ages, journeys = rng.integers(10, 31, 3) * 2, rng.integers(0, 11, 3) * 5
    jobs = rng.choice(["nurse", "cook", "driver"], 3)
    gaps = np.column_stack([abs(ages[1:] - ages[0]), abs(journeys[1:] - journeys[0])])
    scores = np.column_stack([gaps / [40, 50], jobs[1:] != jobs[0]])
    distances = scores.mean(axis=1)
    if not gaps.all() or scores[:, 2].sum() != 1 or not is_round(distances):
        return None
    return Problem(
        question=paragraphs(
            "In a survey, ages run from 20 to 60, and journeys to work from 0 to 50 km. Find the "
            "Gower distances from P.",
            table(["person", *"PQR"], ["age", *ages], ["journey (km)", *journeys], ["job", *jobs]),
        ),
        answer={"P to Q": distances[0], "P to R": distances[1]},
        solution=paragraphs(
            "The ranges are 40 years and 50 km. A job scores 0 if it is the same, and 1 if not.",
            *(
                f"From P to {name}, the age scores {gap[0]}/40, the journey {gap[1]}/50 and the "
                f"job {written(row[2])}. The mean is ({added(row)}) / 3 = **{written(distance)}**."
                for name, gap, row, distance in zip("QR", gaps, scores, distances, strict=True)
            ),
        ),
        given={"ages": ages, "journeys": journeys, "jobs": jobs},
    )
