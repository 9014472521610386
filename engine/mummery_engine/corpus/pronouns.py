"""Tells a character's pronoun from their titles, and from the directions about them."""

import re
from collections import Counter

import numpy as np

from mummery_engine.corpus import english
from mummery_engine.corpus.arrays import Array, totals
from mummery_engine.corpus.cast import Pronoun
from mummery_engine.corpus.phrases import Phrases
from mummery_engine.corpus.text import DIRECTION, Text
from mummery_engine.corpus.turns import Turns

_TITLE_IN_A_CUE = 100  # signs that it is worth
_PARTS = "(?:head|voice|feet|shoulders|temper|breath)"
_HERS = re.compile(rf"\b(?:her {_PARTS}|herself)\b")
_HIS = re.compile(rf"\b(?:his {_PARTS}|himself)\b")


def gender_signs(
    text: Text, phrases: Phrases, turns: Turns, of_turn: Array, cues: list[list[str]]
) -> list[float]:
    """Score "she" against "he" in the directions about a speech's speaker."""
    lean = phrases.among({"she", "her", "herself"}).astype(np.int8)
    lean -= phrases.among({"he", "his", "himself"})
    after = (turns.lines + 1).clip(0, len(text.kinds) - 1)
    starts, stops = phrases.line_starts[after], phrases.line_starts[after + 1]
    subjects = phrases.stream.take(starts[:, None] + [1, 2], mode="clip")
    names = np.array(phrases.encode(cue[-1] if cue else "" for cue in cues))
    named = (subjects == names[of_turn, None]).any(axis=1)
    owns = phrases.is_word & ~phrases.among(english.FUNCTION_WORDS)  # "her mop", not "her the mop"
    by_place = phrases.along(lean) * np.roll(phrases.along(owns), -1)
    scores = np.where(named, totals(by_place, starts, stops), 2 * lean[subjects[:, 0]])
    asides = np.array([_own_lean(aside) for aside in text.asides])[text.parentheticals[turns.lines]]
    signs: list[float] = np.bincount(
        of_turn, scores * (text.kinds[after] == DIRECTION) + asides
    ).tolist()
    return signs


def _own_lean(aside: str) -> int:
    """Score a parenthetical. "Shaking her head" tells; "to her" is about someone else."""
    return len(_HERS.findall(aside)) - len(_HIS.findall(aside))


def choose_pronoun(cue: list[str], heard: Counter[str], signs: float) -> Pronoun:
    """Add the titles in a character's cue, and in the forms that they answer to, to the signs."""
    score = signs + _TITLE_IN_A_CUE * _lean(cue[:1] + cue[-1:])
    score += sum(count * _lean(form.split()) for form, count in heard.items())
    return "she" if score > 1 else "he" if score < -1 else "they"


def _lean(words: list[str]) -> int:
    return sum((word in english.FEMALE_TITLES) - (word in english.MALE_TITLES) for word in words)
