"""Practice: questions on a method's own numbers, and a tutor that names mistakes."""
