"""Prints each alert that a webhook channel sends to http://127.0.0.1:9000, or to the port given."""

import json
import sys
from http.server import BaseHTTPRequestHandler, HTTPServer


class Receiver(BaseHTTPRequestHandler):
    def do_POST(self):
        alert = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        print(alert["title"], alert["message"], alert["url"], sep="\n", end="\n\n", flush=True)
        self.send_response(204)
        self.end_headers()

    def log_message(self, *_):
        """The alerts are the only output."""


HTTPServer(("127.0.0.1", int(sys.argv[1]) if sys.argv[1:] else 9000), Receiver).serve_forever()
