"""Describe the public surface of the course that is importable, as JSON.

At a release, run `python -m tests.released.surface > tests/released/surface.json`.
"""

import ast
import contextlib
import importlib
import inspect
import io
import json
import re
import typing
from pathlib import Path

import reference_impl
from reference_impl import datasets
from reference_impl.course.cli import main

PYTHON_BLOCK = re.compile(r"```python\n(.*?)```", re.DOTALL)


def find(path):
    """What "package.module:name" or "package.module:Class.member" stands for."""
    module, dotted = path.split(":")
    found = importlib.import_module(module)
    for name in dotted.split("."):
        found = getattr(found, name)
    return found


def parameters(thing):
    """A callable's parameters, as [name, kind, default]. A required one has the default None."""
    if not callable(thing) or typing.get_origin(thing):
        return None
    return [
        [p.name, p.kind.name, None if p.default is p.empty else _written(p.default)]
        for p in inspect.signature(thing).parameters.values()
    ]


def _written(default):
    return getattr(default, "__name__", None) or repr(default)


def options(*command):
    """The flags and subcommands that a command's help lists."""
    with contextlib.redirect_stdout(io.StringIO()) as out, contextlib.suppress(SystemExit):
        main([*command, "--help"])
    return sorted(re.findall(r"(?<=^  )--[\w-]+|(?<=^    )[a-z]+(?=  )", out.getvalue(), re.M))


def imports_in(root):
    """Each "module:name" of ours that a lesson, an assignment or the manual imports."""
    sources = [path.read_text(encoding="utf-8") for path in root.glob("assignments/*/*.py")]
    for path in [*root.glob("notebooks/*.ipynb"), *root.glob("assignments/*/*.ipynb")]:
        for cell in json.loads(path.read_text(encoding="utf-8"))["cells"]:
            text = "".join(cell["source"])
            sources += [text] if cell["cell_type"] == "code" else PYTHON_BLOCK.findall(text)
    for path in [root / "README.md", *root.glob("docs/*.md"), *root.glob("assignments/*.md")]:
        sources += PYTHON_BLOCK.findall(path.read_text(encoding="utf-8"))
    return {
        f"{node.module}:{alias.name}"
        for source in sources
        for node in ast.walk(ast.parse(source))
        if isinstance(node, ast.ImportFrom) and node.module.startswith("reference_impl")
        for alias in node.names
    }


def members(path):
    """The public methods and properties that a class of ours defines or inherits from ours."""
    thing = find(path)
    ours = [c for c in getattr(thing, "__mro__", ()) if c.__module__.startswith("reference_impl")]
    return {f"{path}.{name}" for c in ours for name in vars(c) if not name.startswith("_")}


def surface():
    from reference_impl.exercises.catalogue import exercises_of, lessons

    paths = imports_in(Path(reference_impl.__file__).parents[1])
    paths |= {f"reference_impl:{name}" for name in reference_impl.__all__}
    paths |= {f"reference_impl.datasets:{name}" for name in datasets.__all__}
    paths |= {"reference_impl.player:Player", "reference_impl.player.explorer:Explorer"}
    paths |= {member for path in paths for member in members(path)}
    return {
        "names": {path: parameters(find(path)) for path in sorted(paths)},
        "data": sorted(datasets.NAMES),
        "exercises": [name for lesson in lessons() for name in exercises_of(lesson)],
        "commands": {command: options(command) for command in options()},
    }


if __name__ == "__main__":
    sections = []
    for title, section in surface().items():
        if isinstance(section, dict):
            rows = (f"  {json.dumps(key)}: {json.dumps(value)}" for key, value in section.items())
            sections.append(f'"{title}": {{\n' + ",\n".join(rows) + "\n}")
        else:
            sections.append(f'"{title}": {json.dumps(section)}')
    print("{\n" + ",\n".join(sections) + "\n}")
