"""Sankoff."""
