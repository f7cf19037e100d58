"""Run source whose loops may never end."""

import ast
import functools
import itertools
import time

import numpy as np
import psutil

TURNS = 2_000  # of any one loop
SECONDS = 10  # of processor time, for a loop whose turns grow slower
BYTES = 200e6  # for a loop that doubles a list or an array


class Endless(RuntimeError):
    """A loop has used more turns, time or memory than a right answer would."""


def execute(source, names, turns=TURNS):
    """`exec(source, names)`, but its loops, whenever they run, raise `Endless` past the limits."""
    process = psutil.Process()

    def bounded(items):
        began = last = time.process_time()
        memory = None
        for turn, item in enumerate(items):
            now = time.process_time()
            if turn >= turns or now - began > SECONDS:
                raise Endless(f"a loop was stopped after {turn} turns")
            if now - last > 0.002:  # too quick a turn has taken little, and asking is slow
                used = process.memory_info().rss
                memory = memory or used
                if used - memory > BYTES:
                    raise Endless(f"a loop was stopped after taking {BYTES / 1e6:.0f} MB")
            last = now
            yield item

    names.setdefault("np", np)
    names.update(_bounded=bounded, _count=itertools.count)
    tree = ast.fix_missing_locations(_Bound().visit(ast.parse(source)))
    exec(compile(tree, "<mutant>", "exec"), names)


def define(source, name, names, turns=TURNS):
    """The function that `source` calls `name`, when it is run among a copy of `names`.

    If the definition raises, as `@traced` does when the only yield is dropped, so does each call.
    """
    names = dict(names)
    try:
        execute(source, names, turns)
    except Exception as error:
        return functools.partial(_reraise, error)
    return names[name]


def _reraise(error, *args, **kwargs):
    raise error


class _Bound(ast.NodeTransformer):
    """Takes the turns of every loop from `_bounded`."""

    def visit_For(self, node):
        self.generic_visit(node)
        node.iter = ast.Call(ast.Name("_bounded", ast.Load()), [node.iter], [])
        return node

    visit_comprehension = visit_For

    def visit_While(self, node):
        self.generic_visit(node)
        turns = f"_turns_{node.lineno}"
        start, turn = ast.parse(f"{turns} = _bounded(_count()); next({turns})").body
        node.body.insert(0, turn)
        return [ast.copy_location(start, node), node]
