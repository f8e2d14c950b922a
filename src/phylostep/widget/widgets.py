"""A widget for each kind of conversation."""

from typing import Any

import anywidget
import traitlets

from phylostep.conversation import Buffers, Conversation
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

    def __init__(self, conversation: AppConversation) -> None:
        # anywidget fails on a widget that is closed while the page loads it, as quick clicks would.
        self._loading: dict[str, Stepper] = {}
        super().__init__(conversation)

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
        if self.stepper and self.stepper is not shown:
            self._loading[f"anywidget:{self.stepper.model_id}"] = self.stepper
        self._close_if_done_with(shown)

    def _receive(self, widget: object, message: object, buffers: Buffers) -> None:
        match message:
            case {"type": "loaded", "stepper": reference}:
                self._close_if_done_with(self._loading.pop(reference, None))
            case _:
                super()._receive(widget, message, buffers)

    def _close_if_done_with(self, stepper: Stepper | None) -> None:
        if stepper and stepper is not self.stepper and stepper not in self._loading.values():
            stepper.close()
