import asyncio
import subprocess
import sys
import threading

import pytest

from mummery_engine import Engine, SceneRequest, StoryRequest, background
from mummery_engine.errors import SettingsError


async def test_streaming_gives_the_piece_that_writing_does():
    engine, request = Engine(), SceneRequest(seed=3)
    performance = await engine.stream(request)
    assert performance.piece.title
    lines = tuple([line async for line in performance])
    assert lines == performance.piece.lines == (await engine.write(request)).lines


async def test_concurrent_requests_give_what_they_would_alone():
    requests = [kind(seed=seed) for seed in range(6) for kind in (SceneRequest, StoryRequest)]
    engine = Engine()
    together = await asyncio.gather(*map(engine.write, requests))
    assert together == [await Engine().write(request) for request in requests]


async def test_a_piece_without_a_seed_is_given_one_that_replays_it():
    engine = Engine()
    first, second = await engine.write(SceneRequest()), await engine.write(SceneRequest())
    assert first.seed != second.seed
    assert await Engine().write(first.request) == first


async def test_notes_on_reading_can_be_told_from_the_rest(tmp_path):
    (folder := tmp_path / "mill").mkdir()
    (folder / "mill.txt").write_text("ANN: Is the wheel turning?\nBEN: It is not.\n" * 9)
    (folder / "blank.txt").touch()
    performance = await Engine().stream(SceneRequest(corpus=(str(folder),), method="plain"))
    (note,) = performance.corpus_notes
    assert "blank.txt" in note and note in performance.notes
    assert (await performance.finished()).lines


async def test_a_value_out_of_range_is_named():
    with pytest.raises(SettingsError, match="lines"):
        await Engine().write(SceneRequest(lines=0))


async def test_cancelled_work_stops_at_its_next_report():
    started, stopped = threading.Event(), threading.Event()

    def endless(report):
        try:
            while True:
                started.set()
                report("", 0, 0)
        finally:
            stopped.set()

    task = asyncio.create_task(background.run(endless))
    await asyncio.to_thread(started.wait)
    task.cancel()
    assert await asyncio.to_thread(stopped.wait, 30)


def test_a_seed_gives_the_same_bytes_in_other_processes_and_from_a_new_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("MUMMERY_HOME", str(tmp_path / "fresh"))
    command = [sys.executable, "-m", "mummery_tui", "scene", "--seed", "7", "--count", "5"]
    outputs = set()
    for hashing in "123":
        monkeypatch.setenv("PYTHONHASHSEED", hashing)
        outputs.add(
            subprocess.run([*command, "--format", "json"], capture_output=True, check=True).stdout
        )
        if hashing == "2":
            monkeypatch.setenv("MUMMERY_HOME", str(tmp_path / "another"))
    assert len(outputs) == 1
