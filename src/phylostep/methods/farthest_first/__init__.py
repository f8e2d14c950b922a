"""Farthest-first clustering."""
