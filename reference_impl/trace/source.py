"""The code behind a step: the generators that were running, and the helpers that did the work."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from reference_impl.trace.definitions import Definition, definition_of, readable
from reference_impl.trace.line_log import CALLS, ORIGINALS, STATEMENTS

# Where a generator is suspended: a function and a line for each level of `yield from`.
Site = tuple[tuple[Definition, int], ...]
Helpers = Mapping[int, Mapping[Definition, None]]  # what each of CALLS has called in a run

MOST_HELPERS = 3


class Excerpt(NamedTuple):
    """A function's source, with the positions of the lines that one step ran."""

    name: str
    lines: tuple[str, ...]
    highlighted: tuple[int, ...]
    definition: Definition
    is_helper: bool


def site_of(generator: Any) -> Site:
    site: Site = ()
    while frame := getattr(generator, "gi_frame", None):
        definition = ORIGINALS.get(id(frame.f_code)) or definition_of(frame.f_code, frame.f_globals)
        site += ((definition, frame.f_lineno),)
        generator = generator.gi_yieldfrom
    return site


def excerpts(
    site: Site, ran: frozenset[int], helpers: Helpers, shown: Callable | None
) -> tuple[Excerpt, ...]:
    """The generators behind a step, outermost first, then the helper that it names or used."""
    lines: dict[Definition, set[int]] = {}
    for definition, own in (STATEMENTS[number] for number in ran):
        lines.setdefault(definition, set()).update(own)
    for definition, line in site:
        lines.setdefault(definition, set()).update(definition.statement_at(line))

    def excerpt(definition: Definition, is_helper: bool) -> Excerpt:
        listing, marked = definition.listing, lines.get(definition, ())
        highlighted = tuple(position for position, n in enumerate(listing) if n in marked)
        return Excerpt(definition.name, tuple(listing.values()), highlighted, definition, is_helper)

    running = [definition for definition, _ in site]
    named = readable(shown)
    used = [named] if named else [h for h in _workers(running, ran, helpers) if h in lines]
    return (
        *(excerpt(definition, False) for definition in running),
        *(excerpt(definition, True) for definition in used[:MOST_HELPERS]),
    )


def _workers(running: list[Definition], ran: frozenset[int], helpers: Helpers) -> list[Definition]:
    """The helpers that the running generators called for their work, or failing that at all."""
    made = [n for n in sorted(helpers) if n >= 0 and CALLS[n].statement in ran]
    for purpose in "work", "report", "test":
        found = {
            helper: None
            for caller in reversed(running)
            for n in made
            if CALLS[n].definition is caller and CALLS[n].purpose == purpose
            for helper in helpers[n]
            if helper not in running and not helper.is_generator
        }
        if found:
            return list(found)
    return []


def helpers_of(definition: Definition, helpers: Helpers) -> dict[str, list[Definition]]:
    """The functions that a reader can open from this one, by the word that stands for each."""
    found = {name: {helper: None} for name, helper in definition.named_helpers().items()}
    for number, called in helpers.items():
        if number >= 0 and CALLS[number].definition is definition:
            found.setdefault(CALLS[number].name, {}).update({h: None for h in called if h.node})
    return {name: list(called) for name, called in found.items() if name and called}
