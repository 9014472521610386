"""Which jumps keep an English sentence's sense. It never supplies a word: the corpus does.

Each line of its two files is a rule:

    a | b | c               any member can stand for another
    a | b > c | d           only a and b can be replaced
    a | b > - | c           a and b can be left out or replaced by c, but not by each other
    - > a | b               a and b can be put in
    LEFT / members / RIGHT  only between such neighbours: "*" for any, or a list of words and
                            @classes, or "!" and a list for any but those
    cost 0.5                how likely the rules that follow are to be noticed
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from mummery_engine.corpus import english
from mummery_engine.corpus.words import OPENING, PAUSES, STOPS

Phrase = tuple[str, ...]

_FILES = ("synonyms.txt", "small_words.txt")
_USUAL_COST = 0.2
_LONGEST = 5
_NAME = "@name"
_CLASSES = {
    "@start": {OPENING},
    "@stop": STOPS,
    "@pause": STOPS | PAUSES | {OPENING, ":"},
    "@subject": english.SUBJECTS,
    "@clause": english.CLAUSE_OPENERS,
    "@question": english.QUESTION_WORDS,
    "@object": english.OBJECTS,
    "@determiner": english.DETERMINERS,
    "@be": english.BE,
    "@modal": english.MODALS,
    "@have": english.HAVE,
    "@degree": english.DEGREES,
    "@preposition": english.PREPOSITIONS,
}


class Rule(NamedTuple):
    """Phrases that can stand for one another between some neighbours."""

    left: str
    members: str
    right: str
    cost: float


class Match(NamedTuple):
    """A stretch of symbols, and what could stand there."""

    start: int
    stop: int
    choices: tuple[Phrase, ...]
    cost: float


def matches(symbols: Sequence[str], is_name: Sequence[bool]) -> Iterator[Match]:
    """Yield every rule that applies. The symbols begin with an opening, and end with a mark."""
    rules, beginnings = _index()
    insertions = _insertions()
    for start in range(1, len(symbols)):
        left = symbols[start - 1]
        found = [(start, insertions.get(symbols[start], []))]
        key = symbols[start]
        for stop in range(start + 1, min(start + _LONGEST + 1, len(symbols))):
            if key in rules:
                found.append((stop, rules[key]))
            if key not in beginnings:
                break
            key = f"{key} {symbols[stop]}"
        for stop, own in found:
            for rule in own:
                fits_left = _fits(rule.left, left, is_name[start - 1])
                if fits_left and _fits(rule.right, symbols[stop], is_name[stop]):
                    yield Match(start, stop, _members(rule.members), rule.cost)


@cache
def _index() -> tuple[dict[str, list[Rule]], set[str]]:
    """Return the rules by each phrase that they replace, and the beginnings of longer phrases."""
    rules = defaultdict(list)
    for rule in _rules():
        for member in rule.members.partition(" > ")[0].split(" | "):
            rules[member].append(rule)
    spaced = [phrase for phrase in rules if " " in phrase]
    beginnings = {p.rsplit(" ", cut)[0] for p in spaced for cut in range(1, p.count(" ") + 1)}
    return dict(rules), beginnings


def _rules() -> Iterator[Rule]:
    for name in _FILES:
        cost = _USUAL_COST
        for line in Path(__file__).with_name(name).read_text("utf-8").splitlines():
            if line.startswith("cost "):
                cost = float(line.removeprefix("cost "))
            elif line and not line.startswith("#"):
                left, members, right = line.split(" / ") if " / " in line else ("*", line, "*")
                yield Rule(left, " ".join(members.replace(",", " ,").split()), right, cost)


@cache
def _members(members: str) -> tuple[Phrase, ...]:
    replaced, _, others = members.partition(" > ")
    listed = others.split(" | ") if others else []
    if "-" not in listed:
        listed = [member for member in replaced.split(" | ") if member != "-"] + listed
    return tuple(() if member == "-" else tuple(member.split()) for member in listed)


@cache
def _insertions() -> dict[str, list[Rule]]:
    """Return the rules that put words in, by the word that must follow. They have to list it."""
    rules = defaultdict(list)
    for rule in _index()[0]["-"]:
        for word in _neighbours(rule.right)[0]:
            rules[word].append(rule)
    return dict(rules)


def _fits(side: str, symbol: str, is_name: bool) -> bool:
    listed, wanted = _neighbours(side)
    return (symbol in listed or (is_name and _NAME in listed)) == wanted


@cache
def _neighbours(side: str) -> tuple[frozenset[str], bool]:
    """Return the words that a side lists, and whether it wants or forbids them."""
    entries = side.lstrip("!*").split()
    words = frozenset(word for entry in entries for word in _CLASSES.get(entry, [entry]))
    return words, side[0] not in "!*"
