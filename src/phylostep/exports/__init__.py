"""Files made from a run."""
