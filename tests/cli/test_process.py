"""What only a real process shows: signals, pipes, terminals, locales and imports."""

import multiprocessing
import os
import signal
import subprocess
import sys
import time
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from contextlib import suppress
from pathlib import Path

import pytest

from mummery_engine.interrupts import follow, interrupts_held

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals and pipes")

ASCII = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}


def ending(process):
    output, messages = process.communicate(timeout=60)
    assert b"Traceback" not in messages and b"Exception" not in messages
    return process.returncode, output, messages


def test_every_process_and_locale_prints_the_same_bytes(spawn, mummery, scene):
    here = mummery(*scene, "--seed", 3).stdout_bytes
    assert ending(spawn(*scene, "--seed", 3, PYTHONHASHSEED="1", **ASCII))[:2] == (0, here)


def test_a_name_keeps_its_letters_in_an_ascii_locale(spawn):
    assert "Zoë".encode() in ending(spawn("story", "--hero", "Zoë", **ASCII))[1]


@pytest.mark.parametrize("closing", ["<&-", ">&-", "2>&-"])
def test_a_closed_stream_is_no_obstacle(closing):
    command = ["sh", "-c", f'"$0" -m mummery_tui {closing}', sys.executable]
    assert subprocess.run(command, capture_output=True, check=False).returncode == 0


def test_a_stored_corpus_opens_in_another_locale(spawn, mummery, script):
    mummery("corpus", "add", "mill", script)
    status, output, _ = ending(spawn("corpus", "show", "mill", **ASCII))
    assert status == 0 and b"12 ###" in output


def test_a_scene_from_the_cache_imports_nothing_slow(spawn, mummery, scene):
    mummery(*scene)
    imports = ending(spawn(*scene, PYTHONPROFILEIMPORTTIME="1"))[2].decode().splitlines()
    packages = {line.rpartition("|")[2].strip().partition(".")[0] for line in imports}
    assert "numpy" in packages
    assert packages.isdisjoint(["gensim", "httpx", "reportlab", "rich", "scipy", "textual"])


def test_a_terminal_gets_colour(spawn, scene):
    ours, theirs = os.openpty()
    process = spawn(*scene, "--lines", 4, stdout=theirs, TERM="xterm-256color", NO_COLOR="")
    os.close(theirs)
    shown = b""
    with suppress(OSError), os.fdopen(ours, "rb", buffering=0) as terminal:
        while chunk := terminal.read(4096):
            shown += chunk
    assert ending(process)[0] == 0 and b"\x1b[1;38;" in shown


def test_a_closed_pipe_ends_the_batch_quietly(spawn, scene):
    process = spawn(*scene, "--count", 100_000, "--format", "json")
    assert process.stdout.readline().startswith(b"{")
    process.stdout.close()
    process.wait(60)
    assert process.stderr.read() == b""


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
def test_a_full_output_gets_one_message(spawn, scene):
    with Path("/dev/full").open("wb") as full:
        status, _, messages = ending(spawn(*scene, stdout=full))
    assert status == 1 and b"No space" in messages


def test_ctrl_c_stops_a_batch_that_nobody_is_reading(spawn, scene):
    process = spawn(*scene, "--count", 100_000)
    process.stdout.readline()
    process.send_signal(signal.SIGINT)
    assert process.wait(60) == 130


def test_ctrl_c_stops_a_stuck_add_and_stores_nothing(spawn, home):
    os.mkfifo("slow.txt")
    process = spawn("corpus", "add", "slow", "slow.txt")
    with Path("slow.txt").open("w"):  # returns once the command is reading
        process.send_signal(signal.SIGINT)
        assert ending(process)[0] == 130
    assert [path.name for path in (home / "corpora").rglob("*")] == [".unfinished"]


def test_a_pipe_given_as_a_corpus_gets_advice(mummery):
    os.mkfifo("pipe")
    assert "corpus add" in mummery("scene", "--corpus", "pipe", status=1).stderr


def test_an_experiment_queues_its_scripts_though_its_pipe_has_closed(spawn, script):
    grid = ("--corpus", script, "--scripts", 1, "--workers", 1, "--output", "study")
    process = spawn("experiment", *grid, "--queue")
    process.stdout.close()
    assert b"waiting to be rated" in process.stderr.read()


def test_ctrl_c_is_kept_from_workers():
    worker = "import os, signal; os.kill(os.getpid(), signal.SIGINT); print('alive')"
    with interrupts_held():
        assert subprocess.check_output([sys.executable, "-c", worker]) == b"alive\n"


def test_a_worker_ends_when_its_lifeline_closes():
    spawn = multiprocessing.get_context("spawn")
    lifeline, our_end = spawn.Pipe(duplex=False)
    with lifeline, ProcessPoolExecutor(1, spawn, follow, (lifeline,)) as pool:
        work = pool.submit(time.sleep, 60)
        our_end.close()
        assert isinstance(work.exception(), BrokenExecutor)
