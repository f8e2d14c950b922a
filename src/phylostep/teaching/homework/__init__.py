"""Homework: a problem for each student, a form that holds no answer, and marking."""
