"""Rooting."""
