"""What the app says and offers, as js/src/chain/menus.ts declares it."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from phylostep.api import routes
from phylostep.api.chain import DATA, METHOD, Chain, ChainLink, Wishes
from phylostep.api.datasets import Changes
from phylostep.api.inputs import held_by
from phylostep.api.routes import link_of
from phylostep.api.run import Run
from phylostep.data.alignment import Alignment
from phylostep.data.json_text import Json
from phylostep.data.species import shown_names
from phylostep.data.tree import Tree
from phylostep.data.trees import Trees
from phylostep.data.unaligned import Unaligned
from phylostep.data.wording import counted, listed, listed_in_quotes
from phylostep.stepping.method import Method

DOWNLOAD = "download"


@dataclass
class AppPage:
    wishes: Wishes
    chain: Chain
    shown: str
    news: str = ""
    """What became of the user's choices when these data were read."""

    @property
    def _changes(self) -> Changes:
        return self.wishes.dataset.changes

    @property
    def stepping(self) -> ChainLink:
        """The link whose run is on show."""
        links = self.chain.links
        if self.shown == DOWNLOAD:
            return self.chain.result
        return links[self.chain.main if self.shown == DATA else self.shown]

    def menus(self) -> Json:
        dataset = self.wishes.dataset
        models, panel = self.chain.model_menu, self._panel()
        if self.news:
            panel["about"] = f"{self.news} {panel['about']}".strip()
        return {
            "source": dataset.name,
            "tools": {
                each.title: dataset.data is None or routes.suits(each, dataset.data)
                for each in routes.menu_methods()
            },
            "tool": self.wishes.method.title if METHOD in self.chain.links else "",
            "modelsLabel": link_of(models[0]).title if models else "",
            "models": dict(models[1]) if models else {},
            "model": self.chain.settings[models[0].name]["model"] if models else "",
            "changes": " ".join(self._about_changes()),
            "readings": dataset.other_readings,
            "links": list(self._links()),
            "shown": self.shown,
            "panel": panel,
            "python": self.python(),
        }

    def _about_changes(self) -> Iterator[str]:
        changes, chain, method = self._changes, self.chain, self.wishes.method
        if chain.edits:
            yield "You have changed these distances."
            if len(changes.edits) > len(chain.edits):
                yield "Your changes to other distances are kept, but not used here."
        elif changes.edits and routes.takes_distances(method):
            yield (
                "You changed the distances of another model, or of other data, taxa or sites. They"
                " are kept, but not used here."
            )
        elif changes.edits:
            yield "Your distances are kept, but this method starts from the data themselves."
        if chain.choices.get(method.name):
            if self.stepping.problem:
                yield f"You have made picks of your own in {method.title}."
        elif changes.picks.get(method.name):
            yield (
                f"Your own picks in {method.title} were for other data or settings. They are kept,"
                " but not used here."
            )
        if chain.built.problem and any(changes.settings.values()):
            yield "You have changed some settings while stepping."

    def _links(self) -> Iterator[Json]:
        """Those in the chain, and among them those that could be added."""
        links, followers = self.chain.links, {each.name: each for each in routes.followers()}
        made = [key for key in links if key not in followers]
        after_tree = made.index(METHOD) + 1 if METHOD in made else len(made)
        keys, for_rival = made[:after_tree], made[after_tree:]
        keys[1:1] = [key for key in self.chain.optional if key not in links]
        offered = followers | self.chain.optional
        has_several = _equal_trees(links[METHOD].run) if METHOD in links else 0
        for key, method in followers.items():
            if link_of(method).sums_up and not (key in links or has_several):
                continue
            keys += [*for_rival, key] if link_of(method).rivals else [key]
        for key in keys:
            link = links.get(key)
            yield {
                "key": key,
                "title": link.title if link else link_of(offered[key]).title,
                "summary": self._summary(key, link) if link else "",
                "state": "offered" if not link else "stuck" if link.problem else "made",
            }
        yield {"key": DOWNLOAD, "title": "Download", "summary": "", "state": "made"}

    def _summary(self, key: str, link: ChainLink) -> str:
        if not link.made:
            first = next(each for each in self.chain.links.values() if each.problem)
            return "waiting" if self.chain.built.problem and link is not first else "needs a change"
        method, chain = link.method, self.chain
        if not method:
            data = link.made.value
            sites = [counted(data.n_sites, data.noun)] if isinstance(data, Alignment) else []
            sites += ["not aligned"] if isinstance(data, Unaligned) else []
            trees = [counted(len(data), "tree")] if isinstance(data, Trees) else []
            return ", ".join([*trees, counted(len(data.labels), "taxon", "taxa"), *sites])
        record, settings = link_of(method), link.made.value.steps.settings
        if key == METHOD:
            count = _equal_trees(link.run)
            if count and chain.built is not link:
                return f"{method.title}, {count:,} trees"
            if count and any(each.name in chain.links for each in routes.followers()):
                return f"{method.title}, first of {count:,} trees"
            return method.title
        if alignment := link.made.value.steps.result_alignment:
            return counted(alignment.n_sites, alignment.noun)
        if chain.model_menu and chain.model_menu[0] is method:
            return chain.model_menu[1][settings.model]
        if record.rivals and chain.rival:
            return f"with {chain.rival.title}"
        answers = (_in_words(name, getattr(settings, name)) for name in record.asks)
        return ", ".join(filter(None, answers)) or record.unasked or method.title

    def _panel(self) -> Json:
        """What can be changed about the link on show."""
        if self.shown == DATA:
            return self._data_panel()
        if self.shown == DOWNLOAD:
            return {"about": " ".join(self._about_result()), "hasFiles": True}
        method = self.chain.links[self.shown].method
        assert method
        record, rivals = link_of(method), self.chain.rivals
        is_added = self.shown in self.wishes.added or self.shown in self.chain.optional
        panel: Json = {
            "about": " ".join([*self._remarks(method), record.about]).strip(),
            "asks": [self._ask(method, name, label) for name, label in record.asks.items()],
            "canRemove": is_added and self.shown != self.chain.main,
        }
        if record.rivals and self.chain.rival:
            offered = {each.name: each.title for each in rivals}
            panel["rivals"] = {"offered": offered, "value": self.chain.rival.name}
        return panel

    def _remarks(self, method: Method) -> Iterator[str]:
        if not (link_of(method).follow and self.stepping.made):
            return
        yield from self._about_first_tree(self.chain.built.run)
        if link_of(method).rivals:
            yield from self._about_first_tree(self.chain.rival_run)
        for name, label in link_of(method).asks.items():
            chosen = self._changes.chosen.get(name, ())
            if gone := [self._changes.name_of(t) for t in chosen if t not in self._changes.kept]:
                yield (
                    f"Part of your {label.lower()} is not in the data now:"
                    f" {listed_in_quotes(gone)}. The rest of it is used."
                )
        redone = [link_of(each).title.lower() for each in self.chain.redone.get(method.name, ())]
        if redone:
            yield f"Under Download, the tree has your {listed(redone)} too."

    def _about_first_tree(self, run: Run[Any] | None) -> Iterator[str]:
        if run is not None and (count := _equal_trees(run)):
            yield (
                f"{run.steps.title} found {count:,} equally good trees. This uses only the first,"
                " not their consensus. For that, add Consensus."
            )

    def _about_result(self) -> Iterator[str]:
        if not self.chain.built.made:
            return
        if (run := self.chain.built.run) is not None and run.steps.why_no_result:
            yield run.steps.why_no_result
            return
        if self.chain.result is not self.chain.built:
            yield from self._about_first_tree(self.chain.built.run)
        elif count := _equal_trees(self.chain.built.run):
            yield f"The tree files hold all {count:,} equally good trees, not their consensus."
        for link in self.chain.links.values():
            if link.problem and link.method and routes.gives_tree(link.method):
                yield f"This is without its {link.title.lower()}: click {link.title} to see why."

    def _data_panel(self) -> Json:
        data, changes = self.wishes.dataset.data, self._changes
        if data is None:
            return {}
        taxa = [
            {"taxon": each, "name": changes.name_of(each), "isOn": each not in changes.left_out}
            for each in changes.taxa
        ]
        panel: Json = {"about": "Untick a taxon to leave it out, or type a new name.", "taxa": taxa}
        if isinstance(data, Alignment):
            whole = {"first": data.number(0), "last": data.number(data.n_sites - 1)}
            panel["sites"] = {"noun": data.noun, **whole, **changes.sites}
        return panel

    def _ask(self, method: Method, name: str, label: str) -> Json:
        setting, ask = method.settings.described()[name], {"name": name, "label": label}
        if setting.argument.get("action") == "append":
            return ask | {"taxa": self._tips(self._changes.chosen.get(name, []))}
        value = self.wishes.asked.get(method.name, {}).get(name, getattr(method.settings, name))
        return ask | {"value": value, "options": list(setting.options)}

    def _tips(self, chosen: list[str]) -> list[Json]:
        """In the order of their numbers in the tree."""
        built, changes = self.chain.built.made, self._changes
        if (run := self.chain.built.run) is not None and run.steps.why_no_result:
            return []
        if not (built and (isinstance(built.value, Tree) or hasattr(built.value, "tree"))):
            return []
        taxa = {changes.name_of(each): each for each in changes.kept}
        names = held_by(built.value, "tree").labels
        return [
            {"taxon": taxa[name], "name": shown.text, "isOn": taxa[name] in chosen}
            for name, shown in zip(names, shown_names(names), strict=True)
        ]

    def python(self) -> str:
        lines, link = list(self.chain.script.lines), self.stepping
        if link.made:
            trees = len(link.made.value.steps.trees) if self.shown == DOWNLOAD else 0
            if trees == 1 and hasattr(link.run, "tree"):
                lines.append(f'{link.made.code}.tree.save("tree.svg")')
            else:
                lines.append(f'{link.made.code}.save("trees.nwk")' if trees else link.made.code)
        return "\n".join(lines).strip()


def _equal_trees(run: Run[Any] | None) -> int:
    """How many there are, if the run's tree is one of several; otherwise 0."""
    count = len(run.steps.trees) if run is not None and hasattr(type(run), "tree") else 0
    return count if count > 1 else 0


def _in_words(name: str, value: object) -> str:
    match value:
        case tuple():
            return listed([name.text for name in shown_names(value)], 3)
        case int() | float():
            return f"{value:,} {name}"
    return str(value or "")
