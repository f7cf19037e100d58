"""The data for the assignment `topics`. Grading uses the instructor's copy of this file."""

from reference_impl import datasets
from reference_impl.course.grading.checks import personal_rng


def my_data(student_id):
    """300 of the bank's messages: their rows of 384 numbers, their texts and the bank's labels."""
    bank = datasets.load("banking")
    rows = personal_rng(student_id, __file__).permutation(len(bank.X))[:300]
    return bank.X[rows], bank.table["text"].to_numpy()[rows], bank.labels[rows]
