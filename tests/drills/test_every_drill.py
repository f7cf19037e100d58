"""Over hundreds of seeds, each drill has one answer, friendly numbers and a worked solution."""

import importlib
import pkgutil
import re
from collections import Counter

import numpy as np
import pytest

from reference_impl import drill
from reference_impl.drills.catalogue import topics
from reference_impl.drills.problem import is_round, written
from tests import drills

SEEDS = 200
FAMILIES = [found.name for found in pkgutil.iter_modules(drills.__path__)]
MODULES = [
    importlib.import_module(f"tests.drills.{name}") for name in FAMILIES if name[:4] != "test"
]
ANSWERS = {name: answer for module in MODULES for name, answer in module.ANSWERS.items()}


@pytest.mark.parametrize("name", topics())
def test_every_problem_agrees_with_an_independent_calculation(name):
    problems = [topics()[name].problem(seed) for seed in range(SEEDS)]
    for problem in problems:
        given = {key: np.asarray(value).tolist() for key, value in problem.given.items()}
        worked = " ".join(re.findall(r"\*\*(.+?)\*\*", problem.solution))
        for (label, answer), expected in zip(
            problem.answer.items(), ANSWERS[name](**given), strict=True
        ):
            assert written(answer) in worked, f"the solution does not reach {label}, in bold"
            if isinstance(answer, str):
                assert answer == expected
                assert problem.options[label].count(answer) == 1
            else:
                assert answer == pytest.approx(float(expected), abs=problem.within / 2)
                assert is_round(answer)
                assert abs(answer) < 2000
        assert not re.search(r"\d\.\d{3}", problem.question), "it gives an awkward number"
        assert not re.search(r"\$|np\.|\bnan\b|\d\.\d{5}", problem.question + problem.solution)
    assert len({problem.question for problem in problems}) > 0.7 * SEEDS, "too few for a class"
    whole_answers = Counter(tuple(problem.answer.values()) for problem in problems)
    assert whole_answers.most_common(1)[0][1] < 0.35 * SEEDS, "one guess passes too often"


def test_a_seed_fixes_the_problem_and_what_is_stored_is_the_same_for_everyone():
    a, b, again = (drill("kmeans", seed) for seed in (1, 2, 1))
    assert (a.question, a.solution, a.answer) == (again.question, again.solution, again.answer)
    assert a.question != b.question
    assert drill("kmeans")._repr_mimebundle_() == drill("kmeans")._repr_mimebundle_()


def test_the_topics_are_listed_and_a_wrong_one_is_refused():
    assert "kmeans" in drill()
    assert "One round of k-means" in repr(drill())
    with pytest.raises(ValueError, match="choose from distances"):
        drill("k-mean")
    with pytest.raises(ValueError, match="seed cannot be"):
        drill("kmeans", seed="a")


def test_the_change_of_unit_changes_the_nearer_shell_about_half_the_time():
    answers = [drill("distances", seed=seed).answer for seed in range(100)]
    changed = [(a["P to Q"] < a["P to R"]) != (a["Nearer, in centimetres"] == "Q") for a in answers]
    assert 30 <= sum(changed) <= 70
