"""Grade a class's submissions, and write the grade sheet and the feedback pages.

Work that is already graded and has not changed is not run again. Leave SUBMISSIONS out to bring
the sheet and the feedback up to date after marking by hand. Grading runs students' code with your
permissions: docs/grading.md says how to isolate it.
"""

import argparse
import os
import sys
from collections import Counter
from pathlib import Path

from reference_impl.course.errors import CourseError
from reference_impl.course.grading import require_nbgrader
from reference_impl.course.grading.folder import Assignment


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("name", metavar="NAME", help="the assignment")
    add("submissions", nargs="?", type=Path, metavar="SUBMISSIONS", help="a folder or a zip")
    add("--class", dest="folder", type=Path, required=True, metavar="DIR", help="the class folder")
    add(
        "--roster",
        type=Path,
        required=True,
        metavar="FILE",
        help="a CSV with an id column, or the export from Canvas or Moodle",
    )
    add(
        "--id-column",
        metavar="HEADING",
        help="the column that students type as STUDENT_ID; the class folder remembers it",
    )
    add(
        "--ignore-typed-ids",
        action="store_true",
        help="grade even if the typed ids fit another column better",
    )
    add(
        "--timeout",
        type=_positive,
        default=30,
        metavar="SECONDS",
        help="time for one cell; a notebook gets 15 times as much (default: %(default)s)",
    )
    add(
        "--memory",
        type=_positive,
        default=2048,
        metavar="MB",
        help="memory for one notebook (default: %(default)s)",
    )
    add(
        "--jobs",
        type=_positive,
        default=min(4, os.cpu_count() or 1),
        metavar="N",
        help="notebooks to run at once (default here: %(default)s)",
    )
    add("--force", action="store_true", help="run unchanged work again too")


def run(args: argparse.Namespace) -> int:
    require_nbgrader()
    from reference_impl.course.grading import term
    from reference_impl.course.grading.batch import grade
    from reference_impl.course.grading.issuing import last_issued
    from reference_impl.course.grading.roster import check_id_column, read_roster
    from reference_impl.course.grading.running import Limits
    from reference_impl.course.grading.submissions import typed_ids

    assignment = Assignment(args.folder.resolve(), args.name)
    try:
        last_issued(assignment)  # a wrong name or class folder is the first thing to say
        id_column = args.id_column or term.id_column_for(assignment.root, args.roster)
        roster = read_roster(args.roster, id_column)
        if args.submissions and not args.ignore_typed_ids:
            check_id_column(args.roster, id_column, typed_ids(args.submissions))
        rows = grade(
            assignment,
            roster,
            args.submissions,
            Limits(args.timeout, args.memory),
            jobs=args.jobs,
            force=args.force,
        )
        if args.id_column and args.submissions:
            term.keep_id_column(assignment.root, args.id_column)
    except KeyboardInterrupt:
        print("Interrupted. Run the same command again to carry on.", file=sys.stderr)
        return 130
    except OSError as error:
        raise CourseError(
            f"cannot use {error.filename}: {error.strerror}. If another program has it open, "
            "close it; then run the same command again"
        ) from error
    for row in rows:
        if row.status != "graded":
            print(f"{row.id}: {row.status}. {row.note}")
    counts = Counter(row.status for row in rows)
    print(", ".join(f"{count} {status}" for status, count in counts.most_common()) + ".")
    if waiting := sum(len(row.to_mark) for row in rows):
        print(f"Answers waiting to be marked by hand: {waiting} (see the column to_mark).")
        print("Where Formgrader already shows a mark that still holds, press Resolve beside it.")
    if late := sum(bool(row.late) for row in rows):
        print(f"Handed in late: {late} (see the column late). No mark is taken off.")
    if alike := sum(bool(row.same_as) for row in rows):
        print(f"With an answer that is the same as another: {alike} (see the column same_as).")
    print(f"Sheet: {assignment.sheet}\nFeedback: {assignment.root / 'feedback'}")
    return 0


def _positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"give a whole number of 1 or more, not {text!r}")
    return int(text)
