"""A function as it stands in its file or notebook cell: its text, its statements, its helpers."""

import __future__

import ast
import copy
import inspect
import linecache
import sysconfig
import warnings
from collections.abc import Iterator
from functools import cached_property, lru_cache, partial
from types import CodeType, FunctionType
from typing import Any

NO_SOURCE = "...  # Python has kept no source for this function."
LIBRARIES = tuple(sysconfig.get_path(name) for name in ("stdlib", "purelib", "platlib"))
WORTH_READING = ("reference_impl.algorithms.", "reference_impl.exercises.")


class Definition:
    """One function's source. `node` is its syntax tree, or None if Python has kept no source."""

    def __init__(self, code: CodeType, namespace: dict[str, Any]) -> None:
        self.code, self.namespace, self.name = code, namespace, code.co_name
        self.is_generator = bool(code.co_flags & inspect.CO_GENERATOR)

    @cached_property
    def is_readable(self) -> bool:
        """Whether it is an algorithm's or the learner's own, and not a library's or plumbing."""
        module = str(self.namespace.get("__name__"))
        if module.startswith("reference_impl."):
            return module.startswith(WORTH_READING)
        return not self.code.co_filename.startswith((*LIBRARIES, "<frozen"))

    @cached_property
    def _text(self) -> str:
        linecache.checkcache(self.code.co_filename)
        return "".join(linecache.getlines(self.code.co_filename, self.namespace))

    @cached_property
    def _found(self) -> tuple[Any, Any]:
        """The outermost statement that holds this function, and the function's own node."""
        first = self.code.co_firstlineno
        for statement in _parsed(self._text).body:
            holds_it = _first_line(statement) <= first < span(statement).stop
            for node in ast.walk(statement) if holds_it else ():
                is_function = isinstance(node, ast.FunctionDef | ast.Lambda)
                name = getattr(node, "name", "<lambda>")
                if is_function and name == self.name and _first_line(node) == first:
                    return statement, node
        return None, None

    @property
    def node(self) -> Any:
        return self._found[1]

    @cached_property
    def is_current(self) -> bool:
        """Whether the text still compiles to this very code. Its file may have been edited."""
        if not isinstance(self.node, ast.FunctionDef):
            return False
        # A notebook compiles each statement alone, and an import the whole file.
        units = [self._found[0]], _parsed(self._text).body
        return any(self._compiled(unit) == self.code for unit in units)

    def rewritten(self, rewrite: Any) -> CodeType:
        """Compile the function again, after `rewrite` has changed a copy of its tree in place."""
        statement, node = copy.deepcopy(self._found)
        rewrite(node)
        return self._compiled([ast.fix_missing_locations(statement)])

    def _compiled(self, statements: list[ast.stmt]) -> Any:
        flags = self.code.co_flags & __future__.annotations.compiler_flag
        flags |= ast.PyCF_ALLOW_TOP_LEVEL_AWAIT
        with warnings.catch_warnings(action="ignore"):  # Python has given them once already
            module = ast.Module(statements, [])
            whole = compile(module, self.code.co_filename, "exec", flags, dont_inherit=True)
        wanted = self.name, self.code.co_firstlineno
        return next((c for c in _nested(whole) if (c.co_name, c.co_firstlineno) == wanted), None)

    @cached_property
    def listing(self) -> dict[int, str]:
        """The lines to show, by number: no decorators or annotations, and a short docstring."""
        if (node := self.node) is None:
            return {0: NO_SOURCE}
        lines = self._text.split("\n")
        indent = len(lines[node.lineno - 1]) - len(lines[node.lineno - 1].lstrip())
        shown = {n: lines[n - 1].removeprefix(" " * indent) for n in span(node)}
        if isinstance(node, ast.Lambda) or node.body[0].lineno == node.lineno:
            return shown
        head = range(node.lineno + 1, node.body[0].lineno)
        cut = {number for number in head if not shown[number].lstrip().startswith("#")}
        shown[node.lineno] = plain_signature(node)
        if doc := ast.get_docstring(node):
            cut |= set(span(node.body[0]))
            paragraph = ('"""' + doc.split("\n\n")[0] + '"""').split("\n")
            for number, line in zip(span(node.body[0]), paragraph, strict=False):
                shown[number] = " " * (node.body[0].col_offset - indent) + line
                cut.remove(number)
        return {number: line for number, line in shown.items() if number not in cut}

    def statement_at(self, line: int) -> range:
        """The lines of the innermost statement at a line."""
        nodes = ast.walk(self.node) if self.node else ()
        found = [own_lines(s) for s in nodes if isinstance(s, ast.stmt) and line in own_lines(s)]
        return found[-1] if found else range(line, line + 1)

    def named_helpers(self) -> dict[str, "Definition"]:
        """The readable functions that the body names, as its module knows them."""
        nodes = ast.walk(self.node) if self.node else ()
        names = {n.id for n in nodes if isinstance(n, ast.Name)}
        names -= {*self.code.co_varnames, *self.code.co_cellvars, *self.code.co_freevars}
        found = {name: readable(self.namespace.get(name)) for name in sorted(names)}
        return {name: helper for name, helper in found.items() if helper}


_definitions: dict[int, Definition] = {}  # by the id of the code, which each keeps alive


def definition_of(code: CodeType, namespace: dict[str, Any]) -> Definition:
    if id(code) not in _definitions:
        _definitions[id(code)] = Definition(code, namespace)
    return _definitions[id(code)]


def readable(thing: Any) -> Definition | None:
    """The definition behind a function, method, class or wrapper, if a learner would read it."""
    if isinstance(thing, partial):
        return readable(thing.func)
    if isinstance(thing, type):
        return readable(vars(thing).get("__init__"))
    function = inspect.unwrap(getattr(thing, "__func__", thing)) if callable(thing) else None
    if not isinstance(function, FunctionType):
        return None
    definition = definition_of(function.__code__, function.__globals__)
    return definition if definition.is_readable and definition.node else None


def plain_signature(function: ast.FunctionDef) -> str:
    """A function's `def` line, without annotations."""
    arguments = copy.deepcopy(function.args)
    for node in ast.walk(arguments):
        if isinstance(node, ast.arg):
            node.annotation = None
    return f"def {function.name}({ast.unparse(arguments)}):".replace("'", '"')


def span(node: Any) -> range:
    return range(node.lineno, node.end_lineno + 1)


def own_lines(statement: Any) -> range:
    """A statement's lines, without those of the statements inside it."""
    if not hasattr(statement, "body") and not hasattr(statement, "cases"):
        return span(statement)
    heads = [getattr(statement, part, None) for part in ("test", "iter", "subject")]
    heads += [item.context_expr for item in getattr(statement, "items", [])]
    return range(statement.lineno, max([statement.lineno, *(h.end_lineno for h in heads if h)]) + 1)


def _first_line(node: Any) -> int:
    return min(part.lineno for part in [node, *getattr(node, "decorator_list", [])])


def _nested(code: CodeType) -> Iterator[CodeType]:
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield constant
            yield from _nested(constant)


@lru_cache(maxsize=64)
def _parsed(text: str) -> ast.Module:
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(text)
    except SyntaxError:
        return ast.Module([], [])
