"""The shipped assignments: their marks, and the handouts that students get."""

import re

import nbformat
import numpy as np
import pytest
from scipy.optimize import minimize
from scipy.stats import binom, nbinom

from reference_impl.course.cli import main
from tests.grading.classroom import Classroom
from tests.grading.marking import ASSIGNMENTS, NAMES, cells_of, points_of, rubric_of, run
from tests.grading.mistakes import MISTAKES

SOLUTION = re.compile(r"### BEGIN SOLUTION\n(.*?)### END SOLUTION", re.S)
HIDDEN = re.compile(r"BEGIN (?:SOLUTION|HIDDEN TESTS|MARK SCHEME)\n(.*?)END [A-Z]", re.S)


def graded_part(key):
    return not key.startswith(("watch", "evidence", "decision"))


def players_of(name):
    """The players' cells, and those above them that are not tests."""
    keys = list(cells_of(name))
    last = max(at for at, key in enumerate(keys) if key.startswith("watch"))
    return set(keys[: last + 1]) - set(points_of(name))


def test_the_command_lists_them_all(capsys):
    assert main(["assign"]) == 0
    assert {line.split()[0] for line in capsys.readouterr().out.splitlines()} == set(NAMES)


@pytest.mark.parametrize("name", NAMES)
def test_the_players_run_on_the_model_solution(name):
    """`assign` runs every other cell."""
    errors, _ = run(name, wanted=lambda key: key in players_of(name))
    assert errors == {}


@pytest.mark.parametrize("name", NAMES)
def test_the_untouched_notebook_passes_no_test(name):
    errors, _ = run(
        name,
        edit=lambda code: SOLUTION.sub("raise NotImplementedError()", code),
        wanted=graded_part,
    )
    assert "setup" not in errors
    assert set(points_of(name)) <= set(errors)


@pytest.mark.parametrize(("name", "mistake"), [(n, m) for n in NAMES for m in rubric_of(n)])
def test_a_typical_mistake_costs_what_the_rubric_says(name, mistake):
    right, wrong = MISTAKES[name][mistake]
    errors, _ = run(
        name,
        edit=lambda code: code.replace(right, wrong),
        wanted=lambda key: graded_part(key) and not key.startswith("q5"),
    )
    assert (set(errors), sum(points_of(name)[key] for key in errors)) == rubric_of(name)[mistake]


@pytest.mark.parametrize("name", NAMES)
def test_another_student_s_answers_to_the_seeded_question_earn_nothing(name):
    errors, _ = run(name, edit=lambda code: code.replace("STUDENT_ID", '"s2"'), wanted=graded_part)
    assert set(errors) == {key for key in points_of(name) if key.startswith("q5")}


def test_the_mark_scheme_of_mixtures_gives_the_bic_of_the_model_that_made_the_data():
    errors, names = run("mixtures", wanted=lambda key: key == "setup" or key[:2] in "q1 q2 q3 q4")
    assert not errors
    Y = names["one_population"]()
    totals = Y.sum(axis=1)

    def J(logs):
        """A gamma keenness makes the total negative binomial, and its split is binomial."""
        shape, first, second = np.exp(logs)
        split = binom.logpmf(Y[:, 0], totals, first / (first + second))
        return -(nbinom.logpmf(totals, shape, shape / (shape + first + second)) + split).sum()

    continuum = 2 * minimize(J, [0, 1, 1]).fun + 3 * np.log(300)
    slices = 2 * names["poisson_em"](Y, names["starting_rates"](Y, 4)).objective + 11 * np.log(300)
    assert (
        f"BIC is {continuum:,.0f}, against {slices:,.0f}" in cells_of("mixtures")["rubric"].source
    )


def test_the_m_step_may_be_spelt_either_way():
    errors, _ = run(
        "mixtures", edit=lambda code: code.replace("maximize", "maximise"), wanted=graded_part
    )
    assert errors == {}


@pytest.mark.parametrize("name", NAMES)
def test_each_is_issued_without_its_secrets_so_its_solution_earns_every_mark_in_a_kernel(
    issued, tmp_path, name
):
    room = Classroom(tmp_path, name, copy_of=issued)
    assert room.assign() == 0
    handout = nbformat.read(room.handout, as_version=4)
    assert next(c.source for c in handout.cells if c.cell_type == "code") == 'STUDENT_ID = ""'
    shown = "\n".join(cell.source for cell in handout.cells)
    for key, cell in cells_of(name).items():
        written = cell.cell_type == "markdown" and cell.metadata.nbgrader.solution
        for secret in [cell.source] if written else HIDDEN.findall(cell.source):
            assert max(secret.splitlines(), key=len).strip() not in shown, key
    assert handout.cells[0].source == nbformat.read(room.source, as_version=4).cells[0].source
    assert "**30 in all**" in shown
    assert "double-click it" in shown

    from reference_impl.course.grading.cells import read_cells
    from reference_impl.course.grading.folder import Assignment
    from reference_impl.course.grading.issuing import last_issued
    from reference_impl.course.grading.restoring import restore

    solution = read_cells((ASSIGNMENTS / name / f"{name}.ipynb").read_bytes())
    graded, _ = restore(solution, last_issued(Assignment(room.root, name)).master, "s1", {})
    sources = [cell.source for cell in graded.cells if "nbgrader" in cell.metadata]
    assert sources == [cell.source for cell in cells_of(name).values()]
