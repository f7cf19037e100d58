"""Drills on the errors, and on the three ways to turn distances into weights."""

import numpy as np

from reference_impl.algorithms.fuzzy import fctp, robust_fcm
from reference_impl.algorithms.fuzzy.robust_prototypes import prototype_weight
from reference_impl.drills.problem import NAMES, Problem, added, paragraphs, table, topic, written


@topic("trimmed-errors", lesson="14")
def trim_the_worst(rng: np.random.Generator) -> Problem | None:
    """FCTP's errors and its cut."""
    drawn = rng.choice(13, 6, replace=False)
    x, centers = np.sort(drawn[:4]), np.sort(drawn[4:])
    trimmed = fctp(x, 2, keep=3, init=centers[:, None], max_iter=1)[2]
    H, d2 = trimmed.errors, (x[:, None] - centers) ** 2
    if np.diff(np.sort(H))[-1] < 0.5 or np.ptp(centers) < 4:
        return None
    worst, J, head = str(NAMES[H.argmax()]), round(trimmed.objective, 2), ["point", *NAMES[:4]]
    return Problem(
        question=paragraphs(
            f"FCTP has centres at {centers[0]} and {centers[1]}, with m = 2, and keeps P = 3 of "
            "these four points. Find their errors H. Which point is trimmed, and what is J?",
            table(head, ["position", *x]),
        ),
        answer={"The point that is trimmed": worst, "J": J},
        options={"The point that is trimmed": NAMES[:4].tolist()},
        within=0.021,  # three rounded errors are added
        solution=paragraphs(
            "A point's error is 1 over the sum of its two values of 1 / d².",
            table(head, *([f"d² to centre {c}", *d2[:, c]] for c in range(2)), ["error H", *H]),
            f"The largest error is that of **{worst}**, so it is trimmed. J adds up the others, "
            f"{added(H[trimmed.weights > 0])}, which before rounding come to **{written(J)}**.",
        ),
        given={"x": x, "centers": centers},
    )


@topic("faded-errors", lesson="14")
def one_weight(rng: np.random.Generator) -> Problem | None:
    """A point's weight in robust fuzzy c-means."""
    x, *centers = rng.choice(16, 3, replace=False)
    s, (a, b) = rng.integers(1, 5), (x - np.array(centers)) ** 2
    step = robust_fcm([x, *centers], 2, scale=s, init=np.c_[centers], max_iter=1)[1]
    H, w, u = step.errors[0], step.weights[0], step.memberships[0, 0]
    if a >= b or not 0.15 < w < 0.85:
        return None
    answer = {"H": round(H, 2), "w": round(w, 2), "w u² for centre 0": round(w * u**2, 2)}
    return Problem(
        question=f"Robust fuzzy c-means has centre 0 at {centers[0]} and centre 1 at {centers[1]}, "
        f"with m = 2 and Cauchy's loss at the scale s = {s}. For a point at {x}, find the error H, "
        "the weight w, and the full weight w u² with which it counts in centre 0's mean.",
        answer=answer,
        solution=paragraphs(
            f"The squared distances are {a} and {b}, so H = 1 / (1/{a} + 1/{b}) = "
            f"**{written(answer['H'])}**.",
            f"Then w = 1 / (1 + H / s²) = 1 / (1 + {written(H)} / {s**2}) = "
            f"**{written(answer['w'])}**.",
            f"Its membership in cluster 0 is u = H / {a} = {written(u, 3)}, so w u² = "
            f"{written(w, 3)} × {written(u, 3)}² = **{written(answer['w u² for centre 0'])}**.",
        ),
        given={"x": x, "centers": centers, "s": s},
    )


@topic("rcp-weights", lesson="14")
def k_weights(rng: np.random.Generator) -> Problem | None:
    """A point's weights in RCP."""
    T, B, d2 = rng.integers(2, 11, 2), 2 * rng.integers(3, 11, 2), rng.integers(1, 25, 2)
    w = prototype_weight(d2, T, B).round(2)
    if not (0.5 < w.max() < 0.99 and 0.02 < w.min() < 0.5):
        return None
    worked = [
        f"In cluster {c}, d² is under T, so w = 1 − ½ ({d2[c]} / {T[c]})² = **{written(w[c])}**."
        if d2[c] < T[c]
        else f"In cluster {c}, d² is between T and T + B = {T[c] + B[c]}, so w = "
        f"½ (({T[c] + B[c]} − {d2[c]}) / {B[c]})² = **{written(w[c])}**."
        for c in range(2)
    ]
    return Problem(
        question=paragraphs(
            "RCP has measured two clusters. Find the weight that each gives to one point.",
            table(["cluster", 0, 1], ["median T", *T], ["margin B", *B], ["the point's d²", *d2]),
        ),
        answer={f"w in cluster {c}": w[c] for c in range(2)},
        solution=paragraphs(*worked, "Unlike memberships, the weights need not add up to 1."),
        given={"d2": d2, "T": T, "B": B},
    )
