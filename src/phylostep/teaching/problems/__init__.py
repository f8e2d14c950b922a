"""Making problems that can be done by hand."""
