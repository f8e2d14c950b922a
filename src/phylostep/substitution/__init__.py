"""Models of substitution, for simulation and for the likelihood methods."""
