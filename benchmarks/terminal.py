"""Runs a program in a pseudo-terminal, and times what it draws. Needs a Unix."""

import fcntl
import os
import pty
import select
import struct
import subprocess
import sys
import termios
import time
from collections.abc import Iterator
from contextlib import contextmanager

_SIZE = struct.pack("HHHH", 40, 140, 0, 0)
_PATIENCE_SECONDS = 30


class Terminal:
    """The user's end of a running program."""

    def __init__(self, descriptor: int) -> None:
        self._descriptor = descriptor
        self._since = time.perf_counter()

    def press(self, keys: str) -> None:
        """Type, after dropping whatever was drawn before."""
        self.rest(0)
        os.write(self._descriptor, keys.encode())
        self._since = time.perf_counter()

    def until(self, text: str) -> float:
        """Wait for a text to be drawn. Return the seconds since the start or the last key."""
        drawn = b""
        while text.encode() not in drawn:
            if time.perf_counter() - self._since > _PATIENCE_SECONDS:
                raise TimeoutError(f"{text!r} was never drawn, only {drawn[-2000:]!r}")
            drawn += self._read(1)
        return time.perf_counter() - self._since

    def rest(self, seconds: float) -> bytes:
        """Let the program draw for a while, and return what it drew."""
        end, drawn = time.perf_counter() + seconds, b""
        while (more := self._read(max(end - time.perf_counter(), 0))) or time.perf_counter() < end:
            drawn += more
        return drawn

    def _read(self, seconds: float) -> bytes:
        ready, _, _ = select.select([self._descriptor], [], [], seconds)
        return os.read(self._descriptor, 1 << 16) if ready else b""


@contextmanager
def running(code: str, *arguments: str) -> Iterator[Terminal]:
    """Run Python code in a true-colour terminal of 140 by 40."""
    ours, theirs = pty.openpty()
    fcntl.ioctl(theirs, termios.TIOCSWINSZ, _SIZE)
    environment = os.environ | {"TERM": "xterm-256color", "COLORTERM": "truecolor"}
    terminal = Terminal(ours)
    command = [sys.executable, "-c", code, *arguments]
    process = subprocess.Popen(command, stdin=theirs, stdout=theirs, stderr=theirs, env=environment)
    try:
        yield terminal
    finally:
        process.kill()
        process.wait()
        os.close(ours)
        os.close(theirs)
