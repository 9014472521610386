"""The events that plots are made of. `data/events/README.md` describes their files."""

import re
import threading
import tomllib
from collections.abc import Iterable
from functools import cache, cached_property
from random import Random
from typing import Any

import msgspec
from msgspec import Struct

from mummery_engine.lines import Beat
from mummery_engine.stories.lexicon import DATA, lexicon, nouns_of

STAGES: dict[str, Beat] = {
    "opening": "setting",
    "nature": "setting",
    "trouble": "event",
    "resolve": "reaction",
    "road": "attempt",
    "arrival": "attempt",
    "meeting": "attempt",
    "showdown": "attempt",
    "flight": "attempt",
    "outcome": "ending",
}
"""The story grammar's beats, cut finer, in the order that they are told."""

_READING = threading.Lock()
_CHOICE = re.compile(r"\[([^\[\]]*)\]")
_SLOT = re.compile(r"\{(\w+)")


class Event(Struct, frozen=True, dict=True, eq=False, forbid_unknown_fields=True):
    """Something that can happen, what it takes, what it changes, and how it can be worded."""

    name: str
    stage: str
    tell: tuple[str, ...]
    show: str
    roles: str = ""
    needs: tuple[str, ...] = ()
    unless: tuple[str, ...] = ()
    gives: tuple[str, ...] = ()
    ends: tuple[str, ...] = ()
    words: tuple[dict[str, str], ...] = ({},)
    title: str = ""
    coda: str = ""
    lament: str = ""
    logline: str = ""
    themes: str = ""
    weight: float = 1
    runs_on: bool = False
    final: bool = False

    @cached_property
    def present(self) -> tuple[str, ...]:
        """The roles that take part. The hero is in every event."""
        named = (role.partition(":")[0] for role in self.roles.split() if role[0] != "~")
        return tuple(dict.fromkeys(["hero", *named]))

    @cached_property
    def limits(self) -> dict[str, frozenset[str]]:
        """The nouns that suit each role which the event is particular about."""
        parts = (role.lstrip("~").partition(":") for role in self.roles.split())
        return {role: nouns_of(kinds) for role, _, kinds in parts if kinds}

    @cached_property
    def mentioned(self) -> frozenset[str]:
        """Every role that takes part or may be spoken of."""
        return frozenset({*_SLOT.findall(self._text), *self.present} & lexicon().roles.keys())

    @cached_property
    def bystanders(self) -> frozenset[str]:
        """The words of its own wording. A role that took one could be mistaken for it."""
        return frozenset(re.findall(r"(?<![{.\w])\w+", self._text))

    @property
    def _text(self) -> str:
        words = (text for row in self.words for text in row.values())
        return " ".join(
            [*self.tell, *words, self.show, self.title, self.coda, self.lament, self.logline]
        )


def all_events() -> tuple[Event, ...]:
    """Return the bundled events. They compare by identity, so no two threads may both read them."""
    with _READING:
        return _bundled()


@cache
def _bundled() -> tuple[Event, ...]:
    files = sorted((DATA / "events").glob("*.toml"))
    return tuple(event for file in files for event in _read(tomllib.loads(file.read_text("utf-8"))))


@cache
def causes(fact: str) -> tuple[Event, ...]:
    """Return the events that make a fact true."""
    return tuple(event for event in all_events() if fact in event.gives)


def themes_of(events: Iterable[Event]) -> frozenset[str]:
    """Return the words by which `--about` finds any of some events."""
    return frozenset(theme for event in events for theme in event.themes.split())


def choose(passage: str, rng: Random) -> str:
    """Make each choice that is written as [this|that], the innermost first."""
    while "[" in passage:
        passage = _CHOICE.sub(lambda choice: rng.choice(choice[1].split("|")), passage)
    return passage


def _read(tables: dict[str, dict[str, Any]]) -> list[Event]:
    common = tables.pop("common", {})
    return [
        msgspec.convert(_merged(common, table) | {"name": name}, Event)
        for name, table in tables.items()
    ]


def _merged(common: dict[str, Any], own: dict[str, Any]) -> dict[str, Any]:
    lists = {key: own.get(key, []) + each for key, each in common.items() if isinstance(each, list)}
    return common | own | lists
