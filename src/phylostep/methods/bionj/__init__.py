"""BIONJ."""
