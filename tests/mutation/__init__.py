"""Find the wrong answers that a check lets through, by making small slips in a right one.

The names here know nothing of exercises, and serve for any source and any check:

    right = define(source, "assign", {"np": np})
    for mutant in mutants(source):
        wrong = define(mutant.source, "assign", {"np": np})
        shown_by = first_difference(wrong, inputs, agrees_with(right))

`survey.py` applies them to the exercises, and `python -m tests.mutation` runs that.
"""

from tests.mutation.behaviour import agrees_with, alike, first_difference
from tests.mutation.bounded import Endless, define, execute
from tests.mutation.source import Mutant, mutants

__all__ = [
    "Endless",
    "Mutant",
    "agrees_with",
    "alike",
    "define",
    "execute",
    "first_difference",
    "mutants",
]
