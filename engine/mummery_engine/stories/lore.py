"""What was counted in a corpus of tales, and the file that holds it."""

import zlib
from collections.abc import Mapping
from functools import cached_property
from pathlib import Path
from random import Random
from typing import TypeVar

import msgspec
from msgspec import Struct

from mummery_engine.errors import CorpusError

T = TypeVar("T")
Table = dict[str, dict[str, int]]

VERSION = 1
_REMEDY = "Learn it again with 'mummery corpus add NAME PATH --tales'."


class Usage(Struct, frozen=True):
    """How nouns are used. Nouns and verbs are in their dictionary form."""

    nouns: Table = {}  # noun: "singular" or "plural"
    names: Table = {}  # proper name: the pronoun that follows it
    adjectives: Table = {}  # noun: adjective
    deeds: Table = {}  # subject: verb
    objects: Table = {}  # verb: object
    prepositions: Table = {}  # verb: "preposition noun"
    pasts: Table = {}  # verb: its past tense


class Chains(Struct, frozen=True):
    """Which words follow which. Only the classic method reads these."""

    tags: Table = {}  # word: Penn Treebank tag, or RG for an adverb of degree
    clauses: Table = {}  # verb: "subject object"
    forward: Table = {}  # one word or two: the word after
    backward: Table = {}  # one word or two: the word before


class Lore(Struct, frozen=True, dict=True, eq=False):
    """A counts file. Each half is unpacked when it is first needed."""

    words: int
    tales: int
    packed_usage: bytes
    packed_chains: bytes

    @cached_property
    def usage(self) -> Usage:
        return _unpacked(self.packed_usage, Usage)

    @cached_property
    def chains(self) -> Chains:
        return _unpacked(self.packed_chains, Chains)


class _File(Struct):
    version: int
    checksum: int
    body: bytes


def make_lore(words: int, tales: int, usage: Usage, chains: Chains) -> Lore:
    """Pack counts. The same counts always give the same bytes."""
    packed = (msgspec.msgpack.encode(half, order="sorted") for half in (usage, chains))
    return Lore(words, tales, *map(zlib.compress, packed))


def save_lore(lore: Lore, path: Path) -> None:
    """Write a counts file."""
    body = msgspec.msgpack.encode(lore)
    path.write_bytes(msgspec.msgpack.encode(_File(VERSION, zlib.crc32(body), body)))


def load_lore(path: Path) -> Lore:
    """Read a counts file, refusing one that is damaged or from a later release."""
    try:
        file = msgspec.msgpack.decode(path.read_bytes(), type=_File)
    except OSError as error:
        raise CorpusError(f"Can't read {path}: {error.strerror}. {_REMEDY}") from error
    except (msgspec.DecodeError, UnicodeError) as error:
        raise CorpusError(f"{path} is damaged. {_REMEDY}") from error
    if file.version > VERSION:
        raise CorpusError(f"{path} was made by a later release. Upgrade Mummery to use it.")
    if file.checksum != zlib.crc32(file.body):
        raise CorpusError(f"{path} is damaged. {_REMEDY}")
    return msgspec.msgpack.decode(file.body, type=Lore)


def commonest(counts: dict[str, int]) -> str:
    """Return the key with the highest count, the first of any that tie."""
    return max(counts, key=counts.__getitem__)


def drawn(weights: Mapping[str, float], rng: Random) -> str:
    """Return a key, with a chance in proportion to its weight."""
    return rng.choices(list(weights), list(weights.values()))[0]


def _unpacked(packed: bytes, kind: type[T]) -> T:
    return msgspec.msgpack.decode(zlib.decompress(packed), type=kind)
