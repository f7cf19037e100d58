"""What a learner types."""

from collections import Counter
from typing import Any

from IPython.display import display

from reference_impl.exercises.catalogue import exercise
from reference_impl.exercises.kinds import Verdict
from reference_impl.learner.record import note_attempt

_hints_given: Counter[str] = Counter()


def check(name: str, answer: Any) -> Verdict:
    """Try an answer, and print what was found. The verdict has `attempted` and `passed`."""
    verdict = exercise(name).judge(answer)
    print(verdict)
    if verdict.attempted:
        note_attempt(name, verdict.passed or verdict.self_marked)
    if verdict.evidence:
        display(verdict.evidence())
    return verdict


def hint(name: str) -> None:
    """Print an exercise's next hint, with those before it."""
    hints = exercise(name).hints
    _hints_given[name] = shown = min(_hints_given[name] + 1, len(hints))
    for number, text in enumerate(hints[:shown], start=1):
        print(f"Hint {number} of {len(hints)}: {text}")
    print("Run this again for another." if shown < len(hints) else f'Next: solution("{name}").')


def solution(name: str) -> None:
    """Show an exercise's answer, and why it is right."""
    text = exercise(name).explained()
    display({"text/markdown": text, "text/plain": text}, raw=True)
