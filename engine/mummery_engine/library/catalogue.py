"""The collections of public-domain books that can be fetched by name."""

import msgspec
from msgspec import Struct

from mummery_corpora import FOLDER
from mummery_engine.library.stored import CorpusKind


class Collection(Struct, frozen=True):
    """Books that make one corpus."""

    kind: CorpusKind
    about: str
    books: dict[int, str]  # titles by Project Gutenberg id


def catalogue() -> dict[str, Collection]:
    """Return the collections by name."""
    content = (FOLDER / "catalogue.toml").read_bytes()
    return msgspec.toml.decode(content, type=dict[str, Collection])
