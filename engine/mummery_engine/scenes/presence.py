"""Reads who has come and gone from a scene's directions, which a user may have typed."""

from mummery_engine.corpus import english
from mummery_engine.corpus.words import words_of
from mummery_engine.lines import Direction, Line, Speech
from mummery_engine.scenes.stage import Stage


def has_left(stage: Stage, who: int) -> bool:
    """Whether the last that was shown of a character is their exit."""
    for line in reversed(stage.shown):
        if isinstance(line, Speech) and line.speaker == stage.name(who):
            return False
        if isinstance(line, Direction) and is_named(stage, who, line):
            return _holds(line, english.DEPARTURES)
    return False


def is_named(stage: Stage, who: int, line: Line) -> bool:
    """Whether a line has a character's name."""
    return _holds(line, (stage.name(who),))


def is_entrance(line: Line) -> bool:
    """Whether a direction brings someone on."""
    return _holds(line, ("enter", *english.ARRIVALS))


def _holds(line: Line, phrases: tuple[str, ...]) -> bool:
    text = f" {' '.join(words_of(line.text))} "
    return any(f" {' '.join(words_of(phrase))} " in text for phrase in phrases)
