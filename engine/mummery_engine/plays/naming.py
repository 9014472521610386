"""Finds the corpus's words for a play's people and things."""

from collections.abc import Iterable

from mummery_engine.corpus import english
from mummery_engine.corpus.compiled import Corpus
from mummery_engine.corpus.words import words_of
from mummery_engine.plays.phrasebook import turns_at
from mummery_engine.stories.plots import Plot

_LOSSES = {
    "foe has prize": "my_prize",
    "foe has beast": "my_beast",
    "foe holds dear": "dear",
    "foe owes hero": "my_money",
    "hero is incomplete": "my_part",
    "land is blighted": "the_hoard",
}


def nouns_for(corpus: Corpus, plot: Plot, parts: dict[str, int]) -> dict[str, list[int]]:
    """Return the positions of each noun that a routine may ask for: none if the corpus lacks it."""
    words = {"money": "money"} | {role: figure.noun for role, figure in plot.figures.items()}
    words |= {
        key: plot.details[key].split()[-1] for key in ("part", "hoard") if key in plot.details
    }
    nouns = {
        f"{whose}_{key}": places_of(corpus, f"{whose} {word}")
        for key, word in words.items()
        for whose in ("my", "your", "the", "this")
    }
    nouns |= {role: nouns[f"{'my' if role == 'dear' else 'the'}_{role}"] for role in plot.figures}
    for role, who in parts.items():
        nouns[role] = name_for(corpus, who, parts.values()) or _mention(corpus, who)
    for key in (
        _LOSSES[fact] for step in plot.steps for fact in step.event.gives if fact in _LOSSES
    ):
        nouns |= {"lost": nouns[key], "held": nouns[key.replace("my_", "your_")]}
    return nouns


def name_for(corpus: Corpus, who: int, callers: Iterable[int]) -> list[int]:
    """Return the positions of what a character is called, if it is a word of their cue."""
    characters = corpus.cast.characters
    known = set(words_of(characters[who].name)) - english.ADDRESSES
    forms = (form for caller in callers for form in characters[caller].calls.get(who, []))
    return next(
        ([*range(*form)] for form in forms if corpus.phrases.symbols(*form)[-1] in known), []
    )


def _mention(corpus: Corpus, who: int) -> list[int]:
    """Return a place where a character is spoken of by the last word of their name."""
    places = corpus.phrases.find(
        corpus.phrases.encode(words_of(corpus.cast.characters[who].name)[-1:])
    )
    spoken: list[int] = places[turns_at(corpus, places) >= 0][:1].tolist()
    return spoken


def places_of(corpus: Corpus, text: str) -> list[int]:
    """Return a position for each word of a text, or none if the corpus lacks one of them."""
    places = [corpus.phrases.place([symbol]) for symbol in corpus.phrases.encode(text.split())]
    return [place for place in places if place] if all(places) else []
