"""The file that makes a folder a learner's. A browser's kernel reads this, and has no nbformat."""

RECORD = ".clustering-course.json"
