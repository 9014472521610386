"""Offers other lines for a place in a play, that do what the first one did for the plot."""

from collections.abc import Iterator
from itertools import islice
from random import Random

from mummery_engine.corpus.compiled import Corpus
from mummery_engine.errors import WritingError
from mummery_engine.lines import Line, Speech
from mummery_engine.pieces import Piece
from mummery_engine.plays.blocking import Blocking
from mummery_engine.plays.routines import Exchange
from mummery_engine.plays.staging import Production, produce
from mummery_engine.requests import PlayRequest
from mummery_engine.stories.lore import Lore

_REWORDINGS = 30  # of the whole play's directions


def retakes(
    corpus: Corpus, lore: Lore, piece: Piece, index: int, count: int, seed: int | None
) -> list[Line]:
    """Return up to `count` lines for a place, by staging the play again to learn what it is for.

    There are none for free talk, or if the play's request no longer gives a play of its shape.
    """
    play = _restaged(corpus, lore, piece)
    if play is None or not 0 <= index < len(play.lines):
        return []
    line = play.lines[index]
    options: Iterator[Line]
    if isinstance(line, Speech):
        options = play.acting.retakes(line, seed)
    else:
        options = _reworded(play, index, Random(seed))
    return list(islice(_fresh(options, piece), count))


def _restaged(corpus: Corpus, lore: Lore, piece: Piece) -> Production | None:
    if not isinstance(piece.request, PlayRequest):
        return None
    try:
        play = produce(corpus, lore, piece.request)
    except WritingError:
        return None
    return play if [*map(_shape, play.lines)] == [*map(_shape, piece.lines)] else None


def _shape(line: Line) -> object:
    return line.speaker if isinstance(line, Speech) else type(line)


def _reworded(play: Production, index: int, rng: Random) -> Iterator[Line]:
    place = sum(not isinstance(line, Speech) for line in play.lines[:index])
    for _ in range(_REWORDINGS):
        scenes = Blocking(play.scenario, rng).scenes
        entries = (entry for scene in scenes for entry in (scene.heading, *scene.entries))
        yield [entry for entry in entries if not isinstance(entry, Exchange)][place]


def _fresh(options: Iterator[Line], piece: Piece) -> Iterator[Line]:
    seen = {line.text for line in piece.lines}
    for line in options:
        if line.text not in seen:
            seen.add(line.text)
            yield line
