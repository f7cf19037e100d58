import os
from importlib.util import find_spec
from unittest import mock

import pytest

from tests.grading.classroom import Classroom

TRIAL = "reference_impl.course.grading.issuing.failures"


@pytest.fixture(scope="session")
def needs_nbgrader():
    if find_spec("nbgrader") is None:
        if os.environ.get("CI") == "true":
            pytest.fail("CI must install the extra 'grading'")
        pytest.skip("nbgrader is not installed: pip install -e '.[grading]'")


@pytest.fixture(scope="session")
def issued(needs_nbgrader, tmp_path_factory):
    """A class folder to copy, as nbgrader takes seconds to make a grade book."""
    with mock.patch(TRIAL, return_value=[]):
        return Classroom(tmp_path_factory.mktemp("issued")).issue_tiny().root


@pytest.fixture
def untried(monkeypatch):
    """`assign` does not run the model solution, which takes a kernel."""
    monkeypatch.setattr(TRIAL, lambda *_: [])


@pytest.fixture
def room(issued, tmp_path):
    """A class to which the tiny assignment has been issued."""
    return Classroom(tmp_path, copy_of=issued)
