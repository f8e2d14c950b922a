"""A question that is answered by clicking parts of a drawn tree, or by typing their names."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

from phylostep.data.wording import listed, listed_in_quotes
from phylostep.stepping.step import Choice
from phylostep.teaching.arithmetic import Unreadable
from phylostep.teaching.questions import ChoiceQuestion, Mistake, Verdict, names_in
from phylostep.teaching.rounding import Rounded


@dataclass(frozen=True, kw_only=True, repr=False)
class ClickQuestion(ChoiceQuestion):
    """Made by `of`. Its screen's tree panels have a `Target` for each name that is no button's."""

    buttons: Sequence[str] = ()
    """The names of answers that have no place on the tree."""
    takes_several: bool = False
    why: str = ""
    """Said after the right answer, and in a key."""

    @classmethod
    def of(
        cls,
        names: Sequence[str],
        right: Collection[str],
        mistakes: Iterable[Mistake] = (),
        *,
        takes_several: bool = False,
        **fields: Any,
    ) -> Self:
        """Each answer, the mistakes' too, is a collection of `names`."""
        offered = listed_in_quotes(names, len(names)).replace('" and "', '" or "')
        how = f"Click or type {'any' if takes_several else 'one'} of {offered}."

        def read(answer: object) -> Choice:
            places = frozenset(names_in(answer, names, how))
            if not places or (len(places) > 1 and not takes_several):
                raise Unreadable(how)
            return places if takes_several else min(places)

        def say(choice: Choice) -> str:
            places = sorted(choice) if takes_several else [choice]
            return listed([names[place] for place in places], len(names))

        return cls(
            names=names,
            read=read,
            right=[read(right)],
            say=say,
            mistakes=[replace(each, answers=list(map(read, each.answers))) for each in mistakes],
            takes_several=takes_several,
            **fields,
        )

    def _judge(self, answer: object, rounded: Rounded | None) -> Verdict:
        verdict = super()._judge(answer, rounded)
        if not verdict.correct:
            return verdict
        return replace(verdict, message=f"{verdict.message} {self.why}".strip())
