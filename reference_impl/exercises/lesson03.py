"""Exercises and questions on graphs and DBSCAN."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from numpy.random import Generator
from scipy.spatial.distance import cdist

from reference_impl.algorithms.density import dbscan
from reference_impl.exercises import untidy
from reference_impl.exercises.kinds import ByHand, Code, Judgement, Mistake
from reference_impl.exercises.matching import same_partition
from reference_impl.exercises.questions import Question
from reference_impl.exercises.whole_algorithm import WholeAlgorithm
from reference_impl.inputs import Array
from reference_impl.trace import Method, Step, Steps, Trace, traced

Cases = Iterator[dict[str, Any]]


def _distances(points: Any) -> Array:
    X = np.reshape(points, (len(points), -1))
    return cdist(X, X)


def _scatter(n: int) -> Array:
    return _distances(np.random.default_rng(3).uniform(size=(n, 2)))


def reached_from(i: int | np.integer, D: Array, eps: float, min_samples: int, labels: Array) -> Any:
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


@traced
def my_dbscan(X: Array, eps: float, min_samples: int) -> Steps:
    D = cdist(X, X)
    core = (eps >= D).sum(axis=1) >= min_samples
    labels, c = np.full(len(X), -1), 0
    yield Step("start", labels=labels)
    for first in np.flatnonzero(core):
        if labels[first] != -1:
            continue
        labels[first], stack = c, [first]
        while stack:
            found = list(reached_from(stack.pop(), D, eps, min_samples, labels))
            labels[found] = c
            stack.extend(found)
            yield Step("visit", labels=labels)
        c += 1
    return True


def _data_sets() -> Cases:
    for points, eps, least in [
        ([0, 5], 1, 2),  # no core point
        ([0, 1, 2, 9], 1, 3),  # the first row is a border point
        ([0, 1, 8, 9], 1, 2),
        ([1, 0, 2, -1, 3, -2, 4], 1, 3),  # the search must come back to a fork
        ([0, 1, 2, 3, 5, 7, 11], 2, 4),
        ([0, 1, 2, 3, 7, 11, 12, 13, 14], 4, 4),  # two clusters reach one border point
    ]:
        yield {"X": np.array(points, float)[:, None], "eps": eps, "min_samples": least}


def _any_data_set(rng: Generator, n: int) -> tuple:
    return rng.normal(size=(4 * n, 2 + n % 2)).round(2), 0.555 + 0.3 * (n % 2), 1 + n // 3


def _is_a_dbscan(got: Trace, X: Array, eps: float, min_samples: int) -> bool:
    """Our core groups and noise, with each border point in any cluster that reaches it."""
    ours, labels = dbscan(X, eps, min_samples), np.asarray(got.labels)
    settled = ours.core | (ours.labels == -1)
    follows = ((eps >= cdist(X, X)) & ours.core & (labels[:, None] == labels)).any(axis=1)
    return same_partition(labels[settled], ours.labels[settled]) and all(settled | follows)


def _one_step(labels_of: Callable[[Array, float, int], Array]) -> Method:
    def steps(X: Array, eps: float, m: int) -> Steps:
        yield Step("end", labels=labels_of(X, eps, m))

    return traced(steps)


def _ending_with(change: Callable[[Trace], Array]) -> Method:
    """A run that ends with our result, changed."""
    return _one_step(lambda X, eps, m: change(dbscan(X, eps, m)))


def _from_any_point(X: Array, eps: float, min_samples: int) -> Array:
    """The labels if every unlabelled row, core or not, begins a cluster."""
    run, labels = dbscan(X, eps, min_samples), np.full(len(X), -1)
    for first in range(len(X)):
        if labels[first] == -1:
            reached = (run.labels == run.labels[first]) & (labels == -1) & run.core[first]
            labels[[first, *np.flatnonzero(reached)]] = labels.max() + 1
    return labels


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

            The distances from 7, sorted, begin 0, 2, 4, 4. The fourth of these is 4. At
            eps = 4 the point gains 3 and 11 together, and becomes core.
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
    WholeAlgorithm(
        name="03-dbscan",
        answer=my_dbscan,
        fields=("labels",),
        cases=_data_sets,
        drawn=_any_data_set,
        accepts=_is_a_dbscan,
        mistakes=[
            Mistake(
                _ending_with(lambda run: np.minimum(run.labels, 0)),
                "All your clusters have one number. Move on to the next when the stack is empty.",
            ),
            Mistake(
                _ending_with(lambda run: np.where(run.labels == 0, 0, -1)),
                "Your run stops after one cluster. Go on to the next core point without a label.",
            ),
            Mistake(
                _ending_with(lambda run: np.where(run.core, run.labels, -1)),
                "Your border points end as noise. They take the label, though they do not pass it.",
            ),
            Mistake(
                _one_step(_from_any_point),
                "Only a core point may begin a cluster. Any other must wait to be reached.",
            ),
        ],
        hints=[
            "Work out D and a mask of the core points first. All the labels start at -1.",
            "Loop over the core points. One that has no label yet begins a cluster and a stack.",
            "While the stack is not empty: pop a point, label those that it reaches, and add them.",
        ],
        explanation="""
            This is the search of exercise 1 with two changes: only a core point may begin a
            cluster, and `reached_from` lets only a core point extend one. Noise needs no code of
            its own, since it is whatever still has −1 at the end. A point gets its label as it
            goes on the stack, so it cannot go on twice, and the run must end. The version in the
            player finds neighbours without the n x n table, so that it can take far more points.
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

QUESTIONS = [
    Question(
        name="03-recall-stray",
        text="""
            In a run of k-means, one earthquake is 30 km from its centre. Another, in mid-ocean, is
            3,000 km from its centre. How many times as much does the second add to J?
        """,
        answer=10000,
        wrong={
            100: "That is the ratio of the distances. J adds up their squares.",
            0: "k-means leaves no point out. Every point joins its nearest centre, however far "
            "that is.",
            1: "Each point has one term in J, but the terms are not equal.",
        },
        explanation="""
            3,000² / 30² = 10,000. So k-means spends its centres on strays. Many earthquakes belong
            to no swarm, and we need a method that can answer "none".
        """,
    ),
    Question(
        name="03-recall-ari",
        text="""
            Two groupings have 8 pairs of points that are together in both. Luck would give 2 such
            pairs, and the ceiling is 10. What is their adjusted Rand index?
        """,
        answer=0.75,
        wrong={
            0.8: "That is 8 / 10, which makes no allowance for luck.",
            0.6: "Luck's share must come off the ceiling too.",
            4: "That compares the count with luck alone. Measure the way from luck to the ceiling.",
        },
        explanation="""
            (8 − 2) / (10 − 2): three quarters of the way from luck to the ceiling. Identical
            groupings score 1, and unrelated ones about 0.
        """,
    ),
    Question(
        name="03-neighbours",
        text="""
            With θ = 1.5, how many neighbours has D, which is at (1, 1)?
        """,
        answer=4,
        wrong={
            2: "B and C are 1 away. A diagonal step is only √2 = 1.41 long, so it is an edge too.",
            3: "A, B and C are three. There is also a diagonal step away from them.",
            5: "F is √5 = 2.24 away, which is too far. And D is not its own neighbour.",
        },
        explanation="""
            B and C are 1 away, and A and E are √2 = 1.41 away. The rest are farther than 1.5.
        """,
        veils=2,
    ),
    Question(
        name="03-width",
        text="""
            We join earthquakes that are at most θ = 7 km apart, and find a component of five
            events. How far apart, in km, can two of those five be at most?
        """,
        answer=28,
        wrong={
            7: "That limits one edge. A component holds all that you can walk to, along as many "
            "edges as you like.",
            14: "That would hold if every point were within 7 km of one centre. But there is no "
            "centre, and each point passes the label on.",
            35: "Five events in a row have only four steps between them.",
        },
        explanation="""
            Five events in a row are four steps of 7 km from end to end. So θ limits the length of a
            step, and not the width of a cluster, which can grow with every event.
        """,
    ),
    Question(
        name="03-shuffle",
        veils=3,
        text="""
            We shuffle the rows of the data, and run DBSCAN again with the same settings. Apart
            from the numbers given to the clusters, what can change?
        """,
        answer="Which cluster a border point is in",
        wrong={
            "Nothing, as no step is random": "No step is random, but the order of the rows decides "
            "which cluster is grown first. Could two clusters want the same point?",
            "Which points are core points": "A point's count includes all its neighbours, with "
            "labels or without. It depends only on the distances.",
            "Which points end as noise": "A point is noise if no core point is within ε of it, and "
            "that depends only on the distances.",
        },
        explanation="""
            A border point may lie within ε of core points from two clusters. It keeps the label
            that arrives first, and the order of the rows decides which that is.
        """,
    ),
    Question(
        name="03-dry-bridge",
        text="""
            The bridge is under water, and the blobs are two islands. Each point in the middle of
            the bridge has two other points within ε. We lower the sea by lowering min_samples. What
            is the largest value at which those points are dry land?
        """,
        answer=3,
        wrong={
            2: "They are dry at 2, but also at a larger value. A point's disc holds the point "
            "itself.",
            4: "Their discs hold only three points, which is too few for a crowd of 4.",
            1: "At 1 every point is dry. The bridge comes out of the water before that.",
        },
        explanation="""
            Each disc holds 3 points, so those points are core once min_samples is 3. The two
            islands are then one again.
        """,
        veils=1,
    ),
    Question(
        name="03-read-the-plot",
        text="""
            With min_samples = 4, six points have the k-distances 2, 2, 3, 5, 6 and 9. We run
            DBSCAN with eps = 5. What can we tell from these numbers alone?
        """,
        answer="Four points are core",
        wrong={
            "Three points are core": "A point at exactly ε counts as a neighbour, so a k-distance "
            "of exactly 5 is enough.",
            "Two points are noise": "Two points are not core. But each may lie within 5 of a core "
            "point, and be a border point.",
            "There is one cluster, of four points": "The k-distances say who is core. They do not "
            "say who else those core points reach.",
        },
        explanation="""
            A point is core exactly when its k-distance is at most ε. Each of the other two is a
            border point or noise, and these numbers do not say which.
        """,
    ),
    Question(
        name="03-large-quakes",
        text="""
            There were 85 events of magnitude 4.5 or more. A cluster needs 8 events within 7 km.
            About how many of the 85 are in clusters?
        """,
        answer="10 to 20",
        wrong={
            "0 to 5": "Most of the rings do stand alone. But some lie on top of each other, as "
            "they do in Taiwan.",
            "30 to 40": "That is their share if they are like the other events. Are the rings "
            "where the map is crowded?",
            "70 to 80": "That would need most of them to have aftershocks in the list. Far from "
            "the instruments, the small aftershocks go unrecorded.",
        },
        explanation="""
            Only 13 are. Most strong events of the week stand alone in this list, so they have too
            few neighbours to be core, and no core point reaches them.
        """,
        veils=2,
    ),
    Question(
        name="03-two-densities",
        text="""
            We want sea level to be 200 times lower than it is with eps = 7 km, and we keep
            min_samples at 8. What must eps be, to the nearest km?
        """,
        answer=99,
        wrong={
            1400: "Sea level depends on the area of the disc, which grows as the square of eps.",
            0.5: "A smaller disc with 8 events in it is more crowded, so that raises the sea.",
            14: "That is √200, the factor by which eps must grow. Multiply 7 km by it.",
        },
        explanation="""
            The disc needs 200 times the area, so √200 = 14.1 times the radius. Below we try 100 km.
            There is only one sea for the whole map, so look at California too.
        """,
        within=1.1,
        veils=1,
    ),
]
