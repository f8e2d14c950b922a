"""Sheets as the plain blocks that a PDF or a quiz shows."""
