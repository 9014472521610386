"""Everything that the scene methods know about a corpus."""

from msgspec import Struct

from mummery_engine.corpus.chains import Chain
from mummery_engine.corpus.text import Text


class Corpus(Struct, frozen=True, dict=True):
    """A compiled corpus, or blend of corpora. It is read-only, so threads can share it."""

    text: Text
    chains: dict[int, Chain]  # by order
    notes: tuple[str, ...]  # from reading
