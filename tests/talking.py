"""Standing in for the front end."""

import json


class Page:
    """The other end of a conversation, with its own copy of the state."""

    def __init__(self, conversation):
        self.conversation = conversation
        self.state, self.updates, self.replies = dict(conversation.state), [], []
        conversation.send_state = self._take
        conversation.reply = self.replies.append

    def _take(self, changes):
        self.updates.append(dict(changes))
        self.state |= changes

    def read(self, name):
        return json.loads(self.state[name])

    def send(self, message, buffers=()):
        """Gives the replies."""
        self.replies.clear()
        self.conversation.receive(message, buffers)
        return list(self.replies)


def tell_stepper(page, **message):
    return page.send({"revision": page.read("lesson")["revision"], **message})


def tell_tutor(page, **message):
    """Gives the state that follows."""
    page.send({"turn": page.read("state")["turn"], **message})
    return page.read("state")


def tell_widget(widget, buffers=(), **message):
    """As Jupyter's widget protocol has it."""
    data = {"method": "custom", "content": message}
    widget.comm.handle_msg({"content": {"data": data}, "buffers": list(buffers)})
