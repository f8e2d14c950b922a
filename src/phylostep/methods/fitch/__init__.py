"""Fitch."""
