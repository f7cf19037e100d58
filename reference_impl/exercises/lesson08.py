"""Exercises on hierarchical clustering."""

from typing import Any

import numpy as np
from numpy.random import Generator

from reference_impl.algorithms.hierarchy import agglomerative
from reference_impl.exercises import untidy
from reference_impl.exercises.kinds import ByHand, Code, Judgement, Mistake
from reference_impl.inputs import Array


def ward_distance(P: Array, Q: Array) -> float:
    gap = np.linalg.norm(P.mean(axis=0) - Q.mean(axis=0))
    return np.sqrt(2 * len(P) * len(Q) / (len(P) + len(Q))) * gap


def ward_cases() -> list[dict[str, Any]]:
    rng = np.random.default_rng(0)
    cases: list[tuple] = [
        ([[0]], [[3]]),
        ([[0], [2]], [[7]]),
        ([[0, 0], [0, 2]], [[4, 3], [4, 5]]),
        ([[-1, 0], [1, 0]], [[0, -5], [0, 5]]),  # the same mean
        (rng.normal(size=(5, 3)).round(1), rng.normal(size=(3, 3)).round(1)),
    ]
    return [{"P": np.array(P, float), "Q": np.array(Q, float)} for P, Q in cases]


def suggest_k(heights: Array) -> np.integer:
    n = len(heights) + 1
    gaps = np.diff(heights)
    made = gaps.argmax() + 1  # the merges below the widest gap
    return n - made


def faulty_suggest_k(heights: Array) -> np.integer:
    n = len(heights) + 1
    gaps = np.diff(heights)
    made = gaps.argmax()  # the merges below the widest gap
    return n - made


def gap_cases() -> list[dict[str, Any]]:
    trees = [[1, 9], [1, 8, 9], [1, 1, 2, 7], [0, 0, 5, 6, 6, 8], [10, 11, 12, 15, 16]]
    return [{"heights": np.array(heights, float)} for heights in trees]


def meeting_height(merges: Array, i: int, j: int) -> float:
    n = len(merges) + 1
    for t, (left, right, height, _) in enumerate(merges):
        if i in (left, right):
            i = n + t  # i's cluster has a new number
        if j in (left, right):
            j = n + t
        if i == j == n + t:
            return height
    raise ValueError("the points never meet, so this is not a whole tree")


def meeting_cases() -> list[dict[str, Any]]:
    three = [[0, 1, 2, 2], [2, 3, 5, 3]]
    five = [[0, 1, 3, 2], [2, 3, 5, 2], [4, 6, 11, 3], [5, 7, 18, 5]]
    inverted = [[0, 1, 2, 2], [2, 3, 1.8, 3]]
    cases = [(three, 0, 1), (three, 2, 0), (five, 3, 4), (five, 1, 2), (five, 3, 2)]
    return [
        {"merges": np.array(m, float), "i": i, "j": j} for m, i, j in [*cases, (inverted, 1, 2)]
    ]


def any_meeting(rng: Generator, n: int) -> tuple:
    merges = agglomerative(untidy.points(rng, n), 1, linkage="average").merges
    return merges.round(2), *rng.choice(n, 2, replace=False).tolist()


def later_first_merge(merges: Array, i: int, j: int) -> float:
    return merges[np.isin(merges[:, :2], [i, j]).any(axis=1), 2][-1]


def inverts_alike(point: Any, other: Any) -> bool:
    def outcome(third: Any) -> tuple[bool, bool]:
        first, second = agglomerative([[0, 0], [10, 0], third], 1, linkage="centroid").merges
        return bool(first[1] == 1), bool(second[2] < first[2])

    return outcome(point) == outcome(other)


EXERCISES = [
    ByHand(
        name="08-by-hand",
        answer={"single": [2, 4, 7], "complete": [2, 6, 13], "average": [2, 5, 29 / 3]},
        mistakes=[
            Mistake(
                {"average": [2, 5, 10.5]},
                "10.5 gives the point 0 as much say as 4 and 6 together. Average all three pairs.",
            ),
            Mistake(
                {"complete": [13, 9, 7]},
                "Complete linkage measures by the farthest points, but merges the nearest pair.",
            ),
            Mistake({"single": [4, 2, 7]}, "List the heights in the order of the merges."),
        ],
        hints=[
            "Between single points the linkages agree, so all three begin with 4 and 6.",
            "From 0 to {4, 6} the distances are 4 and 6. From 13 they are 9 and 7.",
        ],
        explanation="""
            All three merge 4 and 6 at height **2**. The point 0 is 4 and 6 from those, so it joins
            at **4** (the least), **6** (the greatest) or **5** (the mean). The point 13 is 13, 9
            and 7 from the rest, and joins at **7**, **13** or **9.67**. The trees have one shape,
            but a cut at height 5.5 would leave two clusters in two of them and three in the other:
            a height means nothing until you know the linkage.
        """,
    ),
    Code(
        name="08-ward",
        answer=ward_distance,
        cases=ward_cases,
        drawn=lambda rng, n: (untidy.points(rng, n // 3), untidy.points(rng, n - n // 3)),
        same=lambda got, expected: np.ndim(got) == 0 and bool(np.isclose(got, expected, atol=1e-6)),
        mistakes=[
            Mistake(
                lambda P, Q: ward_distance(P, Q) ** 2 / 2, "That is ΔJ. The height is √(2 ΔJ)."
            ),
            Mistake(
                lambda P, Q: ward_distance(P, Q) / np.sqrt(2),
                "That is √ΔJ. Double ΔJ first, so that two points merge at their distance.",
            ),
            Mistake(
                lambda P, Q: np.linalg.norm(P.mean(axis=0) - Q.mean(axis=0)),
                "That is centroid linkage. Ward's also counts how many points would have to move.",
            ),
            Mistake(
                lambda P, Q: np.sqrt(2 * len(union := np.vstack([P, Q])) * union.var(axis=0).sum()),
                "That uses the union's whole J. Subtract what P and Q cost already.",
            ),
        ],
        hints=[
            "P.mean(axis=0) is μ_P, and len(P) is n_P.",
            "Test it on two single points: the answer must be their ordinary distance.",
        ],
        explanation="""
            This is √(2 ΔJ), with ΔJ = n_P n_Q / (n_P + n_Q) × ‖μ_P − μ_Q‖². Working out the three
            sums of squares and subtracting is just as right. The loop that played your function
            measures every pair of clusters afresh at every merge, about n³/6 calls in all, which
            is why `agglomerative` updates a table.
        """,
    ),
    Code(
        name="08-mend",
        answer=suggest_k,
        starter=faulty_suggest_k,
        cases=gap_cases,
        drawn=lambda rng, n: (np.cumsum(1 + rng.permutation(n)) / 4,),
        mistakes=[
            Mistake(faulty_suggest_k, "That is one too many. Is the merge below the gap made?"),
            Mistake(lambda h: suggest_k(h) - 1, "That is one too few: n points make n − 1 merges."),
            Mistake(
                lambda h: np.diff(h).argmax() + 1,
                "That counts the merges made. Each takes one off the n clusters.",
            ),
        ],
        hints=[
            "Try heights 1 and 9. How many points are there, and how many clusters at height 5?",
            "gaps[0] lies between heights[0] and heights[1]. How many merges are below it?",
        ],
        explanation="""
            `gaps[t]` lies above merges 0 to t, and those are t + 1 merges. Treat the result as a
            suggestion: Ward's heights grow with the clusters' sizes, so its widest gap is very
            often the last one, which says k = 2 even when there are more groups, or none.
        """,
    ),
    Code(
        name="08-meeting",
        answer=meeting_height,
        cases=meeting_cases,
        drawn=any_meeting,
        mistakes=[
            Mistake(
                later_first_merge,
                "That is when the later of the two first joins anything. Follow both upwards.",
            ),
            Mistake(lambda merges, i, j: merges[-1, 2], "That is the root. They may meet sooner."),
        ],
        hints=[
            "Row t makes node n + t, where n = len(merges) + 1.",
            "Go down the rows, keeping the number of the cluster that each point is in by then.",
        ],
        explanation="""
            Each point climbs the tree, taking the number of every merge that swallows it, until
            the two numbers agree. The result is called the *cophenetic distance*. It is all that
            the tree remembers of the distance between two points, and SciPy's `cophenet` compares
            it with the true distances to say how faithful a tree is.
        """,
    ),
    ByHand(
        name="08-inversion",
        answer=[5, 9],
        same=inverts_alike,
        mistakes=[
            Mistake([5, 20], "Your point joins above 10. Bring it nearer to the pair's mean."),
            Mistake([5, 1], "Your point merges first. Keep it at least 10 from both the others."),
            Mistake([4.9, 8.6], "That inverts, but your point merges first. Move it out a little."),
        ],
        hints=[
            "It must be more than 10 from each point, but less than 10 from their mean, (5, 0).",
            "Try straight above the mean, at (5, y). Use Pythagoras for the least y.",
        ],
        explanation="""
            **(5, 9)** is √106 = 10.3 from both points, so they merge first, at 10. Their mean is
            (5, 0), only 9 away. Any (5, y) with y between √75 = 8.66 and 10 will do: the triangle
            must be nearly equilateral. The mean has moved to a place where no point was, and that
            place is nearer to the third point than either of the two is.
        """,
    ),
    Judgement(
        name="08-reading",
        points=[
            "that neighbouring leaves need not be alike, since any fork can be turned round?",
            "that the method builds a tree from any data, with groups or without?",
            "that Ward's heights grow with cluster size, so tall top forks are to be expected?",
            "a test: another linkage, a resample, or the same tree on shuffled columns?",
        ],
        hints=[
            "In how many orders could the same tree be drawn?",
            "What did Ward's tree look like on the evenly scattered points?",
        ],
        answer="""
            Neither claim follows. Any fork can be drawn either way round, so being side by side
            says nothing: look at the height at which the two shops' branches meet. And Ward's
            heights grow with the number of points merged, so its top forks are tall even for evenly
            scattered data. I would shuffle each column separately and see whether that tree looks
            any different, then check that the three groups survive another linkage and a resample.
            If they do not, they may still be a handy way to divide the shops, but they are not
            kinds of shop.
        """,
    ),
]
