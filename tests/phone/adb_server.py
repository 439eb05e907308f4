"""An adb server for tests. It speaks the wire protocol and knows no command by itself."""

import os
import re
import shlex
import socket
import socketserver
import stat
import struct
import threading
import traceback
from contextlib import contextmanager, suppress
from unittest import mock

SERIAL = "test-phone"
FEATURES = "shell_v2,cmd"
_UNAUTHORIZED = (
    "device unauthorized.\nThis adb server's $ADB_VENDOR_KEYS is not set\n"
    "Try 'adb kill-server' if that seems wrong.\n"
    "Otherwise check for a confirmation dialog on your device."
)


class Failed(Exception):
    """Raised by a reply: the command prints this and ends with the status."""

    def __init__(self, output="", status=1):
        self.output, self.status = output, status


class AdbDevice:
    """A request for which nothing is registered is kept in `unknown`."""

    def __init__(self, serial, unknown):
        self.serial = serial
        self.state = "device"
        """Or "offline", "unauthorized", or None when it is unplugged."""
        self.files = {}
        self.modes = {}
        self.commands = []
        self.unknown = unknown
        self.replies = []
        self.services = []
        self.peers = set()

    def on(self, pattern, reply):
        """Answers the commands that match, before any reply that was registered earlier.

        `reply` is the output, or a function of the pattern's groups that returns the output or
        yields it in pieces. A piece of None keeps the command running until the client hangs up.
        """
        self.replies.insert(0, (re.compile(pattern, re.DOTALL), reply))

    def serve(self, pattern, handler):
        """`handler(peer, *groups)` gets the socket of a service, and calls `accept` or `refuse`."""
        self.services.insert(0, (re.compile(pattern), handler))

    def shell(self, line):
        """Yields a command's output."""
        plain = line if "$" in line else " ".join(shlex.split(line))
        for pattern, reply in self.replies:
            if match := pattern.fullmatch(plain):
                output = reply(*match.groups()) if callable(reply) else reply
                yield from [output or ""] if isinstance(output, str | bytes | None) else output
                return
        self.unknown.append(line)
        raise Failed(f"/system/bin/sh: {plain.split()[0]}: inaccessible or not found\n", 127)

    def cut(self, state):
        """The cable drops: every open stream ends."""
        self.state = state
        for peer in list(self.peers):
            with suppress(OSError):
                peer.shutdown(socket.SHUT_RDWR)


class AdbServer(socketserver.ThreadingTCPServer, AdbDevice):
    """It is its own first device."""

    daemon_threads = True
    block_on_close = False
    allow_reuse_address = True

    def __init__(self, port=0):
        socketserver.ThreadingTCPServer.__init__(self, ("127.0.0.1", port), _Connection)
        AdbDevice.__init__(self, SERIAL, [])
        self.port = self.server_address[1]
        self.devices = {SERIAL: self}

    def plug_in(self, serial):
        return self.devices.setdefault(serial, AdbDevice(serial, self.unknown))

    def kill(self):
        self.shutdown()
        self.server_close()
        self.cut(self.state)

    def handle_error(self, request, address):
        self.unknown.append(traceback.format_exc())


@contextmanager
def adb_server():
    """Points adbutils, Frida and `adb` at a new server, and fails if it met an unknown request."""
    server = AdbServer()
    threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
    environment = {
        "ANDROID_ADB_SERVER_HOST": "127.0.0.1",
        "ANDROID_ADB_SERVER_PORT": str(server.port),
        "ADB_SERVER_SOCKET": f"tcp:127.0.0.1:{server.port}",
        # adbutils runs this to start a server whenever it cannot connect.
        "ADBUTILS_ADB_PATH": "/bin/false",
    }
    try:
        with mock.patch.dict(os.environ, environment):
            yield server
    finally:
        server.kill()
    assert not server.unknown, "\n".join(server.unknown)


def accept(peer):
    peer.sendall(b"OKAY")


def refuse(peer, message="closed"):
    peer.sendall(b"FAIL" + _block(message))


def _block(text):
    return b"%04x%s" % (len(text.encode()), text.encode())


class _Connection(socketserver.BaseRequestHandler):
    def handle(self):
        self.request.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.server.peers.add(self.request)
        try:
            with suppress(EOFError, ConnectionError):
                if self._host(self._next_request()):
                    self._device(self._next_request())
        finally:
            self.server.peers.discard(self.request)

    def _host(self, request):
        """Returns whether the connection now leads to the device."""
        server, send = self.server, self.request.sendall
        details = " product:test model:Test_Phone device:test transport_id:1"
        row = f"{{:22}} {{}}{details}\n" if "-l" in request else "{}\t{}\n"
        listing = "".join(row.format(d.serial, d.state) for d in server.devices.values() if d.state)
        if request == "host:version":
            send(b"OKAY" + _block("0029"))
        elif match := re.fullmatch(r"host:(track-)?devices(-l)?", request):
            send(b"OKAY" + _block(listing))
            if match[1]:
                self.request.recv(1)
        elif match := re.fullmatch(r"host-serial:(.+):features", request):
            if self._reaches(match[1]):
                send(b"OKAY" + _block(FEATURES))
        elif match := re.fullmatch(r"host:(tport:serial|transport):(.+)", request):
            if self._reaches(match[2]):
                send(b"OKAY" + (b"" if match[1] == "transport" else struct.pack("<Q", 1)))
                return True
        else:
            server.unknown.append(request)
            refuse(self.request, "unknown host service")
        return False

    def _reaches(self, serial):
        self.device = self.server.devices.get(serial)
        state = self.device and self.device.state
        if state != "device":
            messages = {"offline": "device offline", "unauthorized": _UNAUTHORIZED}
            refuse(self.request, messages.get(state, f"device '{serial}' not found"))
        return state == "device"

    def _device(self, request):
        for pattern, handler in self.device.services:
            if match := pattern.fullmatch(request):
                return handler(self.request, *match.groups())
        if request == "sync:":
            return self._sync()
        if match := re.fullmatch(r"(?:exec|shell((?:,[^:]*)?)):(.+)", request, re.DOTALL):
            return self._shell(match[2], framed=",v2" in (match[1] or ""))
        self.server.unknown.append(request)
        return refuse(self.request)

    def _shell(self, line, framed):
        def write(channel, output):
            data = output.encode() if isinstance(output, str) else output
            self.request.sendall(struct.pack("<BI", channel, len(data)) * framed + data)

        accept(self.request)
        self.device.commands.append(line)
        status = 0
        try:
            for piece in self.device.shell(line):
                if piece is None:
                    while self.request.recv(4096):
                        pass
                else:
                    write(1, piece)
        except Failed as failed:
            write(2, failed.output)
            status = failed.status
        if framed:
            write(3, bytes([status]))

    def _sync(self):
        files, send = self.device.files, self.request.sendall
        accept(self.request)
        while True:
            verb, size = self._header()
            path = self._read(size).decode()
            if verb == b"STAT":
                found = (stat.S_IFREG | 0o644, len(files[path]), 1) if path in files else (0, 0, 0)
                send(b"STAT" + struct.pack("<III", *found))
            elif verb == b"SEND":
                path, _, mode = path.rpartition(",")
                assert path.startswith("/data/local/tmp/"), f"the shell may not write {path}"
                content = bytearray()
                while (header := self._header())[0] == b"DATA":
                    content += self._read(header[1])
                files[path], self.device.modes[path] = bytes(content), int(mode) & 0o777
                send(b"OKAY" + bytes(4))
            elif verb == b"RECV" and path in files:
                for start in range(0, len(files[path]), 1 << 16):
                    chunk = files[path][start : start + (1 << 16)]
                    send(b"DATA" + struct.pack("<I", len(chunk)) + chunk)
                send(b"DONE" + bytes(4))
            elif verb == b"RECV":
                message = b"open failed: No such file or directory"
                send(b"FAIL" + struct.pack("<I", len(message)) + message)
            else:
                assert verb == b"QUIT", verb
                return

    def _header(self):
        return struct.unpack("<4sI", self._read(8))

    def _next_request(self):
        return self._read(int(self._read(4), 16)).decode()

    def _read(self, count):
        data = self.request.recv(count, socket.MSG_WAITALL) if count else b""
        if len(data) < count:
            raise EOFError
        return data
