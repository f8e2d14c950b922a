"""The error that users are meant to see."""


class InputError(ValueError):
    """Input that cannot be used. The message says where, what is wrong, and what to do."""

    def _render_traceback_(self) -> list[str]:
        """IPython shows this in place of a traceback, which would bury the message."""
        return [f"InputError: {self}"]
