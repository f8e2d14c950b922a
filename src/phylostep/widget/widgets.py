"""A widget for each kind of conversation."""

from typing import Any

import anywidget
import traitlets

from phylostep.conversation import Conversation
from phylostep.conversation.app import AppConversation
from phylostep.conversation.stepper import StepperConversation
from phylostep.data.json_text import Json
from phylostep.widget.carrier import Carrier


class Stepper(Carrier[StepperConversation]):
    without_jupyter = "Run this cell in Jupyter to go through the steps."
    position = traitlets.Int(help="The step on show, from 0.").tag(sync=True)
    lesson = traitlets.Unicode().tag(sync=True)
    kept = traitlets.Unicode().tag(sync=True)

    @traitlets.validate("position")
    def _within_the_run(self, proposal: Any) -> int:
        return self.conversation.cursor.nearest(proposal["value"])

    @traitlets.observe("position")
    def _pass_on(self, _change: object) -> None:
        self.conversation.receive_state({"position": self.position})


class PracticeWidget(Carrier[Conversation]):
    without_jupyter = "Run this cell in Jupyter to do the exercise."
    state = traitlets.Unicode().tag(sync=True)


class HomeworkWidget(Carrier[Conversation]):
    without_jupyter = "Run this cell in Jupyter to do the homework."
    state = traitlets.Unicode().tag(sync=True)
    kept = traitlets.Unicode().tag(sync=True)


class App(Carrier[AppConversation]):
    without_jupyter = "Run this cell in Jupyter to use the app."
    menus = traitlets.Dict().tag(sync=True)
    stepper = anywidget.WidgetTrait().tag(sync=True)
    problem = traitlets.Unicode().tag(sync=True)
    most_upload_bytes = traitlets.Int().tag(sync=True)

    @property
    def run(self) -> Any:
        """The run on show, or None while there is a problem."""
        return self.conversation.run

    def _as_traits(self, state: Json) -> Json:
        stepper = state.get("stepper")
        return state | ({"stepper": Stepper(stepper)} if stepper else {})

    def _set_traits(self, state: Json) -> None:
        shown = self.stepper
        super()._set_traits(state)
        if shown and shown is not self.stepper:
            shown.close()
