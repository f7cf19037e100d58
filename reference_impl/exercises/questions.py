"""A question in a lesson's text: a choice or a number, taken before it is explained."""

import inspect
import zlib
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True, kw_only=True)
class Question:
    """All texts are Markdown, with mathematics written in plain letters, as in d² and μ."""

    name: str  # the lesson's number and a word or two: "02-first-move"
    text: str
    answer: str | float  # the words of the right choice, or a number
    wrong: Mapping[Any, str]  # each wrong choice or usual wrong number, and where it goes wrong
    explanation: str
    within: float = 0.006  # for a number: two decimal places are enough
    veils: int = 0  # how many of the next cells, up to 4, give it away: they are blurred till then

    @property
    def choices(self) -> list[str]:
        """In an order that gives nothing away, and is the same for everyone."""
        if not isinstance(self.answer, str):
            return []
        choices = [self.answer, *self.wrong]
        if all(choice[0].isdigit() or len(choice) == 1 for choice in choices):
            return sorted(choices, key=lambda choice: (len(choice.split()[0]), choice))
        return sorted(choices, key=lambda choice: zlib.crc32(f"{choice} {self.name}".encode()))

    def posed(self) -> str:
        listed = "".join(f"\n- {choice}" for choice in self.choices)
        return f"**Question.** {inspect.cleandoc(self.text)}\n{listed}".rstrip()

    def explained(self) -> str:
        answer = self.answer if isinstance(self.answer, str) else f"{self.answer:g}"
        return f"**Answer: {answer.rstrip('.')}.** {inspect.cleandoc(self.explanation)}"
