"""What the checks of additivity and of a clock share."""
