"""What the methods that fit branch lengths to distances share."""
