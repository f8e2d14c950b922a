"""What the likelihood methods share: models of substitution, and pruning."""
