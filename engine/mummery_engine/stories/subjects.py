"""Finds the people, things, places and themes in what a tale is asked to be about."""

import re
from difflib import get_close_matches
from functools import cache

from msgspec import Struct

from mummery_engine.decency import masked
from mummery_engine.errors import WritingError
from mummery_engine.stories.english import article, listed, plural
from mummery_engine.stories.events import all_events, themes_of
from mummery_engine.stories.lexicon import is_coarse, known_nouns, lexicon, nouns_of
from mummery_engine.stories.lore import Lore, Usage, commonest

_TELLING_SHARE = 0.05  # of a noun's uses, that must point to one kind


class Subject(Struct, frozen=True):
    """One thing that a tale is to be about: a theme if `like` is empty, and otherwise a noun."""

    word: str
    like: str = ""  # a listed noun that could stand in its place
    adjective: str = ""


def subjects_of(about: str, lore: Lore) -> tuple[list[Subject], list[str]]:
    """Return the nouns and themes in a phrase, and the words of it that can't be used."""
    usage = lore.usage
    small = lexicon().signs["small"].split()
    words = [w for w in re.findall(r"[^\W_]+(?:-\w+)*", about.lower()) if w not in small]
    subjects: list[Subject] = []
    unused: list[str] = []
    for word, following in zip(words, [*words[1:], ""], strict=False):
        if _describes(word, _singular(following, usage), usage):
            unused.append(word)
        elif subject := _subject(_singular(word, usage), lore):
            described = unused and subject.like and _describes(unused[-1], subject.word, usage)
            subjects.append(Subject(subject.word, subject.like, unused.pop() if described else ""))
        else:
            unused.append(word)
    if about.strip() and not subjects:
        raise WritingError(_nothing_about(about, unused, usage))
    return list(dict.fromkeys(subjects)), unused


@cache
def _themes() -> frozenset[str]:
    return themes_of(all_events())


def _subject(word: str, lore: Lore) -> Subject | None:
    if word in known_nouns():
        return Subject(word, word)
    if word in _themes():
        return Subject(word)
    countable = article(word) in lore.chains.backward.get(word, {})
    like = _stand_in(word, lore.usage) if countable else ""
    return Subject(word, like) if like else None


def _singular(word: str, usage: Usage) -> str:
    if word in known_nouns() or word in _themes():
        return word
    nouns = [*sorted(known_nouns() | _themes()), *usage.nouns]
    return next((noun for noun in nouns if noun[0] == word[:1] and plural(noun) == word), word)


def _describes(word: str, noun: str, usage: Usage) -> bool:
    if not noun or is_coarse(word):
        return False
    adjectives = " ".join([lexicon().signs["adjective"], *lexicon().adjectives.values()]).split()
    likely = noun in known_nouns() and ("-" in word or word in adjectives)
    return likely or word in usage.adjectives.get(noun, {})


def _stand_in(noun: str, usage: Usage) -> str:
    """Tell from how the corpus uses an unlisted noun whether it is a person, thing or place."""
    signs = {kind: words.split() for kind, words in lexicon().signs.items()}
    forms = usage.nouns.get(noun, {})
    if not forms or noun.title() in usage.names or noun in signs["abstract"] or is_coarse(noun):
        return ""
    # Each kind is represented by a listed noun that suits few roles, and plain ones.
    person = "widow" if noun in nouns_of("FEMALE") else "hermit"
    evidence = {
        person: sum(usage.deeds.get(noun, {}).get(verb, 0) for verb in signs["person"]),
        "cup": sum(usage.objects.get(verb, {}).get(noun, 0) for verb in signs["thing"]),
        "castle": sum(usage.objects.get(verb, {}).get(noun, 0) for verb in signs["place"]),
    }
    like = commonest(evidence)
    return like if evidence[like] >= _TELLING_SHARE * sum(forms.values()) else ""


def _nothing_about(about: str, words: list[str], usage: Usage) -> str:
    usable = sorted((known_nouns() & usage.nouns.keys()) | _themes())
    near = [match for word in words for match in get_close_matches(word, usable, cutoff=0.7)]
    common = sorted(usable, key=lambda noun: -sum(usage.nouns.get(noun, {}).values()))
    hints = list(dict.fromkeys([*near[:3], *common[:3]]))
    return (
        f"These tales have no person, creature, thing, place or theme like {masked(about)!r}. "
        f"Words that would work include {listed(hints)}."
    )
