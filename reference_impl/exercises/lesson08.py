"""Exercises and questions on hierarchical clustering."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.random import Generator
from scipy.spatial.distance import cdist

from reference_impl.algorithms.hierarchy import agglomerative
from reference_impl.exercises import untidy
from reference_impl.exercises.kinds import ByHand, Code, Judgement, Mistake
from reference_impl.exercises.matching import close
from reference_impl.exercises.questions import Question
from reference_impl.exercises.whole_algorithm import WholeAlgorithm
from reference_impl.inputs import Array
from reference_impl.trace import Method, Step, Steps, Trace, traced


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


@traced
def my_tree(X: Array, distance: Callable) -> Steps:
    clusters = {i: X[[i]] for i in range(len(X))}
    merges: list = []
    yield Step("start")
    while len(clusters) > 1:
        pairs = [(a, b) for a in clusters for b in clusters if a < b]
        height, a, b = min((distance(clusters[a], clusters[b]), a, b) for a, b in pairs)
        union = np.vstack([clusters.pop(a), clusters.pop(b)])
        clusters[len(X) + len(merges)] = union
        merges.append([a, b, height, len(union)])
        yield Step("merge", merges=np.array(merges))
    return True


def nearest_pair(P: Array, Q: Array) -> float:
    return cdist(P, Q).min()


def farthest_pair(P: Array, Q: Array) -> float:
    return cdist(P, Q).max()


def between_means(P: Array, Q: Array) -> float:
    return float(np.linalg.norm(P.mean(axis=0) - Q.mean(axis=0)))


def tree_cases() -> list[dict[str, Any]]:
    cases = [
        ([[0], [3]], nearest_pair),
        ([[0], [9], [7]], farthest_pair),
        ([[0], [3], [7], [12], [18]], nearest_pair),
        ([[0], [3], [7], [12], [18]], farthest_pair),
        ([[0, 0], [2, 0], [1, 1.8]], between_means),  # an inversion
        ([[4, 1], [0, 0], [4, 1], [9, 9]], ward_distance),  # a repeated point
    ]
    return [{"X": np.array(X, float), "distance": distance} for X, distance in cases]


def same_tree(got: Trace, expected: Trace) -> bool:
    """A merge may name its two parts in either order."""
    merges = np.array(got.merges, dtype=float)
    merges[:, :2].sort(axis=1)
    return close(merges, expected.merges)


def ending_with(merges_of: Callable[[Array, Callable], Array]) -> Method:
    def steps(X: Array, distance: Callable) -> Steps:
        yield Step("merge", merges=merges_of(X, distance))

    return traced(steps)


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
            sums of squares and subtracting is just as right, but the formula shows more: a merge's
            height depends only on the two clusters' sizes and means.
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
    WholeAlgorithm(
        name="08-tree",
        answer=my_tree,
        like=agglomerative,
        fields=("merges",),
        cases=tree_cases,
        drawn=lambda rng, n: (
            rng.normal(size=(n, 3)).round(3),
            (ward_distance, farthest_pair)[n % 2],
        ),
        same=same_tree,
        mistakes=[
            Mistake(
                ending_with(lambda X, distance: my_tree(X, ward_distance).merges),
                "That is always Ward's tree. Call the function distance that you are given.",
            ),
            Mistake(
                ending_with(lambda X, d: np.minimum(my_tree(X, d).merges, [np.inf] * 3 + [2])),
                "The last entry of a row counts the points in the new cluster, and not its parts.",
            ),
        ],
        hints=[
            "Keep a dict from each current cluster's number to its points. At first it is "
            "{i: X[[i]] for i in range(len(X))}, in which each value is a table with one row.",
            "In each round, try every pair a < b of its keys, and remember the least distance.",
            "Remove the two with .pop, join their points with np.vstack, and store the result "
            "under the next number, which is len(X) plus the number of earlier merges.",
        ],
        explanation="""
            Python compares tuples by their first entries, so `min` finds the least distance and
            brings the pair's numbers along. The loop knows nothing about linkages, and so it
            serves them all. It is slow, because it measures every pair afresh for every merge,
            which makes about n³/6 calls. The version in the player keeps the table, and works
            out only the new row.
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
    Judgement(
        name="08-reading",
        points=[
            "that neighbouring leaves need not be alike, since any fork can be turned round?",
            "that the method builds a tree from any data, with groups or without?",
            "that Ward's heights grow with cluster size, so tall top forks are to be expected?",
            "a test: another method, or a tree of made-up data with no groups?",
        ],
        hints=[
            "In how many orders could the same tree be drawn?",
            "What did Ward's tree look like on the evenly scattered points?",
        ],
        answer="""
            Neither claim follows. Any fork can be drawn either way round, so being side by side
            says nothing: look at the height at which the two shops' branches meet. And Ward's
            heights grow with the number of points merged, so its top forks are tall even for evenly
            scattered data. I would build the tree of made-up shops with no groups, to see whether
            it looks any different, and check that the three groups survive another method.
            If they do not, they may still be a handy way to divide the shops, but they are not
            kinds of shop.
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
]

QUESTIONS = [
    Question(
        name="08-recall-j",
        text="One cluster holds the points 0, 3 and 9, on a line. What is its J, as in k-means?",
        answer=42,
        wrong={
            10: "That adds the distances to the mean. J adds their squares.",
            14: "That is the mean of the squares. J is their sum.",
            45: "That measures from the middle point, 3. The centre is the mean, 4.",
        },
        explanation="""
            The mean is 4, so J = 16 + 1 + 25 = 42. We shall call this a cluster's sum of squares.
        """,
    ),
    Question(
        name="08-recall-nested",
        text="""
            We run k-means on the same points with k = 2 and with k = 3, and find the lowest J each
            time. Must each of the three clusters lie inside one of the two?
        """,
        answer="No: a cluster may take points from both",
        wrong={
            "Yes: the third centre splits one of the two": "All the centres are free to move. "
            "Think of points spread evenly along a line.",
            "Yes, provided that both runs have converged": "Converging ties a run to its own "
            "centres. It knows nothing of the other run.",
        },
        explanation="""
            On evenly spread points, k = 2 cuts a line into halves, and k = 3 cuts it into thirds.
            The middle third lies across both halves. So k-means cannot give groups within groups.
        """,
    ),
    Question(
        name="08-leaves",
        text="""
            Three of these orders of the leaves can be used to draw our tree of five points, with no
            lines crossing. Which one cannot?
        """,
        answer="A, B, C, E, D",
        wrong={
            "B, A, E, D, C": "This turns round the forks {A, B}, {C, D} and {C, D, E}. Every "
            "cluster is still in one stretch.",
            "E, C, D, A, B": "This puts {C, D, E} on the left, with E first. Every cluster is "
            "still in one stretch.",
            "D, C, E, B, A": "This has {C, D}, then E, then {A, B}. Every cluster is still in one "
            "stretch.",
        },
        explanation="""
            C and D merge first, so E cannot stand between them. But any fork can be turned round,
            like a hanging mobile: B and C can be neighbours, or at opposite ends. So being
            neighbours means nothing. What the tree says of two points is the height at which their
            branches meet.
        """,
    ),
    Question(
        name="08-ward-sizes",
        text="""
            Two single points are 6 apart. Elsewhere, two clusters of 50 points each have means that
            are only 1 apart. Which pair does Ward's linkage merge first?
        """,
        answer="The two single points",
        wrong={
            "The two clusters of 50": "Their means are nearer, so centroid linkage would choose "
            "them. Ward also counts how many points have their centre moved.",
            "It depends on how wide the clusters are": "The widths are in J both before and after "
            "the merge, and cancel. Only sizes and means appear in ΔJ.",
        },
        explanation="""
            For the points, ΔJ = (1 × 1 / 2) × 6² = 18. For the clusters, ΔJ = (50 × 50 / 100) × 1²
            = 25. So Ward's linkage gathers up stray points early, and leaves large clusters for
            last. That will matter on the blood cells.
        """,
    ),
    Question(
        name="08-name-it",
        veils=1,
        text="""
            Which clusters hold the dendritic cells, the killer cells and the plasma cells, in that
            order?
        """,
        answer="3, 1 and 4",
        wrong={
            "0, 1 and 5": "Cluster 0 has FCGR3A with its CST3, and cluster 5 still uses MS4A1. "
            "Read the second marker of each pair.",
            "3, 2 and 5": "Cluster 2 has almost no GNLY, and cluster 5 still uses MS4A1. Look for "
            "the darkest GNLY and IGJ.",
            "0, 2 and 4": "Cluster 0 has no FCER1A, and cluster 2 has almost no GNLY. Find where "
            "those two genes are active.",
        },
        explanation="""
            Cluster 3 has CST3 with FCER1A, and cluster 1 has GNLY. Cluster 4 has CD79A and a great
            deal of IGJ, with almost no MS4A1.
        """,
    ),
    Question(
        name="08-bridge",
        veils=3,
        text="""
            On a line, one group lies at 0, 1 and 2. Another lies at 10, 11 and 12, with a straggler
            at 15. Points at 4, 6 and 8 make a bridge between them. We cut the single-linkage tree
            into two clusters. How many points are in the smaller one?
        """,
        answer=1,
        wrong={
            5: "That cuts the bridge in the middle. But single linkage crosses every gap of 2 "
            "before any wider one.",
            4: "That cuts the bridge at a gap of 2. Is there a wider gap anywhere?",
            3: "The group on the left is only 2 from the bridge. Which gap is crossed last?",
        },
        explanation="""
            Single linkage's last merge crosses the widest gap, however few points lie beyond it.
            That is the gap of 3 before the straggler, so both groups end in one cluster.
        """,
    ),
    Question(
        name="08-no-groups",
        veils=2,
        text="""
            Eight points lie evenly on a line, at 1, 2, …, 8. Ward's linkage first merges
            neighbours, at height 1. Its last merge joins the left four to the right four. At what
            height?
        """,
        answer=8,
        wrong={
            1: "That is the gap between the halves, which single linkage uses. Ward's uses their "
            "means and sizes.",
            4: "That is the distance between the means. Ward's linkage also counts the sizes.",
            32: "That is ΔJ. The height is the square root of twice that.",
            5.66: "That is the square root of ΔJ. Double ΔJ first.",
        },
        explanation="""
            The means are 2.5 and 6.5, so ΔJ = (4 × 4 / 8) × 4² = 32, and the height is √64 = 8. The
            last merge towers over the first, although it crosses no wider a gap.
        """,
    ),
    Question(
        name="08-third-joins",
        veils=2,
        text="""
            A is at (0, 0), B at (2, 0) and C at (1, 1.8). C is 2.06 from each of the others, so A
            and B merge first, at height 2. At what height does C join them, by centroid linkage?
        """,
        answer=1.8,
        wrong={
            2.06: "That is its distance to each point. Centroid linkage measures to their mean.",
            2.08: "That is Ward's height. Centroid linkage has no factor for the sizes.",
            2: "Nothing holds a merge up to the height of the last. Where is the mean of A and B?",
        },
        explanation="The mean of A and B is (1, 0), and C is 1.8 straight above it.",
    ),
    Question(
        name="08-first-split",
        veils=2,
        text="""
            Three round groups of 40, 20 and 40 points stand in a row. The first split goes through
            the middle group, and leaves 50 points on each side. We make one more split, the best
            that we can. How many points then share a cluster with a larger group that is not their
            own?
        """,
        answer=10,
        wrong={
            0: "That needs the two halves of the middle group to join again, and splitting never "
            "joins anything.",
            20: "That is so after the first split. The second can free one of the halves.",
        },
        explanation="""
            The second split frees one half of the middle group, but the other half stays with its
            neighbour. A third would free that too, yet no cut ever gives the middle group whole:
            its halves are on opposite sides of the root.
        """,
    ),
]
