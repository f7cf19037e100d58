"""Who sent a file, as far as its name tells.

The platforms' forms are those of Canvas's `lib/content_zipper.rb` and Moodle's
`mod/assign/classes/downloader.php`.
"""

import re
from typing import NamedTuple

# A name ends at the first number between underscores, so that nothing in the student's own file
# name, which comes after it, can pass for the sender.
_NAME = r"(?P<name>(?:(?!_\d+_).)*?)"
# The name may be a team's, or a word for "participant". The default team has no number.
_MOODLE = re.compile(rf"{_NAME}(?:_(?P<number>\d+))?_assignsubmission_[a-z]+_?(?P<file>.*)")
# An upload has an attachment's number. A typed answer or an address becomes a page.
_UPLOAD = r"_(?:\d+_|(?=(?:text|link)\.html$))(?P<file>.+)"
_CANVAS_ANONYMOUS = re.compile(rf"(?P<late>LATE_)?(?P<token>anon_[0-9A-Za-z]+){_UPLOAD}")
_CANVAS = re.compile(rf"{_NAME}_(?P<late>LATE_|late_)?(?P<number>\d+){_UPLOAD}")


class Sender(NamedTuple):
    key: str  # a folder's name, or whatever a platform calls this sender in every download
    platform: str = ""  # "Canvas" or "Moodle", if one of them named the file
    number: str = ""  # the platform's own, which is never a student's id
    name: str = ""
    late: bool = False


def from_moodle(parts: tuple[str, ...]) -> tuple[Sender, str] | None:
    """The sender and their own name for the file, if Moodle named any part of this path."""
    for part in parts:
        if found := _MOODLE.fullmatch(part):
            name, number = found["name"], found["number"] or ""
            own = found["file"] if part == parts[-1] else parts[-1]
            return Sender(number or name, "Moodle", number, name), own
    return None


def from_canvas(parts: tuple[str, ...]) -> tuple[Sender, str] | None:
    """The same for Canvas. It makes no folders, and a student's own file can look like its."""
    if len(parts) > 1:
        return None
    if found := _CANVAS_ANONYMOUS.fullmatch(parts[0]):
        sender = Sender(found["token"], "Canvas")
    elif found := _CANVAS.fullmatch(parts[0]):
        sender = Sender(found["number"], "Canvas", found["number"], found["name"])
    else:
        return None
    own = re.sub(r"-\d+(?=\.ipynb$)", "", found["file"])  # Canvas numbers a repeated upload
    return sender._replace(late=bool(found["late"])), own
