"""Build phylogenetic trees step by step, forward and back."""
