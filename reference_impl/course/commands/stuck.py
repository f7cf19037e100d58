"""Show who has got how far, and which questions are most often missed, from progress files.

A FOLDER holds the files that students handed in, or a folder for each student, as /home does on a
class server.
"""

import argparse
import sys
from pathlib import Path

from reference_impl.course.errors import CourseError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("places", nargs="+", type=Path, metavar="FOLDER")
    parser.add_argument("--out", type=Path, metavar="PAGE.html", help="write a page as well")


def run(args: argparse.Namespace) -> int:
    from reference_impl.course import class_progress

    records, remarks = class_progress.read_class([place.expanduser() for place in args.places])
    students = class_progress.students_by_lesson(records)
    questions = class_progress.missed_questions(records)
    print(students.to_string())
    if len(questions):
        print(f"\n{questions.drop(columns='text').to_string(index=False)}")
    for remark in remarks:
        print(remark, file=sys.stderr)
    if args.out:
        try:
            args.out.expanduser().write_text(class_progress.page(students, questions), "utf-8")
        except OSError as error:
            raise CourseError(
                f"cannot write {args.out} ({error.strerror}): choose again"
            ) from error
    return 0
