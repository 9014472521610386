"""Shares `--about` between the plot and the talk, and finds a subject if none is asked for."""

from collections.abc import Iterable
from random import Random
from typing import NamedTuple

from mummery_engine.corpus import english
from mummery_engine.corpus.compiled import Corpus
from mummery_engine.corpus.text import SPEECH
from mummery_engine.corpus.words import words_of
from mummery_engine.errors import WritingError
from mummery_engine.plays.props import is_prop
from mummery_engine.scenes.steering import Subject, find_subject
from mummery_engine.stories.english import plural
from mummery_engine.stories.lore import Lore
from mummery_engine.stories.plots import Plot
from mummery_engine.stories.steering import subjects_of

_STAND_IN = "goblet"  # a tale's subject that can only be its prize
_FEWEST_MENTIONS = 6


class Brief(NamedTuple):
    """What the plot and the talk can each make of a subject."""

    plotted: str = ""
    prize: str = ""  # a thing that only the script corpus knows
    spoken: Subject | None = None
    notes: tuple[str, ...] = ()


def brief_for(corpus: Corpus, lore: Lore, about: str) -> Brief:
    """Give a subject to the plot and the talk, or to the one that knows it."""
    if not about.strip():
        return Brief()
    try:
        subjects_of(about, lore)
    except WritingError as untold:
        return _spoken_only(corpus, about, untold)
    telling = (word for word in words_of(about) if word not in english.FUNCTION_WORDS)
    return Brief(about, spoken=spoken_of(corpus, telling))


def own_subject(corpus: Corpus, plot: Plot, rng: Random) -> Subject | None:
    """Return something of a plot's that the corpus often speaks of: its prize, or else a theme."""
    prizes = [figure.noun for role, figure in plot.figures.items() if role == "prize"]
    things = [step.thing.noun for step in plot.steps if step.thing]
    others = things + [theme for step in plot.steps for theme in step.event.themes.split()]
    rng.shuffle(others)
    subjects = filter(None, (spoken_of(corpus, [word]) for word in prizes + others))
    return next((own for own in subjects if len(own.mentions) >= _FEWEST_MENTIONS), None)


def spoken_of(corpus: Corpus, words: Iterable[str]) -> Subject | None:
    """Return where the dialogue has some of these words, without a slow search for the others."""
    known = [form for word in words for form in (word, plural(word)) if _is_spoken(corpus, form)]
    return find_subject(corpus, " ".join(known)) if known else None


def _is_spoken(corpus: Corpus, word: str) -> bool:
    places = corpus.phrases.find(corpus.phrases.encode([word]))
    lines = corpus.phrases.line_starts.searchsorted(places, "right") - 1
    return bool((corpus.text.kinds[lines] == SPEECH).any())


def _spoken_only(corpus: Corpus, about: str, untold: WritingError) -> Brief:
    try:
        spoken = find_subject(corpus, about)
    except WritingError as unspoken:
        raise WritingError(f"{unspoken} {untold}") from None
    if prize := next((word for word in words_of(about) if is_prop(corpus, word)), ""):
        return Brief(_STAND_IN, prize, spoken, spoken.notes)
    note = f"No plot turns on {about.strip()!r}, so the characters only talk of it."
    return Brief(spoken=spoken, notes=(*spoken.notes, note))
