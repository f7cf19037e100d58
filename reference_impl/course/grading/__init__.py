"""Issuing and grading assignments, on top of nbgrader.

Handouts import `checks`, which needs no nbgrader. The rest serves `assign` (`issuing`), `grade`
(`batch`) and `return` (`returning`), and `folder` describes what they store.
"""

from importlib.util import find_spec

from reference_impl.course.errors import CourseError


def require_nbgrader() -> None:
    if find_spec("nbgrader") is None:
        raise CourseError(
            "this command needs nbgrader, which only instructors install. In a checkout of the "
            'course, run: python -m pip install -e ".[grading]"'
        )
