"""Long work shows one progress bar, and an interrupt leaves everything usable."""

import ipywidgets
import pytest
import simulated
import tqdm.notebook

import phylostep as ps
from phylostep.data import progress
from phylostep.exports.lesson_page import lesson_view

SEQUENCES = ps.simulate(ps.upgma(simulated.tree_like(9)), 60)
WORK = {
    "Aligning": lambda: ps.align(ps.examples.short_unaligned).alignment.sequences,
    "Joining": lambda: ps.neighbor_joining(simulated.uniform(40)).tree.to_newick(),
    "Comparing sequences": lambda: ps.distances(SEQUENCES).matrix.values.tolist(),
    "Resampling": lambda: ps.bootstrap(SEQUENCES, 20).tree.to_newick(),
    "Adding taxa": lambda: ps.parsimony(SEQUENCES).score,
    "Moving subtrees": lambda: ps.parsimony(SEQUENCES, search="spr").score,
    "Ratchet": lambda: ps.parsimony(SEQUENCES, search="ratchet", rounds=5).score,
    "Branch and bound": lambda: ps.parsimony(SEQUENCES, search="exact").score,
    "Round 1": lambda: ps.maximum_likelihood(SEQUENCES, "jc69").log_likelihood,
    "Fitting lengths and parameters": lambda: ps.maximum_likelihood(SEQUENCES, "k2p").parameters,
    "Drawing the map": lambda: ps.mds(simulated.uniform(12)).stress,
    "Measuring trees": lambda: [tree.to_newick() for tree in ps.parsimony(SEQUENCES).trees],
    "Scoring sites": lambda: ps.fitch(ps.upgma(SEQUENCES), SEQUENCES).score,
    "Choosing k": lambda: ps.fn_dbscan(simulated.uniform(12)).settings,
    "Steps written to the page": lambda: lesson_view(ps.upgma(simulated.uniform(4)).steps, 0),
    "Dealing": lambda: ps.problem_set("nj", students=["a"], seed=1)["a"].matrix.values.tolist(),
}


class Bar:
    def __init__(self, name, total, shown, interrupted):
        assert not any(bar.is_open for bar in shown)
        self.name, self.total, self.n, self.is_open = name, total, 0, True
        self.is_interrupted = name == interrupted
        shown.append(self)

    def update(self, amount):
        self.n += amount
        assert self.n <= (self.total or self.n)
        if self.is_interrupted:
            raise KeyboardInterrupt

    def close(self):
        self.is_open = False


def watch(monkeypatch, seconds=0, interrupted=None):
    shown = []
    monkeypatch.setattr(progress, "SECONDS_BEFORE_SHOWING", seconds)
    monkeypatch.setattr(progress, "_bar", lambda *given: Bar(*given, shown, interrupted))
    return shown


@pytest.mark.parametrize("name", WORK)
def test_work_can_be_interrupted_and_done_again(name, monkeypatch):
    expected = WORK[name]()
    shown = watch(monkeypatch, interrupted=name)
    with pytest.raises(KeyboardInterrupt):
        WORK[name]()
    assert not any(bar.is_open for bar in shown)
    shown = watch(monkeypatch)
    assert WORK[name]() == expected
    assert name in {bar.name for bar in shown}


def test_a_loop_that_fails_part_way_closes_its_bar(monkeypatch):
    shown = watch(monkeypatch)
    with pytest.raises(ZeroDivisionError):
        for number in progress.tracked("Dividing", [2, 1, 0]):
            divmod(1, number)
    assert [bar.is_open for bar in shown] == [False]


def test_quick_work_shows_nothing(monkeypatch):
    shown = watch(monkeypatch, seconds=3600)
    WORK["Resampling"]()
    assert shown == []


def open_widgets():
    return set(ipywidgets.Widget.get_manager_state()["state"])


def test_a_notebooks_bar_leaves_no_widget_behind(monkeypatch):
    monkeypatch.setattr(progress, "SECONDS_BEFORE_SHOWING", 0)
    monkeypatch.setattr("tqdm.auto.tqdm", tqdm.notebook.tqdm)
    monkeypatch.setattr("sys.stderr.isatty", lambda: True)
    before = open_widgets()
    with progress.task("Waiting", 3) as advance:
        advance()
        assert open_widgets() > before
    assert open_widgets() <= before
