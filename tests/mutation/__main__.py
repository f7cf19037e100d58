"""Mutate the exercises' solutions, and list the mutants that their checks misjudge."""

import argparse
import sys

from tests.exercises.opinions import marked_exercises
from tests.mutation.survey import survey


def main(arguments=None):
    parser = argparse.ArgumentParser(prog="python -m tests.mutation", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help="02-assign, or 02; all by default")
    parser.add_argument("--inputs", type=int, default=400, help="random inputs for each exercise")
    options = parser.parse_args(arguments)
    every = {item.name: item for item in marked_exercises()}
    chosen = {} if options.names else every
    for wanted in options.names:
        named = [name for name in every if wanted in (name, name.split("-")[0])]
        if not named:
            parser.error(f"{wanted} is no lesson or marked exercise: try 02 or 02-assign")
        chosen |= {name: every[name] for name in named}

    failed = harmless = faults = 0
    for name, exercise in chosen.items():
        found = survey(exercise, options.inputs)
        print(_tally(name, found.failed, found.harmless, len(found.faults)))
        print("".join(f"    {fault}\n" for fault in found.faults), end="", flush=True)
        failed, harmless = failed + found.failed, harmless + found.harmless
        faults += len(found.faults)
    print(_tally("in all", failed, harmless, faults))
    return 1 if faults else 0


def _tally(name, failed, harmless, faults):
    return f"{name:20} {failed:6} wrong and failed {harmless:5} harmless {faults:5} misjudged"


if __name__ == "__main__":
    sys.exit(main())
