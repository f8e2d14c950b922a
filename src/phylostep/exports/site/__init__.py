"""Notebooks as a static site, whose steppers and exercises need no kernel."""

START_PAGE = "00-start.ipynb"
VIEW_TYPE = "application/vnd.phylostep.view+json"
"""The type of an output that lists the fields of a `View`, or only why there is none."""
