"""What a rater may see of a blind trial."""

from mummery_engine.lines import Speech
from mummery_engine.pieces import Piece


def masked(piece: Piece) -> Piece:
    """Return a scene's speakers and their words, and nothing else that could tell its method.

    Methods differ in their titles, headings, directions and parentheticals, and in how many
    sources a line has. The seed would let anyone replay the scene under each method.
    """
    lines = (Speech(line.speaker, line.text) for line in piece.lines if isinstance(line, Speech))
    return Piece(piece.kind, "Blind trial", None, piece.corpus, "blind", tuple(lines))
