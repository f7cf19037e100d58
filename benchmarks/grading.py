"""Time `clustering-course grade` against plain `nbgrader autograde` on the same submissions.

    python benchmarks/grading.py --students 100 --assignment kmeans

Every submission is the model solution. Our time includes the feedback pages and the sheet, which
`autograde` does not write. The run fails if ours takes more than 1.2 times as long.

Every written answer is then marked, and `return` is timed: it searches for copies, writes every
page again and zips them. In a class of 100 or more it must take under a quarter of `grade`'s time.
"""

import argparse
import csv
import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from nbgrader.api import Gradebook

TARGET = 1.2
RETURN_TARGET = 0.25
COURSE = [sys.executable, "-m", "reference_impl.course"]


def seconds(command: list[str], folder: Path) -> tuple[float, float]:
    """The time on the clock, and the processor time (which Windows reports as 0)."""
    start, before = time.perf_counter(), os.times()
    subprocess.run(command, cwd=folder, check=True, capture_output=True)
    return time.perf_counter() - start, sum(os.times()[2:4]) - sum(before[2:4])


def mark_by_hand(folder: Path, name: str) -> float:
    """Give 1 for every written answer. Return the most that the assignment can earn."""
    with Gradebook(f"sqlite:///{folder / 'gradebook.db'}", "clustering") as book:
        for submission in book.notebook_submissions(name, name):
            for grade in submission.grades:
                if grade.needs_manual_grade:
                    grade.manual_score, grade.needs_manual_grade = 1, False
        book.db.commit()
        return book.find_assignment(name).max_score


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--students", type=int, default=100)
    parser.add_argument("--assignment", default="kmeans")
    parser.add_argument("--jobs", default="2", help="notebooks that we run at once")
    args = parser.parse_args()
    name, ids = args.assignment, [f"{number:04}" for number in range(args.students)]

    with tempfile.TemporaryDirectory() as scratch:
        ours, plain = Path(scratch) / "ours", Path(scratch) / "plain"
        for folder in ours, plain:
            seconds([*COURSE, "assign", name, "--class", str(folder)], Path(__file__).parents[1])
        for student in ids:
            (plain / "submitted" / student / name).mkdir(parents=True)
            solution = plain / "source" / name / f"{name}.ipynb"
            shutil.copy(solution, plain / "submitted" / student / name)
        people = [f"Participant {number},{student}" for number, student in enumerate(ids, start=1)]
        (ours / "roster.csv").write_text("\n".join(["Identifier,id", *people]), encoding="utf-8")

        options = ["--class", ".", "--roster", "roster.csv", "--jobs", args.jobs]
        our_time, our_cpu = seconds(
            [*COURSE, "grade", name, str(plain / "submitted"), *options], ours
        )
        plain_time, plain_cpu = seconds(
            [sys.executable, "-m", "nbgrader", "autograde", name], plain
        )

        with (ours / "grades" / f"{name}.csv").open(encoding="utf-8-sig", newline="") as sheet:
            results = {(row["status"], row["score"]) for row in csv.DictReader(sheet)}
        if len(results) != 1 or min(results)[0] != "graded":
            raise SystemExit(f"the submissions were not all graded alike: {results}")

        most = mark_by_hand(ours, name)
        worksheet = ["Identifier,id,Grade,Maximum grade", *(f"{row},,{most}" for row in people)]
        (ours / "worksheet.csv").write_text("\n".join(worksheet), encoding="utf-8")
        back_time, back_cpu = seconds(
            [*COURSE, "return", name, "--class", ".", "--gradebook", "worksheet.csv"], ours
        )

    ratio = our_time / plain_time
    print(f"{args.students} submissions of {name}, each scoring {min(results)[1]}")
    print(f"nbgrader autograde       {plain_time:6.1f} s, CPU {plain_cpu:6.1f} s")
    print(f"clustering-course grade  {our_time:6.1f} s, CPU {our_cpu:6.1f} s  (--jobs {args.jobs})")
    print(f"ratio                    {ratio:6.2f}    (target: at most {TARGET})")
    share = back_time / our_time
    print(f"clustering-course return {back_time:6.1f} s, CPU {back_cpu:6.1f} s")
    print(f"share of grade           {share:6.2f}    (target: under {RETURN_TARGET})")
    return int(ratio > TARGET or (args.students >= 100 and share >= RETURN_TARGET))


if __name__ == "__main__":
    sys.exit(main())
