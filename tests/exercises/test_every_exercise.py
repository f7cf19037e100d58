"""Every solution agrees with a second opinion, and the untouched cell and each mistake fail."""

import re
from itertools import takewhile

import numpy as np
import pytest
import scipy

from reference_impl.exercises.catalogue import exercises_of, lessons, questions_of, set_in
from reference_impl.exercises.kinds import ByHand, Code, Judgement
from tests.exercises.opinions import marked_exercises, opinion_on
from tests.lessons import ASK, CHECK, LESSONS, cells_of, exercise_cells
from tests.mutation import first_difference

EVERY = [item for lesson in lessons() for item in exercises_of(lesson).values()]
SET = [item for lesson in lessons() for item in set_in(lesson).values()]
QUESTIONS = [item for lesson in lessons() for item in questions_of(lesson).values()]
MISTAKES = [(item, mistake) for item in EVERY for mistake in item.mistakes]


@pytest.mark.parametrize("item", marked_exercises(), ids=lambda item: item.name)
def test_the_solution_is_right_by_a_second_opinion_which_passes_the_check(item):
    opinion = opinion_on(item.name)
    if callable(item.answer):
        solution, other = item.answer, opinion.answer
    else:
        solution, other = (lambda: item.answer), opinion.answer()
    assert opinion.answer is not item.answer
    assert first_difference(solution, opinion.draw(30), opinion.judge()) is None
    verdict = item.judge(other)
    assert verdict.passed, verdict.text


@pytest.mark.parametrize(
    "item", [e for e in EVERY if isinstance(e, Judgement)], ids=lambda e: e.name
)
def test_a_written_answer_is_left_to_its_writer_to_mark(item):
    verdict = item.judge(item.answer)
    assert (verdict.attempted, verdict.self_marked, verdict.passed) == (True, True, False)
    assert all(point in verdict.text for point in item.points)


@pytest.mark.parametrize("item", EVERY, ids=lambda item: item.name)
def test_there_are_hints_an_explanation_and_usual_mistakes(item):
    assert len(item.hints) >= 2
    assert len(item.explained().split()) >= 30
    assert item.mistakes or not isinstance(item, ByHand | Code)


@pytest.mark.parametrize(("item", "mistake"), MISTAKES, ids=[item.name for item, _ in MISTAKES])
def test_a_named_mistake_fails_with_its_own_advice(item, mistake):
    answer = mistake.answer
    if isinstance(item.answer, dict):
        answer = {**item.answer, **answer}
    if (
        isinstance(item, Code) and item.starter is answer
    ):  # wrapped, so that a mistake in the starter counts as an attempt
        verdict = item.judge(lambda *args: answer(*args))
    else:
        verdict = item.judge(answer)
    assert verdict.attempted
    assert not verdict.passed
    assert mistake.advice in verdict.text


@pytest.mark.parametrize("item", [e for e in SET if isinstance(e, Code)], ids=lambda e: e.name)
def test_the_solution_as_shown_works_when_pasted_into_its_lesson(item):
    (path,) = [path for path in LESSONS if path.name[:2] == item.name[:2]]
    code = "\n".join(cell.source for cell in cells_of(path) if cell.cell_type == "code")
    names = {"np": np, "scipy": scipy}
    exec(
        "\n".join(re.findall(r"^(?:from \S+ )?import (?:\([^)]*\)|.*)", code, re.MULTILINE)), names
    )
    for earlier in takewhile(lambda other: other is not item, set_in(item.name[:2]).values()):
        if isinstance(earlier, Code):  # a whole algorithm may use these
            names[earlier.answer.__name__] = earlier.answer
    exec(item.explained().split("```")[1].removeprefix("python"), names)
    assert item.judge(names[item.answer.__name__]).passed
    assert len(list(item.cases())) >= 3


@pytest.mark.parametrize("path", LESSONS, ids=lambda path: path.stem)
def test_each_exercise_has_one_cell_which_is_stored_as_not_attempted(path):
    cells = exercise_cells(path)
    assert [CHECK.search(cell.source)[1] for cell in cells] == list(set_in(path.name[:2]))
    for cell in cells:
        assert "not attempted yet" in "".join(output.get("text", "") for output in cell.outputs)


@pytest.mark.parametrize("path", LESSONS, ids=lambda path: path.stem)
def test_each_question_is_asked_once_and_stored_without_its_answer(path):
    cells = [cell for cell in cells_of(path) if cell.cell_type == "code"]
    asked = [(name, cell) for cell in cells for name in ASK.findall(cell.source)]
    assert [name for name, _ in asked] == list(questions_of(path.name[:2]))
    for name, cell in asked:
        assert "Run this cell to answer" in str(cell.outputs), name
        assert "Answer:" not in str(cell.outputs)


@pytest.mark.parametrize("item", QUESTIONS, ids=lambda item: item.name)
def test_each_wrong_answer_to_a_question_has_its_own_explanation(item):
    reasons = [*item.wrong.values(), item.explanation]
    assert len(set(reasons)) == len(reasons) >= 2
    assert all(len(reason.split()) >= 6 for reason in reasons)
    assert "$" not in "".join([item.text, *reasons, *item.choices]), "write plain letters, as in d²"
    if item.choices:
        assert item.answer not in item.wrong
    else:
        assert all(abs(slip - item.answer) > 2 * item.within for slip in item.wrong)


def test_the_right_choice_cannot_be_told_by_its_place_or_its_length():
    choices = [item for item in QUESTIONS if len(item.choices) >= 3]
    firsts, lasts = (sum(item.choices[end] == item.answer for item in choices) for end in (0, -1))
    longest = sum(len(item.answer) > 1.15 * max(map(len, item.wrong)) for item in choices)
    assert max(firsts, lasts) <= 3 + 0.45 * len(choices)
    assert longest <= 2 + 0.25 * len(choices)
