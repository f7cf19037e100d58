"""Quizzes and exams from the drills: pages to print, and banks for Canvas and Moodle."""
