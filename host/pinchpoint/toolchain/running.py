"""Runs a tool that works on an app, and ends it with us."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from subprocess import PIPE, CompletedProcess, Popen, TimeoutExpired

from pinchpoint.errors import SetupError
from pinchpoint.toolchain.background import when_stopped
from pinchpoint.toolchain.jdk import java_environment

_DEADLINE_S = 900


def run_to_end(
    command: Sequence[str | Path],
    failed: str,
    *,
    request: bytes = b"",
    variables: Mapping[str, str] | None = None,
) -> CompletedProcess[bytes]:
    """`failed` begins the error for a tool that is too slow."""
    environment = java_environment() | dict(variables or {})
    with Popen(command, stdin=PIPE, stdout=PIPE, stderr=PIPE, env=environment) as tool:
        try:
            with when_stopped(tool.kill):
                output, errors = tool.communicate(request, timeout=_DEADLINE_S)
        except TimeoutExpired as error:
            raise SetupError(f"{failed} within {_DEADLINE_S} s; try a faster machine") from error
        finally:
            # After a signal, `subprocess.run` would leave before the tool had gone.
            tool.kill()
            tool.wait()
    return CompletedProcess(command, tool.returncode, output, errors)
