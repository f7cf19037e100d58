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
            return every point as a centre. That is why our tests count only three centres from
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
            "Look at how far apart the dots are in one panel of the breakdown curves.",
        ],
    ),
    ByHand(
        name="15-path",
        answer={
            "a": "Gaussian mixture",
            "b": "spectral",
            "c": "DBSCAN",
            "d": "trimmed k-means",
            "e": "noise cluster",
            "f": "RCP",
        },
        mistakes=[
            Mistake({"b": "DBSCAN"}, "b: DBSCAN needs gaps. How did it do on the digits?"),
            Mistake({"c": "spectral"}, "c: spectral clustering has no label for the background."),
            Mistake({"d": "noise cluster"}, "d: its δ is a distance, and you know only a share."),
            Mistake({"e": "RCP"}, "e: RCP would not use the width, and fails in heavy noise."),
        ],
        hints=[
            "For a to c, look at who passed on each shape, and who won on the digits.",
            "For d to f, look at the table of how each entrant knows what is far.",
        ],
        explanation="""
            **a: Gaussian mixture**, which alone passed on the bands. **b: spectral**, which passed
            on the rings and won on the digits, whose groups touch. **c: DBSCAN**, which follows
            curves too, and can leave points out. **d: trimmed k-means** is told a share, and
            **e: the noise cluster** a width. **f: RCP** measures a width for each group, but its
            medians need under half noise, and it found the groups only from a good start.
        """,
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
        text="""
            A method finds three known groups exactly, but it numbers them 2, 0, 1 where the labels
            say 0, 1, 2. What is its adjusted Rand index?
        """,
        answer=1,
        wrong={
            0: "No point has the same number in both. But the index compares pairs of points.",
            0.33: "The index never asks whether two numbers match, only which points are together.",
        },
        explanation="""
            The same pairs are together in both groupings, which is a perfect match. Dealing the
            points out at random would score about 0.
        """,
    ),
    Question(
        name="15-recall-trim",
        text="""
            Six points have the errors 1, 2, 2, 3, 40 and 90, and a trimming method keeps four of
            them. The worst point now moves farther off, until its error is 900. What is J?
        """,
        answer=8,
        wrong={
            948: "That adds up all six errors. A trimmed point adds nothing to J.",
            48: "That keeps five of the points, and the method keeps only four.",
        },
        explanation="""
            J is 1 + 2 + 2 + 3, just as it was before. Once a point is trimmed, it does not matter
            how far off it is.
        """,
    ),
    Question(
        name="15-stretched",
        veils=2,
        text="Only one of the five passes on the three stretched bands. Which do you back?",
        answer="Gaussian mixture",
        wrong={
            "k-means": "It scores 0.34. The ends of a band are a long way from its centre.",
            "Ward's linkage": "It scores 0.42. Like k-means, it wants every group to be compact.",
            "DBSCAN": "It scores 0.52. A chain of near points joins two of the bands.",
            "spectral": "It scores 0.48. A long, thin band is cheap to cut across.",
        },
        explanation="It scores 0.98, because each band is just a very long ellipse.",
    ),
    Question(
        name="15-rings",
        veils=2,
        text="Now the two rings. How many of the five methods will pass?",
        answer=2,
        wrong={
            1: "More than one of them works from neighbours, and not from centres.",
            3: "Ward's linkage merges near groups, but it keeps them compact. An ellipse is solid.",
        },
        explanation="DBSCAN and spectral clustering both score 1, and the other three about 0.",
    ),
    Question(
        name="15-noisy",
        veils=2,
        text="Last, the three round groups in noise. Again only one passes. Which do you back?",
        answer="DBSCAN",
        wrong={
            "k-means": "It scores 0.37. The groups suit it, but what can it do with the rest?",
            "Gaussian mixture": "It scores 0.42. Its three ellipses must explain the noise too.",
            "Ward's linkage": "It scores 0.38. Every noise point is merged into some group.",
            "spectral": "It scores 0.38. Every noise point has ten neighbours, and joins a piece.",
        },
        explanation="It scores 0.74, because it alone can say that a point is in no cluster.",
    ),
    Question(
        name="15-wine",
        veils=2,
        text="""
            k-means passed on none of the three shapes. The wines have 13 measurements, and each
            grape makes one compact cloud. About what ARI will k-means get on them?
        """,
        answer="0.9",
        wrong={
            "0.3": "That is what it got on shapes that were chosen to be awkward. Are these?",
            "0.6": "Thirteen columns do it no harm, if the groups are compact in them.",
        },
        explanation="""
            It narrowly beats all four of the others. Compact clouds are just what k-means calls
            clusters, and plenty of real data is like that.
        """,
    ),
    Question(
        name="15-scattered",
        veils=2,
        text="""
            We add more and more scattered noise, until there are 600 noise points to the 150 good
            ones. Who still passes?
        """,
        answer="The noise cluster alone",
        wrong={
            "RCP alone": "Four points in five are noise. What kind of point is at the median?",
            "The noise cluster and RCP": "One of these two depends on a median, and four points "
            "in five are noise.",
            "Trimmed k-means and RCP": "Trimming a quarter leaves over 400 noise points, and a "
            "median fails once half of the points are noise.",
            "None of the four": "The groups are still far more crowded than the noise, for a "
            "method that looks through a window of the right size.",
        },
        explanation="""
            A share and a median both depend on how much noise there is, and a width does not.
        """,
    ),
    Question(
        name="15-clump",
        veils=2,
        text="""
            Take the clump of only 10 points, at (30, 30). k-means fails, because it spends a centre
            on the clump. Which other entrant fails?
        """,
        answer="RCP",
        wrong={
            "Trimmed k-means": "It may set aside 40 of the 160 points, which covers the clump.",
            "The noise cluster": "Each point of the clump costs it about δ², however far off it "
            "is. Giving up a group of 50 would cost more.",
            "None of the three": "All three can ignore a far point. But is the clump far from "
            "where each of them starts?",
        },
        explanation="""
            RCP starts from fuzzy c-means, which spends a centre on the clump as k-means does. Seen
            from there the clump is a perfectly good cluster, so that centre never leaves.
        """,
    ),
    Question(
        name="15-break",
        text="""
            Suppose that the three groups had 200 points each, and not 50. From what you have just
            seen, about how large a clump would it take to break the noise cluster?
        """,
        answer="170 points",
        wrong={
            "40 points": "That was enough against groups of 50. What does a centre save by "
            "moving to the clump, and what does it give up?",
            "300 points": "The clump need not be half as large as all the good data. It has to "
            "win only one centre.",
            "600 points": "The clump need not outnumber all three groups. It has to win only one "
            "centre.",
        },
        explanation="""
            A point left to noise costs about δ², so each centre goes where it rescues most points.
            The clump wins a centre once it is nearly as large as one group. By then it is as good a
            cluster as they are, and only we know that it was not meant to be one.
        """,
    ),
    Question(
        name="15-valley",
        veils=2,
        text="""
            δ = 2 passed among 150 noise points. Now we try δ = 0.1 and δ = 30. Which gives the
            larger centre error?
        """,
        answer="δ = 0.1, by far",
        wrong={
            "δ = 30, by far": "Then nothing is noise, and the centres are pulled off their groups. "
            "But scattered noise partly cancels, so they are not pulled far.",
            "They are about equal": "Both fail, but in different ways. In one, every centre is a "
            "little off. In the other, a whole group has no centre.",
        },
        explanation="""
            With δ = 0.1 a centre feels almost no points, so it cannot travel, and whole groups are
            missed: the error is 5 or more. With δ = 30 it is about 1.
        """,
    ),
    Question(
        name="15-judge",
        veils=1,
        text="Which of these judges picks a run that finds all three families? Try them above.",
        answer="kept / delta",
        wrong={
            "kept": "A wider circle keeps more points, so this picks the largest δ on offer.",
            "kept / delta²": "That is points for each unit of area. A cluster is most crowded at "
            "its very middle, so this favours a tiny δ.",
            "kept / J": "J shrinks with δ², because rejecting a point gets cheaper. So this too "
            "favours a tiny δ.",
        },
        explanation="It picks δ = 0.005. The other three run to one end of the list or the other.",
    ),
    Question(
        name="15-repeat",
        veils=2,
        text="""
            We start from σ = 2, and take each weighted deviation as the next σ, for ever. Where
            does σ end up?
        """,
        answer="At 0",
        wrong={
            "At 1": "Look at the right-hand picture. Does a bell with σ = 1 measure 1?",
            "At 0.71": "That is what a bell with σ = 1 measures. What will a bell with σ = 0.71 "
            "measure?",
            "At 0.5": "To stop there, a bell with σ = 0.5 would have to measure 0.5. But the blue "
            "bars are always narrower than the bell.",
        },
        explanation="Every bell measures less than its own width, so σ falls in every round.",
    ),
    Question(
        name="15-factor",
        veils=1,
        text="Which factor makes σ settle at 1?",
        answer=2,
        within=0.05,
        wrong={
            1.41: "That would mend the deviation, 0.71. The factor multiplies the variance.",
            1.5: "That stops the collapse, but σ settles too low. Try a larger one.",
        },
        explanation="""
            A bell with σ = 1 measured a deviation of 0.71, which is a variance of 0.5. Twice that
            is 1 again, so σ stays where it is.
        """,
    ),
    Question(
        name="15-swallow",
        veils=2,
        text="""
            Six points lie at 4, 5, 6, 7, 8 and 20. MDE starts from μ = 5 and σ = 1, where the bell
            hardly sees the 8. Near which centre will it end?
        """,
        answer=6,
        within=0.15,
        wrong={
            5: "There is more weight to the right of 5 than to the left, so the bell moves.",
            8.33: "That is the mean of all six. The bell widens only while widening brings in new "
            "weight, and nothing lies between 8 and 20.",
            6.5: "That is the median of all six. Under the bell, the 20 has no vote at all.",
        },
        explanation="""
            The bell widens until it covers the five near points, and then widening brings in
            nothing new. It settles on their middle with σ = 1.8, and the 20 is nearly 8σ away.
        """,
    ),
    Question(
        name="15-unseen",
        veils=3,
        text="""
            Lock your entry. Now, how many of the five rivals will find all three families among
            the faint asteroids, on every seed?
        """,
        answer=3,
        wrong={
            5: "Koronis is a smaller share of these asteroids. Will every tuned setting still "
            "give it a centre?",
            2: "The two that were told nothing do, but a tuned setting need not always fail.",
            1: "MDE is not the only method that can find a small, tight family.",
        },
        explanation="They are trimmed k-means, the mountain method and MDE.",
    ),
    Question(
        name="15-fourth",
        veils=1,
        text="""
            MDE reports more than the three families. Which of its extra clusters would you take to
            an astronomer?
        """,
        answer="The one at a tilt of 0.09",
        wrong={
            "The one at a tilt of 0.28": "It comes and goes with the seed, so few starts lead to "
            "it. That is weaker evidence than a cluster that both runs find.",
            "Both of them, equally": "Compare the two seeds. Do both runs find both clusters?",
            "Neither: there are three families": "Three is the number that we went looking for. "
            "Nothing says that there are no more.",
        },
        explanation="Both seeds find it, and it stands out from the background round it.",
    ),
]
