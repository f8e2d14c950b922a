"""UPGMA and its family: join the closest pair, and assume a clock."""
