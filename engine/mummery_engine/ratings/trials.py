"""Serves a scene by a randomly assigned method, for rating blind."""

import secrets
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress

from msgspec.structs import replace

from mummery_engine.errors import CorpusError, WritingError
from mummery_engine.pieces import Piece
from mummery_engine.ratings.arms import CONTROL
from mummery_engine.ratings.blinding import LONGEST, lookalikes, speeches
from mummery_engine.ratings.records import LOCAL, Kept, PieceRoute
from mummery_engine.ratings.store import Store
from mummery_engine.requests import SceneRequest
from mummery_engine.settings import Settings

Write = Callable[[SceneRequest], Awaitable[Piece]]

_CANDIDATES = 4  # scenes by each method, of which the best match in words is taken
_ENOUGH = {"byline": 3, "scriptlist": 3}  # the topic filters often give up after a line or two
_TRIES = 12
_SEEDS = 10**9


async def serve_trial(
    write: Write,
    store: Store,
    settings: Settings,
    route: PieceRoute,
    audience: int,
    corpus: Sequence[str] | None,
) -> Kept:
    """Write a scene by every method on trial, make them look alike, and only then draw one.

    So neither the wait nor the length depends on which is drawn.
    """
    names = tuple(corpus or settings.scene.corpus)
    # The operator's queue may hold private texts, so a server gets only the corpus it asked for.
    drawn = await store.queue.draw(audience, None if audience == LOCAL else " + ".join(names))
    digest, queued = drawn or (None, None)
    contest = await _against(queued, write, settings) if queued else []
    scenes = lookalikes(contest or await _rivals(write, settings, names))
    arm = secrets.randbelow(len(scenes))
    queued_as = digest if contest and arm == 0 else None
    return await store.keep(scenes[arm], route, audience, blind=True, queued_as=queued_as)


async def _against(queued: Piece, write: Write, settings: Settings) -> list[list[Piece]]:
    """Return a queued scene and then its rivals, or nothing if its corpus is gone or too small."""
    if isinstance(queued.request, SceneRequest):
        with suppress(CorpusError, WritingError):
            return [[queued], *await _rivals(write, settings, queued.request.corpus)]
    return []


async def _rivals(write: Write, settings: Settings, corpus: tuple[str, ...]) -> list[list[Piece]]:
    """Return scenes by the control and by each method on trial."""
    # A subject or a cast would show which methods can follow one.
    base = replace(settings.scene, corpus=corpus, lines=2 * LONGEST, about="", cast=())
    control = replace(base, method=CONTROL.method, order=CONTROL.variant.order, critic=False)
    methods = [name for name in settings.ratings.trial_methods if name != CONTROL.method]
    others = [
        replace(base, method=name, critic=base.critic and name == "reply")
        for name in dict.fromkeys(methods)
    ]
    return [await _candidates(write, request) for request in (control, *others)]


async def _candidates(write: Write, request: SceneRequest) -> list[Piece]:
    """Write scenes until a few are long enough, or the tries run out."""
    enough = _ENOUGH.get(request.method, LONGEST)
    wanted = 1 if request.critic else _CANDIDATES  # the critic is slow
    tried: list[Piece] = []
    while len(tried) < _TRIES and sum(len(speeches(scene)) >= enough for scene in tried) < wanted:
        # The engine's own seeds are consecutive, so a voter could guess one and replay it.
        tried.append(await write(replace(request, seed=secrets.randbelow(_SEEDS))))
    if not any(map(speeches, tried)):
        raise WritingError("This corpus gives too few speeches for a blind trial. Try another.")
    return tried
