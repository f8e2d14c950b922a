"""Telling the page of a notebook's kernel only once that has started."""

from contextlib import suppress
from typing import Any

from jupyter_core.utils import ensure_async
from jupyter_server.services.sessions.sessionmanager import SessionManager

LONGEST_WAIT_SECONDS = 10


class ReadySessions(SessionManager):
    """From when it is told, JupyterLab looks for saved widgets for two seconds, but it loads them
    only when the kernel answers. If that is just as the time runs out, it says "model not found".
    """

    async def start_kernel_for_session(self, *args: Any, **options: Any) -> str:
        name = await super().start_kernel_for_session(*args, **options)
        client = self.kernel_manager.get_kernel(name).client()
        client.start_channels(iopub=False, stdin=False, hb=False, control=False)
        try:
            with suppress(TimeoutError):
                await ensure_async(client.kernel_info(reply=True, timeout=LONGEST_WAIT_SECONDS))
        finally:
            client.stop_channels()
        return name
