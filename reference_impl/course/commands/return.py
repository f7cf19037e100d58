"""Fill in a copy of the file that Canvas or Moodle exported, and zip the feedback for it.

Marks given by hand are taken in first, and no student's code is run. Work that is missing, or waits
for a mark, is left as it is and listed. Both files go to DIR/returns/NAME.
"""

import argparse
import math
import sys
from pathlib import Path

from reference_impl.course.errors import CourseError
from reference_impl.course.grading import require_nbgrader
from reference_impl.course.grading.folder import Assignment

UPLOAD = {
    "Canvas": ("Grades > Import", "the assignment's Re-Upload Submissions"),
    "Moodle": ("Upload grading worksheet", "Upload multiple feedback files in a zip"),
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("name", metavar="NAME", help="the assignment")
    add("--class", dest="folder", type=Path, required=True, metavar="DIR", help="the class folder")
    add(
        "--gradebook",
        type=Path,
        required=True,
        metavar="FILE",
        help="Canvas's grade book or Moodle's grading worksheet, as it was downloaded",
    )
    add("--column", metavar="HEADING", help="the column for the marks, if it is not found")
    add("--out-of", type=_maximum, metavar="MARKS", help="scale the marks to this maximum")
    add(
        "--id-column",
        metavar="HEADING",
        help="the column of students' ids, if grade had a roster without the platform's numbers",
    )


def run(args: argparse.Namespace) -> int:
    require_nbgrader()
    from reference_impl.course.grading.returning import hand_back

    assignment = Assignment(args.folder.resolve(), args.name)
    try:
        done = hand_back(
            assignment,
            args.gradebook,
            column=args.column,
            out_of=args.out_of,
            id_column=args.id_column,
        )
    except KeyboardInterrupt:
        print("Interrupted. Run the same command again to carry on.", file=sys.stderr)
        return 130
    except OSError as error:
        raise CourseError(
            f"cannot use {error.filename}: {error.strerror}. If another program has it open, "
            "close it; then run the same command again"
        ) from error
    for heading, lines in ("No mark was entered for:", done.left), ("Note:", done.remarks):
        if lines:
            print("\n  ".join([heading, *lines]))
    marks, feedback = UPLOAD[done.platform]
    print(f'Marks entered under "{done.column}": {done.marks}. Feedback files: {done.pages}.')
    print(f"In {done.platform}, give {done.marks_file} to {marks},")
    print(f"and {done.feedback_file} to {feedback}.")
    if done.platform == "Canvas":
        print("Canvas imports every column: if any mark there is newer than your export, export")
        print("again and repeat this command first.")
    print(f"The term so far: {assignment.root / 'term.csv'}")
    return 0


def _maximum(text: str) -> float:
    try:
        if 0 < float(text) < math.inf:
            return float(text)
    except ValueError:
        pass
    raise argparse.ArgumentTypeError(f"give a number above 0, not {text!r}")
