"""What methods share about trees: shapes, splits, site patterns and ways to show them."""
