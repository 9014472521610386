"""Real processes in a pseudo-terminal."""

import os
import select
import signal
import subprocess
import sys
from contextlib import ExitStack, suppress
from pathlib import Path

import pytest

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")

HIDE_CURSOR, SHOW_CURSOR = b"\x1b[?25l", b"\x1b[?25h"


class Terminal:
    def __init__(self, *arguments, stderr=None, **environment):
        self.keys, theirs = os.openpty()
        self.shown = b""
        self.process = subprocess.Popen(
            [sys.executable, "-m", "mummery_tui", *arguments],
            stdin=theirs,
            stdout=theirs,
            stderr=stderr or theirs,
            env=os.environ | {"TERM": "xterm", "COLUMNS": "100", "LINES": "30"} | environment,
            start_new_session=True,
        )
        os.close(theirs)

    def read(self, until=None):
        with suppress(OSError):  # how Linux says that the other end has closed
            while not (until and until in self.shown):
                assert select.select([self.keys], [], [], 60)[0], self.shown[-2000:]
                if not (chunk := os.read(self.keys, 65536)):
                    break
                self.shown += chunk

    def status(self):
        self.read()
        return self.process.wait(60)

    def close(self):
        self.process.kill()
        self.process.wait()
        os.close(self.keys)


@pytest.fixture
def terminal():
    with ExitStack() as stack:

        def start(*arguments, **options):
            started = Terminal(*arguments, **options)
            stack.callback(started.close)
            return started

        yield start


def test_the_app_is_not_opened_where_nobody_could_see_it(terminal):
    run = terminal(stderr=subprocess.DEVNULL)
    assert run.status() == 0 and b":" in run.shown


def test_the_app_asks_for_utf_8(terminal):
    run = terminal(PYTHONIOENCODING="latin-1")
    assert run.status() == 1 and b"needs UTF-8" in run.shown


def test_quitting_the_app_says_what_could_not_be_stored(terminal, home):
    (home / "mummery.db").mkdir()
    run = terminal()
    run.read(until=b"database")
    os.write(run.keys, b"q")
    assert run.status() == 1 and b"Can't store 1 piece." in run.shown


def test_a_killed_app_gives_the_terminal_back(terminal):
    run = terminal()
    run.read(until=b"Export")
    run.process.terminate()
    assert run.status() == 143
    assert SHOW_CURSOR in run.shown.rpartition(HIDE_CURSOR)[2]


def test_quitting_the_app_does_not_wait_for_a_stuck_thread(terminal):
    os.mkfifo("slow.ttf")
    # A font is read in a thread, where this one never ends.
    Path("config.toml").write_text('[export]\nfont = "slow.ttf"\n')
    run = terminal()
    run.read(until=b"Export")
    os.write(run.keys, b"x")
    run.read(until=b"Format")
    os.write(run.keys, b"\r")
    with Path("slow.ttf").open("w"):  # returns once the app is reading
        os.write(run.keys, b"\x03")
        assert run.status() == 0


def test_ctrl_c_gives_the_cursor_back_though_a_thread_is_stuck(terminal, script):
    os.mkfifo("slow.txt")
    run = terminal("corpus", "add", "slow", script, "slow.txt")
    with Path("slow.txt").open("w"):
        run.read(until=HIDE_CURSOR)
        run.process.send_signal(signal.SIGINT)
        assert run.status() == 130
    assert SHOW_CURSOR in run.shown.rpartition(HIDE_CURSOR)[2]
