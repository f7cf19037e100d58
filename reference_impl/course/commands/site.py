"""Write the course as static pages, which need no kernel and no network.

Every lesson is run, and its players are recorded. DIR must be new, empty or an earlier site.
"""

import argparse
from pathlib import Path

from reference_impl.course.selection import add_lessons_option, part_of_course


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", type=Path, metavar="DIR", help="where to write the site")
    add_lessons_option(parser)
    parser.add_argument("--live", action="store_true", help="let every lesson run in the browser")
    parser.add_argument(
        "--pyodide", metavar="FROM", help="for --live: the folder or address of a Pyodide release"
    )


def run(args: argparse.Namespace) -> int:
    from reference_impl.course.lessons import lessons_folder
    from reference_impl.course.site.build import build_site

    folder = args.folder.expanduser().resolve()
    with part_of_course(lessons_folder(), args.lessons) as lessons:
        build_site(lessons, folder, args.live or bool(args.pyodide), args.pyodide)
    print(f"Open {(folder / 'index.html').as_uri()}")
    if args.live or args.pyodide:
        print(f'Lessons run only from a web server, such as: python -m http.server -d "{folder}"')
    return 0
