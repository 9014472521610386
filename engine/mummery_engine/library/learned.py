"""Caches the counts of books that were given by path rather than added."""

from contextlib import suppress
from pathlib import Path

import xxhash

from mummery_engine.background import Progress
from mummery_engine.errors import CorpusError
from mummery_engine.export.saving import replacing
from mummery_engine.reading.files import read_bytes
from mummery_engine.script import Origin
from mummery_engine.stories.lore import load_lore

_STORIES = Path(__file__).parents[1] / "stories"


def learned(origin: Origin, cache: Path, spacy_model: str, progress: Progress) -> Path:
    """Return a sound counts file for the books, learning it unless the cache has one."""
    path = cache / "tales" / f"{_key(origin, spacy_model)}.counts"
    if path.is_file():
        with suppress(CorpusError):
            load_lore(path)
            return path

    from mummery_engine.stories.learning import learn

    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with replacing(path) as unfinished:
            learn(origin, unfinished, spacy_model, progress)
    except OSError as error:
        raise CorpusError(
            f"Can't keep the counts in {path.parent}: {error.strerror}. "
            "Make room there, or set MUMMERY_HOME to a folder you can write in."
        ) from error
    return path


def _key(origin: Origin, spacy_model: str) -> str:
    """Cover the books, how they are to be read, and the code that counts them."""
    digest = xxhash.xxh3_128(ascii((origin.encoding, spacy_model)).encode())
    for path in (*sorted(_STORIES.glob("*.py")), *origin.files.values()):
        with suppress(CorpusError):  # the reader names a file that it can't use
            digest.update(xxhash.xxh3_128_digest(read_bytes(path)))
    return digest.hexdigest()
