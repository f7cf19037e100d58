"""The steps of the silhouette and of the Davies-Bouldin index, as turns for the reader."""

import numpy as np

from reference_impl.inputs import Array
from reference_impl.trace.run import RecordedStep
from reference_impl.views.turns import Choose, Number, Turn
from reference_impl.views.view import View
from reference_impl.views.words import apart, listed, num

MOST_BY_HAND = 12
MOST_CHOICES = 6


def work_out_a_silhouette(view: View, step: RecordedStep) -> Turn | None:
    """Type a point's s. Its a and b are asked for too, if there are a few points on a line."""
    if step.phase not in ("within", "between", "compare"):
        return None
    i, labels = step.point, step.labels
    name = view.plane.name(i)
    if np.count_nonzero(labels == labels[i]) == 1 or step.a == 0:
        return None
    if step.phase == "compare":
        a, b = apart(step.a, step.b)
        return Number(
            question=f"For {name}, a = {a} and b = {b}. What is s, to two decimal places?",
            answer=step.values[i],
            within=0.015,
            about=[i],
            why=f"Subtract a from b, and divide by the larger, {num(max(step.a, step.b))}.",
        )
    if not _is_readable(view):
        return None
    x = view.run.X[:, 0]
    if step.phase == "within":
        return Number(
            question=f"Take {name}, at {num(x[i])}, in the cluster {_set(x[labels == labels[i]])}. "
            "What is a, its mean distance to its own cluster?",
            answer=step.a,
            within=0.02 * step.a,
            about=[i],
            why="The point's distance to itself is not counted.",
        )
    others = [_set(x[labels == c]) for c in range(labels.max() + 1) if c != labels[i]]
    return Number(
        question=f"Outside the cluster of {name}, which is at {num(x[i])}, we have "
        f"{listed(others, MOST_BY_HAND)}. What is b?",
        answer=step.b,
        within=0.02 * step.b,
        about=[i],
        why=f"It is the mean of the distances to all of {_set(x[labels == step.neighbor])}.",
    )


def _is_readable(view: View) -> bool:
    """Whether the points are few, on a line, and at places that `num` writes exactly."""
    X, is_cosine = view.run.X, view.run.arguments.get("metric") == "cosine"
    if X.shape[1] != 1 or len(X) > MOST_BY_HAND or is_cosine:
        return False
    return all(float(f"{x:.3g}") == x for x in X[:, 0])


def _set(places: Array) -> str:
    return "{" + ", ".join(map(num, places)) + "}"


def choose_the_rival(view: View, step: RecordedStep) -> Turn | None:
    """Name a cluster's worst rival, where the picture shows the true spreads and gaps."""
    k = len(step.spreads)
    if step.phase != "rival" or not view.plane.is_exact or not 3 <= k <= MOST_CHOICES:
        return None
    c, S = step.cluster, step.spreads
    if np.isinf(step.ratios[c]):
        return None
    gaps = np.linalg.norm(step.centers - step.centers[c], axis=1)
    ratios = {e: (S[c] + S[e]) / gaps[e] for e in range(k) if e != c}
    return Choose(
        question=f"Which is the worst rival of cluster {c}?",
        options={
            f"Cluster {e}": f"With cluster {e}, the ratio is ({num(S[c])} + {num(S[e])}) / "
            f"{num(gaps[e])} = {num(ratio)}."
            for e, ratio in ratios.items()
        },
        right=[f"Cluster {e}" for e, ratio in ratios.items() if ratio >= 0.99 * step.ratios[c]],
        why="The worst rival has the largest sum of spreads for its gap.",
    )
