import subprocess
import sys

import pytest

from mummery_corpora import FOLDER
from mummery_engine import Engine, SceneRequest


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("MUMMERY_HOME", str(tmp_path / "own"))
    return tmp_path / "own" / "cache" / "corpora"


@pytest.fixture
def episode(tmp_path):
    path = tmp_path / "épisode one.txt"
    path.write_bytes((FOLDER / "marigold" / "ep01.txt").read_bytes())
    return path


async def write(path, tasks=None):
    request = SceneRequest(corpus=(str(path),), seed=1)
    return await Engine().write(request, lambda task, *_: tasks is None or tasks.append(task))


async def test_a_corpus_is_compiled_once(cache, episode):
    first, second = [], []
    assert await write(episode, first) == await write(episode, second)
    assert "Compiling" in first
    assert not second


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"",
        lambda data: data[:9],
        lambda data: data[: len(data) // 2],
        lambda data: data[:-99] + bytes([data[-99] ^ 1]) + data[-98:],
    ],
)
async def test_a_damaged_cache_is_rebuilt(cache, episode, damage):
    expected = await write(episode)
    (compiled,) = cache.glob("*.corpus")
    data = compiled.read_bytes()
    compiled.unlink()
    compiled.write_bytes(damage(data))
    assert await write(episode) == expected
    assert compiled.read_bytes() == data


async def test_an_edited_file_replaces_its_cache_even_in_a_running_engine(cache, episode):
    engine = Engine()
    assert "PIM" in await engine.cast([str(episode)])
    episode.write_text(episode.read_text("utf-8").replace("PIM", "PAM"), "utf-8")
    assert "PAM" in await engine.cast([str(episode)])
    assert len(list(cache.glob("*.corpus"))) == 1


async def test_a_cache_that_cannot_be_written_only_costs_time(cache, episode):
    cache.parent.mkdir(parents=True)
    cache.write_text("a file where the folder should be")
    assert len((await write(episode)).lines) == 16


async def test_removing_a_corpus_removes_what_was_compiled_from_it(cache, episode):
    engine = Engine()
    await engine.library.add("show", [episode])
    await engine.warm(["show"])
    await engine.library.remove("show")
    assert not list(cache.glob("*.corpus"))


def test_two_first_runs_at_once_agree(cache, episode):
    command = [sys.executable, "-m", "mummery_tui", "scene", "--seed", "1", "--corpus", episode]
    runs = [subprocess.Popen(command, stdout=subprocess.PIPE) for _ in range(2)]
    first, second = (run.communicate()[0] for run in runs)
    assert first == second != b""
    assert [path.suffix for path in sorted(cache.iterdir())] == [".corpus", ".lock"]
