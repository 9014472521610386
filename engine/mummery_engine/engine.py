"""The async facade that every front end uses. Slow work runs in threads, imported on first use."""

import asyncio
import itertools
import random
from collections.abc import Callable, Sequence
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, Self, TypeVar

from msgspec.structs import replace

from mummery_engine import background
from mummery_engine.background import Progress, unreported
from mummery_engine.errors import WritingError
from mummery_engine.folders import user_folders
from mummery_engine.lines import Line, Source
from mummery_engine.performance import Performance
from mummery_engine.pieces import Piece
from mummery_engine.ratings.records import LOCAL, Kept, PieceRoute
from mummery_engine.requests import (
    AnyRequest,
    PlayRequest,
    Request,
    SceneRequest,
    StoryRequest,
    checked,
)
from mummery_engine.settings import Settings
from mummery_engine.shelf import Shelf

if TYPE_CHECKING:
    from mummery_engine.corpus.compiled import Corpus
    from mummery_engine.experiment.grid import Plan
    from mummery_engine.experiment.report import Outcome
    from mummery_engine.export.formats import Format
    from mummery_engine.library.library import Library
    from mummery_engine.ratings.store import Store
    from mummery_engine.scenes.editing import Editor

T = TypeVar("T")

_FIRST_SEEDS = 10**6  # few enough digits to copy by hand
_CONTEXT_LINES = 2


class Engine:
    """Writes scenes, tales and plays. One instance serves any number of concurrent requests."""

    def __init__(self, settings: Settings | None = None) -> None:
        self.settings = settings or Settings()
        self.folders = user_folders()
        # Consecutive seeds give scenes from different parts of a corpus.
        self._seeds = itertools.count(random.randrange(_FIRST_SEEDS))
        self._shelf = Shelf(self.settings, self.folders)

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_exception: object) -> None:
        await self.close()

    async def close(self) -> None:
        """Close the database, if it was opened."""
        if "store" in vars(self):
            await self.store.close()

    @cached_property
    def library(self) -> "Library":
        """The installed corpora and the catalogue."""
        from mummery_engine.library.library import Library

        return Library(self.settings, self.folders)

    @cached_property
    def store(self) -> "Store":
        """The pieces that were shown, and their votes."""
        from mummery_engine.ratings.store import Store

        return Store(self.settings, self.folders)

    async def stream(self, request: Request, progress: Progress = unreported) -> Performance:
        """Begin a piece, and return it to be iterated line by line."""
        return await background.run(lambda report: self._begin(request, report), progress)

    async def write(self, request: Request, progress: Progress = unreported) -> Piece:
        """Return a whole piece."""

        def write_whole(report: Progress) -> Piece:
            return self._begin(request, report).finish(lambda: background.check_in(report))

        return await background.run(write_whole, progress)

    async def trial(
        self,
        route: PieceRoute,
        audience: int = LOCAL,
        corpus: Sequence[str] | None = None,
        progress: Progress = unreported,
    ) -> Kept:
        """Store a scene by a randomly assigned method, and return it masked for rating blind."""
        from mummery_engine.ratings.trials import serve_trial

        write = partial(self.write, progress=progress)
        return await serve_trial(write, self.store, self.settings, route, audience, corpus)

    async def experiment(
        self,
        plan: "Plan",
        output: Path,
        workers: int | None = None,
        progress: Progress = unreported,
    ) -> "Outcome":
        """Run the script paper's experiment in worker processes, or resume it from `output`."""

        def conduct(report: Progress) -> "Outcome":
            from mummery_engine.experiment.running import run_experiment

            text = self._shelf.corpus(checked(plan).corpus, report).text
            reading = self.settings.corpora
            return run_experiment(plan, text, output, reading, self.folders, workers, report)

        return await background.run(conduct, progress)

    async def warm(self, corpora: Sequence[str], progress: Progress = unreported) -> None:
        """Compile a script corpus or blend now, so that its first scene is instant."""
        await self._consult(corpora, lambda _: None, progress)

    async def cast(self, corpora: Sequence[str], progress: Progress = unreported) -> dict[str, int]:
        """Return each speaker's number of speeches, the largest part first."""
        return await self._consult(corpora, lambda corpus: corpus.cast.parts_by_name(), progress)

    async def topics(self, corpus: str, progress: Progress = unreported) -> list[list[str]]:
        """Return the leading words of each of a corpus's topics."""

        def label(compiled: "Corpus") -> list[list[str]]:
            from mummery_engine.corpus.compiling import topic_labels

            return topic_labels(compiled)

        return await self._consult([corpus], label, progress)

    async def context(self, corpora: Sequence[str], source: Source) -> list[Line]:
        """Return the corpus's line that a source cites, with two lines either side."""
        return await self._consult(
            corpora, lambda corpus: [*corpus.text.around(source, _CONTEXT_LINES)]
        )

    async def next_words(
        self, corpora: Sequence[str], speaker: str, typed: str, count: int = 5
    ) -> list[str]:
        """Suggest what a character would say next. Without a final space, finish the last word."""

        def suggest(corpus: "Corpus") -> list[str]:
            from mummery_engine.scenes.prompting import next_words

            return next_words(corpus, speaker, typed, count)

        return await self._consult(corpora, suggest)

    async def alternatives(
        self, piece: Piece, index: int, count: int = 5, seed: int | None = None
    ) -> list[Line]:
        """Return from one to `count` other lines that could stand at `index` of a scene or play."""
        if piece.kind == "play" and (found := await self._retakes(piece, index, count, seed)):
            return found
        return await self._edit(piece, seed, lambda editor: editor.alternatives(index, count))

    async def rewrite(self, piece: Piece, index: int, seed: int | None = None) -> Line:
        """Return another line for `index` of a scene or play."""
        return (await self.alternatives(piece, index, 1, seed))[0]

    async def answer(
        self, piece: Piece, count: int = 1, silent: str = "", seed: int | None = None
    ) -> list[Line]:
        """Return `count` speeches that follow a scene's last line, none of them by `silent`."""
        return await self._edit(piece, seed, lambda editor: editor.answer(count, silent))

    async def export(self, pieces: Sequence[Piece], format: "Format") -> bytes:
        """Return pieces as the contents of one file."""

        def rendered() -> bytes:
            from mummery_engine.export.formats import render

            return render(pieces, format, self.settings.export)

        return await asyncio.to_thread(rendered)

    def _begin(self, request: Request, progress: Progress) -> Performance:
        request = self._seeded(checked(request))
        if isinstance(request, StoryRequest):
            from mummery_engine.stories.telling import tell

            return Performance(request, tell(self._shelf.lore(request.corpus, progress), request))
        corpus = self._shelf.corpus(request.corpus, progress)
        if isinstance(request, PlayRequest):
            from mummery_engine.plays.staging import stage_play

            lore = self._shelf.lore(self.settings.story.corpus, progress)
            return Performance(request, stage_play(corpus, lore, request), corpus.notes)

        from mummery_engine.scenes.methods import write_scene

        critic = self._shelf.critic(progress) if request.critic else None
        return Performance(request, write_scene(corpus, request, critic), corpus.notes)

    async def _consult(
        self,
        corpora: Sequence[str],
        question: Callable[["Corpus"], T],
        progress: Progress = unreported,
    ) -> T:
        return await background.run(
            lambda report: question(self._shelf.corpus(corpora, report)), progress
        )

    async def _edit(self, piece: Piece, seed: int | None, change: Callable[["Editor"], T]) -> T:
        request = self._seeded(checked(replace(_scene_request(piece), seed=seed)))

        def edit(corpus: "Corpus") -> T:
            from mummery_engine.scenes.editing import Editor

            return change(Editor(corpus, request, piece.lines))

        return await self._consult(request.corpus, edit)

    async def _retakes(self, play: Piece, index: int, count: int, seed: int | None) -> list[Line]:
        request = checked(replace(_scene_request(play), seed=seed))

        def find(corpus: "Corpus") -> list[Line]:
            from mummery_engine.plays.rewriting import retakes

            lore = self._shelf.lore(self.settings.story.corpus, unreported)
            return retakes(corpus, lore, play, index, max(count, 1), request.seed)

        return await self._consult(request.corpus, find)

    def _seeded(self, request: AnyRequest) -> AnyRequest:
        return replace(request, seed=next(self._seeds)) if request.seed is None else request


def _scene_request(piece: Piece) -> SceneRequest:
    """Return the settings under which a piece's lines are rewritten."""
    if isinstance(piece.request, SceneRequest):
        return piece.request
    if isinstance(piece.request, PlayRequest):
        return SceneRequest(corpus=piece.request.corpus)
    raise WritingError("Only the lines of a generated scene or play can be rewritten or answered.")
