"""A learner's own copy of the lessons, and the record of which version each came from."""

import hashlib
import itertools
import json
import shutil
from dataclasses import dataclass, field
from pathlib import Path

from reference_impl.course.errors import CourseError
from reference_impl.course.folder_mark import RECORD
from reference_impl.course.lessons import course_files, read_notebook

RECORD_VERSION = 1
EARLIER = "earlier-versions"


@dataclass
class Report:
    """What was found in a learner's folder, by file name."""

    added: list[str] = field(default_factory=list)
    newer: dict[str, str] = field(default_factory=dict)  # with the state of the learner's copy


def add_missing(source: Path, folder: Path) -> Report:
    """Copy the files that `folder` lacks, and find those of which `source` has a newer version."""
    origins, report = _read_record(folder), Report()
    for name in course_files(source):
        ours, theirs = fingerprint(source / name), folder / name
        if not theirs.exists():
            _copy(source / name, theirs)
            report.added.append(name)
        current = fingerprint(theirs)
        if current == ours:
            origins[name] = ours
        elif name not in origins:
            report.newer[name] = "yours differs, and its version is not on record"
        elif origins[name] != ours:
            edited = current != origins[name]
            report.newer[name] = "you have edited yours" if edited else "you have not edited yours"
    _write_record(folder, origins)
    return report


def replace(source: Path, folder: Path, name: str) -> Path:
    """Give the learner the current version of a file. Return where their own is now kept."""
    theirs, origins = folder / name, _read_record(folder)
    shelf = folder / EARLIER / name
    places = (shelf.with_stem(f"{shelf.stem}-{number}") for number in itertools.count(1))
    kept = next(place for place in places if not place.exists())
    _copy(theirs, kept)
    _copy(source / name, theirs)
    _write_record(folder, origins | {name: fingerprint(theirs)})
    return kept


def fingerprint(path: Path) -> str:
    """A digest of what was written in a file. Running a notebook does not change it."""
    if path.suffix != ".ipynb":
        return hashlib.sha256(path.read_bytes()).hexdigest()
    try:
        cells = read_notebook(path).cells
    except CourseError:
        return "unreadable"
    # Running the last cell makes JupyterLab add an empty one.
    written = [[cell.cell_type, cell.source] for cell in cells if cell.source.strip()]
    return hashlib.sha256(json.dumps(written).encode("utf-8")).hexdigest()


def _copy(source: Path, target: Path) -> None:
    """Copy a file whole or not at all."""
    target.parent.mkdir(parents=True, exist_ok=True)
    draft = target.with_name(f".{target.name}.new")
    shutil.copyfile(source, draft)
    draft.replace(target)


def _read_record(folder: Path) -> dict[str, str]:
    """Each file's fingerprint when it was handed out. A lost or damaged record holds none."""
    try:
        record = json.loads((folder / RECORD).read_text(encoding="utf-8-sig"))
        if record["version"] > RECORD_VERSION:
            raise CourseError(
                f"{folder} was set up by a later release of the course: update the course, "
                "or choose another folder"
            )
        return dict(record["files"])
    except (FileNotFoundError, ValueError, KeyError, TypeError):
        return {}


def _write_record(folder: Path, origins: dict[str, str]) -> None:
    draft = folder / f"{RECORD}.new"
    record = {"version": RECORD_VERSION, "files": origins}
    draft.write_text(json.dumps(record, indent=1, sort_keys=True) + "\n", encoding="utf-8")
    draft.replace(folder / RECORD)
