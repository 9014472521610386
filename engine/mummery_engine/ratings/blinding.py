"""Makes scenes by different methods look alike, and hides whatever else could tell them apart."""

from collections.abc import Sequence

from msgspec.structs import replace

from mummery_engine.lines import Speech
from mummery_engine.pieces import Piece

LONGEST = 8
"""The most speeches in a trial: enough to judge, and few enough that people rate many."""


def speeches(piece: Piece) -> tuple[Speech, ...]:
    """Return the lines that a rater is shown."""
    return tuple(line for line in piece.lines if isinstance(line, Speech))


def masked(piece: Piece) -> Piece:
    """Return a scene's speakers and their words, and nothing else.

    Methods differ in their titles, headings, directions and parentheticals, and in how many
    sources a line has. The seed would let anyone replay the scene under each method.
    """
    lines = tuple(Speech(line.speaker, line.text) for line in speeches(piece))
    return Piece(piece.kind, "Blind trial", None, piece.corpus, "blind", lines)


def lookalikes(candidates: Sequence[Sequence[Piece]]) -> list[Piece]:
    """Return one scene of each group: equal in speeches and speakers, and closest in words."""
    length = min(LONGEST, *(max(len(speeches(scene)) for scene in group) for group in candidates))
    groups = [_cut(group, length) for group in candidates]
    sizes = [_words(scene) for group in groups for scene in group]
    scenes = min((_nearest(groups, size) for size in sizes), key=_spread)
    # The paper's methods draw speakers by lot and often repeat one, which shows at a glance.
    # They lose nothing by borrowing the turns of a method that plans them.
    model = next((scene for scene in scenes if scene.method == "reply"), None)
    return [_recast(scene, model) for scene in scenes] if model else scenes


def _cut(scenes: Sequence[Piece], length: int) -> list[Piece]:
    cut = (replace(scene, lines=speeches(scene)[:length]) for scene in scenes)
    return [scene for scene in cut if len(scene.lines) == length]


def _words(scene: Piece) -> int:
    return sum(len(line.text.split()) for line in scene.lines)


def _nearest(groups: list[list[Piece]], words: int) -> list[Piece]:
    return [min(group, key=lambda scene: abs(_words(scene) - words)) for group in groups]


def _spread(scenes: list[Piece]) -> int:
    return max(map(_words, scenes)) - min(map(_words, scenes))


def _recast(scene: Piece, model: Piece) -> Piece:
    turns = zip(speeches(scene), speeches(model), strict=True)
    return replace(scene, lines=tuple(replace(line, speaker=turn.speaker) for line, turn in turns))
