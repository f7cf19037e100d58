"""Make small slips in the assignments' solutions, and list the wrong answers that earn full marks.

    python -m tests.grading.mutation [NAME ...]

Each mutant meets its own question's tests, with the other answers right. One that passes them must
agree with the solution on random arguments or, in question 5, on the student's own data.
"""

import argparse
import random
import re
import sys
from collections import Counter

import numpy as np

from tests.grading import inputs
from tests.grading.marking import NAMES, as_a_student, cells_of, points_of, run
from tests.mutation import agrees_with, execute, first_difference, mutants


def survey(name, n_inputs=300, n_mutants=None, questions="12345", cells=None):
    """Yield a verdict on each mutant, or on a seeded sample for each question, and the mutant."""
    cells = cells or cells_of(name)
    unneeded = {*points_of(name), "evidence", "decision_graph", "watch", "watch_sweep"}
    errors, solved = run(name, wanted=lambda key: key not in unneeded)
    assert not errors
    for key, cell in cells.items():
        if cell.cell_type == "code" and cell.metadata.nbgrader.solution and key[1] in questions:
            tests = [cells[test].source for test in points_of(name) if test[:2] == key[:2]]
            is_right = _judge(name, cell.source, solved, n_inputs)
            for mutant in _mutants_of(cell.source, n_mutants, random.Random(key)):
                with as_a_student(name):
                    names = _passing(mutant.source, tests, solved, name)
                    verdict = "failed" if not names else "harmless" if is_right(names) else "missed"
                yield verdict, f"{key}, {mutant}"


def _mutants_of(source, n_mutants, rng):
    """All that fall within the solution, or a sample from two of its lines."""
    text = [line.strip() for line in source.splitlines()]
    lines = range(text.index("### BEGIN SOLUTION") + 2, text.index("### END SOLUTION") + 1)
    if n_mutants is None:
        return sorted(mutants(source, lines))
    some = mutants(source, rng.choices(lines, k=2))
    return rng.sample(some, min(n_mutants, len(some)))


def _passing(source, tests, solved, name):
    """What an answer defines, if it passes the tests."""
    names = {key: value for key, value in solved.items() if key not in inputs.RESULTS[name]}
    try:
        execute(source, names)
        answer = dict(names)
        for test in tests:
            exec(test, names)
    except Exception:
        return None
    return answer


def _judge(name, source, solved, n_inputs):
    """A function that says whether what an answer defines is as good as the solution."""
    if not (defined := re.search(r"^def (\w+)", source, re.M)):
        results = inputs.RESULTS[name].items()
        return lambda names: all(same(names[key], solved[key]) for key, same in results)
    function, rng = defined[1], np.random.default_rng(0)
    arguments = [getattr(inputs, function)(rng) for _ in range(n_inputs)]
    is_right = agrees_with(solved[function])
    return lambda names: first_difference(names[function], arguments, is_right) is None


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("names", nargs="*", metavar="NAME", help="all by default")
    parser.add_argument("--questions", default="12345", help="such as 24")
    parser.add_argument("--inputs", type=int, default=300, help="random arguments for a function")
    options = parser.parse_args()
    if unknown := set(options.names) - set(NAMES):
        parser.error(f"choose from {', '.join(NAMES)}, not {', '.join(unknown)}")
    missed = 0
    for name in options.names or NAMES:
        tally = Counter(failed=0, harmless=0, missed=0)
        for verdict, mutant in survey(name, options.inputs, questions=options.questions):
            tally[verdict] += 1
            if verdict == "missed":
                print(f"    {mutant}", flush=True)
        print(f"{name}: {', '.join(f'{n} {verdict}' for verdict, n in tally.items())}", flush=True)
        missed += tally["missed"]
    return int(missed > 0)


if __name__ == "__main__":
    sys.exit(main())
