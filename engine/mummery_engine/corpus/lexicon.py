"""Which jumps keep an English sentence's sense. It never supplies a word: the corpus does.

Each line of its files is a rule:

    a | b | c               any member can stand for another
    a | b > c | d           only a and b can be replaced
    a | b > - | c           a and b can be left out or replaced by c, but not by each other
    - > a | b               a and b can be put in, before a word that RIGHT lists
    LEFT / members / RIGHT  only between such neighbours: "*" for any, or a list of words and
                            @classes, or "!" and a list for any but those
    cost 0.5                how likely the rules that follow are to be noticed
    @name = a b c           a class for the rest of the file
"""

from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

from mummery_engine.corpus import english
from mummery_engine.corpus.words import OPENING, PAUSES, STOPS

Phrase = tuple[str, ...]

NAME = "@name"
_FILES = ("synonyms.txt", "small_words.txt", "frames.txt", "constructions.txt")
_USUAL_COST = 0.2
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


class Side(NamedTuple):
    """The neighbours that a rule wants, or else forbids."""

    words: frozenset[str]
    wanted: bool


class Rule(NamedTuple):
    """Phrases that can be replaced between some neighbours, and their choices, best first."""

    left: Side
    right: Side
    replaced: list[Phrase]
    choices: list[Phrase]
    cost: float


@cache
def rules() -> list[Rule]:
    """Return every rule."""
    return [rule for name in _FILES for rule in _read(Path(__file__).with_name(name))]


def _read(path: Path) -> Iterator[Rule]:
    cost, classes = _USUAL_COST, dict(_CLASSES)

    @cache
    def side(listed: str) -> Side:
        entries = listed.lstrip("!*").split()
        words = frozenset().union(*(classes.get(entry, [entry]) for entry in entries))
        return Side(words, listed[0] not in "!*")

    for line in path.read_text("utf-8").splitlines():
        if line.startswith("cost "):
            cost = float(line.removeprefix("cost "))
        elif " = " in line:
            name, words = line.split(" = ")
            classes[name] = frozenset(words.split())
        elif line and not line.startswith("#"):
            left, members, right = line.split(" / ") if " / " in line else ("*", line, "*")
            replaced, others = map(_phrases, members.partition(" > ")[::2])
            choices = others if () in others else [own for own in replaced if own] + others
            yield Rule(side(left), side(right), replaced, choices, cost)


def _phrases(members: str) -> list[Phrase]:
    listed = filter(None, members.replace(",", " ,").split(" | "))
    return [() if member == "-" else tuple(member.split()) for member in listed]
