"""Clustering, Step by Step: the algorithms, the player and the exercises behind the lessons.

Each name in `public.py` loads on first use, with only what it needs. So an algorithm loads neither
matplotlib nor pandas, and the command and Jupyter's save hook start without SciPy.
"""

import ast
import sys
import warnings
from collections.abc import Iterator
from importlib import import_module
from importlib.resources import files
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any

from reference_impl.moved import forward_moved_modules

if TYPE_CHECKING:
    from reference_impl.public import *  # noqa: F403

forward_moved_modules()
if sys.platform == "emscripten":  # in a browser, scikit-learn's search for threads gives a warning
    warnings.filterwarnings("ignore", module="threadpoolctl")


def _public_names() -> Iterator[tuple[str, str]]:
    """Each name with its module. A family is loaded only when the search reaches it."""
    tree = ast.parse((files(__name__) / "public.py").read_text(encoding="utf-8"))
    imports = [line for line in tree.body if isinstance(line, ast.ImportFrom)]
    listed = [(alias.name, str(line.module)) for line in imports for alias in line.names]
    for name, module in sorted(listed, key=lambda pair: pair[0] == "*"):
        for each in import_module(module).__all__ if name == "*" else [name]:
            yield each, module


def __getattr__(name: str) -> Any:
    if name == "__all__":
        return [each for each, _ in _public_names()]
    if name.isidentifier() and not name.startswith("_"):
        if find_spec(f"{__name__}.{name}"):
            return import_module(f"{__name__}.{name}")
        if module := next((module for each, module in _public_names() if each == name), None):
            return globals().setdefault(name, getattr(import_module(module), name))
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return __getattr__("__all__")
