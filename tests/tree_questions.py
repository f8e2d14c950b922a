"""Questions whose answer is a tree, and names that could be taken for part of one."""

from dataclasses import replace

import phylostep as ps
from phylostep.data.tree import Tree
from phylostep.methods.fitch.problems import SUBJECT
from phylostep.teaching.exercise import Exercise
from phylostep.teaching.questions import Mistake
from phylostep.teaching.tree_question import TreeQuestion

AWKWARD = [
    ("A", "B", "A, B", "(A", "B)"),
    ("Homo sapiens (human)", "Homo", "sapiens", "5'UTR", "x:1"),
    ("<b>cat</b>", "<img src=x>", "a&amp;b", "$&", "{}"),
    ("and so", "and", "so", "1", "12"),
    ("Straße", "ΟΔΟΣ", "猫", "a_b", "a b"),
    ("[1]", "a.b*", "c|d", "a", "A"),
]


def tree(newick, rooted=True):
    if isinstance(newick, Tree):
        return newick
    return replace(ps.read_tree(newick), rooted=rooted)


def asking(*right, rooted=True, slip=None, name="the tree"):
    slips = [Mistake("ladder", [tree(slip)], "made a ladder", "Join groups.")] if slip else []
    return TreeQuestion.of(
        [tree(each, rooted) for each in right],
        slips,
        name=name,
        prompt=f"Build {name}.",
        rule="Start with the closest two.",
        pointer="Then add the rest.",
    )


def ask_instead(monkeypatch, *questions):
    """Fitch's exercise then has just these questions, beside its alignment."""

    class Asking(Exercise):
        task = "Build each tree."

        def ask(self):
            return questions

        def screen(self, question, hints):
            return replace(self.walk[0], panels=self.walk[0].panels[:1])

    monkeypatch.setattr(SUBJECT, "exercise", Asking)
    monkeypatch.setattr(SUBJECT, "has_homework", True)
