"""The steps that list the clusters, each of which has a tree, and the noise, which has none."""

from collections import Counter
from dataclasses import replace
from functools import partial

from phylostep.data.exact import Indices
from phylostep.data.wording import counted
from phylostep.methods.clustering.partition import NOISE
from phylostep.methods.clustering.walk import ClusteringWalk
from phylostep.stepping.step import Step, Tip
from phylostep.stepping.tables import Row, TablePanel

MOST_ROWS = 200
CLUSTER_OF_SAMPLE = "cluster_of_sample"
"""The setting by which a click on the map opens a sample's cluster."""


def overview(clustering: ClusteringWalk, column: str) -> Step:
    samples = clustering.samples

    def row(name: str, number: int, inside: Indices) -> Row:
        score = clustering.silhouette(number) if number != NOISE else None
        cells = [f"{len(inside):,}", score or "–"]
        if column:
            labels = Counter(samples.columns[column][at] or "blank" for at in inside.tolist())
            label, count = labels.most_common(1)[0]
            cells.append(f"{label} ({count:,})")
        return Row(name, cells, group=number, opens=("cluster", str(number)))

    largest = sorted(clustering.members.items(), key=lambda each: -len(each[1]))[:MOST_ROWS]
    rows = [row(f"Cluster {number}", number, inside) for number, inside in largest]
    if len(clustering.noise):
        rows.append(row("Noise", NOISE, clustering.noise))
    headings = ["samples", "silhouette", *([f"commonest {column}"] if column else [])]
    aside = f"the largest {MOST_ROWS}" if len(clustering.members) > MOST_ROWS else ""
    prose = (
        f"{clustering.title} gave {clustering.tally()}. Each cluster gets a neighbor-joining tree"
        " of its own.",
        Tip(" Pick one, in the table or on the map, to build its tree step by step."),
    )
    panels = (
        TablePanel("Clusters", headings, rows, aside),
        clustering.cluster_map(pick=CLUSTER_OF_SAMPLE),
    )
    return replace(clustering.step("Pick a cluster", prose, panels), stage="Trees")


def noise_step(clustering: ClusteringWalk) -> Step:
    samples, noise = clustering.samples, clustering.noise.tolist()
    placed, count = (clustering.clusters != NOISE).nonzero()[0], len(noise)

    def nearest(sample: int) -> int:
        return int(placed[samples.matrix.values[sample, placed].argmin()])

    def row(sample: int) -> Row:
        other = nearest(sample)
        cluster = str(clustering.clusters[other])
        cells = samples.names[other], cluster, samples.distance(sample, other)
        return Row(samples.names[sample], cells, node=sample)

    rows = [row(sample) for sample in noise[:MOST_ROWS]]
    rest = {samples.names[sample]: partial(row, sample) for sample in noise[MOST_ROWS:]}
    links = [(sample, nearest(sample)) for sample in noise[:MOST_ROWS]]
    aside = f"{len(rows)} of {count:,} shown" if len(rows) < count else ""
    prose = (
        f"Noise, here {counted(count, 'sample')}, is not a family, so it gets no"
        " tree. Each is listed with the nearest sample that is in a cluster.",
    )
    panels = (
        TablePanel("Noise", ["nearest", "its cluster", "distance"], rows, aside, rest),
        clustering.cluster_map(links=links, pick=CLUSTER_OF_SAMPLE),
    )
    return replace(clustering.step("The noise", prose, panels), stage="Trees")
