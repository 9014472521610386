"""The collections of public-domain books that can be fetched by name."""

import re

import msgspec
from msgspec import Struct

from mummery_corpora import FOLDER
from mummery_engine.errors import CorpusError
from mummery_engine.library.stored import CorpusKind, folded


class Collection(Struct, frozen=True):
    """Books that make one corpus."""

    kind: CorpusKind
    about: str
    books: dict[int, str]  # titles by Project Gutenberg id


def catalogue() -> dict[str, Collection]:
    """Return the collections by name."""
    content = (FOLDER / "catalogue.toml").read_bytes()
    return msgspec.toml.decode(content, type=dict[str, Collection])


def collection_for(source: str, tales: bool) -> tuple[str, Collection]:
    """Return the usual name and the books of a collection's name, or of a Gutenberg id."""
    collections = catalogue()
    if folded(source) in collections:
        return folded(source), collections[folded(source)]
    if not (digits := re.fullmatch(r"(?:pg|#)?([0-9]{1,9})", folded(source))):
        raise CorpusError(
            f"{source!r} is not in the catalogue. Give one of {', '.join(collections)}, "
            "or a Project Gutenberg id such as 844."
        )
    number = int(digits[1])
    known = next((each for each in collections.values() if number in each.books), None)
    title = known.books[number] if known else ""
    kind: CorpusKind = "tales" if tales else known.kind if known else "script"
    return f"pg{number}", Collection(kind, title or f"Project Gutenberg #{number}", {number: title})
