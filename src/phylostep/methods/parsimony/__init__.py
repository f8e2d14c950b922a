"""Maximum parsimony: counting the changes that a tree needs, and seeking the tree with fewest."""
