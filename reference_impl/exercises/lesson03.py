"""Exercises for lesson 03: graphs and DBSCAN."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from numpy.random import Generator
from scipy.spatial.distance import cdist

from reference_impl.algorithms.density import dbscan
from reference_impl.exercises import untidy
from reference_impl.exercises.kinds import ByHand, Code, Judgement, Mistake
from reference_impl.exercises.matching import same_partition
from reference_impl.inputs import Array

Cases = Iterator[dict[str, Any]]


def _distances(points: Any) -> Array:
    X = np.reshape(points, (len(points), -1))
    return cdist(X, X)


def _scatter(n: int) -> Array:
    return _distances(np.random.default_rng(3).uniform(size=(n, 2)))


def reached_from(i: int, D: Array, eps: float, min_samples: int, labels: Array) -> Any:
    near = D[i] <= eps
    if near.sum() < min_samples:
        return []
    return np.flatnonzero(near & (labels == -1))


def _visits() -> Cases:
    line = _distances([0, 1, 2, 4])
    for i, eps, least, labels in [
        (1, 1.5, 2, [-1, 0, -1, -1]),
        (1, 1.5, 3, [-1, 0, -1, -1]),  # core only if it counts itself
        (1, 1, 3, [-1, 0, -1, -1]),  # neighbours at exactly eps
        (1, 1.5, 2, [0, 0, -1, -1]),  # core only if labelled neighbours count
        (2, 2, 5, [0, 0, 0, -1]),  # a border point
        (1, 1.5, 3, [0, 1, 1, -1]),  # nothing left, as one neighbour is in another cluster
    ]:
        yield {"i": i, "D": line, "eps": eps, "min_samples": least, "labels": np.array(labels)}
    mixed = np.arange(20) % 3 - 1
    yield {"i": 4, "D": _scatter(20), "eps": 0.5, "min_samples": 4, "labels": mixed}


def _any_visit(rng: Generator, n: int) -> tuple:
    i, labels = int(rng.integers(n)), rng.choice([-1, -1, 0, 1], n)
    labels[i] = 1
    return i, untidy.distances(rng, n), int(rng.integers(8, 25)) / 4, 1 + n // 3, labels


def _same_rows(got: Any, expected: Any) -> bool:
    return sorted(got) == sorted(expected)


def _reached_if(is_core: Callable, is_near: Callable = np.less_equal) -> Callable:
    """A visit with its own test of a core point, or of a neighbour."""

    def visit(i: int, D: Array, eps: float, min_samples: int, labels: Array) -> Any:
        near = is_near(D[i], eps)
        fresh = np.flatnonzero(near & (labels == -1))
        return fresh if is_core(near.sum(), len(fresh), min_samples) else []

    return visit


def components(joined: Array) -> Array:
    labels, c = np.full(len(joined), -1), 0
    for first in range(len(joined)):
        if labels[first] == -1:
            labels[first], stack = c, [first]
            while stack:
                found = np.flatnonzero(joined[stack.pop()] & (labels == -1))
                labels[found] = c
                stack.extend(found)
            c += 1
    return labels


def _forgetful(joined: Array) -> Array:
    labels, c = np.full(len(joined), -1), 0
    for first in range(len(joined)):
        if labels[first] == -1:
            labels[first], stack = c, [first]
            while stack:
                found = np.flatnonzero(joined[stack.pop()] & (labels == -1))
                labels[found] = c
                stack = list(found)
            c += 1
    return labels


def _graphs() -> Cases:
    for points in [0], [0, 1, 5], [0, 1, 2, 3], [1, 0, 2, -1]:
        yield {"joined": _distances(points) <= 1}
    yield {"joined": _scatter(40) <= 0.17}


def _any_graph(rng: Generator, n: int) -> tuple:
    """Unlike a graph of distances, it joins no point to itself."""
    upper = np.triu(rng.random((n, n)) < 2 / n, 1)
    return (upper | upper.T,)


def nearest_core_labels(D: Array, eps: float, core: Array, labels: Array) -> Array:
    to_core = np.where(core, D, np.inf)  # only the columns of core points count
    nearest = to_core.argmin(axis=1)
    return np.where(to_core.min(axis=1) <= eps, labels[nearest], -1)


def _finished(D: Array, eps: float, min_samples: int) -> dict[str, Any]:
    run = dbscan(D, eps, min_samples, metric="precomputed")
    return {"D": D, "eps": eps, "core": run.core.copy(), "labels": run.labels.copy()}


def _finished_runs() -> Cases:
    yield _finished(_distances([0, 1, 2, 9]), 1.0, 3)
    yield _finished(_distances([0, 5]), 1.0, 2)  # no core point
    for between in 6.5, 5.5, 6:  # nearer to the second cluster, to the first, and to neither
        yield _finished(_distances([0, 1, 3, between, 9, 11, 12]), 3.5, 4)
    yield _finished(_distances([0, 1, 2, 3, 6, 9.25, 9.5, 11, 12]), 3.5, 5)  # one against two
    yield _finished(_distances([0, 1, 1.5, 3, 5, 7.5, 9, 10, 11]), 3.5, 5)  # the mean misleads
    yield _finished(_scatter(60), 0.15, 5)


def _any_finished_run(rng: Generator, n: int) -> tuple:
    return tuple(_finished(untidy.distances(rng, 5 * n), 1.25 if n > 7 else 1.75, 5).values())


def _follows_a_nearest_core(got: Any, D: Array, eps: float, core: Array, labels: Array) -> bool:
    to_core = np.where(core, D, np.inf)
    is_nearest = to_core == to_core.min(axis=1, keepdims=True)
    follows = (is_nearest & np.equal.outer(got, labels)).any(axis=1)
    return np.shape(got) == labels.shape and all(np.where(labels < 0, got == labels, follows))


def _core_in_reach(which: int) -> Callable:
    """A rule that takes the first (0) or the last (-1) core point within eps."""
    return lambda D, eps, core, labels: np.array(
        [labels[near][which] if near.any() else -1 for near in core & (eps >= D)]
    )


EXERCISES = [
    ByHand(
        name="03-by-hand",
        answer={"core": {1, 2, 3}, "border": {0, 5}, "noise": {7, 11}, "7 is core from eps": 4},
        hints=[
            "Write under each point how many lie within 2 of it. Include the point itself, and "
            "those at exactly 2.",
            "A border point needs a core point within 2. For the last part, sort the distances "
            "from 7, beginning with its own 0.",
        ],
        mistakes=[
            Mistake({"border": {0, 5, 7}}, "Only a core point passes a label on. Is 5 core?"),
            Mistake({"noise": {5, 6}}, "Those are row numbers. Give the positions on the line."),
            Mistake({"core": set()}, "Count the point itself, and those at exactly eps."),
            Mistake({"7 is core from eps": 5}, "7 is the first of its own four points."),
        ],
        explanation="""
            The counts are 3, 4, 4, 4, 3, 2 and 1, so the points at 1, 2 and 3 are core. Those at 0
            and 5 fall short, but each has a core point within 2, so they are border points. The
            only other neighbour of 7 is 5, which is not core, so 7 is noise, like 11.

            The distances from 7, sorted, begin 0, 2, 4, 4. The fourth is its k-distance: at
            eps = 4 it gains 3 and 11 together, and becomes core.
        """,
    ),
    Code(
        name="03-visit",
        answer=reached_from,
        cases=_visits,
        drawn=_any_visit,
        same=_same_rows,
        hints=[
            "D[i] <= eps is a mask of i's neighbours, and its sum is their number.",
            "Decide whether i is core from all its neighbours. Only then leave out those that "
            "have a label. np.flatnonzero turns a mask into row numbers.",
        ],
        mistakes=[
            Mistake(
                _reached_if(lambda near, fresh, least: True),
                "A border point must reach nothing. Count its neighbours first.",
            ),
            Mistake(
                _reached_if(lambda near, fresh, least: near > least),
                "A point counts itself, and exactly min_samples is enough.",
            ),
            Mistake(
                _reached_if(lambda near, fresh, least: fresh >= least),
                "Neighbours that have a label still count towards being core.",
            ),
            Mistake(
                _reached_if(lambda near, fresh, least: near >= least, np.less),
                "A point at exactly eps is a neighbour: use <=.",
            ),
            Mistake(
                lambda i, D, eps, least, labels: reached_from(i, D, eps, least, labels * 0 - 1),
                "Leave out the points that have a label, or the search will never end.",
            ),
        ],
        explanation="""
            Two questions use the same neighbours differently. *Is i core?* is about the data
            alone, so every neighbour counts. *Whom does it reach?* is about the search so far, so
            only unlabelled neighbours count. Mix them up, and a point's role would depend on when
            it happened to be visited.
        """,
    ),
    Code(
        name="03-mend",
        answer=components,
        starter=_forgetful,
        cases=_graphs,
        drawn=_any_graph,
        same=same_partition,
        hints=[
            "Follow it by hand on points at 1, 0, 2 and -1, with θ = 1. Write down the stack.",
            "Two points are waiting after the first visit. What becomes of the one underneath?",
        ],
        mistakes=[
            Mistake(_forgetful, "Points that are waiting on the stack are still being lost.")
        ],
        explanation="""
            `stack = list(found)` throws away the points that were waiting. The search runs down
            one path, and cannot come back to a fork when it meets a dead end. A chain that is
            entered at one end has no forks, which is why the fault hides there. Our proof needed
            *every* labelled point to be visited, and `extend` restores that.
        """,
    ),
    Code(
        name="03-nearest-core",
        answer=nearest_core_labels,
        cases=_finished_runs,
        drawn=_any_finished_run,
        accepts=_follows_a_nearest_core,
        hints=[
            "A core point is its own nearest core point, so one rule serves for every point.",
            "np.where(core, D, np.inf) hides the other columns, and keeps the row numbers right.",
        ],
        mistakes=[
            Mistake(
                lambda D, eps, core, labels: nearest_core_labels(D, np.inf, core, labels),
                "A point with no core point within eps must stay noise.",
            ),
            Mistake(
                lambda D, eps, core, labels: labels[core][D[:, core].argmin(axis=1)],
                "Noise must stay noise, and there may be no core point at all.",
            ),
            Mistake(
                lambda D, eps, core, labels: labels,
                "No point has moved. Look among the core points only: a border point's nearest "
                "labelled point is itself.",
            ),
            *(
                Mistake(
                    _core_in_reach(which),
                    f"That follows the {word} core point within eps, which depends on the order of "
                    "the rows. Follow the nearest.",
                )
                for which, word in ((0, "first"), (-1, "last"))
            ),
        ],
        explanation="""
            The core points and their groups never depended on the order of the rows, and this rule
            uses nothing else. So the whole result is now free of the order, except for a point
            that is exactly as near to two clusters. With no core points every distance is
            infinite, and every point stays noise.
        """,
    ),
    Judgement(
        name="03-accidents",
        hints=[
            "Is 0.01 of a degree the same distance eastwards as northwards, at 60° north?",
            "Think of the busiest junction in the city, and of the worst bend in the countryside.",
        ],
        points=[
            "that degrees of longitude and latitude are unequal, and should become metres?",
            "that one eps sets one density, which cannot suit both city and countryside?",
            "that the giant cluster may be chained, and that noise does not mean safe?",
            "what to try instead?",
        ],
        answer="""
            First turn the positions into metres. At 60° north a degree of longitude is half as
            long as a degree of latitude, so their disc is an ellipse on the ground. Do not
            standardise: a metre should count the same in every direction. Then eps can be chosen
            for what it means, such as 50 m for one junction.

            The result is what one density threshold gives on two densities. All the city's streets
            are above it and chain together; all the country roads are below it. "Noise" means
            sparser than the threshold, and says nothing about the danger to each driver. Run the
            city and the countryside apart, each with its own k-distance plot, or use HDBSCAN. Then
            compare each cluster with the traffic that passes through it.
        """,
    ),
]
