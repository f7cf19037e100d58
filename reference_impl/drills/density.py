"""Drills on graphs, DBSCAN, HDBSCAN, mean shift, OPTICS and the local outlier factor."""

import numpy as np

from reference_impl.algorithms.density import (
    dbscan,
    k_distances,
    local_outlier_factor,
    optics,
    threshold_graph,
)
from reference_impl.algorithms.density.hdbscan_clustering import stability_of
from reference_impl.algorithms.density.mode_seeking import shift
from reference_impl.algorithms.density.spanning_tree import mutual_reachability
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

ROLES = ("core", "border", "noise")


def _named(rows: np.ndarray | list[int]) -> str:
    return ", ".join(NAMES[rows]) or "none"


@topic("graph-search", lesson="03")
def search(rng: np.random.Generator) -> Problem | None:
    """Searching a graph with a stack."""
    joined, pairs = np.zeros((8, 8), dtype=bool), np.transpose(np.triu_indices(8, 1))
    joined[*rng.choice(pairs, 7, replace=False).T] = True
    joined |= joined.T
    if joined[0].sum() < 2:
        return None
    run = threshold_graph((2 - joined) * (1 - np.eye(8)), 1, metric="precomputed")
    if (run.labels == 0).sum() != 6:
        return None
    order, rest = [step.point for step in run[1:7]], np.flatnonzero(run.labels)
    answer = {"The third visited": str(NAMES[order[2]]), "The fifth visited": str(NAMES[order[4]])}
    return Problem(
        question=paragraphs(
            "Search this graph with a stack, starting from A, which is the first point visited. "
            "A visit puts the unlabelled neighbours on the stack in alphabetical order.",
            table(["point", *NAMES], ["neighbours", *(_named(row) for row in joined)]),
        ),
        answer={**answer, "The number of components": run.labels.max() + 1},
        options=dict.fromkeys(answer, NAMES.tolist()),
        solution=paragraphs(
            "Each visit takes the top of the stack, which is written last here.",
            table(
                ["visit", *NAMES[order]],
                ["stack afterwards", *(_named(step.stack) for step in run[1:7])],
            ),
            f"The third visited is **{NAMES[order[2]]}**, and the fifth is **{NAMES[order[4]]}**. "
            f"That leaves {listed(NAMES[rest])}, which are {'' if joined[*rest] else 'not '}joined "
            f"to each other, so there are **{run.labels.max() + 1}** components.",
        ),
        given={"joined": joined},
    )


@topic("dbscan", lesson="03")
def roles(rng: np.random.Generator) -> Problem | None:
    """Core, border and noise points."""
    x, eps, m = np.sort(rng.choice(25, 8, replace=False)), rng.integers(2, 5), rng.integers(3, 5)
    run = dbscan(x, eps, m)
    kinds = np.where(run.core, "core", np.where(run.labels == -1, "noise", "border"))
    if len(set(kinds)) < 3:
        return None
    asked = rng.choice(np.flatnonzero(kinds == rng.choice(ROLES)))
    core, border, noise = (_named(kinds == kind) for kind in ROLES)
    return Problem(
        question=paragraphs(
            f"Eight points lie on a line. Run DBSCAN with eps = {eps} and min_samples = {m}.",
            table(["point", *NAMES], ["position", *x]),
        ),
        answer={
            "The number of core points": run.core.sum(),
            "The number of noise points": run.noise,
            "The number of clusters": run.labels.max() + 1,
            f"The role of {NAMES[asked]}": str(kinds[asked]),
        },
        options={f"The role of {NAMES[asked]}": ROLES},
        solution=paragraphs(
            f"Count the points within {eps} of each, including itself and any at exactly {eps}.",
            table(["point", *NAMES], ["count", *run.counts], ["role", *kinds]),
            f"A count of {m} or more makes a core point: {core}, which is **{run.core.sum()}**. "
            f"Any other point with a core point within {eps} is a border point: {border}. The rest "
            f"is noise: {noise}, which is **{run.noise}**. So {NAMES[asked]}'s role is "
            f"**{kinds[asked]}**.",
            f"Along the line, a new cluster begins wherever a core point is more than {eps} from "
            f"the core point before it. The number of clusters is **{run.labels.max() + 1}**.",
        ),
        given={"x": x, "eps": eps, "m": m, "asked": asked},
    )


@topic("mutual-reachability", lesson="04")
def reachability(rng: np.random.Generator) -> Problem | None:
    """Core distances and mutual reachability."""
    x, m = np.sort(rng.choice(30, 6, replace=False)), int(rng.integers(3, 5))
    i = int(rng.integers(4))
    j = i + int(rng.integers(1, 3))
    core, d = k_distances(x, m), x[j] - x[i]
    if len({core[i], core[j], d}) < 3:
        return None
    a, b, rho = NAMES[i], NAMES[j], mutual_reachability(d, core[i], core[j])
    return Problem(
        question=paragraphs(
            f"Six points lie on a line, and min_samples = {m}. Find the core distances κ of {a} "
            f"and {b}, and their mutual reachability ρ.",
            table(["point", *NAMES[:6]], ["position", *x]),
        ),
        answer={f"κ of {a}": core[i], f"κ of {b}": core[j], "ρ": float(rho)},
        solution=paragraphs(
            f"Sort each point's distances, beginning with the 0 to itself, and take number {m}.",
            *(
                f"From {NAMES[row]} they are {listed(np.sort(abs(x - x[row])))}, so "
                f"κ = **{written(core[row])}**."
                for row in (i, j)
            ),
            f"The two points are {d} apart, so ρ = max({written(core[i])}, {written(core[j])}, "
            f"{d}) = **{written(rho)}**.",
        ),
        given={"x": x, "m": m, "i": i, "j": j},
    )


@topic("stability", lesson="04")
def stability(rng: np.random.Generator) -> Problem | None:
    """Stability, and the choice between a parent and its children."""
    born, early, split, *ends = np.sort(rng.choice(np.arange(1, 13), 5, replace=False)) / 10
    ends, sizes, lost = rng.permutation(ends), rng.integers(4, 10, 2), int(rng.integers(2, 4))
    both = sizes.sum()
    parent = stability_of(np.repeat([early, split], [lost, both]), born)
    q, r = (stability_of(np.full(n, end), split) for n, end in zip(sizes, ends, strict=True))
    if abs(parent - q - r) < 0.05:
        return None
    kept = "P" if parent > q + r else "Q and R"
    return Problem(
        question=(
            f"Branch P of a condensed tree is born at λ = {born:g} with {both + lost} points. At "
            f"λ = {early:g}, {lost} of them fall out. At λ = {split:g} the rest split into Q, with "
            f"{sizes[0]} points, and R, with {sizes[1]}. All of Q's points fall out at "
            f"λ = {ends[0]:g}, and all of R's at λ = {ends[1]:g}. P is a child of the root."
        ),
        answer={"The stability of P": parent, "The total for Q and R": q + r, "Selected": kept},
        options={"Selected": ("P", "Q and R")},
        solution=paragraphs(
            "Each point adds the λ at which it leaves a branch, less the λ of that branch's birth.",
            f"For P that is {lost} × ({early:g} − {born:g}) + {both} × ({split:g} − {born:g}) = "
            f"**{written(parent)}**.",
            f"Q and R are born at {split:g}, so they total {sizes[0]} × ({ends[0]:g} − {split:g}) "
            f"+ {sizes[1]} × ({ends[1]:g} − {split:g}) = **{written(q + r)}**.",
            f"The larger area wins, so HDBSCAN selects **{kept}**.",
        ),
        given={"levels": [born, early, split], "ends": ends, "sizes": sizes, "lost": lost},
    )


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
