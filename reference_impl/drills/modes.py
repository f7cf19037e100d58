"""Drills on mean shift, OPTICS and the local outlier factor."""

import numpy as np

from reference_impl.algorithms.density import local_outlier_factor, optics
from reference_impl.algorithms.density.mode_seeking import shift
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
from reference_impl.views.words import listed


@topic("mean-shift", lesson="20")
def climb(rng: np.random.Generator) -> Problem | None:
    """Three moves of mean shift."""
    x, h = np.sort(rng.choice(20, 7, replace=False)), int(rng.integers(2, 5)) + 0.5
    path, lines = [float(rng.choice(x))], []
    for _ in range(3):
        y = path[-1]
        path.append(shift(x[:, None], np.array([[y]]), h, "flat").item())
        if not is_round(path[-1]) or np.isclose(abs(x - y), h).any():
            return None
        inside = x[abs(x - y) <= h]
        lines.append(
            f"From {written(y)}, the window runs from {written(y - h)} to {written(y + h)}. Its "
            f"points have the mean ({added(inside)}) / {len(inside)} = **{written(path[-1])}**."
        )
    if np.isclose(path[1], path[2]):
        return None
    return Problem(
        question=(
            f"Seven points lie on a line, at {listed(x, 7)}. Run mean shift with the flat kernel "
            f"and bandwidth h = {h}. Where is the climber that starts at {written(path[0])}, after "
            "each of the first three rounds?"
        ),
        answer={f"After round {t}": path[t] for t in (1, 2, 3)},
        solution=paragraphs("The window moves with the climber. The points stay still.", *lines),
        given={"x": x, "h": h, "y": path[0]},
    )


@topic("optics", lesson="20")
def plot(rng: np.random.Generator) -> Problem | None:
    """A reachability plot, and its cut."""
    x, eps = np.sort(rng.choice(30, 7, replace=False)), int(rng.integers(3, 8)) + 0.5
    i, j = int(rng.integers(2, 4)), int(rng.integers(4, 7))
    run = optics(x, 3, eps)
    r, kappa, noise = run.reachability, run.core_distances, NAMES[:7][run.labels == -1]
    if not 1 <= len(noise) <= 4:
        return None
    givers = [NAMES[np.maximum(kappa, x[row] - x)[:row].argmin()] for row in range(1, 7)]
    return Problem(
        question=paragraphs(
            "Seven points lie on a line. With min_samples = 3, OPTICS visits them from A to G. "
            f"Find the reachabilities of {NAMES[i]} and {NAMES[j]}, and the number of noise points "
            f"when the plot is cut at eps = {eps}.",
            table(["point", *NAMES[:7]], ["position", *x], ["core distance κ", *kappa]),
        ),
        answer={f"r of {NAMES[i]}": r[i], f"r of {NAMES[j]}": r[j], "Noise points": len(noise)},
        solution=paragraphs(
            "Each earlier point offers the larger of its own κ and the distance. The lowest offer "
            "is the reachability r.",
            table(["point", *NAMES[:7]], ["r", "∞", *r[1:]], ["offered by", "none", *givers]),
            f"So {NAMES[i]} has **{written(r[i])}**, and {NAMES[j]} has **{written(r[j])}**. A "
            f"point is noise if both its r and its κ are above {eps}. That holds for "
            f"{listed(noise)}, which makes **{len(noise)}**.",
        ),
        given={"x": x, "eps": eps, "i": i, "j": j},
    )


@topic("outlier-factor", lesson="20")
def factor(rng: np.random.Generator) -> Problem | None:
    """A spacing and a local outlier factor."""
    x = np.sort(rng.choice(25, 5, replace=False))
    D = abs(x[:, None] - x)
    if (np.sort(D)[:, 2] == np.sort(D)[:, 3]).any():
        return None
    run, near = local_outlier_factor(x, 2), np.sort(D.argsort()[:, 1:3])
    s, kappa = run.spacings, run.core_distances
    fit = [i for i in range(5) if is_round(s[i] / s[near[i]], run.scores[i]) and run.scores[i] != 1]
    if not fit:
        return None
    i = int(rng.choice(fit))

    def worked(row: int) -> str:
        terms = " + ".join(f"max({written(kappa[j])}, {D[row, j]})" for j in near[row])
        return f"{NAMES[row]}'s spacing is ({terms}) / 2 = **{written(s[row])}**."

    ratios = " + ".join(f"{written(s[i])}/{written(s[j])}" for j in near[i])
    return Problem(
        question=paragraphs(
            "Five points lie on a line, and n_neighbors = 2. Find the spacing and the local "
            f"outlier factor of {NAMES[i]}.",
            table(["point", *NAMES[:5]], ["position", *x]),
        ),
        answer={"Its spacing": s[i], "Its outlier factor": run.scores[i]},
        solution=paragraphs(
            "A point's κ is the distance to the farther of its two neighbours.",
            table(["point", *NAMES[:5]], ["neighbours", *map(listed, NAMES[near])], ["κ", *kappa]),
            "Each neighbour gives the larger of its own κ and the distance.",
            *map(worked, [i, *near[i]]),
            f"The outlier factor is ({ratios}) / 2 = **{written(run.scores[i])}**.",
        ),
        given={"x": x, "i": i},
    )
