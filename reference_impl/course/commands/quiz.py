"""Make a quiz from the drills, with different numbers for every student, and its key.

With no topic, it lists them. The key is written beside the quiz, and alone holds the seed.
"""

import argparse
import secrets
from pathlib import Path

from reference_impl.course.errors import CourseError

SUFFIXES = {"html": ".html", "qti": ".zip", "moodle": ".xml"}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("topics", nargs="*", metavar="TOPIC")
    parser.add_argument("--versions", type=int, default=1, metavar="N", help="one for each student")
    parser.add_argument("--seed", type=int, metavar="S", help="default: a random one")
    parser.add_argument(
        "--format", choices=SUFFIXES, default="html", help="to print, for Canvas or for Moodle"
    )
    parser.add_argument("--out", type=Path, metavar="PATH", help="default: quiz.html, .zip or .xml")
    parser.add_argument("--title", default="Clustering quiz")


def run(args: argparse.Namespace) -> int:
    from reference_impl.course.quizzes.drawing import draw_quiz
    from reference_impl.course.quizzes.formats import WRITERS, key
    from reference_impl.drills.catalogue import TopicList, topics

    if not args.topics:
        print(repr(TopicList(topics())))
        return 0
    out = (args.out or Path(f"quiz{SUFFIXES[args.format]}")).expanduser().absolute()
    key_path = out.with_name(f"{out.stem}-key.html")
    if taken := [path for path in (out, key_path) if path.exists()]:
        raise CourseError(f"{taken[0]} exists, and may be in use: move it, or give another --out")
    quiz = draw_quiz(
        args.topics, args.versions, secrets.randbits(63) if args.seed is None else args.seed
    )
    try:
        out.parent.mkdir(parents=True, exist_ok=True)
        key_path.write_bytes(key(quiz, args.title))
        out.write_bytes(WRITERS[args.format](quiz, args.title))
    except OSError as error:
        raise CourseError(f"cannot write {out} ({error.strerror}): give another --out") from error
    print(f"The quiz is {out}\nIts key, to keep private, is {key_path}")
    return 0
