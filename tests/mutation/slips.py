"""The slips that people make. Each rule gives the texts that could stand in a node's place."""

import ast
from ast import unparse
from typing import NamedTuple

OPERATORS = {
    ast.Add: ["-", "*"],
    ast.Sub: ["+"],
    ast.Mult: ["/", "+"],
    ast.Div: ["*", "//"],
    ast.FloorDiv: ["/", "%"],
    ast.Mod: ["//"],
    ast.Pow: ["*"],
    ast.MatMult: ["*"],
    ast.BitAnd: ["|"],
    ast.BitOr: ["&", "^"],
}
COMPARISONS = {
    ast.Lt: ["<=", ">", "!="],
    ast.LtE: ["<", ">=", "=="],
    ast.Gt: [">=", "<", "!="],
    ast.GtE: [">", "<=", "=="],
    ast.Eq: ["!=", "<=", ">="],
    ast.NotEq: ["==", "<", ">"],
    ast.In: ["not in"],
    ast.NotIn: ["in"],
    ast.Is: ["is not"],
    ast.IsNot: ["is"],
}
# NumPy's functions that get mistaken for one another.
FAMILIES = [
    ["sum", "mean", "median", "min", "max"],
    ["std", "var", "ptp"],
    ["argmin", "argmax"],
    ["sort", "argsort"],
    ["any", "all"],
    ["minimum", "maximum", "add"],
    ["zeros", "ones"],
    ["floor", "ceil", "round"],
    ["exp", "exp2"],
    ["log", "log2", "log10"],
]
# The length of an offset: Manhattan, Chebyshev, Euclid, its square, and three that are no length.
LENGTHS = [
    "np.sum(np.abs({0}), {1})",
    "np.max(np.abs({0}), {1})",
    "np.sqrt(np.sum(np.square({0}), {1}))",
    "np.sum(np.square({0}), {1})",
    "np.sum(np.abs({0}) ** 3, {1})",
    "np.abs(np.sum({0}, {1}))",
    "np.min(np.abs({0}), {1})",
]
METRICS = ["euclidean", "sqeuclidean", "cityblock", "chebyshev", "cosine"]
# What a variable gets mistaken for. Some are right on tidy inputs: whole, positive, sorted or 2-D.
MISREADINGS = [
    "{} + 1",
    "{} - 1",
    "-{}",
    "{} ** 2",
    "np.sqrt({})",
    "np.abs({})",
    "np.trunc({}).astype(int)",
    "np.sort({}, axis=0)",
    "{}.T",
    "{}[1:]",
    "{}[:-1]",
    "{}[::-1]",
    "{}[..., :2]",
]


class Scope(NamedTuple):
    """A function's variables, and the limits that it compares things with."""

    variables: list[str]
    limits: list[str]

    @classmethod
    def of(cls, function):
        nodes = list(ast.walk(function))
        names = {n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}
        names |= {n.arg for n in nodes if isinstance(n, ast.arg)}
        tests = [n for n in nodes if isinstance(n, ast.Compare)]
        limits = {unparse(n.comparators[0]) for n in tests if type(n.ops[0]) in (ast.Lt, ast.LtE)}
        return cls(sorted(names - {"_"}), sorted(limits))


def slips_in(node, parent, scope):
    """The texts use `np`, which `execute` provides."""
    if isinstance(node, ast.stmt):
        yield from in_a_statement(node, parent)
        return
    if node is getattr(parent, "test", None) or node in getattr(parent, "ifs", []):
        yield from ["True", "False"]
    if node is getattr(parent, "iter", None):
        yield from (f"list({unparse(node)})[{part}]" for part in ("1:", ":-1", "::-1"))
    if isinstance(node, ast.Name) and node.id in scope.variables:
        yield from scope.variables
        yield from (form.format(node.id) for form in MISREADINGS)
    elif isinstance(node, ast.Call):
        yield from in_any_call(node)
        yield from in_a_known_call(*_as_function(node), scope)
    else:
        yield from in_arithmetic(node)
        yield from in_a_literal_or_index(node)


def in_a_statement(node, parent):
    if hasattr(node, "body"):
        return
    yield "pass"
    if isinstance(node, ast.Break | ast.Continue):
        yield from ["break", "continue"]
    elif isinstance(parent, ast.For | ast.While | ast.If) and node is parent.body[-1]:
        yield f"{unparse(node)}; break"  # the first that will do, in place of the best
    if isinstance(node, ast.AugAssign):
        for sign in ["", *OPERATORS.get(type(node.op), [])]:
            yield f"{unparse(node.target)} {sign}= {unparse(node.value)}"


def in_arithmetic(node):
    match node:
        case ast.BinOp(left, op, right):
            for sign in OPERATORS.get(type(op), []):
                yield f"{_term(left)} {sign} {_term(right)}"
            yield from [unparse(left), unparse(right)]
            if isinstance(op, ast.Sub | ast.Div | ast.MatMult):
                yield unparse(ast.BinOp(right, op, left))
        case ast.UnaryOp(_, operand):
            yield unparse(operand)
        case ast.BoolOp(op, values):
            yield unparse(ast.BoolOp(ast.Or() if isinstance(op, ast.And) else ast.And(), values))
            yield from map(unparse, values)
        case ast.Compare(left, [op], [right]):
            for sign in COMPARISONS[type(op)]:
                yield f"{_term(left)} {sign} {_term(right)}"
        case ast.Compare(left, ops, rights):
            for a, op, b in zip([left, *rights], ops, rights, strict=False):
                yield unparse(ast.Compare(a, [op], [b]))


def in_a_literal_or_index(node):
    match node:
        case ast.Constant(bool(value)):
            yield repr(not value)
        case ast.Constant(int(value)):
            yield from map(repr, [value + 1, value - 1, -value])
        case ast.Constant(float(value)):
            yield from map(repr, [value * 1.1, value * 2, value / 2, -value, 0.0, 1.0])
        case ast.Attribute(_, "inf"):
            yield from ["0", "-np.inf"]
        case ast.Attribute(value, "T"):
            yield unparse(value)
        case ast.Subscript(value, index):
            yield unparse(value)
            if isinstance(index, ast.Tuple):
                yield unparse(ast.Subscript(value, ast.Tuple(index.elts[::-1])))
            if isinstance(index, ast.Slice):
                yield unparse(ast.Subscript(value, ast.Slice(index.upper, index.lower, index.step)))
            if isinstance(value, ast.Attribute) and value.attr == "shape":
                yield from ["2", f"{unparse(node)} + 1", f"{unparse(node)} - 1"]
        case ast.Tuple(parts) | ast.List(parts) | ast.Set(parts):
            for changed in parts[::-1], parts[1:], parts[:-1]:
                yield unparse(type(node)(changed))


def in_any_call(node):
    """The call is forgotten, or one of its options is, or its arguments change places."""
    function, args, keywords = node.func, node.args, node.keywords
    yield from map(unparse, _as_function(node)[1])
    for dropped in keywords:
        yield unparse(ast.Call(function, args, [k for k in keywords if k is not dropped]))
    if len(args) >= 2:
        yield unparse(ast.Call(function, [*args[:-2], args[-1], args[-2]], keywords))


def in_a_known_call(name, args, keywords, scope):
    if not args:
        return
    first, rest = _term(args[0]), ", ".join(map(unparse, [*args[1:], *keywords]))
    if isinstance(args[0], ast.GeneratorExp):
        first = f"list({first})"
    if name in ("min", "max") and len(args) == 2 and not isinstance(args[1], ast.Constant):
        yield from (f"{other}([{first}, {unparse(args[1])}])" for other in ("min", "max", "sum"))
    elif name in ("min", "max"):
        yield from (f"{other}({first}, {rest})" for other in ("min", "max"))
    for family in FAMILIES:
        if name in family:
            yield from (f"np.{other}({first}, {rest})" for other in family if other != name)
    if name in ("min", "max", "mean", "median"):
        axis = ", ".join(unparse(k) for k in keywords if k.arg == "axis")
        keep = "keepdims" in rest
        for end in 0, -1:
            yield f"np.take({first}, {[end] if keep else end}, {axis})"
    if name in ("argmin", "argmax"):
        yield from other_choices(first if name == "argmin" else f"(-1 * {first})", rest, scope)
    if offsets := _measured(name, args[0]):
        yield from (length.format(unparse(offsets), rest) for length in LENGTHS)
    match name:
        case "cdist" if len(args) >= 2:
            yield from (f"cdist({first}, {unparse(args[1])}, {metric!r})" for metric in METRICS)
        case "len" | "sum" | "argmin" | "argmax":
            call = f"len({first})" if name == "len" else f"np.{name}({first}, {rest})"
            yield from [f"{call} + 1", f"{call} - 1"]
        case "std" | "var":
            yield f"np.{name}({first}, ddof=1, {rest})"
        case "argsort":
            yield f"np.argsort(np.argsort({first}, {rest}))"
            yield f"np.arange(len({first}))"
        case "unique":
            yield f"np.arange(len(np.unique({first})))"
            yield f"np.arange(np.max({first}) + 1)"
        case "abs":
            yield from [f"{first} ** 2", f"np.maximum({first}, 0)"]
        case "inv":
            yield from [f"1 / {first}", f"np.diag(1 / np.diag({first}))"]


def other_choices(costs, axis, scope):
    """In place of the least: the second least, and the first or last that is good enough."""
    axis = axis or "axis=None"
    yield f"np.take(np.argsort({costs}, {axis}), 1, {axis})"
    limits = [f"np.min({costs}, {axis}, keepdims=True)", "np.finfo(float).max", *scope.limits]
    for limit in limits:
        will_do = f"({costs} <= ({limit}))"
        yield f"np.argmax({will_do}, {axis})"
        yield f"np.argmax(np.cumsum({will_do}, {axis}), {axis})"


def _as_function(call):
    """A call's name, arguments and options. `x.sum(0)` has the same as `np.sum(x, 0)`."""
    match call.func:
        case ast.Attribute(owner, name) if unparse(owner) not in ("np", "np.linalg"):
            return name, [owner, *call.args], call.keywords
        case ast.Attribute(_, name) | ast.Name(name):
            return name, call.args, call.keywords
    return "", call.args, call.keywords


def _measured(name, operand):
    """The offsets, if this call on this operand finds their length."""
    match name, operand:
        case "norm", _:
            return operand
        case "sum", ast.BinOp(offsets, ast.Pow(), ast.Constant(2)):
            return offsets
        case "sum", ast.Call() if _as_function(operand)[0] in ("abs", "square"):
            return _as_function(operand)[1][0]
    return None


def _term(node):
    is_whole = isinstance(node, ast.Name | ast.Constant | ast.Call | ast.Subscript | ast.Attribute)
    return unparse(node) if is_whole else f"({unparse(node)})"
