"""Put the mutants of an exercise's solution before its check, and before its second opinion."""

import inspect
import textwrap
from dataclasses import dataclass, field

import numpy as np

from reference_impl.exercises.kinds import shown
from tests.exercises.opinions import opinion_on
from tests.mutation import agrees_with, define, first_difference, mutants


@dataclass
class Findings:
    failed: int = 0  # wrong, and failed by the check
    harmless: int = 0  # right on every input, and passed
    faults: list[str] = field(default_factory=list)


def survey(exercise, n_inputs, n_mutants=None):
    """Try all of the mutants, or a seeded sample of them, on `n_inputs` random inputs."""
    opinion, findings = opinion_on(exercise.name), Findings()
    is_right = opinion.judge()
    inputs = sorted(opinion.draw(n_inputs), key=lambda arguments: len(repr(arguments)))
    own_inputs = [tuple(case.values()) for case in getattr(exercise, "all_cases", [])]
    source, name, names = _solution(exercise.answer)

    def passes(function):
        try:
            answer = function if callable(exercise.answer) else function()
        except Exception:
            return False
        return exercise.judge(answer).passed

    solution = define(source, name, names)
    if (wrong_on := first_difference(solution, inputs + own_inputs, is_right)) is not None:
        return Findings(faults=[f"the solution and its second opinion part on {shown(wrong_on)}"])
    for mutant in mutants(source, at_most=n_mutants):
        function = define(mutant.source, name, names)
        passed = passes(function)
        # The check's own inputs may excuse a failure, but only other inputs can vouch for a pass.
        wrong_on = first_difference(function, inputs if passed else own_inputs + inputs, is_right)
        if passed and wrong_on is not None:
            findings.faults.append(f"passes {mutant}\n      wrong on {shown(wrong_on)}")
        elif not passed and wrong_on is None and _is_repeatable(function, inputs):
            findings.faults.append(f"fails {mutant}\n      wrong on no input")
        elif passed:
            findings.harmless += 1
        else:
            findings.failed += 1
    return findings


def _is_repeatable(function, inputs):
    return first_difference(function, inputs, agrees_with(function)) is None


def _solution(answer):
    """The source of a function that is or returns the answer, its name, and the names it uses."""
    if not callable(answer):
        return f"def answer():\n    return {answer!r}\n", "answer", {"array": np.array}
    function = inspect.unwrap(answer)
    names = function.__globals__ | inspect.getclosurevars(function).nonlocals
    return textwrap.dedent(inspect.getsource(function)), function.__name__, names
