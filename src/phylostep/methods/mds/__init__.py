"""Multidimensional scaling: a map on which distances are kept as well as they can be."""
