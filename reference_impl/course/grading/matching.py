"""Decide whose work each sender's is. When in doubt, credit nobody and say why.

There are three witnesses: the platform's number, the name beside it, and the typed STUDENT_ID.
A folder or file that is named by an id needs none: the instructor has said whose it is.
"""

import re
import unicodedata
from enum import IntEnum
from typing import NamedTuple

from reference_impl.course.grading.roster import Student, id_key
from reference_impl.course.grading.senders import Sender


class Evidence(IntEnum):
    NONE = 0
    TYPED_ID = 1
    NAME = 2
    NAME_AND_TYPED_ID = 3
    NUMBER = 4
    FOLDER = 5


class Match(NamedTuple):
    student: Student | None
    evidence: Evidence
    note: str = ""  # why it is nobody's, or what the instructor should know of a weak match


def match_all(
    typed: dict[Sender, str], roster: list[Student], earlier: dict[str, str]
) -> dict[Sender, Match]:
    """Match each sender, given the id that they typed.

    `earlier` gives, by id, the key of whoever sent that student's work in an earlier batch.
    """
    spellings = {student: _spellings(student.name) for student in roster}
    claims = {sender: _match(sender, typed[sender], spellings) for sender in typed}
    # A sender who is now matched otherwise has no claim on the student that they once had.
    held = {
        student: key
        for student, key in earlier.items()
        if not any(sender.key == key and sender.platform for sender in claims)
    }
    return {sender: _if_unrivalled(sender, claims, held) for sender in claims}


def _match(sender: Sender, typed: str, spellings: dict[Student, set[str]]) -> Match:
    ids = {id_key(student.id): student for student in spellings}
    typist = ids.get(id_key(typed))
    if not sender.platform:
        if student := ids.get(id_key(sender.key)):
            return Match(student, Evidence.FOLDER)
        for student in spellings:
            if student.id.lstrip("0") == sender.key.lstrip("0"):
                return _nobody(f"Is this {student.id}? The leading zeros differ.")
        return _nobody("No student has this id.")

    named = [student for student in spellings if _squashed(sender.name) in spellings[student]]
    for student in spellings:
        if sender.number and _number_of(student, sender) == sender.number:
            return _by_number(sender, student, named, typist)
    match = _without_number(sender, named, typist)
    if match.student and sender.number and (number := _number_of(match.student, sender)):
        return _nobody(
            f"It looks like {match.student.id}'s, but the roster gives them the "
            f"{sender.platform} number {number}, not {sender.number}."
        )
    # A roster's ids may be Canvas's numbers without saying so. Moodle's are never anyone's id.
    other = ids.get(sender.number) if sender.platform == "Canvas" else None
    if other and other != match.student and not other.lms_id and match.evidence <= Evidence.NAME:
        return _nobody(
            f"Canvas's number {sender.number} is also an id on the roster. If the ids are "
            "Canvas's numbers, copy them into a column lms_id."
        )
    return match


def _by_number(
    sender: Sender, student: Student, named: list[Student], typist: Student | None
) -> Match:
    agrees = student == typist or _resembles(sender, student)
    if sender.platform == "Canvas":
        doubtful = typist in named and student not in named
    else:  # a team's number may equal a student's by chance, so the number needs support
        unopposed = not student.name and not named and not typist
        doubtful = not (agrees or unopposed or _is_blind(sender, student))
        doubtful |= bool(named) and student not in named and student != typist
    if doubtful:
        return _nobody(f"{student.id} has the number {sender.number}, but not that name.")
    return Match(student, Evidence.NUMBER)


def _without_number(sender: Sender, named: list[Student], typist: Student | None) -> Match:
    if typist in named:
        return Match(typist, Evidence.NAME_AND_TYPED_ID)
    if len(named) > 1:
        return _nobody(f"The name fits {' and '.join(student.id for student in named)} alike.")
    sent = f"Sent by {sender.name} ({sender.key})" if sender.name else f"Sent as {sender.key}"
    if named:
        return Match(named[0], Evidence.NAME, f"{sent}, and matched by that name alone.")
    if not typist:
        return _nobody("Neither its name nor its STUDENT_ID is on the roster.")
    nameless = not sender.name or not typist.name or _is_blind(sender, typist)
    if nameless or _resembles(sender, typist):
        return Match(typist, Evidence.TYPED_ID, f"{sent}, and matched by its STUDENT_ID alone.")
    return _nobody(f"{typist.id} has another name, so this may be a team's work or a copy.")


def _if_unrivalled(sender: Sender, claims: dict[Sender, Match], held: dict[str, str]) -> Match:
    """A platform knows a student by one number, so of two senders one at least is not theirs."""
    student, evidence, _ = claims[sender]
    if student is None or evidence >= Evidence.NUMBER:
        return claims[sender]
    # Work in a folder named by the id stands beside theirs, unless only the typed id speaks for it.
    weakest = evidence == Evidence.TYPED_ID
    rivals = [
        other.key
        for other, claim in claims.items()
        if claim.student == student and claim.evidence >= evidence
        if (other.key != sender.key if other.platform else weakest)
    ]
    if student.id in held and (weakest or id_key(held[student.id]) != id_key(student.id)):
        rivals.append(held[student.id])
    if rivals:
        return _nobody(f"It looks like {student.id}'s, but so does the work sent as {rivals[0]}.")
    return claims[sender]


def _nobody(reason: str) -> Match:
    return Match(None, Evidence.NONE, reason)


def _number_of(student: Student, sender: Sender) -> str:
    return student.lms_id if student.platform in ("", sender.platform) else ""


def _is_blind(sender: Sender, student: Student) -> bool:
    return sender.platform == "Moodle" and _squashed(sender.name) == _squashed(student.pseudonym)


def _resembles(sender: Sender, student: Student) -> bool:
    """Whether two names share more than an initial, as they do with a nickname or a middle name."""
    sent, words = _squashed(sender.name), [word for word in _words(student.name) if len(word) > 2]
    parts = sent if sender.platform == "Canvas" else _words(sender.name)  # Canvas drops spaces
    return sent in _spellings(student.name) or any(word in parts for word in words)


def same_name(one: str, other: str) -> bool:
    """Whether two names differ only in accents, punctuation and which part comes first."""
    return _squashed(one) in _spellings(other)


def _words(name: str) -> list[str]:
    plain = "".join(c for c in unicodedata.normalize("NFKD", name) if not unicodedata.combining(c))
    return re.findall(r"[^\W_]+", plain.casefold())


def _squashed(name: str) -> str:
    return "".join(_words(name))


def _spellings(name: str) -> set[str]:
    """A name run together, with the family name first or last."""
    words = _words(name)
    return {"".join(words[cut:] + words[:cut]) for cut in range(len(words))}
