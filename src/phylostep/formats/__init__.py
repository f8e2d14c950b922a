"""Reading what users bring, and writing Newick."""
