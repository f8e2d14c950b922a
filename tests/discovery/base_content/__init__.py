"""A small method that builds no tree: how much of each sequence is G or C."""

from phylostep.methods.base_content.lesson import ContentSettings, ContentWalk

from phylostep.api.inputs import ALIGNMENT, alignment_in
from phylostep.api.run import Run
from phylostep.stepping.method import Method


class ContentRun(Run):
    @property
    def range(self):
        return float(self.steps.range.value)


def base_content(alignment, bases=ContentSettings.bases, *, read_as=None):
    """The share of two bases in each sequence."""
    return ContentRun(ContentWalk(alignment_in(alignment, read_as), ContentSettings(bases)))


METHOD = Method(
    name="base_content",
    title=ContentWalk.title,
    function=base_content,
    inputs=(ALIGNMENT,),
    run=ContentRun,
    start=ContentWalk,
    settings=ContentSettings,
    practice=f"{__name__}.problems",
    examples=("ape_dna_excerpt",),
)
