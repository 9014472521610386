"""Opens the app."""

import asyncio
import codecs
import gc
import signal
import sys
from typing import TYPE_CHECKING

from mummery_engine.engine import Engine
from mummery_engine.errors import SettingsError
from mummery_engine.plurals import counted
from mummery_engine.settings import Settings
from mummery_tui.leaving import leave_soon
from mummery_tui.phrasing import harmless

if TYPE_CHECKING:
    from mummery_tui.app.app import Mummery

_TERMINATED = 128 + signal.SIGTERM  # the exit status that shells give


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
    if sys.platform != "win32":  # or being killed would leave the terminal in the app's modes
        asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, app.exit, None, _TERMINATED)
    await app.run_async()
    status = app.return_code or 0
    if lost := app.keeper.unstored:
        status = 1
        message = f"Error: Can't store {counted(lost, 'piece')}. {app.keeper.failure}"
        print(harmless(message), file=sys.stderr)
    leave_soon(status)
    return status
