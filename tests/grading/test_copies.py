"""Which answers count as the same. Nothing is run."""

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_notebook

from tests.grading.classroom import managed
from tests.grading.marking import ASSIGNMENTS

pytestmark = pytest.mark.usefixtures("needs_nbgrader")

STUB = (
    'def spread(X, k):\n    """The rows."""\n    # YOUR CODE HERE\n    raise NotImplementedError()'
)
SOLUTION = """def spread(X, k):
    rows = [0]
    while len(rows) < k:
        gaps = np.abs(X[:, None] - X[rows]).sum(axis=2).min(axis=1)
        rows.append(int(gaps.argmax()))
    return np.array(rows)"""
DISGUISED = """def spread(X, k):
  'My own work.'
  chosen=[ 0 ]  # the first
  while (len(chosen) < k):
      print(chosen)
      d = np.abs(X[:,None]-X[chosen]).sum(axis = 2).min(
          axis=1)
      chosen.append(int(d.argmax()))
  return np.array(chosen)
  raise NotImplementedError()"""
SHORT = "def spread(X, k):\n    return np.abs(X[:, None, :] - X[None, :, :]).sum(axis=2)"


def matches(solution, **answers):
    from reference_impl.course.grading.copies import find

    handout = new_notebook(cells=[managed(new_code_cell, STUB, "q1", solution=True)])
    work = {student: {"q1": answer} for student, answer in answers.items()}
    found = find(work, {"the solution": {"q1": solution}}, handout)
    return {student: list(match.others) for student, (match,) in found.items()}


def test_names_comments_layout_and_prints_hide_no_copy():
    assert matches(SOLUTION, ann=DISGUISED, bo=SOLUTION) == {
        "ann": ["the solution"],
        "bo": ["the solution"],
    }
    assert matches(SHORT, ann=DISGUISED, bo=SOLUTION, cy=SHORT) == {"ann": ["bo"], "bo": ["ann"]}


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("argmax", "argmin"),
        ("[0]", "[1]"),
        ("len(rows)", "sum(rows)"),
        ("np.array(rows)", "np.array(gaps)"),
        ("        rows.append", "    rows.append"),
    ],
)
def test_code_that_does_something_else_is_no_match(old, new):
    assert matches(SOLUTION, ann=SOLUTION.replace(old, new)) == {}


@pytest.mark.parametrize("answer", [STUB, SHORT, "", SOLUTION + ")", "x = " + "1 + " * 900 + "1"])
def test_what_is_untouched_short_or_unreadable_is_no_match(answer):
    assert matches(SOLUTION, ann=answer, bo=answer) == {}


def test_the_published_solution_is_known_even_if_the_class_s_own_differs(tmp_path):
    from reference_impl.course.grading import copies, folder

    assignment = folder.Assignment(tmp_path, "kmeans")
    published = ASSIGNMENTS / "kmeans/kmeans.ipynb"
    folder.write(assignment.received("ann"), published.read_bytes())
    handout = nbformat.read(published, as_version=4)
    for cell in handout.cells:
        cell.source = cell.source.partition("### BEGIN SOLUTION")[0]
    line, _ = copies.report(assignment, handout, ["ann"])["ann"]
    assert "q3_kmedians: the published solution" in line
    assert "q1_manhattan" not in line  # one line of NumPy
