"""Gives `--about` to the plot or to the talk."""

from typing import NamedTuple

from mummery_engine.corpus.compiled import Corpus
from mummery_engine.corpus.words import words_of
from mummery_engine.errors import WritingError
from mummery_engine.plays.props import is_prop
from mummery_engine.scenes.subjects import Subject, find_subject
from mummery_engine.stories.lore import Lore
from mummery_engine.stories.subjects import subjects_of

_STAND_IN = "goblet"  # a tale's subject that can only be its prize


class Brief(NamedTuple):
    """What the plot and the talk can each make of a subject."""

    plotted: str = ""
    prize: str = ""  # a thing that only the script corpus knows
    spoken: Subject | None = None
    notes: tuple[str, ...] = ()


def brief_for(corpus: Corpus, lore: Lore, about: str) -> Brief:
    """Give a subject to the plot if it can take it, and else to the talk."""
    if not about.strip():
        return Brief()
    try:
        subjects_of(about, lore)
    except WritingError as untold:
        return _spoken_only(corpus, about, untold)
    return Brief(about)


def _spoken_only(corpus: Corpus, about: str, untold: WritingError) -> Brief:
    try:
        spoken = find_subject(corpus, about)
    except WritingError as unspoken:
        raise WritingError(f"{unspoken} {untold}") from None
    if prize := next((word for word in words_of(about) if is_prop(corpus, word)), ""):
        return Brief(_STAND_IN, prize, notes=spoken.notes)
    note = f"No plot turns on {about.strip()!r}, so the characters only talk of it."
    return Brief(spoken=spoken, notes=(*spoken.notes, note))
