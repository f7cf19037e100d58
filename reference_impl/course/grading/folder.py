"""The class folder: nbgrader's layout, plus `class.json`, `grades/`, `records/` and `returns/`."""

import hashlib
import json
import os
import re
import secrets
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from reference_impl.course.errors import CourseError

VERSION = 1
COURSE_ID = "clustering"
# nbgrader puts the class folder's path, unescaped, into a database's URL and into glob patterns.
SPECIAL_IN_A_URL = r"\?|%[0-9A-Fa-f]{2}"
SPECIAL_IN_A_GLOB = r"\[(?=[^/\\]+\])"

_NBGRADER_CONFIG = f'''\
"""Settings for nbgrader's own tools, such as Formgrader. clustering-course does not read them."""

from pathlib import Path

c = get_config()  # noqa: F821
c.CourseDirectory.course_id = "{COURSE_ID}"
c.CourseDirectory.root = str(Path(__file__).resolve().parent)
c.ClearMarkScheme.enforce_metadata = False
'''
_FEEDBACK_ELSEWHERE = """
# Formgrader's own feedback shows the hidden tests, so it is kept out of feedback/.
c.CourseDirectory.feedback_directory = "records/.formgrader"
"""


@dataclass
class Record:
    """What is known of one student's work on one assignment."""

    received: str  # fingerprint of what was handed in
    runnable: bool  # whether that held one notebook to grade
    sender: str = ""  # the folder name or platform number that it came under
    faults: list[str] = field(default_factory=list)  # found on receipt
    notes: list[str] = field(default_factory=list)
    graded_against: str = ""  # fingerprint of the assignment; empty until the result is stored
    limits: list[int] = field(default_factory=list)
    run_faults: list[str] = field(default_factory=list)
    run_notes: list[str] = field(default_factory=list)
    feedback: str = ""  # fingerprint of what the feedback page shows


@dataclass(frozen=True)
class Assignment:
    """Where one assignment's files lie in the class folder `root`."""

    root: Path
    name: str

    def __post_init__(self) -> None:
        if not re.fullmatch(r"\w[\w-]*", self.name):
            raise CourseError(
                f"{self.name!r} cannot name an assignment: use letters, digits, - and _"
            )

    @property
    def notebook_name(self) -> str:
        return f"{self.name}.ipynb"

    @property
    def source(self) -> Path:
        return self.root / "source" / self.name

    @property
    def release(self) -> Path:
        return self.root / "release" / self.name

    @property
    def sheet(self) -> Path:
        return self.root / "grades" / f"{self.name}.csv"

    @property
    def records(self) -> Path:
        return self.root / "records" / self.name

    @property
    def unmatched(self) -> Path:
        return self.records / "not_on_roster.json"

    @property
    def canvas_names(self) -> Path:
        return self.records / "canvas_names.json"

    @property
    def returns(self) -> Path:
        return self.root / "returns" / self.name

    @property
    def db_url(self) -> str:
        return f"sqlite:///{self.root / 'gradebook.db'}"

    def received(self, student: str) -> Path:
        return self.records / "students" / student / self.notebook_name

    def autograded(self, student: str) -> Path:
        return self.root / "autograded" / student / self.name / self.notebook_name

    def feedback(self, student: str) -> Path:
        return self.root / "feedback" / student / self.name / f"{self.name}.html"

    def resources(self, student: str) -> dict[str, Any]:
        """How nbgrader's preprocessors are told whose notebook they have."""
        names = {"assignment": self.name, "notebook": self.name, "student": student}
        return {"nbgrader": {**names, "db_url": self.db_url}}

    def record(self, student: str) -> Record | None:
        stored = load(self.received(student).with_name("record.json"))
        return Record(**stored) if stored else None

    def keep(self, student: str, record: Record) -> None:
        store(self.received(student).with_name("record.json"), asdict(record))


def class_seed(root: Path) -> str:
    """The class's seed. The first call sets the class folder up."""
    if not (root / "class.json").exists():
        store(root / "class.json", {"seed": secrets.token_hex(16)})
    configure_formgrader(root)
    return load(root / "class.json")["seed"]


def configure_formgrader(root: Path) -> None:
    """Write nbgrader's settings, or add to an existing file what it lacks."""
    path = root / "nbgrader_config.py"
    settings = path.read_bytes() if path.exists() else _NBGRADER_CONFIG.encode("utf-8")
    if b"feedback_directory" not in settings:
        write(path, settings + _FEEDBACK_ELSEWHERE.encode("utf-8"))


def refuse_path(root: Path, misread: str) -> None:
    """Refuse a class folder in whose path the regular expression `misread` is found."""
    if found := re.search(misread, str(root)):
        raise CourseError(
            f"nbgrader misreads the {found[0]} in {root}. Rename that folder without it, or "
            "choose another place for the class"
        )


def load(path: Path) -> dict[str, Any]:
    """The fields of a stored file, or none if it does not exist."""
    if not path.exists():
        return {}
    try:
        fields = json.loads(path.read_text(encoding="utf-8-sig"))
        newer = fields.pop("version") > VERSION
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        raise CourseError(f"{path} is damaged ({error}): restore it from a backup") from error
    if newer:
        raise CourseError(f"{path} was written by a newer clustering-course: upgrade this one")
    return fields


def store(path: Path, fields: dict[str, Any]) -> None:
    write(path, json.dumps({"version": VERSION, **fields}, indent=1).encode("utf-8"))


def write(path: Path, content: bytes) -> None:
    """Replace a file in one move, so that an interruption leaves the old one or the new."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.part")
    draft.write_bytes(content)
    os.replace(draft, path)


def fingerprint(*parts: Any) -> str:
    """A digest of bytes and of anything that JSON can hold."""
    text = json.dumps(parts, sort_keys=True, default=lambda raw: hashlib.sha256(raw).hexdigest())
    return hashlib.sha256(text.encode("utf-8")).hexdigest()


def is_litter(parts: tuple[str, ...]) -> bool:
    """Whether a relative path is one that Jupyter, Python or the operating system leaves behind."""
    litter = {"__pycache__", "__MACOSX", "Thumbs.db", "desktop.ini"}
    return any(part.startswith(".") or part in litter for part in parts)


def files_in(folder: Path) -> list[Path]:
    """The files under a folder, relative to it and without litter."""
    paths = (path.relative_to(folder) for path in folder.rglob("*") if path.is_file())
    return sorted(path for path in paths if not is_litter(path.parts))


def copy_files(source: Path, destination: Path) -> None:
    for path in files_in(source):
        write(destination / path, (source / path).read_bytes())
