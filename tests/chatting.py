"""A stand-in for a language model's server, on a free loopback port. It codes the comments of `commenting`."""

import json
import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from commenting import SAID

POINTS = {"Too much homework": "homework", "The room is bad": "room"}


def good_reply(request):
    data = json.loads(request["messages"][1]["content"])
    if "answers" in data:
        return {"points": [{"name": name, "tone": "complaint"} for name in POINTS]}
    said = [(int(number), text) for numbered in data.values() for number, text in numbered.items()]
    return {
        "marks": [{"sentence": n, "point": name} for n, text in said for name in POINTS if text in SAID[POINTS[name]]]
    }


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests.append((dict(self.headers), None))
        self.send(200, {"data": [{"id": "stand-in"}, {"id": "stand-in:cloud"}]})

    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.requests.append((dict(self.headers), request))
        reply = self.server.reply(request)
        if isinstance(reply, int):
            self.send(reply, {})
        else:
            self.send(
                200, {"choices": [{"message": {"content": json.dumps(reply) if isinstance(reply, dict) else reply}}]}
            )

    def send(self, status, body):
        with suppress(OSError):  # the client has given up waiting
            self.send_response(status)
            self.send_header("Location", self.server.redirect)
            self.end_headers()
            self.wfile.write(json.dumps(body).encode())

    def log_message(self, *arguments):
        pass


@contextmanager
def serving(reply=good_reply):
    """The server, with its `address` and `requests`. Its `reply` gives a dict, a text, None or an HTTP status."""
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.reply, server.requests, server.address = reply, [], f"http://127.0.0.1:{server.server_port}/v1"
        server.redirect = server.address
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
