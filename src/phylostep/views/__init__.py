"""Turning steps and trees into things to look at."""
