"""Distances between Y-STR haplotypes, and the pipeline from them to a tree for each cluster."""
