"""Keeps slurs, and the operator's folder names, out of what the bot shows."""

from pathlib import PurePath

import msgspec
from msgspec.structs import replace

from mummery_engine import Piece
from mummery_engine.decency import masked
from mummery_engine.ratings.redacting import redacted


class Screen:
    """Pieces are stored as they were written, and screened each time that they are shown."""

    def __init__(self, filter_slurs: bool) -> None:
        self._filter_slurs = filter_slurs

    def text(self, text: str) -> str:
        """Return text that is fit to show."""
        return masked(text) if self._filter_slurs else text

    def piece(self, piece: Piece) -> Piece:
        """Return a piece that is fit to show or to export."""
        public = replace(piece, corpus=public_name(piece.corpus), request=None)
        return msgspec.convert(redacted(public, self.text), Piece)


def public_name(corpus: str) -> str:
    """Return the name of a corpus or blend. One that `config.toml` gives as a path loses it."""
    return " + ".join(PurePath(name).name for name in corpus.split(" + "))
