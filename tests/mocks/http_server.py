"""A hand-written MCP server on loopback HTTP, in a thread: `with HttpMock(tmp_path, ...) as mock`."""

import json
import queue
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from schema_auditor.model.target import Endpoint
from tests.mocks.script import Script
from tests.mocks.scripted import Mock

EVENTS = {"Content-Type": "text/event-stream"}


class HttpMock(Mock):
    """`style` is "json", "events" or "legacy". `intercept(request)` may give a (status, headers, body) to
    send instead, where the body is bytes or an iterable of them. Other options: see `script.py`."""

    def __init__(self, folder, style="json", intercept=lambda request: None, endpoint="/messages", **options):
        super().__init__(folder, **options)
        self.style, self.intercept, self.endpoint = style, intercept, endpoint
        self.requests = []
        self.stream = queue.Queue()
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._server.mock = self
        self.url = f"http://127.0.0.1:{self._server.server_port}/mcp"
        self.target = Endpoint(self.url)

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *failure):
        self.stream.put(None)
        self._server.shutdown()
        self._server.server_close()

    def respond(self, request):
        if self.style == "legacy" and request.command == "GET":
            self.stream.put(f"event: endpoint\ndata: {self.endpoint}\n\n".encode())
            return 200, EVENTS, iter(self.stream.get, None)
        if request.command != "POST" or (self.style == "legacy" and request.path != "/messages"):
            return 405, {}, b""
        lines = []
        Script(self.options, lines.append).handle(request.message)
        events = b"".join(b"data: " + line.strip() + b"\n\n" for line in lines)
        if self.style == "legacy":
            self.stream.put(events)
        if self.style == "legacy" or not lines:
            return 202, {}, b""
        session = {"Mcp-Session-Id": "s-1"} if request.message.get("method") == "initialize" else {}
        if self.style == "events":
            return 200, EVENTS | session, events
        return 200, {"Content-Type": "application/json"} | session, b"".join(lines)


class _Handler(BaseHTTPRequestHandler):
    def serve(self):
        mock = self.server.mock
        self.message = json.loads(self.rfile.read(int(self.headers.get("Content-Length", 0))) or "{}")
        mock.requests.append(self)
        status, headers, body = mock.intercept(self) or mock.respond(self)
        with suppress(ConnectionError):
            self.send_response(status)
            for name, value in headers.items():
                self.send_header(name, value)
            self.end_headers()
            for chunk in [body] if isinstance(body, bytes) else body:
                self.wfile.write(chunk)

    do_GET = do_POST = do_DELETE = serve

    def log_message(self, *arguments):
        pass
