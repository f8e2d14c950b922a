"""Neighbor joining (Saitou and Nei 1987). Start reading at `formulas`."""
