"""Drills on weighted centres, robust lines, medoids, trimming and ellipses."""

import numpy as np

from reference_impl.algorithms.robust import kmedoids, m_estimate, trimmed_kmeans
from reference_impl.algorithms.robust.scale import mad
from reference_impl.algorithms.robust.weighing import weighted_mean
from reference_impl.algorithms.robust.weiszfeld import inverse_distances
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
from reference_impl.inputs import Array
from reference_impl.views.words import listed

CUT = 7.38  # for D², with two columns


def rounds_either_way(value: float) -> bool:
    """Whether it lies halfway between two answers of two decimal places."""
    return is_round(2 * value) and not is_round(value)


def weighted_mean_worked(x: Array, w: Array) -> str:
    products = " + ".join(f"{written(a)} × {written(b)}" for a, b in zip(w, x, strict=True))
    return (
        f"The weighted mean is ({products}) / {written(w.sum())} = {written(w @ x)} / "
        f"{written(w.sum())} = **{written(w @ x / w.sum())}**."
    )


@topic("weiszfeld", lesson="10")
def weiszfeld_move(rng: np.random.Generator) -> Problem | None:
    """One move towards the median, with weights of one over the distance."""
    center = int(rng.integers(11, 30))
    offsets = [*rng.choice([-10, -5, -4, -2, -1, 1, 2, 4, 5], 4, replace=False)]
    x = np.sort([*offsets, rng.choice([20, 25, 50])]) + center
    w = inverse_distances(x[:, None], np.array([center]))
    (moved,) = weighted_mean(x[:, None], w)
    if abs(moved - center) < 0.1 or rounds_either_way(moved):
        return None
    return Problem(
        question=f"Five points lie on a line, at {listed(x)}. Weiszfeld's algorithm has its centre "
        f"at {center}. Weigh the points, and move the centre once.",
        answer={"The sum of the weights": w.sum(), "The next centre": round(moved, 2)},
        solution=paragraphs(
            "Each point weighs one over its distance from the centre.",
            table(["point", *x], ["distance", *abs(x - center)], ["weight", *w]),
            f"The weights add up to **{written(w.sum())}**. {weighted_mean_worked(x, w)}",
        ),
        given={"x": x, "center": center},
    )


@topic("huber", lesson="10")
def huber_move(rng: np.random.Generator) -> Problem | None:
    """The MAD, and one move with Huber's weights."""
    near = np.sort(rng.choice(np.arange(1, 14), 4, replace=False)) + rng.integers(20)
    median, s = near[2], mad(np.append(near, 1000))
    x = np.append(near, median + int(s) * rng.choice([4, 5, 8, 10, 20]))
    t = abs(x - median) / s
    if s not in (2, 4, 5) or np.sum(t > 2) != 1:
        return None
    _, weighed, moved = m_estimate(x, c=2, scale=s, max_iter=1)[:3]
    w = weighed.weights
    if rounds_either_way(moved.center[0]):
        return None
    return Problem(
        question=f"Five measurements are {listed(x)}. Start at their median, and make one move "
        "with Huber's weights, which are 1 up to t = c and c / t beyond. Take c = 2, and use the "
        "MAD itself as the scale s, and not the MADN.",
        answer={
            "The MAD": s,
            "The weight of the largest": w[-1],
            "The next centre": round(moved.center[0], 2),
        },
        solution=paragraphs(
            f"The median is {median}. In order, the distances from it are "
            f"{listed(np.sort(abs(x - median)))}, and the middle one is the MAD: **{written(s)}**.",
            table(["value", *x], ["t = distance / s", *t], ["weight", *w]),
            f"Only {x[-1]} is beyond c, and it weighs 2 / {written(t[-1])} = **{written(w[-1])}**. "
            f"{weighted_mean_worked(x, w)}",
        ),
        given={"x": x},
    )


@topic("robust-lines", lesson="10")
def line_scores(rng: np.random.Generator) -> Problem | None:
    """One line, as L1, LMS and LTS score it."""
    a, b, x = int(rng.integers(10, 20)), int(rng.integers(2, 5)), np.arange(6)
    sizes = [*rng.choice(6, 4, replace=False), *rng.choice(np.arange(6, 11), 2, replace=False)]
    r = rng.permutation(sizes) * rng.choice([-1, 1], 6)
    y, kept = a + b * x + r, np.sort(r**2)[:4]
    return Problem(
        question=paragraphs(
            f"Score the line y = {a} + {b}x on these six points, by the objective J of each of "
            "three methods. Least median of squares and least trimmed squares use h = 4.",
            table(["x", *x], ["y", *y]),
        ),
        answer={"J for L1": abs(r).sum(), "J for LMS": kept[-1], "J for LTS": kept.sum()},
        solution=paragraphs(
            "A residual is a point's y, less the height of the line at its x.",
            table(["x", *x], ["line", *(a + b * x)], ["residual", *r], ["squared", *r**2]),
            f"L1 adds the sizes of all the residuals: {added(abs(r))} = **{abs(r).sum()}**.",
            f"The four smallest squares are {listed(kept)}. LMS takes the last of them, "
            f"**{kept[-1]}**, and LTS takes their sum, **{kept.sum()}**.",
        ),
        given={"x": x, "y": y, "a": a, "b": b},
    )


@topic("pam", lesson="11")
def best_swap(rng: np.random.Generator) -> Problem | None:
    """The best swap for one medoid."""
    x, names = np.sort(rng.choice(25, 6, replace=False)), NAMES[:6]
    stays, leaves = rng.choice(6, 2, replace=False)
    scored = kmedoids(x, 2, init=x[[stays, leaves], None], max_iter=1)[1]
    others = np.setdiff1d(range(6), [stays, leaves])
    J, after = scored.objective, scored.objective - scored.gains[1, others]
    if has_tie(after) or after.min() >= J:
        return None
    best = str(names[others[after.argmin()]])
    rows = [
        [f"{names[stays]} and {names[m]}", *walks, walks.sum()]
        for m in (leaves, *others)
        for walks in [np.minimum(abs(x - x[stays]), abs(x - x[m]))]
    ]
    return Problem(
        question=paragraphs(
            f"Six points lie on a line, and the medoids are {names[stays]} and {names[leaves]}. "
            f"Keep {names[stays]}. Which point should take the place of {names[leaves]}?",
            table(["point", *names], ["position", *x]),
        ),
        answer={"J now": J, "The best newcomer": best, "J after that swap": after.min()},
        options={"The best newcomer": names[others].tolist()},
        solution=paragraphs(
            "For each pair of medoids, add up the distances from the points to the nearer of them. "
            "They are not squared.",
            table(["medoids", *names, "J"], *rows),
            f"The first row is the present pair, with J = **{written(J)}**. The best newcomer is "
            f"**{best}**, which brings J to **{written(after.min())}**.",
        ),
        given={"x": x, "stays": stays, "leaves": leaves},
    )


@topic("trimmed-kmeans", lesson="11")
def trimmed_round(rng: np.random.Generator) -> Problem | None:
    """One round of trimmed k-means."""
    x = np.sort(rng.choice(30, 7, replace=False))
    start = np.array([rng.integers(3, 11), rng.integers(17, 25)])
    both = (x[:, None] - start) ** 2
    d2 = both.min(axis=1)
    if has_tie(both) or has_tie(np.sort(d2)[4:6]):
        return None
    run = trimmed_kmeans(x, 2, trim=0.3, init=start[:, None], max_iter=1)
    _, assigned, trimmed, updated = run[:4]
    members, centers = [x[trimmed.labels == c] for c in range(2)], updated.centers[:, 0]
    if min(map(len, members)) < 2 or not is_round(centers):
        return None
    means = [
        f"Centre {c} moves to ({added(points)}) / {len(points)} = **{written(centers[c])}**."
        for c, points in enumerate(members)
    ]
    return Problem(
        question=f"Seven points lie on a line, at {listed(x, 7)}. Trimmed k-means has centre 0 at "
        f"{start[0]} and centre 1 at {start[1]}, and keeps h = 5 points. Assign, trim and update.",
        answer={
            "J after the trim": trimmed.objective,
            "Centre 0 after the update": centers[0],
            "Centre 1 after the update": centers[1],
        },
        solution=paragraphs(
            table(["point", *x], ["nearest centre", *assigned.labels], ["d² to it", *d2]),
            f"The two largest d² belong to {listed(x[trimmed.labels < 0])}, which are trimmed. The "
            f"rest give J = {added(d2[trimmed.labels >= 0])} = **{written(trimmed.objective)}**.",
            f"Only the kept points count in the update. {' '.join(means)}",
        ),
        given={"x": x, "start": start},
    )


@topic("mahalanobis", lesson="11")
def flag_a_point(rng: np.random.Generator) -> Problem | None:
    """A squared Mahalanobis distance, and the cutoff."""
    (a, c), b = rng.integers(2, 10, 2), rng.choice([-4, -3, -2, -1, 1, 2, 3, 4])
    center, (u, v) = rng.integers(4, 10, 2), rng.choice([-4, -3, -2, -1, 1, 2, 3, 4], 2)
    det, terms = a * c - b * b, (c * u * u, -2 * b * u * v, a * v * v)
    if det < 2 or not is_round(d2 := sum(terms) / det) or abs(d2 - CUT) < 0.2 or d2 > 25:
        return None
    flagged, x = "yes" if d2 > CUT else "no", center + np.array([u, v])
    return Problem(
        question=f"A cloud has its centre at {written(center)}. Its variances are {a} in x and {c} "
        f"in y, and the covariance of x and y is {written(b)}. Find D² for the point {written(x)}. "
        f"Is it flagged, if the cutoff is {CUT}?",
        answer={"det S": det, "D²": d2, "Flagged": flagged},
        options={"Flagged": ["yes", "no"]},
        solution=paragraphs(
            f"The point's offset from the centre is (z₁, z₂) = {written([u, v])}. The variances "
            f"are S₁₁ and S₂₂, and the covariance is S₁₂, so det S = S₁₁S₂₂ − S₁₂² = {a * c} − "
            f"{b * b} = **{det}**.",
            f"D² = (S₂₂z₁² − 2S₁₂z₁z₂ + S₁₁z₂²) / det S = ({terms[0]} "
            f"{'+' if terms[1] > 0 else '−'} {abs(terms[1])} + {terms[2]}) / {det} = "
            f"**{written(d2)}**.",
            f"That is {'above' if d2 > CUT else 'below'} {CUT}, so the answer is **{flagged}**.",
        ),
        given={"x": x, "center": center, "S": [[a, b], [b, c]]},
    )


@topic("mve", lesson="11")
def shortest_half(rng: np.random.Generator) -> Problem | None:
    """The minimum volume ellipsoid on one column."""
    values = rng.choice(50, 7, replace=False)
    x = np.sort(values)
    lengths = x[3:] - x[:4]
    if has_tie(lengths):
        return None
    j = lengths.argmin()
    middle = (x[j] + x[j + 3]) / 2
    return Problem(
        question=f"Seven measurements are {listed(values, 7)}. On one column, an ellipsoid is an "
        "interval. Find the shortest one that covers h = (n + d + 1) / 2 values, rounded down.",
        answer={"Its length": lengths[j], "Its middle": middle},
        solution=paragraphs(
            "h is (7 + 1 + 1) / 2, rounded down to 4. Sort the values, and try each run of four.",
            table(["from", *x[:4]], ["to", *x[3:]], ["length", *lengths]),
            f"The shortest has length **{lengths[j]}**, and its middle is ({x[j]} + {x[j + 3]}) / "
            f"2 = **{written(middle)}**.",
        ),
        given={"values": values},
    )
