import subprocess
import sys

import msgspec
import pytest

from mummery_corpora import FOLDER
from mummery_engine import Engine, SceneRequest
from mummery_engine.background import unreported
from mummery_engine.corpus.cache import open_corpus
from mummery_engine.corpus.compiling import compile_origins
from mummery_engine.reading.files import origin_of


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


def contents(corpus):
    return msgspec.to_builtins(corpus, enc_hook=lambda own: (own.dtype.str, own.tolist()))


def scene_command(path):
    return [sys.executable, "-m", "mummery_tui", "scene", "--seed", "1", "--corpus", path]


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
        lambda data: data[:99] + bytes([data[99] ^ 1]) + data[100:],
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


def test_a_disk_that_fills_during_a_compile_only_costs_time(cache, episode):
    resource = pytest.importorskip("resource")

    def fill_the_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (20_000, 20_000))

    command = scene_command(episode)
    full = subprocess.run(command, capture_output=True, check=True, preexec_fn=fill_the_disk)
    assert b"Can't keep the compiled corpus" in full.stderr
    assert [path.suffix for path in cache.iterdir()] == [".lock"]
    assert full.stdout == subprocess.check_output(command)


def test_a_compile_that_is_given_up_leaves_no_part_behind(cache, episode):
    def give_up_late(task, done, total):
        if task == "Compiling" and done == total - 1:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        open_corpus([origin_of(episode)], cache.parent, give_up_late)
    assert [path.suffix for path in cache.iterdir()] == [".lock"]


def test_the_cache_holds_all_that_was_compiled(cache, episode):
    origins = [origin_of(episode)]
    cached = open_corpus(origins, cache.parent, unreported)
    assert not cached.chains[2].groups.flags.writeable  # so it is mapped from the file
    assert contents(cached) == contents(compile_origins(origins, unreported))


async def test_removing_a_corpus_removes_what_was_compiled_from_it(cache, episode):
    engine = Engine()
    await engine.library.add("show", [episode])
    await engine.warm(["show"])
    await engine.library.remove("show")
    assert not list(cache.glob("*.corpus"))


def test_two_first_runs_at_once_agree(cache, episode):
    runs = [subprocess.Popen(scene_command(episode), stdout=subprocess.PIPE) for _ in range(2)]
    first, second = (run.communicate()[0] for run in runs)
    assert first == second != b""
    assert [path.suffix for path in sorted(cache.iterdir())] == [".corpus", ".lock"]


async def test_a_running_engine_notices_a_change_to_a_stored_corpus(cache, episode):
    engine = Engine()
    await engine.library.add("show", [episode])
    assert "PIM" in await engine.cast(["show"])
    await engine.library.alias("show", {"PIM": "POM"})
    assert "POM" in await engine.cast(["show"])
    (copy,) = engine.folders.data.glob("corpora/show/*/texts/*")
    copy.write_text(copy.read_text("utf-8").replace("PIM", "PAM"), "utf-8")
    assert "PAM" in await engine.cast(["show"])


async def test_a_script_that_is_shown_and_added_is_read_once_unless_it_changes(cache, episode):
    library, tasks = Engine().library, []
    shown = await library.show(str(episode))
    added = await library.add("show", [episode], lambda task, *_: tasks.append(task))
    assert added == msgspec.structs.replace(shown, name="show")
    assert await library.show("show", lambda task, *_: tasks.append(task)) == added
    assert "Reading" not in tasks

    episode.write_text(episode.read_text("utf-8").replace("PIM", "PAM"), "utf-8")
    assert "PAM" in (await library.add("other", [episode])).speakers


def test_a_text_too_large_for_steps_to_overlap_compiles_the_same(episode, monkeypatch):
    origins = [origin_of(episode)]
    expected = contents(compile_origins(origins, unreported))
    monkeypatch.setattr("mummery_engine.corpus.compiling._TOO_MANY_TO_OVERLAP", 0)
    assert contents(compile_origins(origins, unreported)) == expected


async def test_a_short_corpus_lists_topics_but_its_scenes_do_not_wait_for_them(
    cache, tmp_path, monkeypatch
):
    (folder := tmp_path / "show").mkdir()
    for episode in sorted((FOLDER / "marigold").glob("*.txt"))[:3]:
        (folder / episode.name).write_bytes(episode.read_bytes())
    with monkeypatch.context() as patch:
        patch.delattr("mummery_engine.corpus.decomposing.Decomposer.start")
        assert len((await write(folder)).lines) == 16
    assert len(await Engine().topics(str(folder))) == 32
