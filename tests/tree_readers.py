"""Students of tree reading. Each goes only by what the page is sent, with the help of DendroPy.

A student gives names, or a tree in brackets; or None where their misreading has nothing to say.
"""

from itertools import combinations

import dendropy

from phylostep.methods.tree_reading.organisms import EVERY_GROUP


def names_below(node):
    return frozenset(leaf.label for leaf in node.leaf_iter())


def clades_in(newick):
    tree = dendropy.Tree.get(data=newick, schema="newick", suppress_leaf_node_taxa=True)
    return set(map(names_below, tree)), [leaf.label for leaf in tree.leaf_node_iter()]


def in_brackets(groups, names):
    texts = {frozenset([name]): f"'{name}'" for name in names}
    for group in sorted({*groups, frozenset(names)}, key=len):
        parts = [texts.pop(part) for part in list(texts) if part <= group]
        texts[group] = f"({','.join(parts)})"
    return texts[frozenset(names)]


class Drawing:
    def __init__(self, spec, batch):
        geometry = batch["parts"][spec["geometry"]]
        self.nodes = [dendropy.Node(label=name) for name in geometry["names"]]
        for node, parent in zip(self.nodes, geometry["parents"][:-1], strict=False):
            self.nodes[parent].add_child(node)
        self.root, self.rooted = self.nodes[-1], geometry["rooted"]
        self.tips = {node.label: node for node in self.nodes if node.is_leaf()}
        (layout,) = geometry["layouts"].values()
        self.rows = sorted(self.tips, key=lambda name: layout["y"][geometry["names"].index(name)])
        self.clades = set(map(names_below, self.nodes))
        self.tags = {
            batch["numbers"][note["cells"][0]]["decimal"]: self.nodes[note["node"]]
            for note in spec["notes"]
        }
        self.lit = [self.nodes[node] for node in spec["fresh"]]

    def ancestor(self, *names):
        return next(n for n in self.root.postorder_iter() if set(names) <= names_below(n))

    def nodes_between(self, a, b):
        return self.tips[a].level() + self.tips[b].level() - 2 * self.ancestor(a, b).level() - 1

    def rows_apart(self, a, b):
        return abs(self.rows.index(a) - self.rows.index(b))

    def traits_of(self, name):
        return {trait for trait, node in self.tags.items() if name in names_below(node)}

    def sides(self, node):
        return {names_below(node), frozenset(self.tips) - names_below(node)}

    def ways_from(self, name):
        """In an unrooted tree, the tips beyond each of the two other branches of its node."""
        fork = self.tips[name].parent_node
        ways = [*map(names_below, fork.child_nodes()), frozenset(self.tips) - names_below(fork)]
        return sorted((way for way in ways if way and name not in way), key=len)


class Seen:
    def __init__(self, page):
        batch = page["lesson"]["batch"]
        (frame,) = batch["frames"].values()
        self.specs = [batch["parts"][name] for name in frame["panels"]]
        self.drawings = [Drawing(spec, batch) for spec in self.specs if spec["kind"] == "tree"]
        self.prompt, self.marks = page["question"]["prompt"], frame["nodeMarks"]
        self.labels = (page["question"]["tree"] or {}).get("labels")
        self.lines = self.specs[0].get("lines")
        if self.drawings:
            self.tree = self.drawings[0]
            chosen = (int(node) for node, mark in self.marks.items() if mark == "chosen")
            self.marked = [self.tree.nodes[node].label for node in chosen]

    def asks(self, words):
        return words in self.prompt

    @property
    def rivals(self):
        return [target["name"] for target in self.specs[0]["targets"]]

    def closer(self, distance):
        one, other = (distance(self.marked[0], each) for each in self.rivals)
        return {"Both equally" if one == other else self.rivals[other < one]}

    def nearest(self, distance):
        (tip,) = self.marked
        apart = {name: distance(tip, name) for name in self.tree.tips if name != tip}
        return {name for name in apart if apart[name] == min(apart.values())}

    def odd_one(self, look):
        looks = list(map(look, self.drawings))
        return {str(at) for at, each in enumerate(looks, 1) if looks.count(each) == 1}

    def line_with(self, fits):
        return {line[0] for line in self.lines if fits(*clades_in(line[3:]))}


def _builds(seen):
    if seen.asks("Newick"):
        return in_brackets(clades_in(seen.lines[0])[0], seen.labels)
    if seen.asks("splits"):
        sides = [frozenset(side.split(", ")) for line in seen.lines for side in line.split(" | ")]
        return in_brackets([side for side in sides if seen.labels[0] not in side], seen.labels)
    (table,) = seen.specs
    columns = range(len(table["headings"]))
    holders = [
        {row["name"] for row in table["rows"] if row["cells"][at] == "yes"} for at in columns
    ]
    return in_brackets(map(frozenset, holders), seen.labels)


def _on_roots(seen):
    tree = seen.tree
    if seen.asks("make a clade"):
        return {"Cannot tell"}
    if seen.asks("On which branch"):
        halves = set(map(names_below, seen.drawings[1].root.child_nodes()))
        return {number for number, node in tree.tags.items() if tree.sides(node) == halves}
    (tip,) = seen.marked
    (side,) = (side for side in tree.sides(tree.tags["root"]) if tip in side)
    if len(side) == 1:
        return set(tree.tips) - side
    (way,) = (way for way in tree.ways_from(tip) if way <= side)
    return way


def reads_well(seen):
    if seen.labels:
        return _builds(seen)
    tree = seen.tree
    if not tree.rooted:
        return _on_roots(seen)
    if seen.asks("more closely"):
        return seen.closer(lambda a, b: -tree.ancestor(a, b).level())
    if seen.asks("common ancestor"):
        return {tree.ancestor(*seen.marked).label}
    if seen.asks("sister group"):
        return names_below(*tree.tips[seen.marked[0]].sibling_nodes())
    if seen.asks("for longest"):
        return {"All the same"}
    if seen.asks("make a clade"):
        return names_below(tree.ancestor(*seen.marked)) - set(seen.marked) or {"Yes"}
    if seen.asks("Each trait"):
        return tree.traits_of(*seen.marked)
    if seen.asks("different tree"):
        return seen.odd_one(lambda drawing: drawing.clades)
    return seen.line_with(lambda clades, _: clades == tree.clades)


def reads_along_the_tips(seen):
    if seen.asks("more closely"):
        return seen.closer(seen.tree.rows_apart)
    if seen.asks("sister group") and seen.tree.rooted:
        return seen.nearest(seen.tree.rows_apart)
    if seen.asks("make a clade") and seen.tree.rooted:
        width = max(seen.tree.rows_apart(*pair) for pair in combinations(seen.marked, 2))
        return {"Yes"} if width < len(seen.marked) else None
    return None


def counts_nodes(seen):
    if seen.asks("more closely"):
        return seen.closer(seen.tree.nodes_between)
    if seen.asks("sister group") and seen.tree.rooted:
        return seen.nearest(seen.tree.nodes_between)
    return None


def goes_by_looks(seen):
    if not seen.asks("more closely"):
        return None
    looks = [set(names) for group in EVERY_GROUP for names in group.look_alikes]
    alike = {each for each in seen.rivals if any({each, *seen.marked} <= look for look in looks)}
    return alike if len(alike) == 1 else None


def sees_living_ancestors(seen):
    """Takes the tip that branches off soonest after the true ancestor."""
    if not seen.asks("common ancestor"):
        return None
    return {min(seen.tree.ancestor(*seen.marked).leaf_iter(), key=dendropy.Node.level).label}


def sees_progress(seen):
    """Each tip has passed through those above it."""
    if seen.asks("for longest"):
        return {seen.tree.rows[-1]}
    if seen.asks("Each trait"):
        passed = seen.tree.rows[: seen.tree.rows.index(seen.marked[0]) + 1]
        return set().union(*map(seen.tree.traits_of, passed))
    return None


def sees_no_change_without_forks(seen):
    if seen.asks("for longest"):
        return {node.label for node in seen.tree.root.child_nodes() if node.is_leaf()}
    if seen.asks("Each trait"):
        forks = list(seen.tree.tips[seen.marked[0]].ancestor_iter())
        return {trait for trait, node in seen.tree.tags.items() if node in forks}
    return None


def minds_rotation(seen):
    if seen.asks("different tree"):
        return seen.odd_one(lambda drawing: drawing.rows)
    if seen.asks("Which line"):
        return seen.line_with(lambda _, order: order == seen.tree.rows)
    return None


def overlooks_that_there_is_no_root(seen):
    if not seen.drawings or seen.tree.rooted:
        return None
    if seen.asks("make a clade"):
        return (
            {"Yes"}
            if any(set(seen.marked) in seen.tree.sides(n) for n in seen.tree.nodes)
            else None
        )
    return seen.tree.ways_from(*seen.marked)[0] if seen.asks("sister group") else None


MISREADERS = {
    "along the tips": reads_along_the_tips,
    "counting nodes": counts_nodes,
    "by looks": goes_by_looks,
    "living ancestor": sees_living_ancestors,
    "main line": sees_progress,
    "unchanged": sees_no_change_without_forks,
    "rotation": minds_rotation,
    "unrooted": overlooks_that_there_is_no_root,
}
