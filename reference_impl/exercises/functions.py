"""Call an exercise's function on a case, and read its source."""

import ast
import copy
import inspect
import textwrap
import traceback
import warnings
from collections.abc import Callable
from typing import Any

import numpy as np

from reference_impl.trace.definitions import plain_signature


def call_on_copy(function: Callable, case: dict[str, Any]) -> tuple[Any, bool]:
    """A function's result on a copy of a case, and whether it left the arrays as they were."""
    arguments = copy.deepcopy(case)
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        result = function(*arguments.values())
    arrays = [name for name, value in case.items() if isinstance(value, np.ndarray)]
    return result, all(arguments[name].tobytes() == case[name].tobytes() for name in arrays)


def outcome(function: Callable, case: dict[str, Any]) -> Any:
    try:
        return call_on_copy(function, case)[0]
    except Exception as error:
        return type(error)


def blame(error: Exception, function: Callable) -> list[str]:
    """An exception, and the last line of the learner's own that it passed through."""
    code = getattr(inspect.unwrap(function), "__code__", None)
    frames = traceback.extract_tb(error.__traceback__)
    own = [frame for frame in frames if code and frame.filename == code.co_filename]
    lines = [f"it raised {type(error).__name__}: {error}"]
    return lines + [f"at line {frame.lineno}, in {frame.name}: {frame.line}" for frame in own[-1:]]


def plain_source(function: Callable) -> str:
    """A function's source as a learner would write it, without annotations."""
    lines = textwrap.dedent(inspect.getsource(function)).splitlines(keepends=True)
    tree: Any = ast.parse("".join(lines)).body[0]
    last = tree.lineno
    while not lines[last - 1].rstrip().endswith(":"):
        last += 1
    return "".join([*lines[: tree.lineno - 1], plain_signature(tree), "\n", *lines[last:]])


def statements(function: Callable) -> list[str] | None:
    """A function's statements, whatever its name, docstring, comments and layout."""
    try:
        tree: Any = ast.parse(textwrap.dedent(inspect.getsource(function))).body[0]
        return [ast.dump(statement) for statement in tree.body[bool(ast.get_docstring(tree)) :]]
    except (OSError, SyntaxError, TypeError, AttributeError):  # no source, or a lambda
        return None
