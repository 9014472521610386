"""The kinds that words belong to. A corpus's counts choose among the words of a kind."""

import re
from functools import cache
from pathlib import Path

import msgspec
from msgspec import Struct

from mummery_engine.decency import offensive

DATA = Path(__file__).parent / "data"


class Pattern(Struct, frozen=True):
    """Verb phrases of one shape, such as "sweep the floor" or "wade through the marsh"."""

    verbs: str  # each as "sweep/swept"
    nouns: str
    links: str = ""  # prepositions
    form: str = "the {noun}"


class Lexicon(Struct, frozen=True, forbid_unknown_fields=True):
    """The contents of `nouns.toml` and `words.toml`, whose comments describe each table."""

    roles: dict[str, str]
    kinds: dict[str, str]
    adjectives: dict[str, str]
    verbs: dict[str, dict[str, str]]
    phrases: dict[str, list[Pattern]]
    names: dict[str, str]
    signs: dict[str, str]
    classic: dict[str, str]


@cache
def lexicon() -> Lexicon:
    """Return the bundled word lists."""
    text = b"\n".join((DATA / name).read_bytes() for name in ("nouns.toml", "words.toml"))
    return msgspec.toml.decode(text, type=Lexicon)


@cache
def nouns_of(kinds: str) -> frozenset[str]:
    """Return the nouns that a list such as "BIRD fox" stands for. Kinds are in capitals."""
    return frozenset(
        noun
        for word in kinds.replace("|", " ").split()
        for noun in (nouns_of(lexicon().kinds[word]) if word.isupper() else [word])
    )


@cache
def known_nouns() -> frozenset[str]:
    """Return every noun that can fill a role."""
    return nouns_of(" ".join(lexicon().roles.values()))


def is_coarse(text: str) -> bool:
    """Say whether a text holds a slur, or another word that is not for all ages."""
    words = set(re.findall(r"\w+", text.lower()))
    return offensive(text) or not words.isdisjoint(lexicon().signs["coarse"].split())


def words_for(noun: str, table: dict[str, str]) -> list[str]:
    """Return the words that a table lists under any kind that the noun is of."""
    return [
        word for kind, words in table.items() if noun in nouns_of(kind) for word in words.split()
    ]
