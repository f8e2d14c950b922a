"""Distances from aligned sequences."""
