"""Each run writes the first line of the next run's scene, to show while the engine is loading.

The scene is then written again from its seed. If the corpus has changed meanwhile and that gives
another first line, the page simply starts over.
"""

from contextlib import suppress

import msgspec
from msgspec.structs import replace

from mummery_engine.engine import Engine
from mummery_engine.errors import MummeryError
from mummery_engine.pieces import Piece

_FILE = "opening.json"


def take_opening(engine: Engine) -> Piece | None:
    """Return the prepared piece of one line, once, if the settings still ask for it."""
    path, wanted = engine.folders.cache / _FILE, engine.settings.scene
    with suppress(OSError, ValueError):
        piece = msgspec.json.decode(path.read_bytes(), type=Piece)
        path.unlink()
        seeded = replace(wanted, seed=piece.seed) if wanted.seed is None else wanted
        if piece.request == seeded and len(piece.lines) == 1:
            return piece
    return None


async def prepare_opening(engine: Engine) -> None:
    """Leave an opening for the next run, which is only slower without one."""
    with suppress(MummeryError, OSError):
        performance = await engine.stream(engine.settings.scene)
        await anext(aiter(performance), None)
        (engine.folders.cache / _FILE).write_bytes(msgspec.json.encode(performance.piece))
