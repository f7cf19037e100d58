"""A learner's progress: one small file in their folder, which never leaves it by itself.

    {"version": 1, "items": {"02-assign": {"attempts": 3, "passes": 1, "wrong": {}}}}

An item is an exercise, a question, or "drill " and a topic. For a question, `wrong` counts each
wrong answer. No code, name or time is kept. Outside a learner's folder, nothing is written.
"""

import contextlib
import itertools
import json
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from reference_impl.course.folder_mark import RECORD as FOLDER_MARK

FILE, VERSION = "my-progress.json", 1
PATIENCE = 3  # seconds to wait for another notebook, which needs the file for a few milliseconds

Items = dict[str, dict[str, Any]]

unsaved: list[tuple[str, bool, str | None]] = []  # this kernel's attempts that are in no file


class LaterVersionError(Exception):
    """The file was written by a later release, and is left alone."""


def progress_file() -> Path | None:
    """In the learner's folder that holds the working folder, if there is one."""
    with contextlib.suppress(OSError):
        for folder in Path.cwd(), *Path.cwd().parents:
            if (folder / FOLDER_MARK).is_file():
                return folder / FILE
    return None


def note_attempt(name: str, passed: bool, wrong: str | None = None) -> None:
    """Record an attempt. Whatever goes wrong costs only the record."""
    unsaved.append((name, passed, wrong))
    if path := progress_file():
        with contextlib.suppress(OSError, LaterVersionError):
            _save(path)


def current() -> Items:
    """All that is on record, with whatever this kernel could not save."""
    items: Items = {}
    if path := progress_file():
        with contextlib.suppress(OSError, ValueError, LaterVersionError):
            items = read(path)
    return _with_unsaved(items)


def read(path: Path) -> Items:
    """A progress file's items. A damaged one raises ValueError."""
    try:
        stored = json.loads(path.read_text(encoding="utf-8-sig"))
        if stored["version"] > VERSION:
            raise LaterVersionError(path)
        return {
            name: {
                "attempts": int(item["attempts"]),
                "passes": int(item["passes"]),
                "wrong": {answer: int(times) for answer, times in item["wrong"].items()},
            }
            for name, item in stored["items"].items()
        }
    except (KeyError, TypeError, AttributeError, OverflowError) as error:
        raise ValueError(f"it is not a progress file ({error!r})") from error


def _with_unsaved(items: Items) -> Items:
    for name, passed, wrong in unsaved:
        item = items.setdefault(name, {"attempts": 0, "passes": 0, "wrong": {}})
        item["attempts"] += 1
        item["passes"] += passed
        if wrong is not None:
            item["wrong"][wrong] = item["wrong"].get(wrong, 0) + 1
    return items


def _save(path: Path) -> None:
    # A browser's storage has no locks, and there the learner works in one notebook at a time.
    with contextlib.nullcontext() if sys.platform == "emscripten" else _locked(path):
        stored = {"version": VERSION, "items": _with_unsaved(_read_or_set_aside(path))}
        draft = path.with_name(f".{FILE}.new")
        draft.write_text(json.dumps(stored, indent=1, ensure_ascii=False) + "\n", encoding="utf-8")
        draft.replace(path)
        unsaved.clear()


@contextlib.contextmanager
def _locked(path: Path) -> Iterator[None]:
    from filelock import SoftFileLock, Timeout

    lock = SoftFileLock(path.with_name(f".{FILE}.lock"), timeout=PATIENCE)
    try:
        lock.acquire()
    except Timeout:  # a kernel was killed while it held the lock
        Path(lock.lock_file).unlink(missing_ok=True)
        lock.acquire()
    try:
        yield
    finally:
        lock.release()


def _read_or_set_aside(path: Path) -> Items:
    try:
        return read(path)
    except FileNotFoundError:
        return {}
    except ValueError:
        places = (path.with_stem(f"{path.stem}-damaged-{n}") for n in itertools.count(1))
        path.replace(next(place for place in places if not place.exists()))
        return {}
