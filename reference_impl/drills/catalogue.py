"""Find the drills. Each module of this package holds those of one family of methods."""

import importlib
import pkgutil
from functools import cache

from reference_impl.drills.problem import Topic


@cache
def topics() -> dict[str, Topic]:
    """Every topic by name, in the order of the lessons."""
    package = importlib.import_module(__package__)
    found = pkgutil.iter_modules(package.__path__, f"{__package__}.")
    modules = [importlib.import_module(module.name) for module in found]
    listed = [t for module in modules for t in vars(module).values() if isinstance(t, Topic)]
    return {topic.name: topic for topic in sorted(listed, key=lambda topic: topic.lesson)}


def topic_named(name: str) -> Topic:
    if name not in topics():
        raise ValueError(f"there is no drill {name!r}: choose from {', '.join(topics())}")
    return topics()[name]


class TopicList(list[str]):
    """The topics' names, which print as a table."""

    def __repr__(self) -> str:
        rows = (topics()[name] for name in self)
        return "\n".join(f"{row.name:<22} lesson {row.lesson}  {row.title}" for row in rows)
