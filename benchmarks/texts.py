"""Cuts or stretches folders of scripts to a given number of words."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import count, product
from pathlib import Path, PurePosixPath
from string import ascii_lowercase

from msgspec.structs import replace

from benchmarks.harness import PLAYWRIGHTS, sample_origin, words_in
from mummery_engine.lines import ScriptLine, Speech
from mummery_engine.reading.files import origin_of
from mummery_engine.reading.scripts import read_script
from mummery_engine.script import Origin

_LONG_WORD = re.compile(r"\b[a-z]{6,}")
_LIKELY_NOUN = re.compile(r"\bthe ([a-z]{5,})\b")


@dataclass(frozen=True)
class Part:
    """One work, or the start of one."""

    collection: str
    lines: Sequence[ScriptLine]


def read_parts(folders: Sequence[Path]) -> list[Part]:
    """Read the folders, or else the sample plays. Each subfolder is a collection."""
    return [
        Part(_collection(origin, work.file), [replace(line, sources=()) for line in work.lines])
        for origin in [*map(origin_of, folders)] or [sample_origin(*PLAYWRIGHTS)]
        for work in read_script(origin).works
    ]


def sized(parts: Sequence[Part], words: int) -> list[Part]:
    """Take parts in order until there are enough words. When they run out, go on with copies."""
    taken = []
    for part in _endlessly(parts):
        lines = []
        for line in part.lines:
            lines.append(line)
            words -= words_in([line])
            if words <= 0:
                return [*taken, Part(part.collection, lines)]
        taken.append(part)
    raise AssertionError("the copies never end")


def describe(parts: Sequence[Part]) -> str:
    """Say how many words come from each collection."""
    words = Counter[str]()
    for part in parts:
        words[part.collection] += words_in(part.lines)
    return "; ".join(f"{collection} {number:,}" for collection, number in words.items())


def steering(parts: Sequence[Part]) -> tuple[str, tuple[str, ...]]:
    """Return a common noun, and the second and third largest parts, or the only two."""
    speeches = [line for part in parts for line in part.lines if isinstance(line, Speech)]
    nouns = Counter(noun for line in speeches for noun in _LIKELY_NOUN.findall(line.text))
    speakers = Counter(line.speaker for line in speeches)
    return max(nouns, key=nouns.get), tuple(name for name, _ in speakers.most_common(3)[-2:])


def _collection(origin: Origin, file: str) -> str:
    return "/".join([origin.name, *PurePosixPath(file).parent.parts[:1]])


def _endlessly(parts: Sequence[Part]) -> Iterator[Part]:
    yield from parts
    for length in count(1):
        for letters in product(ascii_lowercase, repeat=length):
            for part in parts:
                lines = [_respelled(line, "".join(letters)) for line in part.lines]
                yield Part("respelled copies", lines)


def _respelled(line: ScriptLine, mark: str) -> ScriptLine:
    """Give a copy its own cast and long words, so that the vocabulary grows as in new text."""
    line = replace(line, text=_LONG_WORD.sub(rf"\g<0>{mark}", line.text))
    return replace(line, speaker=line.speaker + mark.upper()) if isinstance(line, Speech) else line
