"""Gathers a screenplay's elements into passages, for Fountain, Final Draft and indented text."""

import re
from collections import Counter
from functools import lru_cache

from mummery_engine.reading import labels
from mummery_engine.reading.passages import Manuscript, Passage, Reading, aside

_EXTENSIONS = re.compile(r"\(([^()]*+)\)?")


class Screenplay:
    """Takes elements in order, each with the row it starts on."""

    def __init__(self) -> None:
        self.title = ""
        self.passages: list[Passage] = []
        self.left_out = Counter[str]()
        self._speech: Passage | None = None
        self._manner = ""

    def heading(self, row: int, text: str) -> None:
        self._speech = None
        self.passages.append(Passage("heading", row, text))

    def action(self, row: int, text: str) -> None:
        self._speech = None
        self.passages.append(Passage("direction", row, text))

    def cue(self, row: int, text: str) -> None:
        """Open a speech. An extension such as `(on phone)` stands in for a parenthetical."""
        name, self._manner = split_cue(text)
        self._speech = Passage("speech", row, "", name) if name else None
        if self._speech:
            self.passages.append(self._speech)

    def drop_manner(self) -> None:
        """Let the speech's own parenthetical take the place of its cue's extension."""
        self._manner = ""

    def parenthetical(self, row: int, text: str) -> None:
        self.drop_manner()
        inside = text[1:-1] if text[:1] + text[-1:] == "()" else text
        if not labels.EXTENSION.fullmatch(inside):
            self.dialogue(row, aside(inside) if self._speech else inside)

    def dialogue(self, row: int, text: str) -> None:
        if not self._speech:
            self.action(row, text)
        elif self._speech.text:
            self.passages.append(Passage("more", row, text))
        else:
            self._speech.row = row
            self._speech.text = aside(self._manner) + text if self._manner else text

    def reading(self, format: str, *, literal: bool = True) -> Reading:
        """Return all that was gathered, as one work."""
        works = [Manuscript(self.title, self.passages)]
        return Reading(format, works, self.left_out, literal=literal)


@lru_cache(maxsize=4096)
def split_cue(text: str) -> tuple[str, str]:
    """Return a cue's name, and any extension other than `(V.O.)` and its like."""
    name, bracket, rest = text.rstrip("^ ").partition("(")
    manners = [part for part in _EXTENSIONS.findall(bracket + rest) if part.strip()]
    return name.strip(), next(
        (part for part in manners if not labels.EXTENSION.fullmatch(part)), ""
    )


def is_transition(text: str) -> bool:
    """Say whether a line of action is really `CUT TO:` or `FADE OUT.`."""
    if not text.isupper():
        return False
    return text.endswith(" TO:") or ("FADE" in text and bool(labels.TRANSITION.match(text)))
