"""Which statements of a run were carried out, and which helpers they called.

A recorded run uses a copy of each function, compiled from the same text with the same line numbers,
in which every statement first signs the log:

    if core[i]:                         _ran(7)
        found = neighbors(i)     ->     if core[i]:
                                            _ran(8)
                                            found = _follow(neighbors, 9)(i)

`_follow` hands back such a copy of the helper in turn. Python's own tracing hook is left alone, for
debuggers and coverage need it.
"""

import ast
from collections import defaultdict
from functools import cache, partial
from types import CodeType, FunctionType, MethodType
from typing import Any, NamedTuple

from reference_impl.trace.definitions import Definition, definition_of, own_lines, readable


class Statement(NamedTuple):
    definition: Definition
    lines: range


class Call(NamedTuple):
    definition: Definition
    statement: int  # a position in STATEMENTS
    name: str  # the word in the source that stands for the helper
    purpose: str  # "work", or "report" inside a yield, or "test" in the head of an if or a loop


STATEMENTS: list[Statement] = []
CALLS: list[Call] = []
ORIGINALS: dict[int, Definition] = {}  # by the id of the copy's code


class LineLog:
    """The statements that one run has carried out since `take`, and each call's helpers."""

    def __init__(self) -> None:
        self.helpers: defaultdict[int, dict[Definition, None]] = defaultdict(dict)
        self._ran: set[int] = set()

    def take(self) -> frozenset[int]:
        ran = frozenset(self._ran)
        self._ran.clear()
        return ran

    def follow(self, callee: Any, call: int = -1) -> Any:
        """A copy of a function that signs this log. Whatever cannot be copied is handed back."""
        kind = type(callee)
        if kind is FunctionType:
            return self._copy(callee, call)
        if kind is MethodType:
            return MethodType(self.follow(callee.__func__, call), callee.__self__)
        if kind is partial:
            return partial(self.follow(callee.func, call), *callee.args, **callee.keywords)
        return callee

    def _copy(self, function: Any, call: int) -> Any:
        definition = definition_of(function.__code__, function.__globals__)
        if helper := definition if definition.is_readable else _wrapped(function):
            self.helpers[call][helper] = None
        if not (code := _signing(definition)):
            return function
        copy = FunctionType(
            code, function.__globals__, None, function.__defaults__, function.__closure__
        )
        log = {"_ran": self._ran.add, "_follow": self.follow}
        copy.__kwdefaults__ = (function.__kwdefaults__ or {}) | log
        return copy


def _wrapped(function: Any) -> Definition | None:
    return readable(function) if hasattr(function, "__wrapped__") else None


@cache
def _signing(definition: Definition) -> CodeType | None:
    if not (definition.is_readable and definition.is_current):
        return None
    code = definition.rewritten(_Signer(definition).rewrite)
    ORIGINALS[id(code)] = definition
    return code


class _Signer(ast.NodeTransformer):
    """Add `_ran` and `_follow` to one function. Those defined inside it get theirs when called."""

    def __init__(self, definition: Definition) -> None:
        self.definition, self.statement, self.purpose = definition, -1, "work"

    def rewrite(self, function: ast.FunctionDef) -> None:
        function.args.kwonlyargs += [ast.arg("_ran"), ast.arg("_follow")]
        function.args.kw_defaults += [None, None]
        docstring = function.body[: ast.get_docstring(function) is not None]
        function.body = docstring + self.signed(function.body[len(docstring) :])

    def signed(self, block: list[Any]) -> list[ast.stmt]:
        result = []
        for statement in block:
            self.statement = number = len(STATEMENTS)
            STATEMENTS.append(Statement(self.definition, own_lines(statement)))
            result += [_signature(number, statement), statement]
            if isinstance(statement, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
                continue
            self._follow_calls(statement)
            cases = [*getattr(statement, "handlers", []), *getattr(statement, "cases", [])]
            for part in statement, *cases:
                for name in {"body", "orelse", "finalbody"} & set(part._fields):
                    setattr(part, name, self.signed(getattr(part, name)))
            if isinstance(statement, ast.For | ast.While):  # its head runs again on each turn
                statement.body.insert(0, _signature(number, statement.body[0]))
                statement.orelse.insert(0, _signature(number, statement))
        return result

    def _follow_calls(self, statement: ast.stmt) -> None:
        is_yield = isinstance(getattr(statement, "value", None), ast.Yield)
        self.purpose = "test" if hasattr(statement, "body") else "report" if is_yield else "work"
        for name, value in ast.iter_fields(statement):
            if isinstance(value, ast.expr):
                setattr(statement, name, self.visit(value))

    def visit_Lambda(self, node: ast.Lambda) -> ast.Lambda:
        return node

    def visit_Call(self, node: ast.Call) -> ast.Call:
        named = node.func.value if isinstance(node.func, ast.Subscript) else node.func
        name = getattr(named, "id", None) or getattr(named, "attr", "")
        self.generic_visit(node)
        CALLS.append(Call(self.definition, self.statement, name, self.purpose))
        follow = _call("_follow", node.func, ast.Constant(len(CALLS) - 1))
        node.func = ast.copy_location(follow, node.func)
        return node


def _call(name: str, *arguments: ast.expr) -> ast.Call:
    return ast.Call(ast.Name(name, ast.Load()), list(arguments), [])


def _signature(number: int, beside: ast.stmt) -> ast.stmt:
    place = {"lineno": beside.lineno, "end_lineno": beside.lineno}
    place |= {"col_offset": beside.col_offset, "end_col_offset": beside.col_offset}
    return ast.Expr(_call("_ran", ast.Constant(number)), **place)  # type: ignore[arg-type]
