"""Find the first step at which two runs part."""

import textwrap
from collections import deque
from collections.abc import Iterator, Mapping, Set
from difflib import get_close_matches
from typing import Any, NamedTuple

import numpy as np
from scipy import sparse

from reference_impl.trace import Trace
from reference_impl.trace.run import RecordedStep
from reference_impl.views.words import apart, count, listed

TOLERANCE = 1e-6


class Difference(NamedTuple):
    """What `compare` found: a sentence and, if the runs part, each one's step and the field."""

    text: str
    steps: tuple[int, int] | None = None
    field: str | None = None

    def __str__(self) -> str:
        return self.text


def matched_steps(a: Trace, b: Trace) -> list[tuple[int, int]]:
    """Pairs of step numbers: the first "assign" with the first "assign", and so on.

    A start may take one step or several, so starts are matched from their last steps.
    """
    ours, theirs = _by_phase(a), _by_phase(b)
    pairs: list[tuple[int, int]] = []
    for phase in ours.keys() & theirs.keys():
        order = -1 if phase == "start" else 1
        pairs += zip(ours[phase][::order], theirs[phase][::order], strict=False)
    return sorted(pairs)


def _by_phase(run: Trace) -> dict[str, list[int]]:
    numbers: dict[str, list[int]] = {}
    for number, phase in enumerate(run.phases):
        numbers.setdefault(phase, []).append(number)
    return numbers


def first_difference(a: Trace, b: Trace, titles: tuple[str, str]) -> Difference:
    if _mismatch(a.X, b.X, titles):
        return Difference("The runs are on different data, so their steps are not compared.")
    pairs = matched_steps(a, b)
    slips = "".join(f"{slip} " for slip in _slips(a, b, titles))
    compared: dict[str, None] = {}
    for i, j in pairs:
        for field in _comparable(a[i], b[j]):
            compared[field] = None
            if detail := _mismatch(a[i].get(field), b[j].get(field), titles):
                both = f"step {i} of {titles[0]} and step {j} of {titles[1]}"
                where = f"step {i}" if i == j else both
                text = f"The runs part at {where} ({a.phases[i]}), in {field}: {detail}."
                if (i, j) == pairs[0] and (a.phases[i] == "start" or _starts_differ(a, b)):
                    text = f"The starts differ, so the runs need not agree. In {field}, {detail}."
                return Difference(slips + text, (i, j), field)
    if not compared:
        runs = zip(titles, (a, b), strict=True)
        known = "; ".join(f"{title} has {', '.join(_by_phase(run))}" for title, run in runs)
        return Difference(f"{slips}No step has a phase and a field in common to compare: {known}.")
    extra = [
        len(run) - 1 - max(own) for run, own in zip((a, b), zip(*pairs, strict=True), strict=True)
    ]
    is_longer = bool(extra[0]) != bool(extra[1])
    skipped = "; ".join(_skipped(a, b, titles, pairs, compared, is_longer))
    agree = f"The runs agree in {listed(compared)}" if skipped else "The runs agree"
    agree = f"{slips}In {listed(compared)} there is no difference" if slips else agree
    rest = f" Not compared: {skipped}." if skipped else ""
    if is_longer:
        more = f"{titles[bool(extra[1])]} takes {count(max(extra), 'more step')}"
        return Difference(f"{agree} as far as both go, but {more}.{rest}", pairs[-1])
    matching = f"all {len(pairs)} matching steps" if len(pairs) > 1 else "the one matching step"
    return Difference(f"{agree} at {matching}.{rest}")


def _slips(a: Trace, b: Trace, titles: tuple[str, str]) -> Iterator[str]:
    """Names of fields and phases that only the second run has, and that look like the first's."""
    for ours, theirs in (a[-1].fields, b[-1].fields), (_by_phase(a), _by_phase(b)):
        for name in (name for name in theirs if name not in ours):
            for near in get_close_matches(name, [n for n in ours if n not in theirs], 1, 0.75):
                yield (
                    f"{near} could not be compared, for {titles[1]} has {name} instead. "
                    f"Did you mean {near!r}?"
                )


def _skipped(
    a: Trace,
    b: Trace,
    titles: tuple[str, str],
    pairs: list[tuple[int, int]],
    compared: Mapping,
    is_longer: bool,
) -> Iterator[str]:
    """The fields and steps that the comparison passed over."""
    matched = [set(numbers) for numbers in zip(*pairs, strict=True)]
    for run, other, title, own in zip((a, b), (b, a), titles, matched, strict=True):
        if fields := [name for name in run[-1].fields if name not in other[-1].fields]:
            yield f"{listed(fields)}, which only {title} has"
        reach = max(own) if is_longer else len(run)
        if passed := [run.phases[n] for n in range(reach) if n not in own]:
            steps = count(len(passed), "step")
            yield f"{steps} of {title} with no match ({listed(dict.fromkeys(passed))})"
        if thinned := own - set(run.kept):
            yield f"the arrays of {count(len(thinned), 'step')} that {title} did not keep"
    if unmet := [name for name in a[-1].fields if name in b[-1].fields and name not in compared]:
        yield f"{listed(unmet)}, which no two matching steps both yield"


def _comparable(a: RecordedStep, b: RecordedStep) -> list[str]:
    """The fields that both steps have. A number that only one has refreshed is out of date."""
    fresh = [
        name
        for name in dict.fromkeys(a.changed + b.changed)
        if name in a.fields and name in b.fields
    ]
    return [n for n in fresh if not np.isscalar(a.get(n)) or (n in a.changed and n in b.changed)]


def _starts_differ(a: Trace, b: Trace) -> bool:
    """Whether the runs were given, or made themselves, other first centres."""

    def start(run: Trace) -> Any:
        made = [step.get("centers") for step in run[: run.phases.count("start")]]
        given = [run.arguments.get(name) for name in ("init", "centers", "start")]
        return next((s for s in [*made[::-1], *given] if s is not None and np.ndim(s) == 2), None)

    first, second = start(a), start(b)
    return first is not None and second is not None and bool(_mismatch(first, second, ("", "")))


def _mismatch(ours: Any, theirs: Any, titles: tuple[str, str]) -> str:
    """How two values differ, or nothing if they agree."""
    if sparse.issparse(ours) and sparse.issparse(theirs):  # dense copies might not fit in memory
        ours, theirs = (dict(zip("ijw", sparse.find(M), strict=True)) for M in (ours, theirs))
    x, y = _as_array(ours), _as_array(theirs)
    if x is not None and y is not None:
        return _in_numbers(x, y, titles)
    parts, others = _parts(ours), _parts(theirs)
    if parts is not None and others is not None and parts.keys() == others.keys():
        details = ((key, _mismatch(parts[key], others[key], titles)) for key in parts)
        return next((f"at [{key!r}], {detail}" for key, detail in details if detail), "")
    if parts is None and others is None and x is None and y is None and ours == theirs:
        return ""
    first, second = (textwrap.shorten(repr(v), 60, placeholder=" …") for v in (ours, theirs))
    return f"{titles[0]} has {first} and {titles[1]} has {second}"


def _as_array(value: Any) -> np.ndarray | None:
    try:
        array = value.toarray() if sparse.issparse(value) else np.asarray(value)
    except ValueError:  # ragged
        return None
    return array.astype(float) if array.dtype.kind in "biuf" else None


def _parts(value: Any) -> Mapping | None:
    """What a container or an object holds, by key, position or attribute. A set has no parts."""
    if isinstance(value, Mapping):
        return value
    if isinstance(value, list | tuple | deque) or (isinstance(value, np.ndarray) and value.ndim):
        return dict(enumerate(value))
    return None if callable(value) or isinstance(value, Set) else getattr(value, "__dict__", None)


def _in_numbers(x: np.ndarray, y: np.ndarray, titles: tuple[str, str]) -> str:
    if x.shape != y.shape:
        return f"{titles[0]} has shape {x.shape} and {titles[1]} has {y.shape}"
    finite = x[np.isfinite(x)]
    size = (np.ptp(finite) or abs(finite[0])) if finite.size else 0
    wrong = ~np.isclose(x, y, rtol=1e-12, atol=TOLERANCE * size, equal_nan=True)
    if not wrong.any():
        return ""
    where = tuple(np.argwhere(wrong)[0].tolist())
    first, second = apart(x[where], y[where], 4)
    values = f"{titles[0]} has {first} and {titles[1]} has {second}"
    entries = f"{count(int(wrong.sum()), 'entry differs', 'entries differ')}, and at {list(where)} "
    return entries + values if x.ndim else values
