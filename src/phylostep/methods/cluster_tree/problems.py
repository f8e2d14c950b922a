"""A cluster's tree is practised as plain neighbor joining."""

from dataclasses import replace
from typing import Any

from phylostep.methods.neighbor_joining.problems import NeighborJoiningSubject
from phylostep.teaching.subjects import Problem


class ClusterTreeSubject(NeighborJoiningSubject):
    def problem_in(self, walk: Any) -> Problem:
        return replace(super().problem_in(walk), method="nj")


SUBJECT = ClusterTreeSubject()
