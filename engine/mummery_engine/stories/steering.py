"""Makes sense of what the user asked for: a hero's name, and what the tale is about."""

import re
import unicodedata
from difflib import get_close_matches

from msgspec import Struct

from mummery_engine.decency import masked, offensive
from mummery_engine.errors import WritingError
from mummery_engine.stories.casting import Player, Pronoun, first_names
from mummery_engine.stories.english import article, listed, plural
from mummery_engine.stories.events import all_events
from mummery_engine.stories.lexicon import is_coarse, known_nouns, lexicon, nouns_of
from mummery_engine.stories.lore import Lore, Usage, commonest
from mummery_engine.stories.vocabulary import pronoun_of

_PRONOUNS: dict[str, Pronoun] = {"he": "he", "she": "she", "they": "they"}
_STATED = re.compile(r"\s*[(,/]\s*(he|she|they)(?:/\w+)*\s*\)?$", re.IGNORECASE)
_LONGEST_NAME = 40  # characters
_TELLING_SHARE = 0.05  # of a noun's uses, that must point to one kind


class Subject(Struct, frozen=True):
    """One thing that a tale is to be about: a theme if `like` is empty, and otherwise a noun."""

    word: str
    like: str = ""  # a listed noun that could stand in its place
    adjective: str = ""


def hero_called(text: str, usage: Usage) -> Player:
    """Read "Ada" or "Kit (she)". A name that gives no clue to its pronoun is a "they"."""
    visible = "".join(c for c in " ".join(text.split()) if unicodedata.category(c)[0] != "C")
    stated = _STATED.search(visible)
    name = visible[: stated.start()] if stated else visible
    if not any(map(str.isalnum, name)) or len(name) > _LONGEST_NAME or offensive(name):
        raise WritingError(
            f"Can't use that as the hero's name. Give a name of up to {_LONGEST_NAME} characters "
            "that is fit for all ages, such as Ada or 'Kit (she)'."
        )
    if name.islower():
        name = re.sub(r"(?<!\S)(?!(?:the|of|in)\b)\w", lambda first: first[0].upper(), name)
    return Player(name, _PRONOUNS[stated[1].lower()] if stated else _guess_pronoun(name, usage))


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


def _guess_pronoun(name: str, usage: Usage) -> Pronoun:
    for word in re.findall(r"\w+", name.title()):
        for pronoun, kind in (("he", "MALE"), ("she", "FEMALE")):
            if word in first_names(pronoun) or word.lower() in nouns_of(kind):
                return _PRONOUNS[pronoun]
        if learned := pronoun_of(word, usage):
            return _PRONOUNS[learned]
    return "they"


def _themes() -> set[str]:
    return {theme for event in all_events() for theme in event.themes.split()}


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
