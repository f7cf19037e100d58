"""Parse the command line and hand over to a subcommand."""

import argparse
import importlib
import io
import os
import pkgutil
import sys
from collections.abc import Sequence

from reference_impl.course import commands
from reference_impl.course.errors import CourseError


def main(argv: Sequence[str] | None = None) -> int:
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):  # a console's encoding may lack a name's letters
            stream.reconfigure(errors="backslashreplace")
    # For the kernels. On small arrays, threads only wait for each other when a core is busy.
    for name in "OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS":
        os.environ.setdefault(name, "1")
    parser = argparse.ArgumentParser(
        prog="clustering-course", description="Clustering, Step by Step."
    )
    subparsers = parser.add_subparsers(required=True, metavar="COMMAND")
    for found in pkgutil.iter_modules(commands.__path__):
        command = importlib.import_module(f"{commands.__name__}.{found.name}")
        about = command.__doc__ or ""
        subparser = subparsers.add_parser(
            found.name, help=about.split("\n")[0], description=about, allow_abbrev=False
        )
        command.add_arguments(subparser)
        subparser.set_defaults(run=command.run)
    args, further = parser.parse_known_args(argv)
    if further and "further" not in args:
        parser.error(f"unrecognized arguments: {' '.join(further)}")
    args.further = further
    try:
        return args.run(args)
    except CourseError as error:
        print(f"clustering-course: {error}", file=sys.stderr)
        return 1
