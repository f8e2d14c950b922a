"""What each step of a parsimony run shows and says."""
