import re

from mummery_corpora import FOLDER
from mummery_engine import Engine


def test_the_series_is_large_and_varied():
    texts = [path.read_text("utf-8") for path in (FOLDER / "marigold").iterdir()]
    spoken = re.sub(r"(?m)^[A-Z .]+:", "", "\n".join(texts))
    words = re.findall(r"\w+(?:'\w+)*", spoken.lower())
    runs = list(zip(words, words[1:], words[2:], words[3:], strict=False))
    assert len(texts) == 16
    assert len(words) >= 80_000
    assert len(set(words)) >= 5_000
    assert len(set(runs)) >= 0.9 * len(runs)


async def test_the_series_has_its_regulars():
    parts = await Engine().cast(["marigold"])
    assert 8 <= sum(speeches > 300 for speeches in parts.values()) <= 10
