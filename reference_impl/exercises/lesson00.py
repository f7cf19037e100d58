"""Exercises on distance and scale."""

from typing import Any

import numpy as np

from reference_impl.exercises import untidy
from reference_impl.exercises.kinds import ByHand, Code, Judgement, Mistake
from reference_impl.exercises.questions import Question
from reference_impl.inputs import Array


def standardize(X: Array) -> Array:
    deviations = X.std(axis=0)
    deviations[X.min(axis=0) == X.max(axis=0)] = 1
    return (X - X.mean(axis=0)) / deviations


def tables() -> list[dict[str, Any]]:
    rows = [
        [[1], [3]],
        [[1, 100], [3, 300], [8, 200]],
        [[14, 5000, 2], [19, 3500, 4], [18, 3800, 9], [15, 5600, 1]],
        [[1, 5], [2, 5], [6, 5]],
        [[0, 1], [1, 1], [1, 0]],  # constant but for one row
        [[0.5, 1, 0], [0.5, 0, 0], [0.5, 0, 1]],
        [[0.02, -3], [0.01, -3], [0.04, -3]],  # small is not constant
    ]
    return [{"X": np.array(table, dtype=float)} for table in rows]


def scaled(offsets: Array, by: Array) -> Array:
    return offsets / np.where(by == 0, 1, by)


EXERCISES = [
    ByHand(
        name="00-nearest",
        answer={"P to Q": 5, "P to R": 13, "nearer in metres": "R"},
        mistakes=[
            Mistake({"P to Q": 25}, "25 is the squared distance: take its square root."),
            Mistake(
                {"P to Q": 7}, "Square the differences before you add them, then take the root."
            ),
            Mistake(
                {"nearer in metres": "Q"},
                "In metres the heights differ by 0.03 and 0.13. Do the sums again with those.",
            ),
        ],
        hints=[
            "From P to Q, the heights differ by 3 and the ages by 4.",
            "In metres, P to Q is the root of 0.03² + 4², and P to R is the root of 0.13² + 0².",
        ],
        explanation=r"""
            In centimetres, P to Q is $\sqrt{3^2 + 4^2} = 5$ and P to R is $\sqrt{13^2 + 0^2} = 13$,
            so Q is nearer. In metres they are $\sqrt{0.03^2 + 4^2} = 4.00$ and $0.13$, so **R** is
            nearer by far. Nobody has changed: a unit a hundred times larger has made height count
            a hundred times less.
        """,
    ),
    Code(
        name="00-standardize",
        answer=standardize,
        cases=tables,
        drawn=lambda rng, n: (untidy.points(rng, n),),
        mistakes=[
            Mistake(
                lambda X: (X - X.mean(axis=0)) / X.std(axis=0),
                "A column that never varies has deviation 0, and 0 / 0 is nan. Make it zeros.",
            ),
            Mistake(
                lambda X: (X - X.mean()) / X.std(),
                "That uses one mean and one deviation for the whole table. Pass axis=0.",
            ),
            Mistake(
                lambda X: scaled(X - X.mean(axis=0), X.var(axis=0)),
                "That divides by the variance. The standard deviation is its square root.",
            ),
            Mistake(
                lambda X: scaled(X - X.mean(axis=0), X.std(axis=0, ddof=1)),
                "That deviation divides by n - 1. This course divides by n, as NumPy does.",
            ),
        ],
        hints=[
            "X.mean(axis=0) gives one mean for each column, and X.std(axis=0) one deviation.",
            "Subtracting a row of d numbers from an n x d table subtracts it from every row.",
            "Replace any deviation of 0 by 1 before you divide. That column is all zeros by then.",
        ],
        explanation="""
            `axis=0` runs down the rows, and so gives one number for each column. Subtracting the
            means moves the whole cloud and changes no distance; it is the division that evens out
            the columns. A column that never varies says nothing about who is like whom, and as
            zeros it adds nothing to any distance. We know such a column by its least and greatest
            values, because rounding can leave its deviation a little above 0.
        """,
    ),
    Judgement(
        name="00-shops",
        answer="""
            For the shops, leave the columns alone. Both are in kilometres, and a kilometre east is
            as long a drive as a kilometre north, so the distances already mean what we want.
            Standardising would stretch the valley's width until a short hop across it counted as
            much as a long drive along it. For the patients, standardise. Years and millimoles a
            litre have nothing in common, and the ages, with their larger numbers, would decide the
            clusters alone.
        """,
        points=[
            "which table to standardise, and which to leave?",
            "what standardising would do to distances in the valley?",
            "which column would decide the patients' clusters?",
        ],
        hints=[
            "In which table does a difference of 1 mean the same in both columns?",
            "Picture the valley after both of its sides have been stretched to the same length.",
        ],
    ),
]

QUESTIONS = [
    Question(
        name="00-kilograms",
        text="""
            Now write the masses in kilograms: 4.2 for Ada, 3.9 for Bo and 4.3 for Cy. The distance
            from Ada to Bo becomes 0.3. What is the distance from Ada to Cy?
        """,
        answer=5.001,
        wrong={
            0.1: "That would be so if both columns shrank together. The bills are still in "
            "millimetres.",
            5.1: "That adds the two differences. Square them first, and take the root of the sum.",
            25.01: "That is the sum of the squares. Now take its square root.",
            100.1: "That was the distance in grams. The difference in mass is now 0.1.",
        },
        explanation="""
            It is √(5² + 0.1²) = 5.001, against 0.3 to Bo. Nothing about the birds has changed, yet
            Bo is now the nearer, by a long way.
        """,
        veils=1,
    ),
    Question(
        name="00-border",
        text="""
            We ask k-means for two clusters of these penguins, with the mass in grams and the bill
            in millimetres. In the picture above, which way will the border between them run?
        """,
        answer="Level, between heavy and light birds",
        wrong={
            "Diagonally, along the gap that we see": "We see the gap because the picture stretches "
            "the bills to fill its width. The method sees only the numbers.",
            "Upright, between thin and deep bills": "That happens when the bill has the larger "
            "numbers. Here bills differ by a few units, and masses by hundreds.",
        },
        explanation="""
            Masses differ by hundreds of grams, and bills by a few millimetres, so the distances are
            mass and almost nothing else. Press End in the player below to see it.
        """,
    ),
    Question(
        name="00-fair-unit",
        text="""
            Bills typically lie 2 mm from their mean, and masses about 800 g from theirs. Invent a
            unit of mass in which the masses typically lie 2 units from their mean. How many grams
            is your unit?
        """,
        answer=400,
        wrong={
            800: "In that unit the masses would lie 1 unit from their mean. The bills lie 2 from "
            "theirs.",
            1600: "A larger unit makes the numbers smaller: 800 g would be only half a unit.",
            1000: "In kilograms the masses lie only 0.8 from their mean, which is why the bill "
            "decided.",
        },
        explanation="""
            800 g is 2 units of 400 g. In that unit, a typical difference in mass adds as much to a
            distance as a typical difference in the bill.
        """,
        within=1,
    ),
    Question(
        name="00-wait",
        text="""
            The waits have a mean of 71 minutes, and a standard deviation of 13.6. In the first
            player, the centre of the lower cluster ends at a standardised wait of −1.2. How many
            minutes is that?
        """,
        answer=54.7,
        wrong={
            69.8: "A standardised value counts standard deviations, and not minutes. Multiply it "
            "by 13.6 first.",
            87.3: "The value is negative, so this wait is below the mean.",
            16.3: "That is how far the wait lies below the mean. Take it from 71.",
        },
        explanation="""
            71 − 1.2 × 13.6 = 54.7. To undo standardising, multiply by the standard deviation, and
            add the mean.
        """,
        within=0.5,
        veils=3,
    ),
]
