"""Serves a scene by a randomly assigned method, for rating blind."""

import secrets
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress

from msgspec.structs import replace

from mummery_engine.errors import CorpusError, WritingError
from mummery_engine.lines import Speech
from mummery_engine.pieces import Piece
from mummery_engine.ratings.arms import CONTROL
from mummery_engine.ratings.records import LOCAL, Kept, PieceRoute
from mummery_engine.ratings.store import Store
from mummery_engine.requests import SceneRequest
from mummery_engine.settings import Settings

Write = Callable[[SceneRequest], Awaitable[Piece]]

_LONGEST = 8  # speeches: enough to judge, and few enough that people rate many
_ENOUGH = {"byline": 3, "scriptlist": 3}  # the topic filters often give up after a line or two
_TRIES = 8


async def serve_trial(
    write: Write,
    store: Store,
    settings: Settings,
    route: PieceRoute,
    audience: int,
    corpus: Sequence[str] | None,
) -> Kept:
    """Write a scene by every method on trial, cut all to one length, and only then draw one.

    So neither the wait nor the number of speeches depends on which is drawn.
    """
    names = tuple(corpus or settings.scene.corpus)
    # The operator's queue may hold private texts, so a server gets only the corpus it asked for.
    drawn = await store.queue.draw(audience, None if audience == LOCAL else " + ".join(names))
    digest, queued = drawn or (None, None)
    scenes: list[Piece] = []
    if queued and isinstance(queued.request, SceneRequest):
        with suppress(CorpusError):  # it was moved or removed, so nothing can be set against it
            scenes = [queued, *await _rivals(write, settings, queued.request.corpus)]
    scenes = scenes or await _rivals(write, settings, names)
    length = min(_LONGEST, *(len(_speeches(scene)) for scene in scenes))
    scene = secrets.choice(scenes)
    shown = replace(scene, corpus=scenes[-1].corpus, lines=_speeches(scene)[:length])
    queued_as = digest if scene is queued else None
    return await store.keep(shown, route, audience, blind=True, queued_as=queued_as)


async def _rivals(write: Write, settings: Settings, corpus: tuple[str, ...]) -> list[Piece]:
    """Return a scene by the control and by each method on trial."""
    # A subject or a cast would show which methods can follow one.
    base = replace(settings.scene, corpus=corpus, lines=3 * _LONGEST, about="", cast=(), seed=None)
    control = replace(base, method=CONTROL.method, order=CONTROL.variant.order, critic=False)
    methods = [name for name in settings.ratings.trial_methods if name != CONTROL.method]
    others = [
        replace(base, method=name, critic=base.critic and name == "reply")
        for name in dict.fromkeys(methods)
    ]
    return [await _long_enough(write, request) for request in (control, *others)]


async def _long_enough(write: Write, request: SceneRequest) -> Piece:
    tried = []
    for _ in range(_TRIES):
        tried.append(await write(request))
        if len(_speeches(tried[-1])) >= _ENOUGH.get(request.method, _LONGEST):
            break
    longest = max(tried, key=lambda scene: len(_speeches(scene)))
    if not _speeches(longest):
        raise WritingError("This corpus gives too few speeches for a blind trial. Try another.")
    return longest


def _speeches(scene: Piece) -> tuple[Speech, ...]:
    return tuple(line for line in scene.lines if isinstance(line, Speech))
