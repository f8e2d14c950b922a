"""What the likelihood methods share: pruning, and fitting lengths and parameters."""
