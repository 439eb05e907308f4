"""`pinchpoint serve` as a process of its own, and a cable to it that can be pulled."""

import socket
import subprocess
import threading
from contextlib import contextmanager, suppress

from tests.support.cli import COMMAND

TOKEN = "correct-horse-battery-staple"
DEADLINE_S = 60


@contextmanager
def server_process(*flags, env=None):
    """Yields the process, with its `url` and `port`."""
    command = [*COMMAND, "serve", "--listen", "127.0.0.1:0", *map(str, flags)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=env) as process:
        try:
            process.url = process.stdout.readline().strip()
            process.port = int(process.url.rpartition(":")[2])
            yield process
        finally:
            process.terminate()
            process.wait(DEADLINE_S)


def certificate(folder):
    """A self-signed certificate for 127.0.0.1 and its key, made as the manual says."""
    folder.mkdir(exist_ok=True)
    cert, key = folder / "cert.pem", folder / "key.pem"
    command = ["openssl", "req", "-x509", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256"]
    command += ["-nodes", "-subj", "/CN=lab", "-addext", "subjectAltName=IP:127.0.0.1"]
    subprocess.run([*command, "-keyout", key, "-out", cert], check=True, capture_output=True)
    return cert, key


class Cable:
    """Relays TCP connections to a port on loopback."""

    def __init__(self, port):
        self._far_port = port
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.port = self._listener.getsockname()[1]
        self._ends = []
        self.pull_at_next_reply = False
        threading.Thread(target=self._accept, daemon=True).start()

    def pull(self):
        """Breaks the connections that are open. New ones go through."""
        ends, self._ends = self._ends, []
        for end in ends:
            with suppress(OSError), end:
                end.shutdown(socket.SHUT_RDWR)

    def close(self):
        with self._listener:
            self._listener.shutdown(socket.SHUT_RDWR)
        self.pull()

    def _accept(self):
        with suppress(OSError):
            while True:
                near, _ = self._listener.accept()
                far = socket.create_connection(("127.0.0.1", self._far_port))
                self._ends += [near, far]
                for source, sink in (near, far), (far, near):
                    sink.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                    relayed = [source, sink, source is far]
                    threading.Thread(target=self._relay, args=relayed, daemon=True).start()

    def _relay(self, source, sink, from_server):
        with suppress(OSError):
            while data := source.recv(1 << 16):
                # Pings and acknowledgements are smaller than any screen.
                if from_server and self.pull_at_next_reply and len(data) > 500:
                    self.pull_at_next_reply = False
                    self.pull()
                sink.sendall(data)
            sink.shutdown(socket.SHUT_WR)
