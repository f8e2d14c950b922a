"""The arithmetic of base content."""


def per_cent(counted, sites):
    return 100 * counted / sites


def spread(highest, lowest):
    return highest - lowest
