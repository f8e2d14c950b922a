"""The engine and the lesson parts shared by every method that joins pairs of nodes."""
