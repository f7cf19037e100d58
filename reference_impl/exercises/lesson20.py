"""Exercises and questions on mean shift, OPTICS and the local outlier factor."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from numpy.random import Generator
from scipy.spatial.distance import cdist

from reference_impl.algorithms.density import optics
from reference_impl.exercises import untidy
from reference_impl.exercises.kinds import ByHand, Code, Judgement, Mistake
from reference_impl.exercises.matching import same_partition
from reference_impl.exercises.questions import Question
from reference_impl.exercises.whole_algorithm import WholeAlgorithm
from reference_impl.inputs import Array
from reference_impl.trace import Method, Step, Steps, Trace, drain, traced

Cases = Iterator[dict[str, Any]]


def _column(*values: float) -> Array:
    return np.array(values, dtype=float)[:, None]


def shift(X: Array, places: Array, h: float) -> Array:
    w = np.exp(-cdist(places, X, "sqeuclidean") / (2 * h**2))  # a row for each climber
    return w @ X / w.sum(axis=1, keepdims=True)


def _shifts() -> Cases:
    yield {"X": _column(0, 2), "places": _column(0), "h": 2.0}
    yield {"X": _column(1, 2, 3, 5, 10, 11), "places": _column(5, 9), "h": 3.0}
    yield {"X": _column(0, 1, 4), "places": _column(0, 1, 4), "h": 0.5}


def _any_shift(rng: Generator, n: int) -> tuple:
    return untidy.points(rng, n), untidy.points(rng, 1 + n // 2), int(rng.integers(5, 14)) / 4


def _shift_with(weight: Callable) -> Callable:
    def moved(X: Array, places: Array, h: float) -> Array:
        w = weight(cdist(places, X), h)
        return w @ X / w.sum(axis=1, keepdims=True)

    return moved


@traced
def my_mean_shift(X: Array, bandwidth: float) -> Steps:
    places, longest = X, np.inf
    yield Step("start", places=places)
    while longest > bandwidth / 10_000:
        before, places = places, shift(X, places, bandwidth)
        longest = np.linalg.norm(places - before, axis=1).max()
        yield Step("shift", places=places)
    peaks: list[Array] = []
    for y in places:
        if all(np.linalg.norm(y - peak) > bandwidth for peak in peaks):
            peaks.append(y)
    centers = np.array(peaks)
    yield Step("merge", centers=centers, labels=cdist(places, centers).argmin(axis=1))
    return True


def _landscapes() -> Cases:
    for points, h in [
        ((0, 1), 1),
        ((0, 2.06), 1),  # two peaks, less than h apart
        ((0, 2.2), 1),  # and a little more than h apart
        ((0, 0.01, 0.1), 0.01),
        ((1, 2, 3, 5, 10, 11), 2),
        ((0, 1, 2, 3, 3.5, 4, 7.5), 1),  # a long climb, up a gentle slope
        ((0, 0.5, 1, 1.5, 2, 2.5, 3.5, 6.25), 1),  # 3.5 climbs left
        ((0, 0, 0, 0.5, 1, 1.5, 2.25, 3, 5.75), 1),  # 3 is nearer to the peak that it leaves
    ]:
        yield {"X": _column(*points), "bandwidth": float(h)}


def _any_landscape(rng: Generator, n: int) -> tuple:
    return rng.normal(size=(n, 2 + n % 2)).round(2), 0.4 + 0.1 * (n % 3)


def _same_peaks(got: Trace, X: Array, bandwidth: float) -> bool:
    ours = drain(my_mean_shift.steps(X, bandwidth))
    if not same_partition(got.labels, ours.labels) or len(got.centers) != len(ours.centers):
        return False
    theirs = np.hstack([got.places, np.asarray(got.centers)[got.labels]])
    gaps = theirs - np.hstack([ours.places, ours.centers[ours.labels]])
    return bool(np.abs(gaps).max() <= bandwidth / 50)


def _ending_with(fault: str) -> Method:
    """A run with one fault: "one round", "moving data" or "nearest peak"."""

    def run(X: Array, h: float) -> Steps:
        places = X
        if fault == "nearest peak":
            places = drain(my_mean_shift.steps(X, h)).places
        for _ in range({"one round": 1, "moving data": 200}.get(fault, 0)):
            before, places = places, shift(places, places, h)
            if np.linalg.norm(places - before, axis=1).max() <= h / 10_000:
                break
        peaks: list[Array] = []
        for y in places:
            peaks += [y] * all(np.linalg.norm(y - peak) > h for peak in peaks)
        labels = cdist(X if fault == "nearest peak" else places, peaks).argmin(axis=1)
        yield Step("merge", places=places, centers=np.array(peaks), labels=labels)

    return traced(run)


def cut(r: Array, kappa: Array, eps: float) -> Array:
    labels, c = np.full(len(r), -1), -1
    for i in range(len(r)):
        if r[i] <= eps:
            labels[i] = c
        elif kappa[i] <= eps:
            c += 1
            labels[i] = c
    return labels


def _without_noise(r: Array, kappa: Array, eps: float) -> Array:
    labels, c = np.full(len(r), -1), -1
    for i in range(len(r)):
        if r[i] > eps:
            c += 1
        labels[i] = c
    return labels


def _plot(X: Array, eps: float) -> dict[str, Any]:
    run = optics(X, 3, metric="manhattan")
    r, kappa = run.reachability[run.ordering], run.core_distances[run.ordering]
    return {"r": r, "kappa": kappa, "eps": eps}


def _plots() -> Cases:
    yield _plot(_column(0, 1, 2, 9), 2.5)
    yield _plot(_column(0, 1, 2, 9), 2.0)  # a bar and a core distance at exactly eps
    yield _plot(_column(0, 5, 10), 1.0)
    yield _plot(_column(0, 1, 2, 4, 10, 20, 21, 22), 3.0)  # 4 has a low bar, 10 a tall one
    yield _plot(_column(0, 1, 2, 4.5, 20, 21, 22), 3.0)  # 4.5 is a border point


def _any_plot(rng: Generator, n: int) -> tuple:
    return tuple(_plot(untidy.numbers(rng, 2 * n, 2), int(rng.integers(6, 12)) / 4).values())


def outlier_factors(D: Array, n_neighbors: int) -> Array:
    kappa = np.sort(D, axis=1)[:, n_neighbors]  # column 0 is the point itself
    near = (kappa[:, None] >= D) & ~np.eye(len(D), dtype=bool)
    s = np.array([np.maximum(kappa, D[i])[near[i]].mean() for i in range(len(D))])
    return np.array([(s[i] / s[near[i]]).mean() for i in range(len(D))])


def _tables() -> Cases:
    for points, n_neighbors in [
        ((0, 1, 4), 1),
        ((0, 1, 2, 6), 2),
        ((0, 1, 3, 5, 5.5), 1),  # the point at 3 has a tie
        ((4, 4, 5, 9, 11), 2),  # a duplicate is a neighbour
        ((0, 1, 2, 6, 20, 26, 32), 2),
    ]:
        yield {"D": cdist(_column(*points), _column(*points)), "n_neighbors": n_neighbors}


def _any_table(rng: Generator, n: int) -> tuple:
    return untidy.distances(rng, n + 2), 2 + n // 4


def _factors_with(
    offer: Callable = lambda kappa, i, d: np.maximum(kappa, d),
    score: Callable = lambda own, theirs: (own / theirs).mean(),
) -> Callable:
    def factors(D: Array, n_neighbors: int) -> Array:
        kappa, rows = np.sort(D, axis=1)[:, n_neighbors], range(len(D))
        near = (kappa[:, None] >= D) & ~np.eye(len(D), dtype=bool)
        s = np.array([offer(kappa, i, D[i])[near[i]].mean() for i in rows])
        return np.array([score(s[i], s[near[i]]) for i in rows])

    return factors


EXERCISES = [
    ByHand(
        name="20-by-hand",
        answer={"after one move": 4, "after two": 10 / 3, "ends at": 2.75},
        hints=[
            "The first window runs from 2.5 to 7.5. The point on which the climber starts counts.",
            "Centre each window on the climber's new place. The points stay where they were.",
        ],
        mistakes=[
            Mistake({"after one move": 3}, "The point at 5 is in the first window too."),
            Mistake({"after two": 4}, "Move the window: from 4, it runs from 1.5 to 6.5."),
            Mistake({"ends at": 10 / 3}, "From 3.33, the window takes in one more point. Go on."),
        ],
        explanation="""
            From 5, the window holds 3 and 5, whose mean is 4. From 4 it holds 2, 3 and 5, with the
            mean 3.33. From there it holds 1, 2, 3 and 5, with the mean 2.75. The next window holds
            the same four points, so the climber has stopped exactly. That always happens with
            flat weights, while Gaussian ones only creep ever closer to the peak.
        """,
    ),
    Code(
        name="20-shift",
        answer=shift,
        cases=_shifts,
        drawn=_any_shift,
        hints=[
            'cdist(places, X, "sqeuclidean") has a row of d² for each climber.',
            "With the weights in that shape, w @ X holds the weighted sums. Divide each row by its "
            "own total weight: w.sum(axis=1, keepdims=True).",
        ],
        mistakes=[
            Mistake(
                _shift_with(lambda d, h: np.exp(-(d**2) / h**2)),
                "The exponent has lost its 2: divide d² by 2h².",
            ),
            Mistake(
                _shift_with(lambda d, h: np.exp(-d / (2 * h**2))),
                "The weight needs the squared distance.",
            ),
            Mistake(
                _shift_with(lambda d, h: np.exp(-(d**2) / 2 * h**2)),
                "Put 2 * h**2 in brackets, or you multiply by h² where you should divide.",
            ),
            Mistake(
                lambda X, places, h: shift(X, places, h) - places,
                "That is the move. Return the place at which it ends.",
            ),
        ],
        explanation="""
            Each climber has its own row of weights, and so its own weighted mean. The total of
            that row is the height f at which the climber stood. Climbers never look at each other,
            only at the points, so all of them can move in one matrix product.
        """,
    ),
    WholeAlgorithm(
        name="20-mean-shift",
        answer=my_mean_shift,
        fields=("places", "centers", "labels"),
        cases=_landscapes,
        drawn=_any_landscape,
        accepts=_same_peaks,
        mistakes=[
            Mistake(_ending_with("one round"), "You stop after one round. Go on until all settle."),
            Mistake(
                _ending_with("moving data"),
                "Your climbers weigh each other. They must weigh the points X, which never move.",
            ),
            Mistake(
                _ending_with("nearest peak"),
                "Label each point by the peak nearest to its climber, and not to the point itself.",
            ),
        ],
        hints=[
            "Keep the places from before each shift, so that you can measure the longest move.",
            "Begin with an empty list of peaks. Add a climber's place if it is farther than the "
            "bandwidth from all those in the list.",
            "cdist(places, centers).argmin(axis=1) gives each climber's nearest peak.",
        ],
        explanation="""
            The loop is lesson 10's, run from every point at once. The merge is needed because
            climbers only creep towards a peak, so that no two end on exactly the same spot. The
            version in the player takes the climbers from the highest to the lowest, so that the
            order of the rows does not matter, and peak 0 is the highest.
        """,
    ),
    Code(
        name="20-mend",
        answer=cut,
        starter=_without_noise,
        cases=_plots,
        drawn=_any_plot,
        same=same_partition,
        hints=[
            "Try it on the eight points at eps = 4.5. What does it do with H, and what should it?",
            "There are three cases: a low bar, a tall bar on a core point, and any other tall bar.",
        ],
        mistakes=[
            Mistake(_without_noise, "A tall bar begins a cluster only if its point is core."),
            Mistake(
                lambda r, kappa, eps: np.where(r > eps, -1, cut(r, kappa, eps)),
                "A tall bar on a core point is the first member of its cluster, and is not noise.",
            ),
            Mistake(
                lambda r, kappa, eps: np.where(kappa > eps, -1, cut(r, kappa, eps)),
                "A low bar joins the cluster even if its point is not core: it is a border point.",
            ),
        ],
        explanation="""
            A tall bar says only that no earlier point reaches this one. It may be a stray, or the
            first point of a new crowd, and its own core distance tells which. The faulty version
            never looked, so each stray became a cluster of one.
        """,
    ),
    Code(
        name="20-outlier-factor",
        answer=outlier_factors,
        cases=_tables,
        drawn=_any_table,
        hints=[
            "np.sort(D, axis=1)[:, n_neighbors] is κ, since column 0 is each point's 0 to itself.",
            "The neighbours of i are the j with D[i, j] <= kappa[i], apart from i itself.",
            "Find all the spacings in one loop, and only then the scores in another.",
        ],
        mistakes=[
            Mistake(
                _factors_with(offer=lambda kappa, i, d: d),
                "A spacing averages max(κ_j, d_ij), and not the plain distances.",
            ),
            Mistake(
                _factors_with(offer=lambda kappa, i, d: np.maximum(kappa[i], d)),
                "The offer uses the neighbour's κ, and not the point's own.",
            ),
            Mistake(
                _factors_with(score=lambda own, theirs: (theirs / own).mean()),
                "The ratio is upside down. A point with more room should score higher.",
            ),
            Mistake(
                _factors_with(score=lambda own, theirs: own / theirs.mean()),
                "Divide by each neighbour's spacing first, and average afterwards.",
            ),
        ],
        explanation="""
            There are three passes, and each needs the whole of the one before: core distances,
            spacings, scores. So a score depends on the neighbours' neighbours, and on theirs. It
            is a ratio of two lengths, which is why it has no unit, and does not change if every
            distance is doubled.
        """,
    ),
    Judgement(
        name="20-fraud",
        hints=[
            "Who are the 20 nearest neighbours of one of the 60 payments, and what is their "
            "spacing?",
            "Think of an honest payment of £4.10, close to a thousand payments of about £3.50.",
        ],
        points=[
            "that the 60 payments are each other's neighbours, and so score about 1?",
            "that a high score means an unusual place, and that honest payments can have one?",
            "that the amount and the hour must be put in comparable units?",
            "what to try instead, and how to check it?",
        ],
        answer="""
            The plan would miss that fraud. Each of the 60 payments has its 20 neighbours among the
            other 59, which are as crowded as it is, so it scores about 1. A group like that is a
            peak, and not an outlier: look for new peaks with mean shift or OPTICS, or raise
            n_neighbors above 60.

            It would also block honest customers. Any payment near a very common one, such as a bus
            fare, scores high, as the ordinary events round Aguanga did. Scale the two columns, so
            that pounds do not swamp hours. Then use the scores to rank payments for a person to
            review, and choose the threshold on past cases whose truth is known.
        """,
    ),
]

QUESTIONS = [
    Question(
        name="20-recall-reweighting",
        text="""
            The values are 0, 1, 2, 9, 10 and 11. We run lesson 10's loop from a centre at 7.5, with
            a weight of 1 within 3 of the centre, and of 0 beyond. Where does the centre end?
        """,
        answer=10,
        wrong={
            9.5: "That is after one move. Weigh the values again from there.",
            5.5: "That is the plain mean. The three low values are too far away to get any weight.",
            7.5: "The values 9 and 10 are within 3 of the start, so the centre moves.",
        },
        explanation="""
            It moves to the mean of 9 and 10, and from there it reaches 11 too. It never feels the
            other group, which a start at 3 would have found. This lesson puts that to use.
        """,
    ),
    Question(
        name="20-recall-core",
        text="""
            Points lie on a line at 0, 1, 4, 6 and 13. With min_samples = 3, what is the core
            distance of the point at 4?
        """,
        answer=3,
        wrong={
            4: "The point counts itself, so it needs only two others.",
            2: "A radius of 2 holds only the point itself and the one at 6.",
        },
        explanation="""
            Its distances, sorted, are 0, 2, 3, 4 and 9, and the third is 3. A small core distance
            means a crowded place.
        """,
    ),
    Question(
        name="20-stride",
        veils=1,
        text="""
            Two climbers stand on equally steep ground. One is in the foothills, at a height of 0.5,
            and moves by 2. The other is at a height of 4. How far does it move?
        """,
        answer=0.25,
        wrong={
            2: "The move is not the slope alone. What is the slope divided by?",
            16: "The slope is divided by the height, so more height means a shorter move.",
            0.5: "The heights are 4 and 0.5, so one is eight times the other.",
        },
        explanation="The same slope is divided by eight times the height, so the move is 2 / 8.",
    ),
    Question(
        name="20-lone-event",
        veils=3,
        text="""
            The bandwidth is 2 km. One event lies 15 km from all the others. What does mean shift
            do with it?
        """,
        answer="It makes it a cluster of its own",
        wrong={
            "It marks it as noise, with the label −1": "Mean shift has no sea level. Every climber "
            "ends on some peak, however low that is.",
            "It slowly draws it to the nearest swarm": "A Gaussian weight is never quite 0, but at "
            "15 km it is under a trillionth. The event's own weight of 1 holds the climber.",
            "It puts it with the highest peak on the map": "A climber feels only the slope under "
            "its feet, and knows nothing of higher peaks elsewhere.",
        },
        explanation="""
            The event carries its own hill, and its climber starts on top of it. So each lone event
            is a peak of height about 1, and we must judge peaks by their heights.
        """,
    ),
    Question(
        name="20-valley",
        veils=2,
        text="""
            The Aguanga swarm has about 120 events, packed far more tightly than any others. How
            will it look in the reachability plot?
        """,
        answer="A wide valley with a very low floor",
        wrong={
            "A wide block of very tall bars": "A bar is a distance, and not a density. Crowded "
            "points are reached by short steps.",
            "A narrow valley, as the swarm is small on the map": "Each event gets one bar, so a "
            "valley's width counts events, and not kilometres.",
            "Very low bars, scattered through the plot": "Once the walk enters the swarm, the "
            "lowest offers are all inside it. It stays until the swarm is used up.",
        },
        explanation="""
            The width of a valley is its number of points, and the height of its floor is how far
            apart they are. The plot is like the landscape turned upside down.
        """,
    ),
    Question(
        name="20-spread",
        text="""
            We move E, F and G to 100, 130 and 160, so that they are five times as far apart. What
            is F's outlier factor now?
        """,
        answer=1.33,
        wrong={
            6.67: "F's spacing is five times as large, but so are those that it is divided by.",
            60: "That is its spacing. Divide it by its neighbours' spacings.",
            1: "Work out the spacings: F's is 60, and those of E and G are 45.",
        },
        explanation="""
            F's spacing is 60 and its neighbours' are 45, so it still scores 1.33. A score is a
            ratio, and is the same whether a group's points are metres or kilometres apart.
        """,
    ),
]
