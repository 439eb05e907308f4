"""Serves the page on loopback, to nobody but the holder of its address."""

import hmac
import logging
import secrets
import socketserver
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from importlib.resources import files
from threading import Thread
from typing import Any

from pinchpoint.errors import InputError

log = logging.getLogger(__name__)

_ADDRESS = "127.0.0.1"
_MAX_BODY_BYTES = 1 << 20
_FILES = {
    "": ("index.html", "text/html"),
    "style.css": ("style.css", "text/css"),
    **{f"{name}.js": (f"{name}.js", "text/javascript") for name in ("main", "screen", "panels")},
}
_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; "
    "img-src data:; connect-src 'self'; base-uri 'none'; form-action 'none'; "
    "frame-ancestors 'none'; require-trusted-types-for 'script'",
    "Cache-Control": "no-store",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}

Answer = Callable[[bytes], bytes]
"""From a request's JSON to the reply's. Each call comes on a thread of its own."""


class Server(socketserver.ThreadingTCPServer):
    """Making it takes the port, so that one in use is refused before the device boots."""

    daemon_threads = True
    allow_reuse_address = True
    answer: Answer

    def __init__(self, port: int) -> None:
        try:
            super().__init__((_ADDRESS, port), _Handler)
        except (OSError, OverflowError) as error:
            raise InputError(f"cannot listen on port {port}: {error}; give another") from error
        self.token = secrets.token_urlsafe(24)
        port = self.server_address[1]
        self.hosts = {f"{_ADDRESS}:{port}", f"localhost:{port}"}
        self.url = f"http://{_ADDRESS}:{port}/{self.token}/"

    @contextmanager
    def serving(self, answer: Answer) -> Iterator[None]:
        self.answer = answer
        Thread(target=self.serve_forever, args=[0.1], daemon=True).start()
        try:
            yield
        finally:
            self.shutdown()

    def handle_error(self, request: Any, client_address: Any) -> None:
        log.debug("A request to the inspector failed", exc_info=True)


class _Handler(BaseHTTPRequestHandler):
    server: Server
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    timeout = 60

    def do_GET(self) -> None:
        if (path := self._permitted_path()) not in _FILES:
            self._refuse()
            return
        name, kind = _FILES[path]
        self._reply(HTTPStatus.OK, kind, (files(__package__) / "page" / name).read_bytes())

    def do_POST(self) -> None:
        length = self.headers.get("Content-Length", "")
        fits = length.isdecimal() and len(length) < 9 and int(length) <= _MAX_BODY_BYTES
        if self._permitted_path() != "do" or not fits:
            self._refuse()
            return
        answer = self.server.answer(self.rfile.read(int(length)))
        self._reply(HTTPStatus.OK, "application/json", answer)

    def log_message(self, format: str, *args: Any) -> None:
        """Logs nothing, since a path holds the token."""

    def _permitted_path(self) -> str | None:
        """What follows the token. The host is checked since any site can point its name here."""
        token, slash, path = self.path.removeprefix("/").partition("/")
        host = self.headers.get("Host")
        is_permitted = (
            hmac.compare_digest(token.encode(), self.server.token.encode())
            and host in self.server.hosts
            and self.headers.get("Origin", f"http://{host}") == f"http://{host}"
            and self.headers.get("Sec-Fetch-Site", "none") in ("none", "same-origin")
        )
        return path if is_permitted and slash else None

    def _refuse(self) -> None:
        self.close_connection = True
        self._reply(HTTPStatus.FORBIDDEN, "text/plain", b"")

    def _reply(self, status: HTTPStatus, kind: str, body: bytes) -> None:
        self.send_response(status)
        own = {"Content-Type": f"{kind}; charset=utf-8", "Content-Length": str(len(body))}
        for name, value in (_HEADERS | own).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)
