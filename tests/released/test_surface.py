"""Today's code offers every name, argument, exercise and flag that the release did."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from reference_impl import datasets
from reference_impl.exercises.catalogue import exercise
from tests.released.surface import find, options, parameters

RELEASED = json.loads(Path(__file__).with_name("surface.json").read_text(encoding="utf-8"))


def broken_calls(old, new):
    """What has changed that a call written for the old parameters could notice."""
    now = {name: (place, kind, default) for place, (name, kind, default) in enumerate(new)}
    for place, (name, kind, default) in enumerate(old):
        if name not in now:
            yield f"{name} is gone"
            continue
        new_place, new_kind, new_default = now.pop(name)
        if new_kind not in (kind, "POSITIONAL_OR_KEYWORD"):
            yield f"{name} is passed another way"
        if kind.startswith("POSITIONAL") and new_place != place:
            yield f"{name} has moved"
        if default not in (None, new_default):
            yield f"{name} has another default"
    for name, (_, kind, default) in now.items():
        if default is None and not kind.startswith("VAR"):
            yield f"{name} is new and required"


@pytest.mark.parametrize(
    ("changed", "broken"),
    [
        (lambda X, k=2, *, seed=None, more=0: 0, []),
        (lambda X, k=3, *, seed=None: 0, ["k has another default"]),
        (lambda X, more=0, k=2, *, seed=None: 0, ["k has moved"]),
        (lambda X, *, k=2, seed=None: 0, ["k is passed another way"]),
        (lambda X, k=2, *, rng: 0, ["seed is gone", "rng is new and required"]),
    ],
)
def test_a_break_is_noticed(changed, broken):
    old = parameters(lambda X, k=2, *, seed=None: 0)
    assert list(broken_calls(old, parameters(changed))) == broken


@pytest.mark.parametrize("path", RELEASED["names"])
def test_a_released_name_takes_the_same_calls(path):
    old, new = RELEASED["names"][path], parameters(find(path))
    assert (old is None) == (new is None)
    assert list(broken_calls(old or [], new or [])) == []


def test_released_data_sets_and_exercises_keep_their_names():
    assert set(RELEASED["data"]) <= set(datasets.NAMES)
    assert [exercise(name).name for name in RELEASED["exercises"]] == RELEASED["exercises"]


@pytest.mark.parametrize("command", RELEASED["commands"])
def test_a_released_command_keeps_its_flags(command):
    assert command in options()
    assert set(RELEASED["commands"][command]) <= set(options(command))


def test_moved_modules_can_be_imported_first_and_hide_no_method():
    script = """
from reference_impl.algorithms.graph.dbscan import dbscan
from reference_impl.algorithms.robust.mve import mve
from reference_impl.algorithms.graph import spectral
import reference_impl as course
from reference_impl.algorithms import robust
assert (dbscan, mve, robust.mve, spectral) == (course.dbscan, course.mve, mve, course.spectral)
"""
    subprocess.run([sys.executable, "-c", script], check=True)
