"""A package, so that its browsers and servers stop when its tests are over."""
