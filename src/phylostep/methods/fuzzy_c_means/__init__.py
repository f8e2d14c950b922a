"""Fuzzy c-means clustering."""
