"""Real HTTP and SMTP servers on loopback, to which alerts can be sent."""

import email
import email.policy
import json
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple

from tests.support.programs import free_port


class Received(NamedTuple):
    path: str
    headers: dict
    body: bytes
    status: int
    at: float


class HttpReceiver:
    """Answers with each of `replies`, a status and its headers, and after those with `status`."""

    def __init__(self, *replies, status=204):
        self.replies, self.status, self.requests = list(replies), status, []
        self.answering = threading.Event()
        self.answering.set()

    def __enter__(self):
        receiver = self

        class Handler(BaseHTTPRequestHandler):
            def do_POST(self):
                body = self.rfile.read(int(self.headers["content-length"]))
                replies = receiver.replies
                status, headers = replies.pop(0) if replies else (receiver.status, {})
                sent = {name.lower(): value for name, value in self.headers.items()}
                receiver.requests.append(Received(self.path, sent, body, status, time.monotonic()))
                receiver.answering.wait()
                self.send_response(status)
                for name, value in headers.items():
                    self.send_header(name, value)
                self.end_headers()

            def log_message(self, *_):
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self._server.server_port}/hook"
        threading.Thread(target=self._server.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.answering.set()
        self._server.shutdown()
        self._server.server_close()

    def alerts(self, event=None):
        """The bodies that were accepted."""
        bodies = [json.loads(each.body) for each in self.requests if each.status < 300]
        return [body for body in bodies if event is None or body["event"] == event]

    def events(self):
        return [body["event"] for body in self.alerts()]


class SmtpReceiver:
    """Its port is known before it listens. It turns the first `refusals` messages away."""

    def __init__(self, refusals=0):
        self.port, self.refusals, self.messages = free_port(), refusals, []

    def __enter__(self):
        from aiosmtpd.controller import Controller

        self._controller = Controller(self, hostname="127.0.0.1", port=self.port, ready_timeout=60)
        self._controller.start()
        return self

    def __exit__(self, *_):
        self._controller.stop()

    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        if self.refusals:
            self.refusals -= 1
            return "451 Try again later"
        self.messages.append(
            email.message_from_bytes(envelope.content, policy=email.policy.default)
        )
        return "250 OK"
