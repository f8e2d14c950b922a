"""A slow connection to a server of our own: a relay on loopback that holds everything back."""

import contextlib
import queue
import socket
import socketserver
import threading
import time
from urllib.parse import urlsplit


class SlowLine(socketserver.ThreadingTCPServer):
    daemon_threads = True
    round_trip = 0.0
    """In seconds. It can be changed at any time."""

    def __init__(self, port):
        super().__init__(("127.0.0.1", 0), None)
        self.port = port
        self.url = f"http://127.0.0.1:{self.server_address[1]}/"

    def finish_request(self, near, _address):
        with socket.create_connection(("127.0.0.1", self.port)) as far:
            back = threading.Thread(target=self._relay, args=(far, near), daemon=True)
            back.start()
            self._relay(near, far)
            back.join()

    def _relay(self, source, sink):
        held = queue.SimpleQueue()

        def read():
            with contextlib.suppress(OSError):
                while data := source.recv(1 << 16):
                    held.put((time.monotonic() + self.round_trip / 2, data))
            held.put(None)

        threading.Thread(target=read, daemon=True).start()
        with contextlib.suppress(OSError):
            sink.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
            for due, data in iter(held.get, None):
                time.sleep(max(due - time.monotonic(), 0))
                sink.sendall(data)
            sink.shutdown(socket.SHUT_WR)


@contextlib.contextmanager
def slow_line(lab):
    """Meanwhile `lab` opens its notebooks through the line."""
    direct = lab.url
    with SlowLine(urlsplit(direct).port) as line:
        threading.Thread(target=line.serve_forever, daemon=True).start()
        lab.url = line.url
        try:
            yield line
        finally:
            lab.url = direct
            line.shutdown()
