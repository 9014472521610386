import asyncio
import errno
import json
import os
from pathlib import Path

import pytest

from mummery_engine import Engine, MummeryError, SceneRequest, Settings, StoryRequest
from mummery_engine.library.aliases import corrected
from mummery_engine.settings import CorporaSettings

OTHER = "CORA: Who rang the bell?\nDEV: Nobody rang it.\nCORA: Then why is it ringing?\n"


async def states(library):
    return {entry.name: entry.state for entry in await library.list()}


async def test_an_added_corpus_outlives_its_original(engine, play):
    await engine.library.add("Mill", [play])
    play.unlink()
    piece = await engine.write(SceneRequest(corpus=("mill",), method="plain", seed=1))
    speakers = {line.speaker for line in piece.lines if hasattr(line, "speaker")}
    assert speakers and speakers <= {"ADA", "BRAM", "THE MILLER"}
    assert (await states(engine.library))["mill"] == "installed"


async def test_a_name_is_overwritten_only_on_request(library, play, stored_files):
    await library.add("mill", [play])
    play.write_text(OTHER)
    with pytest.raises(MummeryError, match=r"already.*--replace"):
        await library.add("MILL", [play])
    assert "ADA" in (await library.show("mill")).speakers
    await library.add("mill", [play], replace=True)
    assert (await library.show("mill")).speakers == {"CORA": 2, "DEV": 1}
    assert not any(b"ADA" in content for content in stored_files().values())


async def test_of_two_adds_at_once_one_is_refused(library, play):
    adds = [library.add("mill", [play]) for _ in range(2)]
    results = await asyncio.gather(*adds, return_exceptions=True)
    assert sum(isinstance(result, MummeryError) for result in results) == 1
    assert (await library.show("mill")).speeches == 6


@pytest.mark.parametrize(
    "name", ["../out", "..", ".", "", "a/b", "a\\b", "/tmp/x", "C:x", "nul", "x" * 61, "a\0"]
)
async def test_a_name_cannot_leave_the_data_folder(library, play, tmp_path, name):
    before = set(tmp_path.rglob("*"))
    with pytest.raises(MummeryError, match="can't be a corpus's name"):
        await library.add(name, [play])
    with pytest.raises(MummeryError, match="No corpus is stored"):
        await library.remove(name)
    assert set(tmp_path.rglob("*")) == before


@pytest.mark.parametrize("name", ["marigold", "Lang"])
async def test_bundled_corpora_cannot_be_replaced_or_removed(library, play, name):
    with pytest.raises(MummeryError, match="comes with Mummery"):
        await library.add(name, [play], replace=True)
    with pytest.raises(MummeryError, match="comes with Mummery"):
        await library.remove(name)


async def test_remove_deletes_only_what_was_stored(library, play, home, stored_files):
    await library.add("mill", [play])
    own = home / "corpora" / "mill" / "my notes.txt"
    own.write_text("mine")
    with pytest.raises(MummeryError):
        await library.remove(str(play))
    await library.remove("mill")
    assert play.exists()
    assert stored_files() == {own: b"mine"}
    assert "mill" not in await states(library)


async def test_a_failed_replacement_keeps_the_old_corpus(library, play, stored_files):
    await library.add("mill", [play])
    before = stored_files()
    play.write_text("It rained all night, and nobody said a word about it.\n")
    with pytest.raises(MummeryError, match="No speakers"):
        await library.add("mill", [play], replace=True)
    assert stored_files() == before


@pytest.mark.parametrize("failing", [".txt", ".part"])
async def test_a_full_disk_loses_nothing(library, play, stored_files, monkeypatch, failing):
    await library.add("mill", [play])
    before, write = stored_files(), Path.write_bytes

    def write_half(path, content):
        if path.suffix != failing:
            return write(path, content)
        write(path, content[: len(content) // 2])
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    monkeypatch.setattr(Path, "write_bytes", write_half)
    with pytest.raises(MummeryError, match=r"No space.*MUMMERY_HOME"):
        await library.add("mill", [play], replace=True)
    assert stored_files() == before


async def test_files_of_one_name_are_all_kept_and_each_only_once(library, tmp_path):
    paths = [tmp_path / "a" / "ep.txt", tmp_path / "b" / "EP.txt"]
    for path in paths:
        path.parent.mkdir()
        path.write_text(OTHER)
    assert (await library.add("bell", [*paths, tmp_path / "a"])).speeches == 6


async def test_unreadable_files_in_a_folder_are_named_once(library, tmp_path):
    folder = tmp_path / "season"
    folder.mkdir()
    (folder / "one.txt").write_text(OTHER)
    (folder / "blank.txt").touch()
    (folder / "poster.bin").write_bytes(bytes(range(256)))
    notes = " ".join((await library.add("bell", [folder])).notes)
    assert "blank.txt" in notes and "poster.bin" in notes
    assert (await library.show("bell")).notes == ()


async def test_the_encoding_is_remembered(library, tmp_path):
    path = tmp_path / "greek.txt"
    path.write_text("ΖΩΗ: Πού είναι το κλειδί;\nΝΙΚΟΣ: Στο τραπέζι.\n" * 3, "iso8859_7")
    greek = Engine(Settings(corpora=CorporaSettings(encoding="iso8859_7")))
    assert list(await greek.cast([str(path)])) == ["ΖΩΗ", "ΝΙΚΟΣ"]
    await greek.library.add("greek", [path])
    assert list((await library.show("greek")).speakers) == ["ΖΩΗ", "ΝΙΚΟΣ"]


async def test_aliases_can_be_set_and_undone(engine, play):
    await engine.library.add("mill", [play], aliases={"the miller": "Bram"})
    assert await engine.cast(["mill"]) == {"ADA": 3, "BRAM": 3}
    await engine.library.alias("mill", {"The Miller": ""})
    assert await engine.cast(["mill"]) == {"ADA": 3, "BRAM": 2, "THE MILLER": 1}


@pytest.mark.parametrize(
    ("aliases", "change", "result"),
    [
        ({"A": "B"}, {"b": "c"}, {"A": "C", "B": "C"}),
        ({"A": "B"}, {"c": "a"}, {"A": "B", "C": "B"}),
        ({"A": "B"}, {"b": "a"}, {"A": "A", "B": "A"}),
        ({"A": "B"}, {"a": "a"}, {"A": "A"}),
    ],
)
def test_aliases_never_chain_or_loop(aliases, change, result):
    assert corrected(aliases, change) == result


@pytest.fixture
def first_release(home):
    """A corpus exactly as version 1 of the layout stores it."""
    texts = home / "corpora" / "bell" / "copy-0a1b2c3d" / "texts"
    texts.mkdir(parents=True)
    (texts / "one.txt").write_text(OTHER)
    manifest = home / "corpora" / "bell" / "corpus.json"
    manifest.write_text(
        '{"kind": "script", "copy": "copy-0a1b2c3d", "files": ["one.txt"], "about": "",'
        ' "encoding": null, "aliases": {"DEV": "DEVI"}, "version": 1}'
    )
    return manifest


async def test_a_corpus_stored_by_the_first_release_opens(library, first_release):
    assert (await library.show("bell")).speakers == {"CORA": 2, "DEVI": 1}


async def test_a_corpus_from_a_later_release_asks_for_an_upgrade(library, first_release):
    first_release.write_text(json.dumps({"version": 2}))
    with pytest.raises(MummeryError, match="Upgrade"):
        await library.show("bell")


async def test_a_damaged_record_is_listed_and_can_be_restored(library, first_release):
    first_release.write_text("{")
    texts = first_release.parent / "copy-0a1b2c3d" / "texts"
    entry = next(entry for entry in await library.list() if entry.name == "bell")
    assert entry.state == "unusable" and str(texts) in entry.about
    await library.add("bell", [texts], replace=True)
    assert (await library.show("bell")).speeches == 3


async def test_what_a_killed_process_left_is_cleared_later(library, play, home):
    left = home / "corpora" / ".unfinished" / "copy-00000000"
    left.mkdir(parents=True)
    os.utime(left, (0, 0))
    await library.add("mill", [play])
    assert not left.exists()


async def test_added_tales_are_counted_once_and_told(engine, shared, tmp_path, monkeypatch):
    pytest.importorskip("en_core_web_sm")
    tales = await engine.library.export(str(shared / "data" / "gutenberg" / "pg503.txt"))
    book = tmp_path / "book.txt"
    book.write_bytes(await engine.export(tales[3:6], "text"))
    assert (await engine.library.add("bedtime", [book])).tales == 3
    monkeypatch.delattr("mummery_engine.stories.learning.learn")
    assert (await engine.write(StoryRequest(corpus="bedtime", seed=1))).lines
    with pytest.raises(MummeryError, match="holds tales"):
        await engine.write(SceneRequest(corpus=("bedtime",)))
