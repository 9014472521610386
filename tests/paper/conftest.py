from random import Random

import pytest

from mummery_engine.corpus.compiling import compile_scripts
from mummery_engine.lines import Direction, Heading, Source, Speech
from mummery_engine.script import Script, Work


def _line(row, file, number):
    speaker, _, words = row.rpartition(": ")
    sources = (Source(words.strip("[]"), file, number),)
    if speaker:
        return Speech(speaker, words, sources=sources)
    return (Direction if words.startswith("[") else Heading)(sources[0].text, sources)


@pytest.fixture(scope="session")
def compiled():
    """Compile lists of rows, one list for each corpus of a blend."""

    def compile_rows(*texts):
        scripts = []
        for part, rows in enumerate(texts):
            lines = (_line(row, f"{part}.txt", number) for number, row in enumerate(rows, 1))
            scripts.append(Script((Work("", f"{part}.txt", "transcript", tuple(lines)),)))
        return compile_scripts(scripts)

    return compile_rows


@pytest.fixture(scope="session")
def harbour_rows():
    """A text with many joints, and so many words that a topic filter often refuses a line."""
    rng = Random(1)
    things = [start + end for start in ("sea", "salt", "tar", "fog", "net") for end in "bdklmnpt"]

    def phrase():
        return " and the ".join(rng.choices(things, k=rng.randint(1, 4)))

    return [
        rng.choice(
            [f"ORLA: I have the {phrase()}.", f"BRAM: Is it the {phrase()}?", f"[The {phrase()}.]"]
        )
        for _ in range(400)
    ]


@pytest.fixture(scope="session")
def harbour(compiled, harbour_rows):
    return compiled(harbour_rows)
