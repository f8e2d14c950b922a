"""BIONJ can be printed as a worked key, but its fractions are too long for practice."""

from phylostep.methods.neighbor_joining.problems import NeighborJoiningSubject


class BionjSubject(NeighborJoiningSubject):
    has_practice = False


SUBJECT = BionjSubject()
