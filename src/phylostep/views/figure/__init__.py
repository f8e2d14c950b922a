"""A finished tree as a figure for a report or a paper."""
