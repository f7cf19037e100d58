"""Drills on memberships, the noise cluster, typicalities, mountains, errors and weights."""

import numpy as np

from reference_impl.algorithms.fuzzy import (
    fctp,
    fuzzy_cmeans,
    improved_pcm,
    mountain,
    noise_clustering,
    pcm,
    robust_fcm,
)
from reference_impl.algorithms.fuzzy.robust_prototypes import prototype_weight
from reference_impl.algorithms.geometry import squared_distances
from reference_impl.drills.problem import (
    NAMES,
    Problem,
    added,
    has_tie,
    paragraphs,
    table,
    topic,
    written,
)
from reference_impl.inputs import Array
from reference_impl.views.words import listed


def _finely(values: Array) -> list[str]:
    return [written(value, 4) for value in values]


def _weighted_mean(x: Array, weights: Array) -> str:
    terms = " + ".join(f"{w} × {place}" for w, place in zip(_finely(weights), x, strict=True))
    return f"({terms}) / {written(weights.sum(), 4)}"


@topic("fuzzy", lesson="12")
def one_fuzzy_round(rng: np.random.Generator) -> Problem | None:
    """One round of fuzzy c-means."""
    places = rng.choice(11, 5, replace=False)
    x, centers = np.sort(places[:3]), np.sort(places[3:])
    _, weighed, moved = fuzzy_cmeans(x, 2, init=centers[:, None], max_iter=1)[:3]
    d2, u = squared_distances(x[:, None], centers[:, None]), weighed.memberships[:, 0]
    if has_tie(d2) or not u.min() < 0.5 < u.max():
        return None
    head = ["point", *NAMES[:3]]
    return Problem(
        question=paragraphs(
            f"Three points lie on a line. Fuzzy c-means, with m = 2, has centre 0 at {centers[0]} "
            f"and centre 1 at {centers[1]}. Reweigh, and then move centre 0. Keep four decimal "
            "places as you work, and answer to two.",
            table(head, ["position", *x]),
        ),
        answer={
            "B's membership in cluster 0": round(u[1], 2),
            "Centre 0 after the move": round(moved.centers[0, 0], 2),
        },
        within=0.021,
        solution=paragraphs(
            "**Reweigh.** A point is shared in proportion to the closenesses 1 / d². With two "
            "centres, its membership in cluster 0 comes to (d² to centre 1) / (the sum of its d²).",
            table(
                head,
                *([f"d² to centre {c}", *d2[:, c]] for c in range(2)),
                ["u in cluster 0", *_finely(u)],
                ["weight u²", *_finely(u**2)],
            ),
            f"So B's membership in cluster 0 is **{written(u[1])}**.",
            f"**Move.** Centre 0 goes to the mean of all three points, weighted by u²: "
            f"{_weighted_mean(x, u**2)} = **{written(moved.centers[0, 0])}**.",
        ),
        given={"x": x, "centers": centers},
    )


@topic("noise-cluster", lesson="12")
def share_with_noise(rng: np.random.Generator) -> Problem | None:
    """A point's share of the noise cluster."""
    d = rng.choice(np.arange(1, 11), 3, replace=False)  # to the two centres, and to noise
    X, options = [0, d[0], -d[1]], ["cluster 0", "cluster 1", "noise"]
    step = noise_clustering(X, 2, delta=d[2], init=[[d[0]], [-d[1]]], max_iter=1)[1]
    u = np.append(step.memberships[0], step.noise[0])
    if u.min() < 0.04:
        return None
    label = options[u.argmax()]
    return Problem(
        question=f"A point is at distance {d[0]} from centre 0, and {d[1]} from centre 1. There is "
        f"a noise cluster with δ = {d[2]}, and m = 2. Share the point out, to two decimal places, "
        "and say which label it would get.",
        answer={
            "Its membership in cluster 0": round(u[0], 2),
            "Its membership in noise": round(u[2], 2),
            "Its label": label,
        },
        options={"Its label": options},
        solution=paragraphs(
            "Noise is one more cluster, at distance δ. Work out all three closenesses.",
            table(["", *options], ["d²", *d**2], ["closeness 1 / d²", *_finely(1 / d**2)]),
            f"They add up to {written(np.sum(1 / d**2), 4)}. Divide each by that total: cluster 0 "
            f"gets **{written(u[0])}**, cluster 1 gets {written(u[1])}, and noise gets "
            f"**{written(u[2])}**. The label goes with the largest share, which is **{label}**.",
        ),
        given={"distances": d[:2], "delta": d[2]},
    )


@topic("typicality", lesson="13")
def one_possibilistic_round(rng: np.random.Generator) -> Problem | None:
    """One round of possibilistic c-means."""
    x = np.sort(rng.choice(13, 3, replace=False))
    center, scale = rng.integers(1, 12), rng.integers(2, 5)
    if center in x or np.abs(x - center).min() > scale:
        return None
    _, _, weighed, moved = pcm(x, 1, scale=scale, init=[[center]], max_iter=1)[:4]
    u, head = weighed.memberships[:, 0], ["point", *NAMES[:3]]
    return Problem(
        question=paragraphs(
            f"Three points lie on a line. A possibilistic cluster has its centre at {center} and a "
            f"scale of {scale}, and m = 2. Reweigh, and then move the centre. Keep four decimal "
            "places as you work, and answer to two.",
            table(head, ["position", *x]),
        ),
        answer={
            "The typicality of C": round(u[2], 2),
            "The centre after the move": round(moved.centers[0, 0], 2),
        },
        within=0.021,
        solution=paragraphs(
            f"**Reweigh.** η is the square of the scale, which is {scale**2}, and each typicality "
            "is η / (η + d²).",
            table(head, ["d²", *(x - center) ** 2], ["u", *_finely(u)], ["u²", *_finely(u**2)]),
            f"So the typicality of C is **{written(u[2])}**.",
            f"**Move.** The centre goes to the mean weighted by u²: {_weighted_mean(x, u**2)} = "
            f"**{written(moved.centers[0, 0])}**.",
        ),
        given={"x": x, "center": center, "scale": scale},
    )


@topic("cutoff", lesson="13")
def median_and_cutoff(rng: np.random.Generator) -> Problem | None:
    """The improved PCM's scale and cutoff."""
    x, center = np.sort(rng.choice(21, 5, replace=False)), rng.integers(5, 16)
    _, scaled, weighed = improved_pcm(x, 1, init=[[center]], max_iter=1)[:3]
    d2, T, cut = (x - center) ** 2, scaled.scale[0] ** 2, scaled.cutoff[0] ** 2
    gaps, rejected = np.abs(d2 - round(T)), int(np.sum(weighed.memberships == 0))
    if not 0 < np.median(gaps) < 10 or np.abs(d2 - cut).min() < 1:
        return None
    head = ["point", *NAMES[:5]]
    return Problem(
        question=paragraphs(
            f"The improved PCM has one centre, at {center}, and these five points. Find the median "
            "T, and T + B, where the margin B is 4 times the MADN of the squared distances. "
            "The MADN is 1.48 times the MAD. How many of the points get a typicality of 0?",
            table(head, ["position", *x]),
        ),
        answer={"T": round(T, 2), "T + B": round(cut, 2), "Points rejected": rejected},
        within=0.11,  # the question rounds 1.4826
        solution=paragraphs(
            f"The middle one of the five d², in order of size, is T = **{written(T)}**.",
            table(head, ["d²", *d2], ["gap between d² and T", *gaps]),
            f"The MAD is the median of the gaps, which is {written(np.median(gaps))}. So T + B = "
            f"{written(T)} + 4 × 1.4826 × {written(np.median(gaps))} = **{written(cut)}**. The "
            f"number of points with a d² above that is **{rejected}**.",
        ),
        given={"x": x, "center": center},
    )


@topic("mountain", lesson="13")
def flatten_a_mountain(rng: np.random.Generator) -> Problem | None:
    """The first two peaks of the mountain method."""
    x = np.sort(rng.choice(15, 5, replace=False))
    raised, peak, flattened = mountain(x, alpha=np.log(2) / 4)[:3]
    M, left = raised.potential, flattened.potential
    if has_tie(-M, 0.08) or has_tie(-left, 0.08):
        return None
    d, head, names = np.arange(9), ["point", *NAMES[:5]], NAMES[:5].tolist()
    first, second = names[peak.top], names[left.argmax()]
    own = 0.5 ** ((x - x[peak.top]) ** 2 / 4)
    return Problem(
        question=paragraphs(
            "The mountain method takes these five points as its candidates. Which is the first "
            "peak, and how high is it? Which is the highest once that mountain is flattened?",
            table(head, ["position", *x]),
            "Here are the heights of a point's own hill, and of the wider hill that is subtracted, "
            "each for a height of 1 at the top. Beyond the table, take both as 0.",
            table(
                ["distance", *d],
                ["own hill", *0.5 ** (d**2 / 4)],
                ["wider hill", *0.5 ** (d**2 / 9)],
            ),
        ),
        answer={"The first peak": first, "Its height": round(M.max(), 2), "The next": second},
        options={"The first peak": names, "The next": names},
        within=0.03,
        solution=paragraphs(
            "A point's potential is the sum of all five hills at that point, its own included. "
            f"The highest is at **{first}**: {added(own)} comes to about **{written(M.max())}**.",
            f"From each potential, subtract {written(M.max())} times the wider hill's height at "
            f"that point's distance from {first}.",
            table(head, ["potential", *M], ["subtracted", *(M - left)], ["left", *left]),
            f"Of {listed(name for name in names if name != first)}, the one with most left is "
            f"**{second}**.",
        ),
        given={"x": x},
    )


@topic("trimmed-errors", lesson="14")
def trim_the_worst(rng: np.random.Generator) -> Problem | None:
    """FCTP's errors and its cutoff."""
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
