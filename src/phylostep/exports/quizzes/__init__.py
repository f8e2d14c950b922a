"""Pools of problems as quizzes for a learning management system."""
