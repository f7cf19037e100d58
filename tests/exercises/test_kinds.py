"""What a learner is told."""

import numpy as np
import pytest

from reference_impl import check, hint, solution
from reference_impl.exercises.catalogue import exercise
from reference_impl.exercises.kinds import Code


def test_a_failure_shows_the_smallest_input_and_both_results():
    verdict = check("02-assign", lambda X, centers: np.zeros(len(X), int))
    assert not verdict
    for part in ("X = [[0.], [1.], [5.]]", "returned [0, 0, 0]", "expected [0, 0, 1]"):
        assert part in verdict.text


def test_the_smallest_failing_input_is_shown_wherever_it_is_listed():
    cases = [{"x": np.arange(n)} for n in (9, 1, 3, 4)]
    item = Code(name="00-last", answer=np.max, cases=lambda: cases, hints=[], explanation="")
    assert "x = [0, 1, 2]\n" in item.judge(np.min).text


@pytest.mark.parametrize("name", ["02-assign", "10-mend", "11-swap"])
def test_right_row_numbers_as_floats_are_told_why_they_fail(name):
    ours = exercise(name).answer
    assert "they are floats" in check(name, lambda *args: ours(*args) * 1.0).text
    assert "they are floats" not in check(name, lambda *args: ours(*args) + 99.0).text


@pytest.mark.parametrize(
    "name", ["03-visit", "03-mend", "03-nearest-core", "04-leaves", "06-place"]
)
def test_floats_pass_where_nothing_is_indexed_by_them(name):
    assert check(name, lambda *args: np.asarray(exercise(name).answer(*args), float))


def test_a_result_that_prints_as_ours_does_is_told_that_it_differs():
    text = check("10-weight", lambda t: (1 + 3e-6) / (1 + t**2) ** 2).text
    assert "differ in digits" in text


def test_an_imaginary_part_counts():
    assert check("10-weight", lambda t: 1 / (1 + t**2) ** 2 + 0j)
    assert not check("10-weight", lambda t: 1 / (1 + t**2) ** 2 + 1j)


def test_a_list_that_holds_itself_gets_a_verdict():
    def distinct_centers(centers, scale):
        kept = []
        kept.append(kept)
        return kept

    assert "it returned [[[[[...]]]]]" in check("13-distinct", distinct_centers).text


@pytest.mark.parametrize("answer", ["a", "I do not know.", 42, True, ["units", "k", "starts"]])
def test_a_token_answer_to_a_question_of_judgement_is_asked_for_reasons(answer):
    verdict = check("02-customers", answer)
    assert (verdict.attempted, verdict.self_marked, verdict.passed) == (True, False, False)
    assert "a few sentences" in verdict.text
    assert "units" not in verdict.text


def test_an_exception_points_at_the_learners_line():
    def assign(X, centers):
        return np.concatenate([X, centers[0, 0]])

    text = check("02-assign", assign).text
    assert "raised ValueError" in text
    assert "in assign: return np.concatenate([X, centers[0, 0]])" in text


@pytest.mark.parametrize("result", [None, "text", [[1], [1, 2]], np.nan, {}, [9, 9, 9]])
@pytest.mark.parametrize("name", ["02-assign", "02-weighted"])
def test_a_result_of_any_kind_gets_a_verdict(name, result):
    verdict = check(name, lambda *args: result)
    assert verdict.attempted
    assert not verdict.passed


def test_a_function_that_overwrites_its_input_is_told_so():
    def standardize(X):
        X -= X.mean(axis=0)
        return X / X.std(axis=0)

    assert "changes what it was given" in check("00-standardize", standardize).text


def test_an_answer_in_parts_is_told_which_are_wrong_but_not_what_they_should_be():
    text = check("02-by-hand", {"first J": 171, "final centres": [3, 13], "final J": ...}).text
    assert "first J is right" in text
    assert "final centres is not [3, 13]" in text
    assert "final J is still to be filled in" in text
    assert "14" not in text


def test_hints_come_one_at_a_time(capsys):
    hint("02-trap")
    assert "Hint 2" not in capsys.readouterr().out
    hint("02-trap")
    hint("02-trap")
    assert 'solution("02-trap")' in capsys.readouterr().out


def test_a_solution_shows_its_code(capsys):
    solution("02-assign")
    assert "def assign(X, centers):" in capsys.readouterr().out


def test_an_unknown_exercise_lists_the_lessons_own():
    with pytest.raises(ValueError, match="02-by-hand, 02-assign"):
        check("02-asign", 1)
