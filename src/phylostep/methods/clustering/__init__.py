"""What the clustering methods share: their result, its quality, and their steps on the map."""
