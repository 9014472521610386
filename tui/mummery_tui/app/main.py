"""Opens the app."""

import asyncio
import codecs
import gc
import sys
from typing import TYPE_CHECKING

from mummery_engine.engine import Engine
from mummery_engine.errors import SettingsError
from mummery_engine.settings import Settings
from mummery_tui.leaving import leave_soon
from mummery_tui.phrasing import counted, harmless

if TYPE_CHECKING:
    from mummery_tui.app.app import Mummery


def run(settings: Settings) -> None:
    """Run the app until the user quits."""
    if codecs.lookup(sys.stderr.encoding).name != "utf-8":
        raise SettingsError(
            f"The app needs UTF-8, and this locale has {sys.stderr.encoding}. Set LC_ALL to a "
            "UTF-8 locale such as en_US.UTF-8, or use 'mummery scene', which works in any."
        )
    # While a thread compiles, the event loop waits this long each time it needs the interpreter.
    sys.setswitchinterval(0.0005)
    gc.disable()  # a collection would delay the first line; the app turns it on again

    from mummery_tui.app.app import Mummery

    sys.exit(asyncio.run(_session(Mummery(Engine(settings)))))


async def _session(app: "Mummery") -> int:
    await app.run_async()
    status = app.return_code or 0
    if lost := app.keeper.unstored:
        status = 1
        message = f"Error: Can't store {counted(lost, 'piece')}. {app.keeper.failure}"
        print(harmless(message), file=sys.stderr)
    leave_soon(status)
    return status
