"""Drills on the self-organising map, backpropagation and deep embedded clustering."""

import numpy as np

from reference_impl.algorithms.geometry import squared_distances
from reference_impl.algorithms.neural.embedded import soft_assign
from reference_impl.algorithms.neural.maps import shared_means
from reference_impl.algorithms.neural.network import Network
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

CHAIN = np.array([[1, 0.5, 0], [0.5, 1, 0.5], [0, 0.5, 1]])


@topic("som", lesson="09")
def one_update(rng: np.random.Generator) -> Problem | None:
    """One update of a self-organising map."""
    x, start = np.sort(rng.choice(21, 5, replace=False)), rng.choice(21, 3, replace=False)
    d2 = squared_distances(x[:, None], start[:, None])
    winners = d2.argmin(axis=1)
    if has_tie(d2) or len(set(winners)) < 3:
        return None
    centers = shared_means(x[:, None], winners, CHAIN, start[:, None])[:, 0]
    if not is_round(centers[:2]):
        return None
    head, weights = ["point", *NAMES[:5]], CHAIN[:2, winners]
    moves = [
        f"Centre {c} goes to ({added(w * x)}) / {written(w.sum())} = **{written(centers[c])}**."
        for c, w in enumerate(weights)
    ]
    return Problem(
        question=paragraphs(
            f"A map is a chain of three units, 0–1–2. Centre 0 is at {start[0]}, centre 1 at "
            f"{start[1]} and centre 2 at {start[2]}. A point has weight 1 for the unit that wins "
            "it, 0.5 for a unit one step along the chain, and 0 for a unit two steps along. Find "
            "the winners of these points on a line, and then update the centres once.",
            table(head, ["position", *x]),
        ),
        answer={
            "The unit that wins C": int(winners[2]),
            "Centre 0 after the update": centers[0],
            "Centre 1 after the update": centers[1],
        },
        solution=paragraphs(
            f"The nearest centre wins each point, so C goes to unit **{winners[2]}**. The weights "
            "then depend on steps along the chain, and not on where the centres are.",
            table(
                head,
                ["won by unit", *winners],
                *([f"weight for unit {c}", *w] for c, w in enumerate(weights)),
            ),
            "Multiply each position by its weight, add up, and divide by the total weight.",
            *moves,
        ),
        given={"x": x, "centers": start},
    )


@topic("backpropagation", lesson="09")
def one_step_downhill(rng: np.random.Generator) -> Problem | None:
    """One step of training, for a network with one neuron."""
    x, rate = rng.choice([-3, -2, -1, 1, 2, 3]), rng.choice([0.01, 0.02, 0.05, 0.1])
    a, b = np.sign(x) * rng.integers(1, 6) / 2, rng.choice([-4, -3, -2, -1, 1, 2, 3, 4]) / 2
    network, given = Network(np.array([[a]]), np.zeros(1), np.array([[b]]), np.zeros(1)), [[x]]
    hidden, output = network.forward(np.array(given))
    slopes, _ = network.backward(np.array(given), hidden, 2 * (output - x))
    z, copy, at_a, at_b = hidden.item(), output.item(), slopes[0].item(), slopes[2].item()
    at_copy, new_a = 2 * (copy - x), a - rate * at_a
    if copy == x or not is_round(new_a) or rate * max(abs(at_a), abs(at_b)) > 1:
        return None
    return Problem(
        question=f"A network works out z = max(ax, 0), and then the output x̂ = bz. Its loss is "
        f"L = (x̂ − x)². The input is x = {written(x)}, and the weights are a = {written(a)} and "
        f"b = {written(b)}. Find the slope of L at each weight, and take one step with a learning "
        f"rate of {written(rate)}.",
        answer={"The slope at b": at_b, "The slope at a": at_a, "a after the step": new_a},
        within=0.004,
        solution=paragraphs(
            f"Forwards: z = {written(z)}, so the neuron is on, and x̂ = {written(copy)}.",
            f"Backwards: the slope at x̂ is 2(x̂ − x) = {written(at_copy)}. The slope at b is that "
            f"times z, which is **{written(at_b)}**. The slope at z is the slope at x̂ times b, "
            f"which is {written(at_copy * b)}. The slope at a is the slope at z times x, which is "
            f"**{written(at_a)}**.",
            f"The step subtracts the rate times the slope, so a becomes {written(a)} − "
            f"{written(rate)} × ({written(at_a)}) = **{written(new_a)}**.",
        ),
        given={"x": x, "a": a, "b": b, "rate": rate},
    )


@topic("dec", lesson="09")
def membership_and_target(rng: np.random.Generator) -> Problem | None:
    """A membership and its target in deep embedded clustering."""
    code, centers = rng.integers(0, 4, (1, 2)), rng.integers(0, 4, (2, 2))
    sizes = 10 * rng.choice(np.arange(1, 7), 2, replace=False)
    d2, u = squared_distances(code, centers)[0], soft_assign(code, centers)[0]
    scores = u**2 / sizes
    p = scores[0] / scores.sum()
    if has_tie(d2) or not 1 <= d2.min() <= d2.max() <= 9 or abs(p - u[0]) < 0.03:
        return None
    odds = (1 + d2[::-1]).astype(int)
    bolder = odds**2 * sizes[::-1] // 10
    way = "centre 0" if p > u[0] else "centre 1"
    return Problem(
        question=f"In DEC, a code is at {written(code[0])}. Centre 0 is at {written(centers[0])} "
        f"and centre 1 at {written(centers[1])}, and their clusters' sizes are {sizes[0]} and "
        f"{sizes[1]}. Find the code's membership u of cluster 0 and its target p, to two decimal "
        "places. Which centre pulls the code in?",
        answer={"u": round(u[0], 2), "p": round(p, 2), "It is pulled by": way},
        options={"It is pulled by": ["centre 0", "centre 1"]},
        solution=paragraphs(
            f"The squared distances are {written(d2[0])} and {written(d2[1])}, so the closenesses "
            f"are 1/{odds[1]} and 1/{odds[0]}. These are as {odds[0]} to {odds[1]}, so "
            f"u = {odds[0]}/{odds.sum()} = **{written(u[0])}**.",
            f"Square, and divide by the sizes: {odds[0] ** 2}/{sizes[0]} and "
            f"{odds[1] ** 2}/{sizes[1]}. These are as {bolder[0]} to {bolder[1]}, so "
            f"p = {bolder[0]}/{bolder.sum()} = **{written(p)}**.",
            f"The target is {'above' if p > u[0] else 'below'} the membership, so it is pulled by "
            f"**{way}**.",
        ),
        given={"code": code[0], "centers": centers, "sizes": sizes},
    )
