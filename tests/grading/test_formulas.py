"""Formulas in the feedback need no network."""

import re

import nbformat
import pytest

from reference_impl.course.grading.formulas import markdown_with_formulas
from tests.grading.marking import ASSIGNMENTS


@pytest.mark.parametrize("path", sorted(ASSIGNMENTS.glob("*/*.ipynb")), ids=lambda path: path.stem)
def test_every_formula_of_an_assignment_is_drawn_in_the_feedback(path):
    for cell in nbformat.read(path, as_version=4).cells:
        if cell.cell_type == "markdown":
            assert not re.findall(r"\$[^$]*\$", markdown_with_formulas(cell.source))


@pytest.mark.parametrize("text", ["`$x$`", "    $x$", r"$\nosuch{x}$", "It costs $5."])
def test_what_is_no_formula_or_cannot_be_drawn_stays_as_it_was_typed(text):
    assert text.strip("` ") in markdown_with_formulas(text)
