"""Write an assignment's handout, and keep your editable copy in the class folder.

With no name, list the assignments. Run it again after you edit DIR/source/NAME. The model solution
is run first, and must earn every automatic mark.
"""

import argparse
import sys
from pathlib import Path

from reference_impl.course.errors import CourseError
from reference_impl.course.grading import catalogue, require_nbgrader
from reference_impl.course.grading.folder import Assignment


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("name", nargs="?", metavar="NAME", help="the assignment")
    parser.add_argument(
        "--class", dest="folder", type=Path, metavar="DIR", help="the class folder; made if needed"
    )


def run(args: argparse.Namespace) -> int:
    if args.name is None:
        for name, title in catalogue.titles(args.folder).items():
            print(f"{name:<10} {title}")
        return 0
    if args.folder is None:
        raise CourseError("say where the class's files are to be kept: add --class DIR")
    require_nbgrader()
    from reference_impl.course.grading.issuing import issue

    assignment = Assignment(args.folder.resolve(), args.name)
    try:
        issue(assignment)
    except KeyboardInterrupt:
        print("Interrupted. Run the same command again.", file=sys.stderr)
        return 130
    except OSError as error:
        raise CourseError(f"cannot use {error.filename}: {error.strerror}") from error
    files = ", ".join(sorted(path.name for path in assignment.release.iterdir()))
    print(f"Hand out {assignment.release} ({files}).")
    print(f"Your copy, with solutions and hidden tests, is {assignment.source}.")
    return 0
