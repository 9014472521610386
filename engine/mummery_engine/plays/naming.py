"""Finds the corpus's words for a play's people and things."""

from collections.abc import Collection

from mummery_engine.corpus import english
from mummery_engine.corpus.compiled import Corpus
from mummery_engine.corpus.words import OPENING, symbols_of, words_of
from mummery_engine.plays.phrasebook import spoken
from mummery_engine.stories.plots import Plot

_LOSSES = {
    "foe has prize": "my_prize",
    "foe has beast": "my_beast",
    "foe holds dear": "dear",
    "foe owes hero": "my_money",
    "hero is incomplete": "my_part",
    "land is blighted": "the_hoard",
}
_NAMED_DETAILS = ("part", "hoard", "trifle", "snack")
_DETERMINERS = ("my", "your", "the", "this", "some")
# Unlike "mother" or "my child", these suit whoever the plot makes of the hearer.
_COURTESIES = frozenset(("dear", "friend", "fellow", "sir", "madam", "ma'am"))


def nouns_for(corpus: Corpus, plot: Plot, parts: dict[str, int]) -> dict[str, list[int]]:
    """Return the positions of each noun that a routine may ask for: none if the corpus lacks it."""
    words = {"money": "money"} | {role: figure.noun for role, figure in plot.figures.items()}
    words |= {key: plot.details[key].split()[-1] for key in _NAMED_DETAILS if key in plot.details}
    nouns = {
        f"{whose}_{key}": _thing(corpus, f"{whose} {word}")
        for key, word in words.items()
        for whose in _DETERMINERS
    }
    nouns |= {role: nouns[f"{'my' if role == 'dear' else 'the'}_{role}"] for role in plot.figures}
    nouns |= {role: _name(corpus, who, parts.values()) for role, who in parts.items()}
    facts = (fact for step in plot.steps for fact in step.event.gives)
    if loss := next((_LOSSES[fact] for fact in facts if fact in _LOSSES), ""):
        nouns |= {"lost": nouns[loss], "held": nouns[loss.replace("my_", "your_")]}
    return nouns


def forms_of_address(corpus: Corpus, caller: int, hearer: int) -> list[list[int]]:
    """Return the positions of the names and courtesies that one character has for another."""
    return _calls(corpus, caller, hearer, _own_words(corpus, hearer) | _COURTESIES)


def places_of(corpus: Corpus, text: str) -> list[int]:
    """Return a position for each word of a text, or none if the corpus lacks one of them."""
    places = [corpus.phrases.place([symbol]) for symbol in corpus.phrases.encode(text.split())]
    found = [place for place in places if place is not None]
    return found if len(found) == len(places) else []


def _thing(corpus: Corpus, text: str) -> list[int]:
    """Return no places for "the kettle" if the corpus has only a Mr. Kettle."""
    places = places_of(corpus, text)
    return [] if corpus.phrases.is_name[corpus.phrases.stream[places]].any() else places


def _name(corpus: Corpus, who: int, players: Collection[int]) -> list[int]:
    """Return a name by which to speak of someone: as they are called, or as they are cued."""
    cue = [own for own in symbols_of(corpus.cast.characters[who].name) if own != OPENING]
    own = _own_words(corpus, who)
    for form in (form for caller in players for form in _calls(corpus, caller, who, own)):
        if corpus.phrases.symbols(form[0], form[0] + 1)[0] not in english.ENDEARMENTS:
            return form
    return _mention(corpus, cue) or _mention(corpus, cue[-1:])


def _own_words(corpus: Corpus, who: int) -> set[str]:
    return set(words_of(corpus.cast.characters[who].name)) - english.ADDRESSES


def _calls(corpus: Corpus, caller: int, hearer: int, heads: Collection[str]) -> list[list[int]]:
    forms = corpus.cast.characters[caller].calls.get(hearer, [])
    return [[*range(*form)] for form in forms if corpus.phrases.symbols(*form)[-1] in heads]


def _mention(corpus: Corpus, name: list[str]) -> list[int]:
    places = spoken(corpus, corpus.phrases.find(corpus.phrases.encode(name)))
    return [*range(places[0], places[0] + len(name))] if len(places) else []
