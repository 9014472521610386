"""Everything that the scene methods know about a corpus."""

from msgspec import Struct

from mummery_engine.corpus.arrays import Array
from mummery_engine.corpus.cast import Cast
from mummery_engine.corpus.chains import Chain
from mummery_engine.corpus.echoes import Echoes
from mummery_engine.corpus.originality import Originality
from mummery_engine.corpus.phrases import Phrases
from mummery_engine.corpus.swaps import Swaps
from mummery_engine.corpus.terms import Terms
from mummery_engine.corpus.text import Text
from mummery_engine.corpus.topics import Topics
from mummery_engine.corpus.turns import Turns


class Corpus(Struct, frozen=True, dict=True, eq=False, weakref=True):
    """A compiled corpus, or blend of corpora. It is read-only, so threads can share it."""

    text: Text
    chains: dict[int, Chain]  # by order
    phrases: Phrases
    originality: Originality
    terms: Terms
    echoes: Echoes
    topics: Topics
    turns: Turns
    cast: Cast
    swaps: Swaps
    oddness: Array  # by cut and turn: nats by which it is harder to foresee than most talk
    gestures: Array  # lines of directions
    is_directed: bool  # whether scenes can count on finding directions
    notes: tuple[str, ...]  # from reading
