"""Lays out what the drivers need in the user folder. None of it is timed."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from benchmarks.drivers import files_folder, prose_file
from benchmarks.features import CORPUS, SERIES, TRANSCRIPT, Feature
from benchmarks.harness import fairy_tales, fill_store, words_in
from benchmarks.texts import Part
from mummery_engine import Engine, Line, Speech
from tests.reading.writers import BINARY_FORMATS, TEXT_FORMATS

WORDS_TO_A_PIECE = 200  # so the store grows with the text: 5,000 pieces to a million words


async def prepare(home: Path, parts: Sequence[Part], wanted: Sequence[Feature]) -> None:
    """Install the text, and supply the files and the votes that the features use."""
    writers = {feature.options["writer"] for feature in wanted if feature.action == "add"}
    for writer in writers | {TRANSCRIPT}:
        _write_files(files_folder(home, writer), parts, writer)
    async with Engine() as engine:
        await engine.library.add(CORPUS, [files_folder(home, TRANSCRIPT)])
        if any(feature.action == "ratings" for feature in wanted):
            words = sum(words_in(part.lines) for part in parts)
            await fill_store(engine, words // WORDS_TO_A_PIECE)


async def prepare_prose(home: Path, parts: Sequence[Part], cast: Sequence[str]) -> None:
    """Give markovify the same words without their layout."""
    lines = [line for part in parts for line in part.lines]
    series = await Engine().library.export(SERIES)
    texts = {
        CORPUS: _prose(lines),
        SERIES: _prose(line for scene in series for line in scene.lines),
        "lang": fairy_tales(),
    }
    for place, name in enumerate(cast):
        own = (line for line in lines if isinstance(line, Speech) and line.speaker == name)
        texts[f"speaker-{place}"] = _prose(own)
    for name, text in texts.items():
        prose_file(home, name).write_text(text, "utf-8")


def _prose(lines: Iterable[Line]) -> str:
    return "\n".join(line.text for line in lines)


def _write_files(folder: Path, parts: Sequence[Part], writer: str) -> None:
    folder.mkdir()
    for number, part in enumerate(parts):
        content = (TEXT_FORMATS | BINARY_FORMATS)[writer](part.lines)
        file = folder / f"{number}-{writer}"
        file.write_bytes(content.encode() if isinstance(content, str) else content)
