"""A piece that is delivered line by line."""

import asyncio
from collections.abc import AsyncIterator, Callable

from mummery_engine import background
from mummery_engine.lines import Line
from mummery_engine.pieces import Draft, Kind, Piece
from mummery_engine.requests import PlayRequest, Request, StoryRequest


class Performance:
    """Iterate it for the lines. Each is made when asked for, so stopping stops the work.

    `notes` are for the user. Those that are also in `corpus_notes` say how the corpus was read,
    and so come with every piece from it.
    """

    def __init__(self, request: Request, draft: Draft, corpus_notes: tuple[str, ...] = ()) -> None:
        self.notes = draft.notes
        self.corpus_notes = corpus_notes
        self._request = request
        self._draft = draft
        self._lines: list[Line] = []

    @property
    def piece(self) -> Piece:
        """The piece so far. It has its title and seed before the first line."""
        request, draft = self._request, self._draft
        kind: Kind
        if isinstance(request, StoryRequest):
            kind, corpus, method = "story", request.corpus, str(request.method)
        elif isinstance(request, PlayRequest):
            kind, corpus, method = "play", " + ".join(request.corpus), "planned"
        else:
            kind, corpus, method = "scene", " + ".join(request.corpus), request.method
        return Piece(
            kind=kind,
            title=draft.title,
            seed=request.seed,
            corpus=corpus,
            method=method,
            lines=tuple(self._lines),
            logline=draft.logline,
            cast=draft.cast,
            request=request,
        )

    async def __aiter__(self) -> AsyncIterator[Line]:
        while line := await asyncio.to_thread(next, self._draft.lines, None):
            self._lines.append(line)
            yield line

    async def finished(self) -> Piece:
        """Make the remaining lines in one visit to a thread, which is quicker than iterating."""
        return await background.run(lambda report: self.finish(lambda: background.check_in(report)))

    def finish(self, carry_on: Callable[[], object] = lambda: None) -> Piece:
        """Make the remaining lines in this thread, calling `carry_on` after each."""
        for line in self._draft.lines:
            self._lines.append(line)
            carry_on()
        return self.piece
