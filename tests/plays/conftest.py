import re
from itertools import cycle
from pathlib import Path

import pytest

import mummery_corpora
from mummery_engine.engine import Engine
from mummery_engine.requests import PlayRequest

SERIES = Path(mummery_corpora.__file__).parent / "marigold"
CYRILLIC = str.maketrans(
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ",
    "абцдефгхижклмнопщрстувшчызАБЦДЕФГХИЖКЛМНОПЩРСТУВШЧЫЗ",
)


@pytest.fixture
def write():
    engine = Engine()

    async def write(seed=1, **asked):
        return await engine.write(PlayRequest(seed=seed, **asked))

    return write


@pytest.fixture
def script(tmp_path):
    """Save some of the series' speeches for other speakers, with no headings or directions."""

    def script(speeches, speakers=("ADA", "BEN", "CY"), cyrillic=False, more=()):
        text = "\n".join(path.read_text("utf-8") for path in sorted(SERIES.glob("*.txt")))
        said = re.findall(r"^[A-Z]+: (?:\(.*?\) )?(.+)$", text, re.MULTILINE)[:speeches]
        said += more
        text = "".join(f"{name}: {words}\n" for name, words in zip(cycle(speakers), said))
        path = tmp_path / f"{speakers[0].lower()}.txt"
        path.write_text(text.translate(CYRILLIC) if cyrillic else text, "utf-8")
        return str(path)

    return script
