"""A marked line ran, and a line that ran is marked: held against Python's own line tracer."""

import ast
import copy
import functools
import importlib.util
import sys
from collections import defaultdict
from pathlib import Path

import numpy as np
import pytest

from reference_impl import Step, dbscan, kmeans, traced
from tests.table import for_each_method


def lines_by_step(steps):
    """For each step of a bare generator, the lines that ran or are waiting, by function."""
    ran = defaultdict(set)

    def tracer(frame, event, _):
        if event == "line":
            ran[frame.f_code].add(frame.f_lineno)
        return tracer

    while True:
        earlier = sys.gettrace()
        sys.settrace(tracer)
        try:
            step = next(steps, None)
        finally:
            sys.settrace(earlier)
        if step is None:
            return
        waiting = steps
        while waiting is not None:
            ran[waiting.gi_code].add(waiting.gi_frame.f_lineno)
            waiting = waiting.gi_yieldfrom
        yield dict(ran)
        ran.clear()


@functools.cache
def statement_starts(filename):
    """For each line of a file, the first line of the innermost statement that it is part of."""
    starts = {}
    for node in ast.walk(ast.parse(Path(filename).read_text(encoding="utf-8"))):
        if isinstance(node, ast.stmt | ast.ExceptHandler):
            starts |= dict.fromkeys(range(node.lineno, node.end_lineno + 1), node.lineno)
    return starts


def assert_marks_are_true(run, steps):
    for step, ran in zip(run, lines_by_step(steps), strict=True):
        for part in step.sources:
            code, numbers = part.definition.code, list(part.definition.listing)
            starts = statement_starts(code.co_filename)
            marked = {starts[numbers[position]] for position in part.highlighted}
            expected = {starts[line] for line in ran.get(code, ())}
            if code.co_name != "<lambda>":
                assert marked == expected, f"step {step.number}, in {part.name}"


@for_each_method()
def test_every_method_marks_exactly_the_lines_that_ran(row):
    run = row.run(**({"restarts": 1} if row.takes("restarts") else {}))
    arguments = copy.deepcopy(run.arguments)
    if "seed" in arguments:
        arguments["seed"] = np.random.default_rng(0)
    assert_marks_are_true(run, row.method.steps(**arguments))


def test_a_border_point_does_not_mark_the_branch_for_core_points():
    run = dbscan([0, 1, 2, 3], 1, 3)
    visits = [step for step in run if step.phase == "visit"]
    extends = {step.point: any("stack.extend" in line for line in step.lines) for step in visits}
    assert extends == {0: False, 1: True, 2: True, 3: False}


def halve(x):
    """Half of x.

    More about it.
    """
    if x < 0:
        return 0
    return x / 2


def inner(x):
    y = x + 1
    yield Step("inner")
    yield Step("inner")
    return y


class Scale:
    def up(self, x):
        return 3 * x


@traced
def outer(shrink=halve):
    x = 1
    y = yield from inner(x)
    for turn in range(2):
        if turn == 5:
            break
        y = shrink(y)
        yield Step("loop")
        try:
            z = Scale().up(y) + sum(halve(n) for n in range(turn))
        finally:
            turn = None
        yield Step("again", z=z, rule=Scale.up)
    while y:
        y = 0
    yield Step("end")


def test_a_step_shows_its_own_lines_and_those_of_its_helper():
    run = outer()
    assert run[0].lines == ("x = 1", "y = yield from inner(x)", "y = x + 1", 'yield Step("inner")')
    assert run[1].lines == ("y = yield from inner(x)", 'yield Step("inner")')
    loop = ("for turn in range(2):", "if turn == 5:", "y = shrink(y)", 'yield Step("loop")')
    assert run[2].lines == (*loop, "if x < 0:", "return x / 2")
    assert run[2].sources[1].lines[:2] == ("def halve(x):", '    """Half of x."""')
    assert run[3].sources[1].lines == ("def up(self, x):", "    return 3 * x")
    assert_marks_are_true(run, outer.steps())


def test_helpers_are_found_by_name_as_arguments_and_as_methods():
    run = outer()
    helpers = run.definitions[run[0].sources[0].definition]
    names = {word: [helper.name for helper in found] for word, found in helpers.items()}
    assert names == {"halve": ["halve"], "inner": ["inner"], "shrink": ["halve"], "up": ["up"]}


def test_a_debugger_sees_a_recorded_run_at_its_own_lines():
    seen, earlier = set(), sys.gettrace()

    def debugger(frame, event, _):
        if frame.f_code.co_name == "halve" and frame.f_code.co_filename == __file__:
            seen.add(frame.f_lineno - halve.__code__.co_firstlineno)
        return debugger

    sys.settrace(debugger)
    try:
        run = outer()
        assert sys.gettrace() is debugger
    finally:
        sys.settrace(earlier)
    assert seen == {0, 5, 7}
    assert "return x / 2" in run[2].lines


def test_a_file_that_was_edited_since_its_import_still_runs_as_imported(tmp_path):
    path = tmp_path / "mine.py"
    text = "from reference_impl import Step\ndef mine():\n    x = {}\n    yield Step('a', x=x)\n"
    path.write_text(text.format(1), encoding="utf-8")
    spec = importlib.util.spec_from_file_location("mine", path)
    spec.loader.exec_module(module := importlib.util.module_from_spec(spec))
    path.write_text(text.format(22), encoding="utf-8")
    run = traced(module.mine)()
    assert (run.x, run[0].lines) == (1, ("yield Step('a', x=x)",))


def test_a_function_without_source_still_runs():
    names = {"Step": Step}
    exec("def typed_in():\n    yield Step('a', x=1)", names)
    assert "no source" in traced(names["typed_in"])()[0].sources[0].lines[0]


@pytest.mark.parametrize(("number", "helper"), [(1, "nearest_center"), (2, "cluster_means")])
def test_kmeans_shows_the_helper_that_did_each_steps_work(number, helper):
    step = kmeans([0, 2, 10, 12], 2, init=[0, 2])[number]
    assert next(part.name for part in step.sources if part.is_helper) == helper
