"""Copy the lessons into a folder of your own, and open them in JupyterLab.

Missing lessons are added. None of yours is replaced unless you ask with --update, and then yours
is kept too. Further arguments, after DIR, go to JupyterLab.
"""

import argparse
import os
import sysconfig
from pathlib import Path
from urllib.parse import quote

from reference_impl.course.errors import CourseError
from reference_impl.course.selection import add_lessons_option, part_of_course


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", type=Path, metavar="DIR", help="where your lessons are kept")
    parser.add_argument("--no-launch", action="store_true", help="only copy the lessons")
    parser.add_argument(
        "--update",
        nargs="*",
        metavar="LESSON",
        help="take a fresh copy of these lessons (such as 02), or of all that have a newer version",
    )
    add_lessons_option(parser)
    parser.set_defaults(further=[])


def run(args: argparse.Namespace) -> int:
    from reference_impl.course.lessons import lessons_folder, lessons_in

    if args.no_launch and args.further:
        raise CourseError(
            f"{' '.join(args.further)} would go to JupyterLab, which --no-launch does not start: "
            "check the spelling, or leave one of them out"
        )
    folder = args.folder.expanduser().resolve()
    with part_of_course(lessons_folder(), args.lessons) as source:
        first = lessons_in(source)[0].name
        _copy_lessons(source, folder, args)
    if not args.no_launch:
        _launch(folder, first, args.further)
    return 0


def _copy_lessons(source: Path, folder: Path, args: argparse.Namespace) -> None:
    from reference_impl.course import learner_folder
    from reference_impl.course.lessons import course_files, find_lesson

    asked = [find_lesson(name, course_files(source)) for name in args.update or []]
    try:
        report = learner_folder.add_missing(source, folder)
        print(f"Your lessons are in {folder}")
        for name in report.added:
            print(f"  added {name}")
        for name in list(report.newer) if args.update == [] else dict.fromkeys(asked):
            kept = learner_folder.replace(source, folder, name)
            report.newer.pop(name, None)
            print(f"  updated {name}; yours is kept as {kept.relative_to(folder)}")
    except OSError as error:
        raise CourseError(
            f"cannot put the lessons in {folder} ({error.strerror}): "
            "choose a folder that you can write to"
        ) from error
    if report.newer:
        _offer_update(folder, report.newer, args.lessons)


def _offer_update(folder: Path, newer: dict[str, str], lessons: str | None) -> None:
    print("\nThe course has a newer version of:")
    for name, state in newer.items():
        print(f"  {name} ({state})")
    program = Path(sysconfig.get_path("scripts"), "clustering-course")
    program_text, folder_text = (f'"{p}"' if " " in str(p) else p for p in (program, folder))
    print("To get them, close them in JupyterLab and run this. Your own copies will be kept too.")
    part = f" --lessons {lessons.replace(' ', '')}" if lessons else ""
    print(f"  {program_text} start {folder_text}{part} --no-launch --update")
    print("To get only some, add their numbers at the end.")


def _launch(folder: Path, lesson: str, further: list[str]) -> None:
    from jupyterlab.labapp import LabApp

    print("\nStarting JupyterLab. To stop it, press Ctrl+C here twice.\n", flush=True)
    options = {
        "ServerApp.root_dir": str(folder),
        "LabApp.default_url": f"/lab/tree/{quote(lesson)}",
    }
    # Jupyter refuses an option that is given twice, so ours give way to the user's.
    given = {argument.lstrip("-").split("=")[0] for argument in further}
    if hasattr(os, "geteuid") and os.geteuid() == 0 and "allow-root" not in given:
        options["ServerApp.allow_root"] = "True"
    if not given & {"debug", "log-level"}:
        options["ServerApp.log_level"] = "WARN"  # or its log would scroll our notes away
    ours = [f"--{name}={value}" for name, value in options.items() if name not in given]
    LabApp.launch_instance([*ours, *further])
