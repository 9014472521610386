"""Reads the name that the user gave the hero, and works out its pronoun."""

import re
import unicodedata

from mummery_engine.decency import offensive
from mummery_engine.errors import WritingError
from mummery_engine.stories.casting import GENDERS, Player, Pronoun, gender_of
from mummery_engine.stories.lexicon import lexicon
from mummery_engine.stories.lore import Usage
from mummery_engine.stories.vocabulary import pronoun_of

_PRONOUNS: dict[str, Pronoun] = {"he": "he", "she": "she", "they": "they"}
_STATED = re.compile(r"\s*[(,/]\s*(he|she|they)(?:/\w+)*\s*\)?$", re.IGNORECASE)
_LONGEST_NAME = 40  # characters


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


def _guess_pronoun(name: str, usage: Usage) -> Pronoun:
    for word in re.findall(r"\w+", name.title()):
        for pronoun in GENDERS:
            if word in _first_names(pronoun) or gender_of(word.lower()) == pronoun:
                return pronoun
        if learned := pronoun_of(word, usage):
            return _PRONOUNS[learned]
    return "they"


def _first_names(pronoun: str) -> list[str]:
    """Return the listed names and titles that go with a pronoun."""
    return f"{lexicon().names[pronoun]} {lexicon().names[f'also_{pronoun}']}".split()
