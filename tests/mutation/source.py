"""Source in, mutants out."""

import ast
import random
import warnings
from itertools import accumulate
from typing import NamedTuple

from tests.mutation.slips import Scope, slips_in

# What is no part of the working, by the type of a node and by the field that holds it.
LEFT_ALONE = (ast.Raise, ast.Assert, ast.Import, ast.ImportFrom, ast.JoinedStr, ast.arguments)
FIELDS_LEFT_ALONE = {"decorator_list", "annotation", "returns"}


class Mutant(NamedTuple):
    """The whole source with one slip in it. Comments and line numbers are as they were."""

    line: int
    old: str
    new: str
    source: str

    def __str__(self):
        return f"line {self.line}: {self.old}  ->  {self.new}"


def mutants(source, lines=None, at_most=None):
    """Every distinct mutant that compiles, in a fixed order.

    `lines` confines them, counting from 1. `at_most` takes a sample, seeded by the source.
    """
    tree = ast.parse(source)
    candidates = [m for m in _candidates(source, tree) if lines is None or m.line in lines]
    if at_most is not None:
        random.Random(source).shuffle(candidates)
    found, seen = [], {ast.dump(tree)}
    for mutant in candidates:
        if len(found) != at_most and (form := _form(mutant.source)) and form not in seen:
            seen.add(form)
            found.append(mutant)
    return found


def _candidates(source, tree):
    encoded = source.encode()  # ast counts columns in bytes
    starts = [0, *accumulate(map(len, encoded.splitlines(keepends=True)))]
    for node, parent, scope in _places(tree, Scope.of(tree)):
        before = encoded[: starts[node.lineno - 1] + node.col_offset].decode()
        after = encoded[starts[node.end_lineno - 1] + node.end_col_offset :].decode()
        old, breaks = ast.unparse(node), "\n" * (node.end_lineno - node.lineno)
        for new in slips_in(node, parent, scope):
            text = f"({new}{breaks})" if isinstance(node, ast.expr) else new + breaks
            yield Mutant(node.lineno, old, new, before + text + after)


def _places(parent, scope):
    """Each expression and statement that a slip could be made in."""
    for field, value in ast.iter_fields(parent):
        for node in value if isinstance(value, list) else [value]:
            if field in FIELDS_LEFT_ALONE or not _is_working(node):
                continue
            is_written_to = isinstance(getattr(node, "ctx", None), ast.Store | ast.Del)
            if isinstance(node, ast.expr | ast.stmt) and not is_written_to:
                yield node, parent, scope
            yield from _places(node, Scope.of(node) if isinstance(node, ast.FunctionDef) else scope)


def _is_working(node):
    is_docstring = isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
    return isinstance(node, ast.AST) and not isinstance(node, LEFT_ALONE) and not is_docstring


def _form(source):
    """What a source says, whatever its layout, or None if it does not compile."""
    try:
        with warnings.catch_warnings(action="error"):
            tree = ast.parse(source)
            compile(tree, "<mutant>", "exec")
    except SyntaxError:
        return None
    return ast.dump(tree)
