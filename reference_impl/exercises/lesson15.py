"""Exercises on comparing methods, and on the maximal density estimator."""

from typing import Any

import numpy as np
from scipy.optimize import linear_sum_assignment
from scipy.spatial.distance import cdist

from reference_impl.exercises import untidy
from reference_impl.exercises.kinds import ByHand, Code, Judgement, Mistake
from reference_impl.exercises.matching import close
from reference_impl.exercises.questions import Question
from reference_impl.exercises.whole_algorithm import WholeAlgorithm
from reference_impl.inputs import Array
from reference_impl.trace import Step, Steps, traced


def rescale(X: Array, w: Array, center: Array) -> float:
    d2 = ((X - center) ** 2).sum(axis=1)
    return float(np.sqrt(2 / X.shape[1] * (w @ d2) / w.sum()))


def rescale_cases() -> list[dict[str, Any]]:
    rng = np.random.default_rng(0)
    cases = [
        ([[0], [4]], [0.75, 0.25], [1]),
        ([[0, 0], [3, 4], [50, 50]], [1, 0.5, 0], [0, 0]),
        ([[2, 2], [2, 2]], [1, 1], [2, 2]),
        (rng.normal(size=(8, 3)).round(1), rng.random(8).round(1), [0.2, 0, -0.1]),
    ]
    return [
        {"X": np.array(X, float), "w": np.array(w, float), "center": np.array(center, float)}
        for X, w, center in cases
    ]


@traced
def my_mde(X: Array, center: Array, sigma: float, rounds: int) -> Steps:
    yield Step("start", center=center, scale=sigma)
    for _ in range(rounds):
        d2 = ((X - center) ** 2).sum(axis=1)
        w = np.exp(-d2 / (2 * sigma**2))
        yield Step("reweigh", weights=w)
        center = w @ X / w.sum()
        yield Step("move", center=center)
        sigma = rescale(X, w, center)
        yield Step("rescale", scale=sigma)


@traced
def rescaling_about_the_old_center(X: Array, center: Array, sigma: float, rounds: int) -> Steps:
    for _ in range(rounds):
        w = np.exp(-((X - center) ** 2).sum(axis=1) / (2 * sigma**2))
        center, sigma = w @ X / w.sum(), rescale(X, w, center)
        yield Step("rescale", center=center, scale=sigma)


def mde_cases() -> list[dict[str, Any]]:
    cases = [
        ([[0], [1], [3]], [0], 2.0, 1),
        ([[4], [5], [6], [7], [8], [20]], [5], 1.0, 3),
        ([[1, 1], [1, 3], [4, 2], [2, 2], [9, 5]], [0, 0], 1.5, 4),
    ]
    return [
        {"X": np.array(X, float), "center": np.array(mu, float), "sigma": sigma, "rounds": rounds}
        for X, mu, sigma, rounds in cases
    ]


def score(true: Array, found: Array) -> float:
    distances = np.linalg.norm(true[:, None] - found[None, :], axis=2)
    return distances.min(axis=1).max()


def faulty_score(true: Array, found: Array) -> float:
    distances = np.linalg.norm(true[:, None] - found[None, :], axis=2)
    return distances.min(axis=0).mean()


def score_cases() -> list[dict[str, Any]]:
    cases = [
        ([[0, 0], [6, 0]], [[0, 0], [0, 0]]),
        ([[0, 0], [6, 0]], [[6, 1], [0, 2]]),
        ([[0, 0], [6, 0], [3, 4]], [[0, 0]]),
        ([[1], [5]], [[40], [5], [2]]),
    ]
    return [{"true": np.array(a, float), "found": np.array(b, float)} for a, b in cases]


def matched_score(true: Array, found: Array) -> float:
    distances = cdist(true, found)
    return float(distances[linear_sum_assignment(distances)].max())


EXERCISES = [
    Code(
        name="15-mend",
        answer=score,
        starter=faulty_score,
        cases=score_cases,
        drawn=lambda rng, n: (untidy.points(rng, 4), untidy.points(rng, n - 1)),
        mistakes=[
            Mistake(faulty_score, "Three centres in one group score 0. Who should look for whom?"),
            Mistake(
                lambda true, found: cdist(true, found).min(axis=0).max(),
                "Each found centre is looking for a true one, so a missed group goes unnoticed.",
            ),
            Mistake(
                lambda true, found: cdist(true, found).min(axis=1).mean(),
                "A mean lets the groups that were found dilute the one that was missed.",
            ),
            Mistake(
                matched_score,
                "Pairing centres one to one is a fair score too, but it ignores a true centre that "
                "has no partner. Give every true centre its nearest.",
            ),
        ],
        hints=[
            "What does it give if all the found centres lie on the same true one?",
            "distances has a row for each true centre. The last line has two faults.",
        ],
        explanation="""
            The faulty score asks whether each *found* centre is near a true one. PCM with all its
            centres in one group would get full marks. It also averages, so one lost group among
            twenty would hardly show. The mended score has a loophole of its own: a method could
            return every point as a centre. That is why the contest counts only three centres from
            each run. Before trusting a score, look for the silliest answer that does well on it.
        """,
    ),
    ByHand(
        name="15-breakdown",
        answer=50,
        mistakes=[
            Mistake(37, "The quarter is taken of all the points, the added ones included."),
            Mistake(30, "That is the largest clump that we tried. Work out the limit."),
        ],
        hints=[
            "With m points added, how many are set aside?",
            "All m can go as long as m is at most 0.25 (150 + m).",
        ],
        explanation="""
            It sets aside 0.25 (150 + m) points, rounded down, which covers the clump as long as
            0.75 m ≤ 37.5, so up to **50**. That is only an upper limit.
            As the clump nears the size of a true group,
            keeping it and trimming that group can give as low a J.
        """,
    ),
    Judgement(
        name="15-benchmark",
        answer="""
            First, the tuning is unequal. Choosing δ by the error uses the true centres, which no
            user has, and the rivals had no such help. Set every method's parameters by a rule that
            does not see the truth, or show the error over the whole range of δ, and count the
            twenty runs in the cost. Second, one data set gives no spread: a gap of 0.03 is smaller
            than that between seeds in our contest. Repeat on fresh data. Third, round groups of
            one width in uniform noise are just what a single δ suits. Add unequal widths, a clump,
            other shapes, and data with no clusters.
        """,
        points=[
            "what was used to choose δ, and whether a user would have it?",
            "whether 0.18 and 0.21 really differ?",
            "what other data the claim needs?",
        ],
        hints=[
            "Could the same choice of δ be made on data whose centres are unknown?",
            "Look at how far apart the dots are in any one panel of the first round.",
        ],
    ),
    ByHand(
        name="15-by-hand",
        answer={"total weight": 2.21, "centre": 0, "new σ": 1.05},
        atol=0.011,
        mistakes=[
            Mistake({"total weight": 1.74}, "The exponent is -d² / 2σ². Have you left out the 2?"),
            Mistake({"centre": 2.5}, "That is the plain mean. What does the point at 10 weigh?"),
            Mistake({"new σ": 0.74}, "That is the weighted deviation. σ² has a factor 2 / d too."),
            Mistake({"new σ": 1.1}, "That is σ². Take its square root."),
        ],
        hints=[
            "The weights are exp(-d² / 2): exp(-0.5) = 0.607, and exp(-50) is as good as 0.",
            "With one column, σ² is twice the weighted mean of the squared distances.",
        ],
        explanation="""
            The weights are 0.607, 1, 0.607 and 0, which add up to **2.21**. They are symmetric
            about **0**, so the centre stays. The weighted mean of d² is 1.213 / 2.213 = 0.548, so
            σ² = 1.096 and σ = **1.05**. The plain mean is 2.5 and the standard deviation 4.39: both
            describe the outlier more than the three other points.
        """,
    ),
    Code(
        name="15-rescale",
        answer=rescale,
        cases=rescale_cases,
        drawn=lambda rng, n: (
            untidy.points(rng, n),
            untidy.positive(rng, n) / 8,
            untidy.numbers(rng, 3),
        ),
        mistakes=[
            Mistake(lambda X, w, c: rescale(X, w, c) ** 2, "That is σ². Return σ, a distance."),
            Mistake(
                lambda X, w, c: rescale(X, w, c) * np.sqrt(X.shape[1] / 2),
                "The factor 2 / d is missing. It is 1 only when X has two columns.",
            ),
            Mistake(
                lambda X, w, c: rescale(X, w, c) * np.sqrt(w.sum() / len(X)),
                "Divide by the total weight, and not by the number of points.",
            ),
            Mistake(
                lambda X, w, c: rescale(X, w, c) / np.sqrt(2),
                "The 2 is missing. Without it σ shrinks at every step, down onto one point.",
            ),
        ],
        hints=[
            "Begin with the n squared distances to the centre. d is X.shape[1].",
            "σ² is 2 / d times np.average(d2, weights=w).",
        ],
        explanation="""
            Dividing by d turns a squared distance into a variance for each column. The 2 makes up
            for the bell, which halves the variance of a Gaussian cluster of its own width. Take
            the 2 out and play the run: each narrower bell sees a narrower cluster, and σ collapses.
        """,
    ),
    WholeAlgorithm(
        name="15-mde",
        answer=my_mde,
        fields=("center", "scale"),
        cases=mde_cases,
        drawn=lambda rng, n: (rng.normal(size=(n, 3)).round(1), np.zeros(3), n / 3, 2),
        same=lambda got, ours: close((got.center, got.scale), (ours.center, ours.scale)),
        mistakes=[
            Mistake(
                rescaling_about_the_old_center,
                "Move first. The new σ is measured from the new centre.",
            ),
            Mistake(
                traced(lambda X, mu, sigma, n: (yield from my_mde.steps(X, mu, sigma, 1))),
                "That is where one round ends. Each round needs fresh weights.",
            ),
        ],
        hints=[
            "The weights are np.exp(-d2 / (2 * sigma**2)), with d2 measured from the centre.",
            "The same weights serve for the move and then for rescale(X, w, center).",
        ],
        explanation="""
            This is lesson 10's reweighted mean, with a bell for its weight and one more step. That
            step is what makes the difference: the scale is measured under the same weights as the
            centre, so points that have no say in the centre have none in the scale either.
        """,
    ),
    ByHand(
        name="15-choose",
        answer={"a": "hdbscan", "b": "kmedoids", "c": "gmm", "d": "noise_clustering"},
        mistakes=[
            Mistake(
                {"b": "kmeans"}, "b: k-means needs coordinates to average, and there are none."
            ),
            Mistake({"c": "hdbscan"}, "c: HDBSCAN needs a dip in density between the groups."),
            Mistake({"d": "rcp"}, "d: RCP's medians fail once over half of the points are noise."),
            Mistake({"d": "kmeans"}, "d: k-means failed the contest with half as noise."),
        ],
        hints=[
            "For each case, strike out the methods that need something you do not have.",
            "Only one of the six finds curved groups, and only one always gives rows as centres.",
        ],
        explanation="""
            **a: hdbscan**, the only one of the six that follows curves, and it needs no k.
            **b: kmedoids**, which works from a table of distances and gives a real row as each
            centre. **c: gmm**, which fits overlapping ellipses and gives probabilities.
            **d: noise_clustering**: the width is known, so δ can be set to about three times it,
            and such a δ survived 80% noise in the contest, where RCP's medians did not. Give it
            many starts: in so much clutter, most of them leave a ship without a centre.
        """,
    ),
]

QUESTIONS = [
    Question(
        name="15-recall-ari",
        text="A method deals the points into three clusters at random. What ARI should we expect?",
        answer=0,
        within=0.05,
        wrong={
            0.33: "That is about the share of labels that match by luck. The ARI takes luck away.",
            0.5: "The plain Rand index gives credit for chance. The adjusted one does not.",
        },
        explanation="The adjusted Rand index is about 0 for chance, and 1 for a perfect match.",
    ),
    Question(
        name="15-recall-koronis",
        text="Why did robust FCM, left to itself, miss the Koronis family?",
        answer="Its scale was a median, which measured the background",
        wrong={
            "It had too few restarts to land a centre on so small a family": "Started on Koronis, "
            "it ended with a higher J. More restarts would have thrown that answer away.",
            "Koronis is too loose to stand out from the background": "Koronis is the tightest of "
            "the three. A wide scale gave it no credit for that.",
        },
        explanation="""
            Most asteroids are background, so the median error was large. At that wide scale, a
            centre in the background lowered J more than a centre on Koronis did.
        """,
    ),
    Question(
        name="15-no-clusters",
        veils=2,
        text="""
            The last shape is 240 points spread evenly over a square. What will k-means do with it,
            when told k = 3?
        """,
        answer="Return three tidy clusters, with no warning",
        wrong={
            "Fail to converge, as there is nothing to find": "Lesson 02's proof that it stops "
            "assumed nothing about the data.",
            "Put nearly all the points in one cluster": "Three cells of similar size have a far "
            "lower J than one large cell has.",
        },
        explanation="""
            It cuts the square into three pieces, because that lowers J. Most methods have no way to
            answer "none". See whether any in the gallery does.
        """,
    ),
    Question(
        name="15-clump",
        veils=2,
        text="""
            RCP gives no weight to far points, and it withstood 150 scattered ones. Now we add only
            10 points, in a far clump. What happens?
        """,
        answer="It fails, as it starts with a centre on the clump",
        wrong={
            "It passes, as ten points cannot move a median": "They cannot move the median of a "
            "true group. But where does RCP get its first centres from?",
            "It fails, as the clump drags each centre a little": "Beyond a cutoff the weight is "
            "exactly 0, so the clump drags nothing from afar.",
        },
        explanation="""
            RCP starts from fuzzy c-means, which spends a centre on the clump. Seen from there the
            clump is a perfectly good cluster, so that centre never leaves.
        """,
    ),
    Question(
        name="15-swallow",
        veils=2,
        text="""
            The bell has widened, so it will see more points, and may widen again. How will the run
            end?
        """,
        answer="It settles around the five near points",
        wrong={
            "It goes on widening until it takes in the 20": "It widens only while widening brings "
            "in new weight. What lies between 8 and 20?",
            "It shrinks back, and ends on a single point": "That would happen without the factor "
            "of 2, which makes up for the edges that the bell hides.",
        },
        explanation="""
            Once the bell covers the five near points, widening brings in nothing new. It settles
            near μ = 6 with σ = 1.8, and the 20 is then nearly 8σ away.
        """,
    ),
    Question(
        name="15-unseen",
        veils=2,
        text="""
            Which of these will find all three families among the faint asteroids, on every one of
            three seeds?
        """,
        answer="MDE, told nothing",
        wrong={
            "FCTP, keeping half, as worked in lesson 14": "A half suited the bright asteroids. "
            "Koronis is a smaller share of these, and so is worth less to the objective.",
            "Robust FCM, with lesson 14's scale of 0.005": "That scale only just favoured Koronis "
            "when it had twice as many members.",
            "A Gaussian mixture, told k = 3": "A mixture must explain every point, so it spends "
            "components on the background.",
        },
        explanation="""
            MDE judges each place by its own density, so a small family does not have to outbid the
            background for one of three centres.
        """,
    ),
]
